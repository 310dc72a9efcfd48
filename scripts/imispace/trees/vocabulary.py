"""The words that a model knows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from imispace.inputs.text import normalise
from imispace.trees.arrays import Indices

UNKNOWN = 0


def fold(word: str, lowercase: bool) -> str:
    """The spelling under which a word is looked up."""
    return normalise(word).lower() if lowercase else normalise(word)


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    """Word i has the id i + 1."""
    trained: int
    """The first so many words have a trained row. The rest, which only pretrained vectors know, share row 0."""
    lowercase: bool

    @classmethod
    def of(cls, tokens: Iterable[str], min_count: int, lowercase: bool) -> Self:
        """Every word of the training trees, the most frequent first."""
        counts: Counter[str] = Counter()
        for token, count in Counter(tokens).items():
            counts[fold(token, lowercase)] += count
        trained = sum(count >= min_count for count in counts.values())
        return cls([word for word, _ in counts.most_common()], trained, lowercase)

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words, 1)}

    def ids(self, tokens: Sequence[str]) -> Indices:
        found = {token: self._ids.get(fold(token, self.lowercase), UNKNOWN) for token in set(tokens)}
        return np.fromiter(map(found.__getitem__, tokens), np.int64, len(tokens))
