"""The charts of one benchmark."""

from collections.abc import Iterator, Mapping, Sequence

from imispace.evaluation.relations import OTHER, OVERALL
from imispace.report.charts import COLOURS, GREY, Chart, Spec, category, number, panels, series
from imispace.report.results import Benchmark, Row, grouped
from imispace.report.wording import interval, score

Curves = Mapping[tuple[str, str, str], list[Row]]
"""Rows of `curves.csv` by benchmark, space and relation."""

_MOST_PANELS, _MOST_ROWS = 15, 12
_LEVEL = 0.05
_ZERO = {"mark": {"type": "rule", "color": GREY}, "encoding": {"x": {"datum": 0}}}


def _matrix(row: Row) -> str:
    return f"{row['corpus']}-{row['matrix']}-{row['weighting']}"


def _chosen(benchmark: Benchmark, most: int) -> list[Row]:
    """The best space, then the uncompressed ones, then the best of the rest."""
    best, *others = benchmark.scores[OVERALL]
    chosen = [best, *sorted(others, key=lambda row: row["compression"] not in ("none", ""))][:most]
    return sorted(chosen, key=lambda row: (row["compression"] != "none", row["space"]))


def _lines(benchmark: Benchmark, curves: Curves, relations: Sequence[str], measure: str) -> Spec:
    spaces = _chosen(benchmark, len(COLOURS))
    rows = [
        {"panel": relation, "space": space["label"], "n": int(point["cutoff"]), "y": float(point[measure])}
        for relation in relations
        for space in spaces
        for point in curves[benchmark.name, space["space"], relation]
    ]
    one_cutoff = len({row["n"] for row in rows}) == 1
    view = {
        "mark": {"type": "point" if one_cutoff else "line", "strokeWidth": 1.7},
        "encoding": {
            "x": number("n", "rank n", axis={"tickCount": 4}, scale={"nice": False}),
            "y": number("y", measure, axis={"tickCount": 4}),
            "description": {"field": "space"},
            **series("space", [space["label"] for space in spaces], "strokeDash"),
        },
    }
    # With one x axis for all, a last row that isn't full would have axes under nothing.
    return panels(rows, view, 200 if len(relations) == 1 else 140) | {
        "resolve": {"scale": {"x": "independent"}}
    }


def _curves(benchmark: Benchmark, curves: Curves) -> Iterator[Chart]:
    both = [_lines(benchmark, curves, benchmark.headlines, measure) for measure in ("recall", "precision")]
    caption = (
        "Recall is the share of pairs whose associate is among the cue's n nearest words, and R_ave is its mean. "
        "Precision is the share of those n words that are associates. At most nine spaces are drawn: the best "
        "overall, the uncompressed ones, then the best of the rest."
    )
    spec = {"hconcat" if len(benchmark.headlines) == 1 else "vconcat": both}
    yield Chart("curves", benchmark.name, "Recall and precision", caption, spec)
    if finer := [name for name in benchmark.finer if name != OTHER][:_MOST_PANELS]:
        spec, caption = _lines(benchmark, curves, finer, "recall"), "The same spaces, relation by relation."
        yield Chart("recall", benchmark.name, "Recall of the finer relations", caption, spec)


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
        axes["y"] = number("y", "R_ave", axis={"tickCount": 5}, scale={"zero": False})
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
        spec = panels(
            rows,
            {"encoding": axes, "layer": layers},
            columns=len(benchmark.headlines) if 1 < len(benchmark.headlines) < 6 else None,
        )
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
            "opacity": 0.85 if row["p_vs_uncompressed"] < _LEVEL else 0,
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
            "y": category("matrix", axis={"grid": True, "tickBand": "extent"}, scale={"padding": 0}),
            "yOffset": category("compression", scale={"domain": kinds, "padding": 0.8}),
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
        {"panel": relation, "space": row["label"], "x": (x := row["r_ave"] - spaces[row["space"]]["r_ave"])}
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
            "space": row["label"],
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
        spec = panels(
            rows,
            {"encoding": {"y": category("space")}, "layer": layers},
            {"step": 18},
            min(2, len(benchmark.ratings)),
        )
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
