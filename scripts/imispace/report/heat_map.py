"""The numbers behind the page's heat map of spaces × relations."""

from typing import Any

from imispace.report.answers import Answer, for_ratings, for_relations, headline_answers
from imispace.report.results import Results, Row

FILTERS = ("corpus", "matrix", "weighting", "compression")


def _column(answer: Answer, spaces: dict[str, Row]) -> dict[str, Any]:
    """A cell for each space: its score, the interval's ends, and its standing."""
    standings = {"best": [answer.best], "tied": answer.tied, "": answer.behind}
    cells = {
        row["space"]: [*(round(row[key], 3) for key in (answer.measure, "ci_low", "ci_high")), standing]
        for standing, rows in standings.items()
        for row in rows
    }
    about = {"subject": answer.subject, "benchmark": answer.benchmark.title, "pairs": answer.best["pairs"]}
    return about | {"cells": [cells.get(name) for name in spaces]}


def heat_map(results: Results, spaces: dict[str, Row]) -> dict[str, Any]:
    """A view for each benchmark, after one of all the main ones' headlines if there are several."""
    views = {
        each.title: for_relations(each, each.relations) + for_ratings(each)
        for each in results.benchmarks.values()
    }
    if len(results.main_benchmarks) > 1:
        views = {"side by side": headline_answers(results.main_benchmarks)} | views
    return {
        "spaces": [
            {"name": results.label(name)} | {key: row.get(key) or "" for key in FILTERS}
            for name, row in spaces.items()
        ],
        "views": [
            {"name": name, "columns": [_column(answer, spaces) for answer in answers]}
            for name, answers in views.items()
            if answers
        ],
    }
