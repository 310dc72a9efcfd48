"""Result tables, written so that a spreadsheet shows users' text as text."""

import csv
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

# A leading apostrophe is guarded too, so that reading can always take one off.
_GUARDED_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.6g}"
    if isinstance(value, str) and value.startswith(_GUARDED_STARTS):
        return f"'{value}"
    return str(value)


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """Write the named columns of each row. Excel reads a CSV as UTF-8 only after a byte order mark.

    The mark is left off a table of pure ASCII, which needs none and which plain CSV readers then get right.
    """
    cells = [[_cell(name) for name in columns], *([_cell(row.get(name)) for name in columns] for row in rows)]
    plain = all(cell.isascii() for row in cells for cell in row)
    with path.open("w", encoding="utf-8" if plain else "utf-8-sig", newline="") as file:
        csv.writer(file).writerows(cells)


def read_csv(path: Path) -> list[dict[str, str]]:
    """The rows of a table that `write_csv` wrote, with its text as it was given."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = ([cell.removeprefix("'") for cell in row] for row in csv.reader(file))
    return [dict(zip(header, row, strict=True)) for row in rows]


def markdown(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return (
            "| "
            + " | ".join(re.sub(r"([\\|<>*_`\[\]&])", r"\\\1", " ".join(c.split())) for c in cells)
            + " |\n"
        )

    return line(columns) + line(["---"] * len(columns)) + "".join(map(line, rows))
