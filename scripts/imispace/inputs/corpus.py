"""A corpus as a stream of units, dealt out to shards in pieces."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from imispace.errors import UserError
from imispace.inputs import limits
from imispace.inputs.formats import Texts, read_texts
from imispace.inputs.listing import list_files
from imispace.inputs.settings import CorpusSource
from imispace.inputs.tables import Row, Table, open_table
from imispace.inputs.text import normalise
from imispace.inputs.unpack import Document, unpack

PIECE = 1 << 18
"""About how many characters a shard takes at a time."""

_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp")
# A full stop inside a number, a name or an address ends nothing.
_SENTENCE_END = re.compile(r"""((?:[。｡]|[.!?．！？](?![0-9A-Za-z０-９Ａ-Ｚａ-ｚ]))++[」｣』）)"”’]*+)""")


class Piece(NamedTuple):
    units: list[list[str]]
    """Each unit's lines, not yet normalised."""
    headwords: list[str] | None = None


def _sentences(lines: Iterable[str]) -> Iterator[list[str]]:
    for line in lines:
        yield from ([sentence] for sentence in _SENTENCE_END.sub("\\1\n", line).split("\n"))


_CUTTERS: dict[str, Callable[[Iterable[str]], Iterable[Iterable[str]]]] = {
    "block": lambda lines: (block for filled, block in groupby(lines, lambda x: bool(x.strip())) if filled),
    "sentence": _sentences,
    "file": lambda lines: [lines],
}


def units_of(texts: Texts, unit: str, name: str) -> Iterator[list[str]]:
    for text in texts:
        if unit == "line":
            yield from ([line] for line in text if line)
            continue
        for lines in _CUTTERS[unit](text):
            kept, length = [], 0
            for line in filter(None, lines):
                kept.append(line)
                if (length := length + len(line)) > limits.LINE_CHARACTERS:
                    raise UserError(
                        f"one {unit} here is longer than the limit of {limits.LINE_CHARACTERS:,} characters. "
                        "Choose a smaller `unit:`.",
                        name,
                    )
            if kept:
                yield kept


def documents(source: CorpusSource) -> Iterator[Document]:
    for file in list_files(str(source.path)):
        yield from (document for document in unpack(file) if document.ending not in _PICTURES)


def _parcels(source: CorpusSource) -> Iterator[tuple[int, Iterable[list[str]]]]:
    """Units with their size. A small file is one parcel, which a shard that doesn't take it never reads."""

    def units(document: Document) -> Iterator[list[str]]:
        yield from units_of(read_texts(document, source).texts, source.unit, document.name)

    for document in documents(source):
        if document.size is not None and document.size < PIECE:
            yield document.size, units(document)
        else:
            yield from ((sum(map(len, unit)), [unit]) for unit in units(document))


def text_pieces(source: CorpusSource, shard: int, shards: int) -> Iterator[Piece]:
    """Pieces number `shard`, `shard + shards` and so on. Every shard draws the same borders between them."""
    number, filled = 0, 0
    taken: list[list[str]] = []
    for size, units in _parcels(source):
        if number % shards == shard:
            taken += units
        if (filled := filled + size) >= PIECE:
            if number % shards == shard:
                yield Piece(taken)
            number, filled, taken = number + 1, 0, []
    if taken:
        yield Piece(taken)


def open_dictionary(document: Document, source: CorpusSource) -> tuple[Table, Iterator[Row]]:
    """A definition may be empty. A line with no cell for one is a stray note, or has the wrong delimiter."""
    table = open_table(document, source, ["headword", "definition"])
    return table, table.rows(filled=["headword"], present=["definition"])


def dictionary_pieces(
    source: CorpusSource, shard: int, shards: int, as_word: Callable[[str], str | None]
) -> Iterator[Piece]:
    """One shard's entries, in the order of their headwords. A repeated definition counts once."""
    entries: dict[str, list[str]] = defaultdict(list)
    for document in documents(source):
        for _, cells in open_dictionary(document, source)[1]:
            entries[cells["headword"]].append(cells["definition"])
    merged: dict[str, list[str]] = defaultdict(list)
    for written, definitions in entries.items():
        if headword := as_word(written):
            merged[headword] += definitions
    headwords = sorted(merged)[len(merged) * shard // shards : len(merged) * (shard + 1) // shards]
    same = cache(normalise)
    units = (merged[headword] for headword in headwords)
    yield Piece(
        [list({same(text): text for text in unit}.values()) if unit[1:] else unit for unit in units],
        headwords,
    )
