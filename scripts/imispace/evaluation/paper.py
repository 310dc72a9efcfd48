"""The first paper's tables 3 to 7, with a row for each benchmark and space and a column for each relation."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from imispace.evaluation.relations import GROUPS, OVERALL
from imispace.evaluation.scores import Row
from imispace.sheets import markdown, write_csv

_SPACE = ["space", "corpus", "matrix", "weighting", "dimensions"]


class Table(NamedTuple):
    title: str
    compression: str
    cells: Callable[[Mapping[str, Row]], Mapping[str, float | None]]
    """From one space's rows, by relation."""


def _all_relations(rows: Mapping[str, Row]) -> dict[str, float | None]:
    return {relation: row["r_ave"] for relation, row in rows.items()}


def _beyond_overall(rows: Mapping[str, Row]) -> dict[str, float | None]:
    return {group: rows[group]["r_ave"] - rows[OVERALL]["r_ave"] for group in GROUPS if group in rows}


def _with_change(rows: Mapping[str, Row]) -> dict[str, float | None]:
    return {
        relation + suffix: rows[relation][key]
        for relation in (*GROUPS, OVERALL)
        if relation in rows
        for suffix, key in (("", "r_ave"), (" change", "change"))
    }


TABLES = {
    "table3": Table("Table 3. R_ave of each uncompressed matrix, by relation", "none", _all_relations),
    "table4": Table("Table 4. Each group's R_ave minus the overall one", "none", _beyond_overall),
    "table5": Table("Table 5. R_ave after thesaurus compression, and its change", "tr", _with_change),
    "table6": Table("Table 6. R_ave after SVD, and its change", "svd", _with_change),
    "table7": Table("Table 7. R_ave after random indexing, and its change", "ri", _with_change),
}


def _section(heading: str, lines: Sequence[tuple[Row, Mapping[str, float | None]]]) -> str:
    columns = list(lines[0][1])
    body = (
        [row["space"], *("" if value is None else f"{value:.3f}" for value in cells.values())]
        for row, cells in lines
    )
    return f"\n## {heading}\n\n{markdown(['space', *columns], body)}"


def write_paper_tables(output: Path, rows: Sequence[Row]) -> None:
    grouped: dict[str, dict[str, dict[str, Row]]] = {}
    for row in rows:
        grouped.setdefault(row["benchmark"], {}).setdefault(row["space"], {})[row["relation"]] = row
    for name, table in TABLES.items():
        text, wide = f"# {table.title}\n", []
        for benchmark, spaces in grouped.items():
            chosen = (
                each for each in spaces.values() if each[OVERALL].get("compression") == table.compression
            )
            if lines := [(each[OVERALL], cells) for each in chosen if (cells := table.cells(each))]:
                text += _section(
                    benchmark + (" (model-labelled)" if lines[0][0]["model_labelled"] else ""), lines
                )
                wide += lines
        fixed = ["benchmark", "model_labelled", *_SPACE]
        # A relation may share its name with one of the fixed columns.
        titles = {key: f"{key} (relation)" if key in fixed else key for _, cells in wide for key in cells}
        merged = (
            {key: row[key] for key in fixed} | {titles[k]: v for k, v in cells.items()} for row, cells in wide
        )
        write_csv(output / f"{name}.csv", [*fixed, *titles.values()], merged)
        empty = "" if wide else "\nThe study has no space or relation for this table.\n"
        (output / f"{name}.md").write_text(text + empty, encoding="utf-8")
