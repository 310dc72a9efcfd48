"""Job: `report.html`, which needs no other file, and `summary.txt`."""

import platform
from collections import Counter
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from imispace.report import answers, drawn_trees, tables, wording
from imispace.report.heat_map import FILTERS, heat_map
from imispace.report.results import Outline, Results, Row, grouped
from imispace.report.summary import overview, summary
from imispace.storage import read_json

LIBRARIES = ("numpy", "scipy", "scikit-learn", "torch", "mecab-python3", "ipadic", "vl-convert-python")
_MOST_MISSING_WORDS = 200


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("imispace.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {"score": wording.score, "percent": wording.percent, "counted": wording.counted}
    environment.globals |= {
        "answers": answers,
        "tables": tables,
        "drawn_trees": drawn_trees,
        "wording": wording,
    }
    return environment


def _figures(folder: Path) -> dict[str, dict[str, list[Row]]]:
    """By half and subject. Vega has escaped the text in them."""
    figures = [
        figure | {"svg": Markup((folder / f"{figure['name']}.svg").read_text(encoding="utf-8"))}
        for figure in read_json(folder / "captions.json")
    ]
    halves = grouped(figures, "half")
    return {half: grouped(halves.get(half, []), "subject") for half in ("spaces", "trees")}


def _missing_words(results: Results) -> dict[str, tuple[int, list[str]]]:
    """For each main benchmark, how many words are outside the common vocabulary, and those in most pairs."""
    missing = {}
    for name, rows in grouped(results.cells("left-out"), "benchmark").items():
        absent = ((row, row["reason"].removesuffix(" not in the common vocabulary")) for row in rows)
        words = Counter(
            row[role] for row, roles in absent if roles != row["reason"] for role in roles.split(" and ")
        )
        if words and not results.benchmarks[name].is_half:
            missing[name] = len(words), [word for word, _ in words.most_common(_MOST_MISSING_WORDS)]
    return missing


def write_report(
    output: Path,
    made: list[Path],
    figures: Path,
    outline: Outline,
    spaces: list[Row],
    credits: list[list[str]],
    settings: str,
    planned_by: dict[str, str],
    neighbours: Path | None = None,
) -> None:
    """`settings` is the whole study as YAML. `planned_by` has the versions that a conda environment doesn't hold."""
    results, described = Results(made, outline), {row["space"]: row for row in spaces}
    main = {each.name for each in results.main_benchmarks}
    findings = grouped((row for row in results.table("findings") if row["benchmark"] in main), "benchmark")
    fullest_first = sorted(findings.values(), key=len, reverse=True)
    context: dict[str, Any] = {
        "results": results,
        "overview": overview(results),
        "spaces": described,
        "focused": outline["focused"],
        "headlines": answers.headline_answers(results.main_benchmarks),
        "heat_map": heat_map(results, described),
        "filters": FILTERS,
        "findings": grouped((row for rows in fullest_first for row in rows), "finding"),
        "judged_on": [each.name for each in results.main_benchmarks if each.name in findings],
        "figures": _figures(figures),
        "explorer": read_json(neighbours / "neighbours.json") if neighbours else None,
        "missing_words": _missing_words(results),
        "credits": credits,
        "settings": settings,
        "versions": {"Python": platform.python_version()}
        | planned_by
        | {name: version(name) for name in LIBRARIES},
    }
    page = _environment().get_template("report.html").render(context)
    (output / "report.html").write_text(page, encoding="utf-8")
    (output / "summary.txt").write_text("\n".join(summary(results)) + "\n", encoding="utf-8")
