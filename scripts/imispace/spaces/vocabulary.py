"""Finding a word's row, however the word was typed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from imispace.inputs.text import normalise


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._rows = {word: row for row, word in enumerate(words)}

    @cached_property
    def _rows_when_normalised(self) -> dict[str, int]:
        """The whitespace tokenizer keeps tokens as they are, so a word may stand here unnormalised."""
        return {normalise(word): row for word, row in reversed(self._rows.items())}

    def row(self, word: str) -> int | None:
        for spelling in (word, plain := normalise(word)):
            if spelling in self._rows:
                return self._rows[spelling]
        return self._rows_when_normalised.get(plain)

    def rows(self, words: Sequence[str]) -> NDArray[np.intp]:
        """The rows of words that are all known to be here."""
        return np.array(
            [self._rows[word] if word in self._rows else self.row(word) for word in words], np.intp
        )

    def find(self, words: Iterable[str], tokenizers: Iterable[Mapping[str, object]]) -> dict[str, int]:
        """The row of each word as written or, failing that, of its base form. Unknown words are left out."""
        rows = {word: self.row(word) for word in words}
        for tokenizer in tokenizers:
            if unknown := [word for word, row in rows.items() if row is None]:
                from imispace.tokens.analyser import base_forms

                bases = base_forms([normalise(word) for word in unknown], tokenizer)
                rows |= {word: self.row(base) for word, base in zip(unknown, bases, strict=True) if base}
        return {word: row for word, row in rows.items() if row is not None}


def shared_words(vocabularies: Sequence[Vocabulary]) -> list[str]:
    """The words of the first vocabulary that all the others have too."""
    first, *others = vocabularies
    return [word for word in first.words if all(other.row(word) is not None for other in others)]
