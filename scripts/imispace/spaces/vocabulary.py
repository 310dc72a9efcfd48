"""Finding a word's row, however the word was typed."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from imispace.inputs.text import normalise


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._rows = {word: row for row, word in enumerate(words)}

    def row(self, word: str) -> int | None:
        """Stored words are normalised, so a query is too."""
        return self._rows[word] if word in self._rows else self._rows.get(normalise(word))

    def rows(self, words: Sequence[str]) -> NDArray[np.intp]:
        """The rows of words that are known to be here."""
        return np.array([self._rows[word] for word in words], np.intp)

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
    shared = set(first.words).intersection(*(other.words for other in others))
    return [word for word in first.words if word in shared]
