"""The charts of one treebank's models."""

from statistics import fmean

from imispace.report import published
from imispace.report.charts import COLOURS, GREY, INK, Chart, Spec, category, number, panels, series
from imispace.report.results import Results, Row, Treebank, grouped
from imispace.report.wording import percent
from imispace.sheets import read_csv

_ACCURACY = "test accuracy on sentences (%)"
_MOST_LABELS = 30


def _short(row: Row) -> str:
    return str(row["name"].removeprefix(f"{row['treebank']}-"))


def _mark(row: Row, kind: str, accuracy: float, spread: float | None = None) -> Row:
    x, reach = 100 * accuracy, 100 * (spread or 0)
    about = f"{_short(row)}, {kind}: {percent(accuracy)}%"
    return {"name": _short(row), "kind": kind, "x": x, "low": x - reach, "high": x + reach, "about": about}


def _baseline(treebank: Treebank, channel: str) -> Spec:
    accuracy = treebank.baseline["test_root"]
    about = f"n-gram baseline: {percent(accuracy)}%"
    return {
        "data": {"values": [{"x": 100 * accuracy}]},
        "mark": {"type": "rule", "color": GREY, "strokeDash": [4, 3], "description": about},
        "encoding": {channel: number("x", _ACCURACY)},
    }


def _accuracy(treebank: Treebank) -> Chart:
    rows, ensembles = [], treebank.ensembles
    for row in treebank.models:
        rows.append(_mark(row, "mean of replicas", row["test_root"], row["test_root_sd"]))
        if row["name"] in ensembles:
            rows.append(_mark(row, "ensemble", ensembles[row["name"]]["test_root"]))
        if figure := published.root_accuracy(treebank, row):
            rows.append(_mark(row, "published", figure))
    x, y = number("x", _ACCURACY, scale={"zero": False}), category("name", axis={"grid": True})
    kinds = series("kind", list(dict.fromkeys(row["kind"] for row in rows)), "shape")
    layers = [
        {
            "mark": {"type": "rule", "color": COLOURS[0], "strokeWidth": 1.5, "aria": False},
            "encoding": {"x": x | {"field": "low"}, "x2": {"field": "high"}, "y": y},
        },
        {
            "mark": {"type": "point", "filled": True, "size": 60, "opacity": 0.9},
            "encoding": {"x": x, "y": y, "description": {"field": "about"}, **kinds},
        },
        _baseline(treebank, "x"),
    ]
    spec = {"data": {"values": rows}, "layer": layers, "width": 480, "height": {"step": 22}}
    caption = "Bars are one standard deviation over replicas. The dashed line is the n-gram baseline."
    return Chart("accuracy", treebank.name, "Accuracy", caption, spec)


def _sizes(treebank: Treebank) -> Chart:
    rows = [
        _mark(row, f"{row['parameters']:,} parameters", row["test_root"])
        | {"model": row["model"], "parameters": row["parameters"]}
        for row in treebank.models
    ]
    encoding = {
        "x": number(
            "parameters",
            "trained parameters",
            scale={"type": "log", "nice": False, "padding": 20},
            axis={"format": "~s", "grid": False},
        ),
        "y": number("x", _ACCURACY, scale={"zero": False, "padding": 10}),
        "description": {"field": "about"},
        **series("model", sorted({row["model"] for row in rows}), "shape"),
    }
    points = {"mark": {"type": "point", "filled": True, "size": 80, "opacity": 0.9}, "encoding": encoding}
    spec = {
        "data": {"values": rows},
        "layer": [points, _baseline(treebank, "y")],
        "width": 380,
        "height": 220,
    }
    caption = "One replica's parameters, word vectors included. The dashed line is the n-gram baseline."
    return Chart("parameters", treebank.name, "Accuracy against parameters", caption, spec)


def _training(results: Results, treebank: Treebank) -> Chart:
    # Each kind of model is drawn before a second one of any kind.
    kinds = grouped(treebank.models, "model")
    models = sorted(treebank.models, key=lambda row: kinds[row["model"]].index(row))[: len(COLOURS)]
    measures = {"training loss": ("train_loss", 1), "development accuracy (%)": ("dev_root", 100)}
    rows: list[Row] = []
    for model in models:
        curve = read_csv(results.paths["trees"][model["name"]] / "curves.csv")
        rows += [
            {"panel": panel, "name": _short(model), "epoch": int(epoch)}
            | {"y": factor * fmean(float(point[column]) for point in points)}
            for epoch, points in grouped(curve, "epoch").items()
            for panel, (column, factor) in measures.items()
            if all(point[column] for point in points)
        ]
    last = max(row["epoch"] for row in rows)
    view = {
        "mark": {"type": "line" if last > 1 else "point", "strokeWidth": 1.6},
        "encoding": {
            "x": number(
                "epoch",
                "epoch",
                axis={"tickCount": min(5, max(1, last - 1)), "format": "d"},
                scale={"zero": False, "nice": False},
            ),
            "y": number("y", None, scale={"zero": False}),
            "description": {"field": "name"},
            **series("name", [_short(model) for model in models], "strokeDash"),
        },
    }
    spec = panels(rows, view, 200) | {"resolve": {"scale": {"y": "independent"}}}
    caption = (
        "Means over the replicas still training; each stops when it no longer improves. At most nine models."
    )
    return Chart("training", treebank.name, "Training curves", caption, spec)


def _confusion(results: Results, treebank: Treebank) -> Chart:
    best = treebank.models[0]
    matrix = results.of_model(best["name"], "confusion")
    labels, counts = matrix["labels"], matrix["counts"]
    shown = sorted(sorted(range(len(labels)), key=lambda gold: -sum(counts[gold]))[:_MOST_LABELS])
    rows = [
        {"gold": labels[gold], "predicted": labels[predicted], "count": (count := counts[gold][predicted])}
        | {"share": (share := count / max(1, sum(counts[gold]))), "ink": "white" if share > 0.55 else INK}
        for gold in shown
        for predicted in shown
    ]
    fill = number("share", None, scale={"domain": [0, 1], "range": ["#f7f8fc", COLOURS[0]]}, legend=None)
    slant = -40 if max(map(len, labels)) > 8 else 0
    spec = {
        "data": {"values": rows},
        "encoding": {
            "x": category("predicted", "predicted label", axis={"labelAngle": slant}),
            "y": category("gold", "true label"),
        },
        "layer": [
            {"mark": {"type": "rect", "stroke": "white", "aria": False}, "encoding": {"fill": fill}},
            {
                "mark": {"type": "text", "aria": False},
                "encoding": {"text": {"field": "count"}, "color": category("ink", scale=None)},
            },
        ],
        "width": {"step": max(30, 220 // len(shown))},
        "height": {"step": max(24, 220 // len(shown))},
    }
    some = f" Only the {_MOST_LABELS} commonest labels are drawn." if len(labels) > len(shown) else ""
    caption = (
        f"Test sentences, as labelled by the ensemble of {best['name']}. Shade is the share of a row.{some}"
    )
    return Chart("confusion", treebank.name, "Confusion matrix", caption, spec)


def tree_charts(results: Results, treebank: Treebank) -> list[Chart]:
    sizes = [_sizes(treebank)] if len(treebank.models) > 1 else []
    charts = [_accuracy(treebank), _training(results, treebank), *sizes, _confusion(results, treebank)]
    return [chart._replace(title=f"{chart.title}: {treebank.title}") for chart in charts]
