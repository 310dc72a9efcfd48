"""Files as grids of cells: delimited text, workbooks and parquet. Which row is the header is not known here."""

import csv
import datetime
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from imispace.errors import UserError
from imispace.inputs import limits
from imispace.inputs.decode import Text, lines_of
from imispace.inputs.unpack import Document
from imispace.inputs.workbooks import read_sheets

Cells = Iterator[tuple[int, list[str]]]
"""Each row's line number and cells."""

HEAD = 100
"""The header must be among this many first lines."""

_DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons"}
_OPEN_QUOTE = re.compile(r' *"(?:[^"]++|"")*+')


@dataclass(frozen=True)
class Grid:
    """One way to read a file: with one delimiter, or one sheet."""

    form: Callable[[], str]
    head: list[tuple[int, list[str]]]
    rows: Callable[[], Cells]
    """All rows, the head included. Only one of a file's grids can be read."""
    delimiter: str = ""
    is_sheet: bool = False


def _broken_quoting(name: str, line: int) -> UserError:
    return UserError(
        'a quotation mark (") that opens a cell in this row is not closed at the end of the cell. '
        'Put the whole cell in quotes, and write each quotation mark inside it twice ("").',
        name,
        line,
    )


def _quoted_rows(lines: Iterable[str], delimiter: str, name: str, first: int = 1) -> Cells:
    csv.field_size_limit(limits.LINE_CHARACTERS)
    # Spaces after a closing quote are padding, which the strict reader would refuse.
    padding = re.compile(f'(?:^|(?<={delimiter}))( *+"(?:[^"]++|"")*+") +(?={delimiter}|$)')
    ended = ((padding.sub(r"\1", line) if '" ' in line else line) + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = first
    try:
        for cells in reader:
            # Two stray quotation marks would take the rows between them for one cell.
            if reader.line_num + first > line + 1 and _holds_rows(cells, delimiter):
                raise _broken_quoting(name, line)
            yield line, cells
            line = reader.line_num + first
    except csv.Error:
        raise _broken_quoting(name, line) from None


def _holds_rows(cells: list[str], delimiter: str) -> bool:
    """Whether each line of a row that spans several has the delimiters of a row of its own."""
    lines = list(filter(None, delimiter.join(cells).split("\n")))
    return len(cells) > 1 < len(lines) and all(line.count(delimiter) == len(cells) - 1 for line in lines)


def _tab_rows(lines: Iterable[str], delimiter: str, name: str) -> Cells:
    """Scripts write tab-separated text with no quoting at all, and spreadsheets quote it like CSV."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        cells = line.split("\t")
        if '"' not in line:
            yield number, cells
        elif any(map(_opens, cells)):
            yield next(_quoted_rows(chain([line], (later for _, later in numbered)), delimiter, name, number))
        else:
            yield number, [_unquoted(cell) for cell in cells]


def _opens(cell: str) -> bool:
    return len(cell) > 1 and bool(_OPEN_QUOTE.fullmatch(cell))


def _unquoted(cell: str) -> str:
    inner = cell.strip(" ")
    return (
        inner[1:-1].replace('""', '"') if inner.endswith('"') and _OPEN_QUOTE.fullmatch(inner[:-1]) else cell
    )


def _lenient_rows(lines: list[str], delimiter: str) -> Cells:
    """For finding the header, which the wrong delimiter must not stop."""
    if delimiter == "\t":
        yield from enumerate(([_unquoted(cell) for cell in line.split("\t")] for line in lines), 1)
        return
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def _delimited(text: Text, name: str) -> Iterator[Grid]:
    lines = lines_of(text.blocks())
    head = list(islice(lines, HEAD))
    csv.field_size_limit(HEAD * (limits.LINE_CHARACTERS + 1))

    def grid(delimiter: str) -> Grid:
        read: Callable[..., Cells] = _tab_rows if delimiter == "\t" else _quoted_rows
        return Grid(
            lambda: f"{text.encoding or 'ascii'}, {_DELIMITERS[delimiter]}",
            list(_lenient_rows(head, delimiter)),
            lambda: read(chain(head, lines), delimiter, name),
            delimiter,
        )

    return map(grid, _DELIMITERS)


def _as_shown(value: object) -> str:
    """A typed cell as a spreadsheet shows it."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()
    return "" if value is None else str(value)


def _sheet(title: str, cells: list[list[Any]]) -> Grid:
    rows = [(line, list(map(_as_shown, row))) for line, row in enumerate(cells, 1)]
    return Grid(lambda: f"sheet '{title}'", rows[:HEAD], lambda: iter(rows), is_sheet=True)


def _parquet(document: Document) -> Cells:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with document.seekable() as file:
            table = pq.ParquetFile(file)
            yield 1, table.schema_arrow.names
            batches = table.iter_batches(1024, use_threads=False)
            rows = (
                row for batch in batches for row in zip(*(c.to_pylist() for c in batch.columns), strict=True)
            )
            yield from enumerate((list(map(_as_shown, row)) for row in rows), 2)
    except (pa.ArrowException, OSError) as error:
        raise UserError(f"this parquet file can't be read ({error})", document.name) from None


def is_workbook(document: Document) -> bool:
    return document.ending in (".xlsx", ".xlsm", ".xlsb", ".ods", ".xls")


def read_grids(document: Document, encoding: str | None, sheet: str | None) -> list[Grid]:
    if is_workbook(document) and document.stream.peek(2).startswith((b"PK", b"\xd0\xcf")):
        return [_sheet(title, cells) for title, cells in read_sheets(document, sheet)]
    if document.ending == ".parquet":
        rows = _parquet(document)
        head = list(islice(rows, 1))
        return [Grid(lambda: "parquet", head, lambda: chain(head, rows))]
    return list(_delimited(Text(document.stream, document.name, encoding), document.name))
