"""Bytes to text: the one way in for every reader."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from imispace.errors import UserError
from imispace.inputs import limits
from imispace.inputs.unpack import only_document

_BLOCK = 1 << 16
# Bytes seldom fit these by chance, so a fit outweighs how untidy the text looks. Most bytes fit the loose ones.
_STRICT = ["utf_32", "utf_16", "iso2022_jp", "utf_8", "euc_jis_2004"]
_UNTIDY = 100.0
_LOOSE = ["cp932", "cp1252"]
WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_ADVICE = "Save it as UTF-8, or give its `encoding:` (such as cp932, euc-jp or utf-16-le)."


def _is_plain(data: bytes) -> bool:
    """Whether every encoding reads this alike."""
    return data.isascii() and b"\x1b$" not in data


def detect(data: bytes, name: object) -> str:
    """The encoding of whole lines of text, judged by those that tell encodings apart."""
    from charset_normalizer import from_bytes

    telling = islice((line for line in data.splitlines() if not _is_plain(line)), 100)
    sample = data[:4] if data.startswith(WIDE_MARKS) else b"\n".join(telling)
    matches = from_bytes(sample, threshold=_UNTIDY, cp_isolation=_STRICT + _LOOSE, preemptive_behaviour=False)
    # Kana amid much ASCII look untidy, yet never arise by chance. ISO-2022 takes any byte after a stray escape.
    by_kana = sorted(matches, key=lambda match: not any("ぁ" <= letter <= "ン" for letter in str(match)))
    fits = [match.encoding for match in by_kana if match.encoding != "iso2022_jp" or sample.isascii()]
    if not fits:
        raise UserError(f"this is not text in a usual encoding. {_ADVICE}", name)
    return next((encoding for encoding in _STRICT if encoding in fits), fits[0])


class Text:
    """A stream's text in blocks of whole lines, each line ended by one line feed."""

    def __init__(self, stream: io.BufferedIOBase, name: object, encoding: str | None = None) -> None:
        self.name, self.encoding = name, encoding
        self._stream, self._line = stream, 1

    def _decoded(self) -> Iterator[str]:
        data = self._stream.read(_BLOCK)
        while data and self.encoding is None and _is_plain(data) and not data.endswith(b"\x1b"):
            yield data.decode("ascii")
            data = self._stream.read(_BLOCK)
        if data and self.encoding is None:
            data += self._stream.read(_BLOCK) + self._stream.readline(4 * limits.LINE_CHARACTERS)
            self.encoding = detect(data, self.name)
        decoder = codecs.getincrementaldecoder(self.encoding or "ascii")()
        try:
            while data:
                yield decoder.decode(data)
                data = self._stream.read(_BLOCK)
            yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
            line = self._line + before.count(b"\n")
            raise UserError(f"this line is not {self.encoding} text. {_ADVICE}", self.name, line) from None

    def blocks(self) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        unended: list[str] = []
        length = 0
        for text in map(newlines.decode, self._decoded()):
            lines, newline, rest = text.rpartition("\n")
            if length + (text.find("\n") if newline else len(text)) > limits.LINE_CHARACTERS:
                limit = f"{limits.LINE_CHARACTERS:,}"
                raise UserError(
                    f"this line is longer than the limit of {limit} characters", self.name, self._line
                )
            if newline:
                yield "".join([*unended, lines, newline]).lstrip("\ufeff")
                self._line += text.count("\n")
                unended, length = [], 0
            unended.append(rest)
            length += len(rest)
        # Ctrl-Z ends files written under DOS.
        if last := "".join(unended).lstrip("\ufeff").removesuffix("\x1a"):
            yield last + "\n"


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    for block in blocks:
        yield from block[:-1].split("\n")


def read_lines(path: str | Path, encoding: str | None = None) -> Iterator[str]:
    """Stream a file's lines, without their endings. The file may be compressed."""
    with only_document(path) as document:
        yield from lines_of(Text(document.stream, document.name, encoding).blocks())


def decode(data: bytes, name: object, encoding: str | None = None) -> str:
    """The text, with every line ended by one line feed. `name` is for messages."""
    return "".join(Text(io.BytesIO(data), name, encoding).blocks())
