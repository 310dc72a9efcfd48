"""A table as LaTeX, for the `booktabs` package."""

from collections.abc import Sequence

from imispace.report.tables import Table
from imispace.report.wording import printable

_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    # Bare, these two would be read as options of the line break before them.
    | {sign: f"{{{sign}}}" for sign in "[*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
    }
)


def escape(text: str) -> str:
    return printable(text).translate(_ESCAPES).replace(r"R\_ave", r"$R_\mathrm{ave}$")


def _line(cells: Sequence[str]) -> str:
    return " & ".join(cells) + r" \\"


def _cell(text: str, align: str) -> str:
    return escape(text).replace("-", "$-$") if align == "r" else escape(text)


def as_latex(table: Table) -> str:
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{escape(table.caption)}}}",
        rf"\begin{{tabular}}{{{table.align}}}",
        r"\toprule",
        _line([escape(column) for column in table.columns]),
        r"\midrule",
        *(_line(list(map(_cell, row, table.align))) for row in table.rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
