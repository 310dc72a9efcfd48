"""A stored space, for looking words up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from imispace.errors import UserError
from imispace.inputs.text import normalise
from imispace.spaces.arrays import Floats
from imispace.spaces.norms import row_norms
from imispace.spaces.store import read_rows
from imispace.spaces.vocabulary import Vocabulary
from imispace.storage import read_description
from imispace.tokens.store import read_words


class Neighbour(NamedTuple):
    word: str
    cosine: float


class UnknownWordError(UserError, KeyError):
    __str__ = UserError.__str__  # KeyError's would put the sentence in quotes


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    name: str
    words: list[str]
    vectors: Any
    """(words, dimensions), not normalised: a numpy array, or a scipy CSR array where the space is sparse."""
    tokenizer: Mapping[str, object]

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        folder = Path(path)
        description = read_description(folder, "space")
        return cls(folder.absolute().name, read_words(folder), read_rows(folder), description["tokenizer"])

    def __repr__(self) -> str:
        return f"<Space {self.name}: {len(self)} words × {self.vectors.shape[1]} dimensions>"

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return bool(self._vocabulary.find([word], [self.tokenizer]))

    def __getitem__(self, word: str) -> Floats:
        """The word's vector, dense."""
        return self._vector(self.index(word))

    def index(self, word: str) -> int:
        """The row of the word as written or, failing that, of its base form."""
        if found := self._vocabulary.find([word], [self.tokenizer]):
            return found[word]
        alike = self._spelt_like(normalise(word))
        hint = f" Did you mean {', '.join(alike)}?" if alike else ""
        raise UnknownWordError(f"'{word}' is not in {self.name}.{hint}")

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two words; 0 if either vector is zero."""
        one, other = (self[word].astype(np.float64) for word in (first, second))
        return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) or 1))

    def neighbours(self, word: str, count: int = 10) -> list[Neighbour]:
        """The nearest other words by cosine. Words that share nothing with this one are no neighbours."""
        row = self.index(word)
        cosines = self.vectors @ (self._vector(row) / self._norms[row]) / self._norms
        cosines[row] = 0
        related = np.flatnonzero(cosines)
        if count < len(related):
            related = related[cosines[related] >= np.partition(cosines[related], -count)[-count]]
        nearest = related[np.argsort(-cosines[related], kind="stable")[:count]]
        return [Neighbour(self.words[other], min(float(cosines[other]), 1.0)) for other in nearest]

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self.words)

    @cached_property
    def _norms(self) -> Floats:
        norms = row_norms(self.vectors)
        return np.where(norms > 0, norms, np.float32(1))

    def _vector(self, row: int) -> Floats:
        rows = self.vectors[row : row + 1]
        return np.array((rows if isinstance(rows, np.ndarray) else rows.toarray())[0])

    def _spelt_like(self, word: str) -> Sequence[str]:
        letters = set(word)
        return get_close_matches(
            word, [known for known in self.words if not letters.isdisjoint(known)], 5, 0.4
        )
