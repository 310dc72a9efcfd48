"""Job: tokens → skip-gram vectors trained by gensim, as a baseline."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from gensim.models.word2vec import MAX_WORDS_IN_BATCH, Word2Vec

from imispace.spaces.store import derive
from imispace.tokens.store import read_units, read_words


@dataclass
class _Sentences:
    tokens: Path
    words: list[str]

    def __iter__(self) -> Iterator[list[str]]:
        for units in read_units(self.tokens):
            ids = units.ids.tolist()
            for begin, end in pairwise(units.offsets.tolist()):
                kept = [self.words[word] for word in ids[begin:end] if word >= 0]
                # gensim silently drops the rest of a longer sentence.
                for first in range(0, len(kept), MAX_WORDS_IN_BATCH):
                    yield kept[first : first + MAX_WORDS_IN_BATCH]


def train_word2vec(output: Path, tokens: Path, dimensions: int, seed: int) -> None:
    words = read_words(tokens)
    # With more than one worker, the result would depend on how threads are scheduled.
    model = Word2Vec(
        _Sentences(tokens, words), vector_size=dimensions, sg=1, min_count=1, seed=seed, workers=1
    )
    derive(output, "space", tokens, "corpus", model.wv[words])
