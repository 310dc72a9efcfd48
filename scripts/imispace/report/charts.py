"""What all charts share. A chart is a Vega-Lite specification, as plain dictionaries."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

Spec = dict[str, Any]

# Paul Tol's "muted" scheme, which stays distinct under colour blindness. Dashes and shapes repeat what it says.
COLOURS = ["#332288", "#CC6677", "#117733", "#88CCEE", "#882255", "#DDCC77", "#44AA99", "#AA4499", "#999933"]
_DASHES = [[1, 0], [6, 2], [2.5, 1.5], [8, 2, 2, 2]]
_SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down"]
INK, GREY = "#1c2330", "#667085"
_PAGE_WIDTH, _WIDEST_PANEL, _MOST_COLUMNS = 880, 320, 5

THEME: Spec = {
    "view": {"stroke": None},
    "axis": {"gridColor": "#eceef2", "domainColor": "#b5bbc7", "tickColor": "#b5bbc7", "labelLimit": 360}
    | {"labelFontSize": 11, "titleFontSize": 11, "titleFontWeight": "normal", "titleColor": GREY},
    "header": {"labelFontSize": 12, "labelFontWeight": "bold", "labelPadding": 6},
    "legend": {"labelFontSize": 11, "labelLimit": 360, "titleFontWeight": "normal", "titleColor": GREY},
    "title": {"anchor": "start", "fontSize": 14, "offset": 12},
    "range": {"category": COLOURS},
}


class Chart(NamedTuple):
    kind: str
    subject: str
    """The benchmark or treebank."""
    title: str
    caption: str
    spec: Spec


def number(field: str, title: str | None, **more: object) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def category(field: str, title: str | None = None, **more: object) -> Spec:
    """Values keep the order in which the data has them."""
    return {"field": field, "type": "nominal", "title": title, "sort": None, **more}


def series(field: str, names: Sequence[str], second: str) -> Spec:
    """Tell `names` apart by colour, and by the `second` channel too: `strokeDash` or `shape`."""
    colour = category(field, scale={"domain": list(names)})
    cycle, size = {"strokeDash": (_DASHES, 450), "shape": (_SHAPES, 80)}[second]
    other = colour | {"scale": {"domain": list(names), "range": cycle}}
    return {"color": colour | {"legend": {"symbolSize": size}}, second: other}


def panels(rows: Sequence[Spec], view: Spec, height: object = 150, columns: int | None = None) -> Spec:
    """The same view of each `panel` of the rows, side by side, in rows that are as full as can be."""
    places = {name: place for place, name in enumerate(dict.fromkeys(row["panel"] for row in rows))}
    columns = columns or math.ceil(len(places) / math.ceil(len(places) / _MOST_COLUMNS))
    width = min(_WIDEST_PANEL, _PAGE_WIDTH // columns - 30)
    return {
        "data": {"values": [row | {"place": places[row["panel"]]} for row in rows]},
        "facet": category("panel", header={"labelLimit": width}) | {"sort": {"field": "place", "op": "min"}},
        "columns": columns,
        "spec": view | {"width": width, "height": height},
    }
