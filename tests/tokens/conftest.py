from itertools import count, pairwise

import pytest

from imispace.inputs.settings import CorpusSource
from imispace.storage import read_description
from imispace.tokens import store
from imispace.tokens.gather import gather_tokens
from imispace.tokens.settings import Corpus, Tokenizer
from imispace.tokens.tokenise import tokenise_shard


class Tokens:
    def __init__(self, folder):
        self.folder = folder
        self.words = store.read_words(folder)
        self.description = read_description(folder, "corpus")
        self.units = self.shard(None)
        batches = [batch.headwords for batch in store.read_units(folder) if batch.headwords is not None]
        self.headwords = [self.words[number] for batch in batches for number in batch]

    def shard(self, number):
        """Each unit's words, with None for one below min_count."""
        named = [*self.words, None]
        return [
            [named[word] for word in batch.ids[start:end]]
            for batch in store.read_units(self.folder, number)
            for start, end in pairwise(batch.offsets)
        ]


@pytest.fixture
def tokenise(tmp_path):
    """Runs both jobs on a text, or on the corpus at `path`."""
    numbers = count()

    def folder():
        (made := tmp_path / f"job{next(numbers)}").mkdir()
        return made

    def tokenise(text=None, **settings):
        if text is not None:
            settings["path"] = str(tmp_path / "corpus.txt")
            (tmp_path / "corpus.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        corpus = Corpus(**{"min_count": 1, **settings})
        shards = [folder() for _ in range(corpus.shard_count())]
        for number, shard in enumerate(shards):
            tokenise_shard(
                shard, CorpusSource.taken_from(corpus), Tokenizer.taken_from(corpus), number, len(shards)
            )
        gather_tokens(output := folder(), shards, "mine", corpus.min_count)
        return Tokens(output)

    return tokenise
