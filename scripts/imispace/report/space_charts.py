"""The charts of one benchmark."""

from collections.abc import Iterator, Mapping, Sequence

from imispace.evaluation.relations import OVERALL
from imispace.report.charts import COLOURS, GREY, Chart, Spec, category, number, panels, series
from imispace.report.results import Benchmark, Row, grouped
from imispace.report.wording import interval, score

Curves = Mapping[tuple[str, str, str], list[Row]]
"""Rows of `curves.csv` by benchmark, space and relation."""

_MOST_PANELS, _MOST_ROWS = 16, 12
_SIGNIFICANT = 0.05
_ZERO = {"mark": {"type": "rule", "color": GREY}, "encoding": {"x": {"datum": 0}}}


def _label(row: Row) -> str:
    return f"{row['space']} (cross-validated)" if row["matrix"] == "focused" else str(row["space"])


def _matrix(row: Row) -> str:
    return f"{row['corpus']}-{row['matrix']}-{row['weighting']}"


def _chosen(benchmark: Benchmark, most: int) -> list[Row]:
    """The best space, then the uncompressed ones, then the best of the rest."""
    best, *others = benchmark.scores[OVERALL]
    plain_first = sorted(others, key=lambda row: row["compression"] not in ("none", ""))
    return sorted([best, *plain_first][:most], key=lambda row: row["space"])


