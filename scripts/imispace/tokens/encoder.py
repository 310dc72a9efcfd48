"""Lines of text to numbered words."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from imispace.inputs.corpus import Piece
from imispace.tokens.cutters import CUTTERS, END, word_list
from imispace.tokens.settings import Tokenizer
from imispace.tokens.store import Units

_DROPPED, _LINE_END = -1, -2


def _offsets(sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.concatenate([[0], np.cumsum(sizes)])


class Encoder(dict[str, int]):
    """Maps a cutter's keys to word numbers, given out as words first appear."""

    def __init__(self, settings: Tokenizer) -> None:
        super().__init__({END: _LINE_END})
        self.words: dict[str, int] = {}
        self._cutter = CUTTERS[settings.tokenizer](settings)
        self._wanted = self._cutter.wanted | {
            "stop_words": word_list(settings.stop_words, self._cutter.as_word)
        }
        self._stop_words = set(self._wanted["stop_words"])

    def __missing__(self, key: str) -> int:
        word = self._unless_stopped(self._cutter.word(key))
        number = self[key] = self._number(word) if word else _DROPPED
        return number

    def _unless_stopped(self, word: str | None) -> str | None:
        if word and word in self._stop_words:
            self._cutter.met["stop_words"].add(word)
            return None
        return word

    def _number(self, word: str) -> int:
        return self.words.setdefault(word, len(self.words))

    def headword(self, text: str) -> str | None:
        return self._unless_stopped(self._cutter.as_word(text))

    def unmatched(self) -> dict[str, list[str]]:
        """What the user listed and the text has not had so far, by setting."""
        met = self._cutter.met
        return {key: [word for word in words if word not in met[key]] for key, words in self._wanted.items()}

    def _lines(self, lines: Sequence[str]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """(tokens,) word numbers and (lines + 1,) offsets. A repeated line is analysed once."""
        distinct: dict[str, int] = {}
        order = np.array([distinct.setdefault(line, len(distinct)) for line in lines], dtype=np.int64)
        codes = np.fromiter(
            map(self.__getitem__, chain.from_iterable(map(self._cutter.keys, distinct))), np.int32
        )
        codes = codes[codes != _DROPPED]
        ends = np.flatnonzero(codes == _LINE_END)
        sizes = (np.diff(ends, prepend=-1) - 1)[order]
        offsets = _offsets(sizes)
        return codes[np.repeat(ends[order] - offsets[1:], sizes) + np.arange(offsets[-1])], offsets

    def encode(self, piece: Piece) -> Units:
        """A paragraph with no word left is dropped; a dictionary's entry always has its headword."""
        ids, line_offsets = self._lines(list(chain.from_iterable(piece.units)))
        offsets = line_offsets[_offsets(np.fromiter(map(len, piece.units), np.int64))]
        if piece.headwords is None:
            return Units(ids, offsets[np.diff(offsets, prepend=-1) > 0])
        return Units(ids, offsets, np.fromiter(map(self._number, piece.headwords), np.int32))
