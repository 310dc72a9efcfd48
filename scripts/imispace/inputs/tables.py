"""Reads the named columns of a table, wherever its header is and whatever its columns are called."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from imispace.errors import UserError, suggest
from imispace.inputs.grids import Grid, read_grids
from imispace.inputs.settings import TableSource
from imispace.inputs.text import normalise
from imispace.inputs.unpack import Document, only_document

OTHER_NAMES = {
    "headword": ["見出し語", "見出語", "見出し", "lemma", "entry", "word", "単語", "語"],
    "definition": ["語義", "語釈", "語釈文", "語義文", "定義", "定義文", "意味", "説明", "gloss", "meaning"],
    "word": ["単語", "語", "見出し語", "見出語", "見出し", "headword", "lemma"],
    "class": ["分類", "分類番号", "意味分類", "クラス", "カテゴリ", "カテゴリー", "category"],
    "cue": ["刺激語", "刺激", "手がかり語", "stimulus", "word1", "単語1"],
    "associate": ["連想語", "反応語", "連想", "response", "word2", "単語2"],
    "relation": ["関係", "意味関係", "関係名"],
    "rater": ["評定者", "評価者", "回答者", "被験者", "判定者", "annotator"],
    "similarity": ["類似度"],
    "association": ["関連度"],
    "text": ["本文", "テキスト", "文", "文章", "sentence", "body", "content"],
    "label": ["ラベル", "極性", "sentiment"],
}
"""What else a column may be called, best first."""

_TITLE_ROWS = 5
_UNEVEN = 0.6


class MissingColumnError(UserError):
    """Keeps the fact apart from the advice, which is a study file's."""

    def __init__(self, fact: str, advice: str, file: str, line: int) -> None:
        super().__init__(f"{fact} {advice}", file, line)
        self.fact, self.place = fact, (file, line)


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """The text of each wanted column that the table has, trimmed but not normalised."""


@dataclass(frozen=True)
class Table:
    name: str
    grid: Grid
    header_line: int
    """0 where there is no header."""
    header: list[str]
    places: dict[str, int]
    """Where each wanted column stands, counted from 0."""
    width: int

    def describe(self) -> str:
        found = (
            f"{role} = {repr(self.header[place].strip()) if self.header else f'column {place + 1}'}"
            for role, place in self.places.items()
        )
        header = f"header on line {self.header_line}" if self.header else "no header"
        unread = [
            title.strip() for place, title in enumerate(self.header) if place not in self.places.values()
        ]
        ignored = f"; not read: {', '.join(filter(None, unread))}" if any(unread) else ""
        return f"{self.grid.form()}; {header}; {', '.join(found)}{ignored}"

    def rows(self, filled: Sequence[str] = (), present: Sequence[str] = ()) -> Iterator[Row]:
        """Every row below the header that has something in a wanted column. Repeated rows are all given.

        A row is refused if a `filled` column is empty in it, or if it ends before a `present` one.
        """
        places, width = list(self.places.items()), self.width
        needed, checked = max(self.places.values()) + 1, [*filled, *present]
        titles = {role: self.header[place].strip() for role, place in places} if self.header else None
        for line, cells in self.grid.rows():
            if line <= self.header_line:
                continue
            if len(cells) > width and any(cell.strip() for cell in cells[width:]):
                raise UserError(
                    f"this row has {len(cells)} cells and the table has {width} columns. "
                    'Put a cell that holds the delimiter in quotes (").',
                    self.name,
                    line,
                )
            padded = cells if len(cells) >= needed else cells + [""] * needed
            found = {role: padded[place].strip() for role, place in places}
            # Files that were joined end to end repeat their header.
            if found == titles or not any(found.values()):
                continue
            for role in checked:
                if not found[role] and (role in filled or self.places[role] >= len(cells)):
                    raise UserError(
                        f"this row has no {role}. Fill it in, or remove the row.", self.name, line
                    )
            yield Row(line, found)


def _key(title: str) -> str:
    return re.sub(r"[ _\-]", "", normalise(title[:200]).casefold())


def _places(header: Sequence[str], roles: Sequence[str], columns: Mapping[str, int | str]) -> dict[str, int]:
    """Names that the user gave claim their columns first, then the roles' own names, then the other names."""
    keys = [_key(title) for title in header]
    claims = [(role, str(name)) for role, name in columns.items()]
    claims += [(role, role) for role in roles if role not in columns]
    claims += [(role, name) for role in roles if role not in columns for name in OTHER_NAMES.get(role, [])]
    places: dict[str, int] = {}
    for role, name in claims:
        if role not in places and _key(name) in keys and keys.index(_key(name)) not in places.values():
            places[role] = keys.index(_key(name))
    return {role: places[role] for role in roles if role in places}