def _lines(benchmark: Benchmark, curves: Curves, wanted: Mapping[str, tuple[str, str]], y: Spec) -> Spec:
    """`wanted` maps each panel to its relation and measure."""
    spaces = _chosen(benchmark, len(COLOURS))
    rows = [
        {"panel": panel, "space": _label(space), "n": int(point["cutoff"]), "y": float(point[measure])}
        for panel, (relation, measure) in wanted.items()
        for space in spaces
        for point in curves[benchmark.name, space["space"], relation]
    ]
    one_cutoff = len({row["n"] for row in rows}) == 1
    view = {
        "mark": {"type": "point" if one_cutoff else "line", "strokeWidth": 1.6},
        "encoding": {
            "x": number("n", "rank n", axis={"tickCount": 4}, scale={"nice": False}),
            "y": y,
            "description": {"field": "space"},
            **series("space", [_label(space) for space in spaces], "strokeDash"),
        },
    }
    return panels(rows, view, max(2, min(4, len(wanted) // 2)) if len(wanted) <= 8 else 4, 130)


def _curves(benchmark: Benchmark, curves: Curves) -> Iterator[Chart]:
    which = (
        "At most nine spaces are drawn: the best overall, the uncompressed ones, then the best of the rest."
    )
    wanted = {
        f"{relation}: {measure}": (relation, measure)
        for measure in ("recall", "precision")
        for relation in benchmark.headlines
    }
    spec = _lines(benchmark, curves, wanted, number("y", None, axis={"tickCount": 4}))
    caption = (
        "Recall is the share of pairs whose associate is among the cue's n nearest words; R_ave is the mean height "
        f"of that curve. Precision is the share of those n words that are associates. {which}"
    )
    spec |= {"resolve": {"scale": {"y": "independent"}}}
    yield Chart("curves", benchmark.name, "Recall and precision", caption, spec)
    if len(finer := benchmark.finer[:_MOST_PANELS]) > 1:
        wanted = {relation: (relation, "recall") for relation in finer}
        spec = _lines(benchmark, curves, wanted, number("y", "recall", axis={"tickCount": 4}))
        yield Chart(
            "recall", benchmark.name, "Recall of the finer relations", "The same spaces as above.", spec
        )


def _dimensions(benchmark: Benchmark) -> Iterator[Chart]:
    def method(row: Row) -> str:
        return (
            f"{row['compression']}, exponent {row['exponent']}"
            if row["exponent"]
            else str(row["compression"])
        )

    def sweeps(relation: str) -> list[Row]:
        rows = [
            row | {"line": (method(row), _matrix(row))}
            for row in benchmark.scores[relation]
            if row["compression"] in ("svd", "ri")
        ]
        return [row for line in grouped(rows, "line").values() if len(line) > 1 for row in line]

    matrices = sorted(list(dict.fromkeys(map(_matrix, sweeps(OVERALL))))[: len(COLOURS)])
    methods = sorted(set(map(method, sweeps(OVERALL))), key=lambda name: (name == "ri", name))
    rows = [
        {"panel": f"{relation}: {name}", "matrix": _matrix(row), "k": row["dimensions"], "y": row["r_ave"]}
        | {"about": f"{row['space']}: {score(row['r_ave'])}"}
        for name in methods
        for relation in benchmark.headlines
        for row in sweeps(relation)
        if method(row) == name and _matrix(row) in matrices
    ]
    if rows:
        axes = {"x": number("k", "dimensions", scale={"zero": False, "nice": False}, axis={"tickCount": 4})}
        axes["y"] = number("y", "R_ave", axis={"tickCount": 5})
        marks = series("matrix", matrices, "shape")
        layers = [
            {
                "mark": {"type": "line", "strokeWidth": 1.4, "aria": False},
                "encoding": {"color": marks["color"]},
            },
            {
                "mark": {"type": "point", "filled": True, "opacity": 1},
                "encoding": marks | {"description": {"field": "about"}},
            },
        ]
        spec = panels(rows, {"encoding": axes, "layer": layers}, max(2, min(4, len(benchmark.headlines))))
        caption = (
            "Each line is one matrix, cut to each number of dimensions. At most nine are drawn, the best."
        )
        yield Chart("dimensions", benchmark.name, "R_ave against dimension", caption, spec)


def _changes(benchmark: Benchmark) -> Iterator[Chart]:
    rows = [
        {
            "panel": relation,
            "matrix": row["uncompressed"].removesuffix("-none"),
            "compression": row["compression"],
            "x": row["change"],
            "opacity": 0.85 if row["p_vs_uncompressed"] < _SIGNIFICANT else 0,
            "about": f"{row['space']}: {row['change']:+.3f}",
        }
        for relation in benchmark.headlines
        for row in sorted(benchmark.scores[relation], key=lambda row: row["space"])
        if row["change"] is not None
    ]
    if rows:
        kinds = sorted({row["compression"] for row in rows}, reverse=True)
        marks = series("compression", kinds, "shape")
        encoding = {
            "x": number("x", "change in R_ave", axis={"tickCount": 4}),
            "y": category("matrix", axis={"grid": True, "tickBand": "extent"}),
            "yOffset": category("compression", scale={"domain": kinds}),
            "fillOpacity": number("opacity", None, scale=None),
            "stroke": marks["color"],
            "fill": marks["color"],
            "shape": marks["shape"],
            "description": {"field": "about"},
        }
        points = {"mark": {"type": "point", "size": 36, "opacity": 1, "strokeWidth": 1}, "encoding": encoding}
        spec = panels(rows, {"layer": [_ZERO, points]}, height={"step": 30, "for": "position"})
        caption = (
            "Each mark is one compressed space minus its uncompressed matrix, so there is one for each number of "
            "dimensions. Right of the line, compression helps. A hollow mark cannot be told from no change."
        )
        yield Chart("compression", benchmark.name, "The change from each compression", caption, spec)


def _specialities(benchmark: Benchmark) -> Iterator[Chart]:
    spaces = {row["space"]: row for row in _chosen(benchmark, _MOST_ROWS)}
    rows = [
        {"panel": relation, "space": _label(row), "x": (x := row["r_ave"] - spaces[row["space"]]["r_ave"])}
        | {"about": f"{row['space']}: {x:+.3f}", "colour": COLOURS[x < 0]}
        for relation in benchmark.headlines
        if benchmark.pairs(relation) < benchmark.pairs(OVERALL)
        for row in sorted(benchmark.scores[relation], key=lambda row: row["space"])
        if row["space"] in spaces
    ]
    if rows:
        encoding = {
            "x": number("x", "R_ave minus overall", axis={"tickCount": 4}),
            "y": category("space"),
            "color": category("colour", scale=None),
            "description": {"field": "about"},
        }
        spec = panels(rows, {"layer": [{"mark": "bar", "encoding": encoding}, _ZERO]}, height={"step": 18})
        caption = "A bar to the right means that the space does better on these pairs than on all pairs."
        yield Chart("groups", benchmark.name, "What each space specialises in", caption, spec)


def _ratings(benchmark: Benchmark) -> Iterator[Chart]:
    rows = [
        {
            "panel": scale,
            "space": row["space"],
            "x": row["spearman"],
            "low": row["ci_low"],
            "high": row["ci_high"],
        }
        | {"about": f"{score(row['spearman'])} ({interval(row['ci_low'], row['ci_high'])})"}
        for scale, spaces in benchmark.ratings.items()
        for row in spaces[:_MOST_ROWS]
    ]
    if rows:
        axis = number("low", "Spearman's rho", scale={"zero": False}, axis={"tickCount": 5})
        layers: Sequence[Spec] = [
            {"mark": {"type": "rule", "aria": False}, "encoding": {"x": axis, "x2": {"field": "high"}}},
            {
                "mark": {"type": "circle", "size": 50, "opacity": 1, "color": COLOURS[0]},
                "encoding": {"x": axis | {"field": "x"}, "description": {"field": "about"}},
            },
        ]
        spec = panels(rows, {"encoding": {"y": category("space")}, "layer": layers}, 2, {"step": 18})
        spec |= {"resolve": {"scale": {"y": "independent"}}}
        caption = (
            "The correlation of cosines with the ratings, and its 95% interval, for the best twelve at most."
        )
        yield Chart("ratings", benchmark.name, "Agreement with the ratings", caption, spec)


def space_charts(benchmark: Benchmark, curves: Curves) -> list[Chart]:
    charts = []
    if benchmark.scores:
        charts += [*_curves(benchmark, curves), *_dimensions(benchmark), *_changes(benchmark)]
        charts += _specialities(benchmark)
    return [c._replace(title=f"{c.title}: {benchmark.title}") for c in [*charts, *_ratings(benchmark)]]
