"""Bytes to text: the one way in for every reader."""

import codecs
import io
import re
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
# From a word that isn't ASCII to the line's end, or to a space if that is far: never inside a character.
_TELLING = re.compile(rb"[A-Za-z]{0,12}+(?:[\x80-\xff]|\x1b\$)[^\r\n]{0,1000}+[^\0- ]*+")
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\x1b"))
_ADVICE = "Save it as UTF-8, or give its `encoding:` (such as cp932, euc-jp or utf-16-le)."


def _is_plain(data: bytes) -> bool:
    """Whether every encoding reads this alike."""
    return data.isascii() and b"\x1b$" not in data


def _sample(data: bytes) -> bytes:
    """The stretches that tell encodings apart."""
    if data.startswith(WIDE_MARKS):
        return data[:4]
    return b"\n".join(match[0] for match in islice(_TELLING.finditer(data), 30)).translate(None, _CONTROLS)


def detect(data: bytes, name: object) -> str:
    """The encoding of whole lines of text."""
    from charset_normalizer import from_bytes

    sample = _sample(data)
    # Every candidate must decode the whole sample. Judging one short chunk keeps a folder of small files quick.
    matches = from_bytes(
        sample,
        steps=1,
        chunk_size=200,
        threshold=_UNTIDY,
        cp_isolation=_STRICT + _LOOSE,
        preemptive_behaviour=False,
    )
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

    def _too_long(self, line: int) -> UserError:
        limit = f"{limits.LINE_CHARACTERS:,} characters"
        return UserError(f"this line is longer than the limit of {limit}", self.name, line)

    def _decoded(self) -> Iterator[str]:
        data = self._stream.read(_BLOCK)
        while data and self.encoding is None and _is_plain(data) and not data.endswith(b"\x1b"):
            yield data.decode("ascii")
            data = self._stream.read(_BLOCK)
        if data and self.encoding is None:
            data += self._stream.read(_BLOCK)
            data += (line_end := self._stream.readline(longest := 4 * limits.LINE_CHARACTERS))
            if len(line_end) == longest and b"\r" not in line_end:
                raise self._too_long(self._line + data.count(b"\n"))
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
                raise self._too_long(self._line)
            if newline:
                yield "".join([*unended, lines, newline]).lstrip("\ufeff")
                self._line += text.count("\n")
                unended, length = [], 0
            unended.append(rest)
            length += len(rest)
        # Ctrl-Z ends files written under DOS.
        last = "".join(unended).lstrip("\ufeff").removesuffix("\x1a")
        if last or newlines.decode("", final=True):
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