def _by_number(name: str, grids: list[Grid], numbers: dict[str, int], required: Sequence[str]) -> Table:
    if missing := [role for role in required if role not in numbers]:
        raise UserError(f"`columns` gives no number for '{missing[0]}'", name)
    places = {role: number - 1 for role, number in numbers.items()}

    def usual_width(grid: Grid) -> tuple[int, int]:
        return Counter(len(cells) for _, cells in grid.head if any(cells)).most_common(1)[0]

    def fit(grid: Grid) -> tuple[bool, float]:
        """A delimiter that is not the file's leaves its rows whole, or cuts them unevenly."""
        width, rows = usual_width(grid)
        evenness = rows / sum(any(cells) for _, cells in grid.head)
        return width >= max(numbers.values()), evenness if width > 1 else _UNEVEN

    grid = max(grids, key=fit)
    if not fit(grid)[0]:
        raise UserError(f"there is no column {max(numbers.values())} in this table", name)
    _refuse_several_sheets([grid for grid in grids if fit(grid)[0]], name)
    line, first = next((line, cells) for line, cells in grid.head if any(cells))
    if grid.form() == "parquet" or _places(first, list(places), {}) == places:
        return Table(name, grid, line, first, places, len(first))
    return Table(name, grid, 0, [], places, usual_width(grid)[0])


def _refuse_several_sheets(grids: list[Grid], name: str) -> None:
    if len(sheets := dict.fromkeys(grid.form() for grid in grids if grid.is_sheet)) > 1:
        raise UserError(f"{' and '.join(sheets)} each have the columns. Choose one with `sheet:`.", name)


def _is_below_data(table: Table) -> bool:
    """A title and a few notes may stand above a header. More full rows mean that this row is data too."""
    above = (cells for line, cells in table.grid.head if line < table.header_line)
    return table.width > 1 and sum(len(row) == table.width and all(row) for row in above) > _TITLE_ROWS


def _refusal(name: str, near: Table, needed: Sequence[str], columns: Mapping[str, int | str]) -> UserError:
    role = next(role for role in needed if role not in near.places)
    titles = [title.strip()[:30] for title in near.header if title.strip()]
    return MissingColumnError(
        f"there is no column '{columns.get(role, role)}'; this line has {', '.join(map(repr, titles[:12]))}.",
        f"Say which it is with `columns: {{{role}: its name}}` or, if there is no header, by number: "
        f"`columns: {{{', '.join(f'{role}: {n}' for n, role in enumerate(needed, 1))}}}`.",
        name,
        near.header_line,
    )


def open_table(
    document: Document, source: TableSource, required: Sequence[str], optional: Sequence[str] = ()
) -> Table:
    """Find the header: the first row that has every required column."""
    name, roles, columns = document.name, [*required, *optional], source.columns
    for role in columns:
        if role not in roles:
            raise UserError(f"`columns` has the unknown key '{role}'. {suggest(role, roles)}", name)
    grids = read_grids(document, source.encoding, source.sheet)
    grids = [grid for grid in grids if any(cell.strip() for _, cells in grid.head for cell in cells)]
    if not grids:
        raise UserError("this table is empty", name)
    if numbers := {role: number for role, number in columns.items() if isinstance(number, int)}:
        return _by_number(name, grids, numbers, required)
    needed = [role for role in roles if role in required or role in columns]
    tables = [
        Table(name, grid, line, cells, _places(cells, roles, columns), len(cells))
        for grid in grids
        for line, cells in grid.head
        if any(cells)
    ]
    whole = [table for table in tables if all(role in table.places for role in needed)]
    whole = [table for table in whole if not _is_below_data(table)]
    if not whole:
        short = [table for table in tables if not set(needed) <= set(table.places)]
        near = max(short, key=lambda table: (len(table.places), -table.header_line, len(table.header)))
        raise _refusal(name, near, needed, columns)
    _refuse_several_sheets([table.grid for table in whole], name)
    # In a table of one column, a comma is text.
    table = min(
        whole, key=lambda table: (table.header_line, -len(table.places), table.grid.delimiter != "\t")
    )
    keys = list(map(_key, table.header))
    for place in table.places.values():
        if keys.count(keys[place]) > 1:
            raise UserError(f"two columns are named '{table.header[place].strip()}'", name, table.header_line)
    return table


def read_table(
    source: TableSource | str | Path, required: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[Row]:
    """Stream `(line, cells)` for each row, refusing one that fills only some of the required columns.

    An optional column that the table lacks is absent from `cells`.
    """
    source = source if isinstance(source, TableSource) else TableSource(path=str(source))
    with only_document(str(source.path)) as document:
        yield from open_table(document, source, required, optional).rows(required)
