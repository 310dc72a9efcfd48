"""The cells of Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from functools import reduce
from typing import IO, Any

from imispace.errors import UserError, suggest
from imispace.inputs import limits
from imispace.inputs.unpack import Allowance, Document

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>/]*+>')


def _area(sheet: IO[bytes]) -> int:
    columns, last_row, before = {b"A"}, 0, b""
    while data := sheet.read(1 << 20):
        if cells := _FILLED_CELL.findall(before + data):
            columns.update(column for column, _ in cells)
            last_row = max(last_row, int(cells[-1][1][:9]))
        before = data[-200:]
    return last_row * max(reduce(lambda total, letter: 26 * total + letter - 64, name, 0) for name in columns)


def _refuse_huge(book: zipfile.ZipFile, name: str) -> None:
    """The reader sets memory aside for a sheet's whole rectangle, and aborts the process if there is none."""
    members = book.infolist()
    Allowance(name, sum(part.compress_size for part in members)).check(
        sum(part.file_size for part in members)
    )
    for part in members:
        if "worksheets/" in part.filename and _area(book.open(part)) > limits.SHEET_CELLS:
            raise UserError(
                f"a sheet here spans more than the limit of {limits.SHEET_CELLS:,} cells. "
                "Clear any stray cell far from the table (Ctrl+End finds it), or save it as CSV.",
                name,
            )


def _cells(sheet: Any, merges: bool) -> list[list[Any]]:
    """Cells merged down a column, such as one headword beside its definitions, each have the value."""
    cells: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if merges else ():
        for row in cells[top + 1 : bottom + 1]:
            row[left : left + 1] = cells[top][left : left + 1]
    return cells


def read_sheets(document: Document, title: str | None) -> list[tuple[str, list[list[Any]]]]:
    """The sheet of this title, or every visible one, with its rows from row 1."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with document.seekable() as file:
            if zipfile.is_zipfile(file):
                _refuse_huge(zipfile.ZipFile(file), document.name)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
        if title is not None and title not in book.sheet_names:
            raise UserError(f"there is no sheet '{title}'. {suggest(title, book.sheet_names)}", document.name)
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        merges = document.ending != ".ods"
        titles = [title] if title else visible
        return [
            (name, _cells(book.get_sheet_by_name(name, load_merged_cells=merges), merges)) for name in titles
        ]
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise UserError(f"this workbook can't be opened ({error})", document.name) from None
