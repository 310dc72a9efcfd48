"""Word vectors made elsewhere: word2vec's text and binary forms, GloVe's and fastText's text."""

import codecs
import io
import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imispace.errors import UserError
from imispace.inputs import limits
from imispace.inputs.decode import WIDE_MARKS, Text, decode, detect, lines_of
from imispace.inputs.unpack import Document, only_document

Batch = tuple[list[str], NDArray[np.float32]]
Line = tuple[int, str]

# Words are held as Latin-1, byte for byte, until enough of them are known to tell their encoding.
_BYTES = "latin-1"
_HEADER = re.compile(r"(\d{1,12}) +(\d{1,6})")
_BINARY_HEADER = re.compile(rb"\d{1,12} (\d{1,6}) ?\r?\n")
_NUMBER = re.compile(r"[-+]?((\d++\.?\d*+|\.\d++)(e[-+]?\d++)?|nan|inf)", re.IGNORECASE | re.ASCII)
_FORMS = "Give word2vec's text or binary form: each line a word and its numbers, with spaces between."


def _fields(line: str) -> list[str]:
    return [field for field in line.split(" ") if field]


def _count_numbers(line: str) -> int:
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(_fields(line)[1:])))


def _careful_row(line: Line, dimensions: int, name: str) -> tuple[str, list[str]]:
    number, text = line
    fields = _fields(text)
    if text.startswith(" ") and len(fields) == dimensions:
        fields.insert(0, "")
    elif (found := _count_numbers(text)) != dimensions:
        raise UserError(f"this line ends in {found} numbers, and the vectors have {dimensions}", name, number)
    return " ".join(fields[:-dimensions]), fields[-dimensions:]


def _text_batch(lines: list[Line], dimensions: int, name: str) -> Batch:
    words, _, numbers = zip(*(text.partition(" ") for _, text in lines), strict=True)
    try:
        if not all(words) or not all(numbers):
            raise ValueError
        vectors = np.loadtxt(numbers, np.float32, comments=None, ndmin=2).reshape(len(lines), dimensions)
    except ValueError:
        words, fields = zip(*(_careful_row(line, dimensions, name) for line in lines), strict=True)
        vectors = np.array(fields, dtype=np.float32)
    if not (finite := np.isfinite(vectors).all(axis=1)).all():
        raise UserError(
            "this vector holds a value that is not a finite number", name, lines[finite.argmin()][0]
        )
    return list(words), vectors


def _text_batches(text: Text, name: str) -> Iterator[Batch]:
    tidy = (line.replace("\t", " ").rstrip(" ") for line in lines_of(text.blocks()))
    lines = ((number, line) for number, line in enumerate(tidy, 1) if line)
    head = list(islice(lines, 20))
    widths = Counter(_count_numbers(line) for _, line in head[1:] or head)
    dimensions = max(widths, key=widths.__getitem__, default=0)
    if head and (header := _HEADER.fullmatch(head[0][1].strip(" "))):
        dimensions = int(header[2]) if int(header[2]) in widths else dimensions
        head = head if dimensions == 1 != int(header[2]) and head[1:] else head[1:]
    if not dimensions or not head:
        raise UserError(f"there are no vectors in this file. {_FORMS}", name)
    rest = chain(head, lines)
    while batch := list(islice(rest, 1000)):
        yield _text_batch(batch, dimensions, name)


def _binary_word(stream: "io.BufferedReader[Any]") -> bytes:
    word = b""
    while not word.endswith(b" ") and len(word) < limits.WORD_BYTES and (ahead := stream.peek(1)):
        word += stream.read(ahead.find(b" ") + 1 or len(ahead))
    return word.lstrip(b"\r\n")


def _binary_batches(document: Document, dimensions: int) -> Iterator[Batch]:
    document.stream.readline()
    while word := _binary_word(document.stream):
        numbers = document.stream.read(4 * dimensions)
        if len(numbers) < 4 * dimensions or not word.endswith(b" "):
            raise UserError("this file is cut short, or its header gives the wrong dimensions", document.name)
        yield [word[:-1].decode(_BYTES)], np.frombuffer(numbers, "<f4")[None]


def _cut_at(word: bytes) -> int | None:
    """Where an unfinished last character of UTF-8 starts. word2vec cuts long words at a count of bytes."""
    try:
        word.decode()
    except UnicodeDecodeError as error:
        return error.start if error.reason == "unexpected end of data" else None
    return None


def _decoded(raw: list[bytes], name: str, encoding: str | None) -> list[str]:
    cuts = list(map(_cut_at, raw))
    encoding = encoding or detect(
        b"\n".join(w for w, cut in zip(raw, cuts, strict=True) if cut is None), name
    )
    if codecs.lookup(encoding).name.startswith("utf-8"):
        # The mark keeps a cut word from standing in for the shorter word that it now spells.
        mark = "\ufffd".encode()
        raw = [word if cut is None else word[:cut] + mark for word, cut in zip(raw, cuts, strict=True)]
    lines = b"".join(re.sub(b"[\r\n]", b" ", word) + b"\n" for word in raw)
    return decode(lines, name, encoding).split("\n")[:-1]


def read_vectors(path: str | Path, encoding: str | None = None, most: int | None = None) -> Batch:
    """The words as written and their (words, dimensions) vectors. Of a repeated word, the first is kept.

    The header's count of words is not relied on. `most` stops the reading early.
    """
    with only_document(path) as document:
        name, start = document.name, document.stream.peek(4096)
        is_wide = start.startswith(WIDE_MARKS) or len("a".encode(encoding or "ascii")) in (2, 8)
        header = _BINARY_HEADER.match(start)
        if (
            header
            and (document.ending == ".bin" or re.search(b"[\0-\x08\x0e-\x1a]", start))
            and int(header[1])
        ):
            batches = _binary_batches(document, int(header[1]))
        elif b"\0" in start and not is_wide:
            raise UserError(f"this is another program's own kind of file. {_FORMS}", name)
        else:
            if start.startswith(codecs.BOM_UTF8):
                document.stream.read(len(codecs.BOM_UTF8))
            batches = _text_batches(Text(document.stream, name, encoding if is_wide else _BYTES), name)
        words: list[str] = []
        numbers = bytearray()
        for some, vectors in batches:
            words += some
            numbers += vectors.tobytes()
            if most and len(words) >= most:
                break
    if not words:
        raise UserError(f"there are no vectors in this file. {_FORMS}", name)
    if not is_wide:
        words = _decoded([word.encode(_BYTES) for word in words], name, encoding)
    vectors = np.frombuffer(numbers, np.float32).reshape(len(words), -1)
    if not np.isfinite([vectors.min(), vectors.max()]).all():
        raise UserError("a vector holds a value that is not a finite number", name)
    rows: dict[str, int] = {}
    for row, word in enumerate(words):
        if word:
            rows.setdefault(word, row)
    if len(rows) == len(words):
        return words, vectors
    logging.info("%d rows of %s repeat a word or have none, and are left out", len(words) - len(rows), name)
    return list(rows), vectors[list(rows.values())]
