"""What all charts share. A chart is a Vega-Lite specification, as plain dictionaries."""

from collections.abc import Sequence
from typing import Any, NamedTuple

Spec = dict[str, Any]

# Paul Tol's "muted" scheme, which stays distinct under colour blindness. Dashes and shapes repeat what it says.
COLOURS = ["#332288", "#CC6677", "#117733", "#88CCEE", "#882255", "#DDCC77", "#44AA99", "#AA4499", "#999933"]
_DASHES = [[1, 0], [5, 2], [2, 2]]
_SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down"]
INK, GREY = "#1c2330", "#667085"
PAGE_WIDTH = 780

THEME: Spec = {
    "view": {"stroke": None},
    "axis": {"gridColor": "#eceef2", "domainColor": "#b5bbc7", "tickColor": "#b5bbc7", "labelLimit": 360}
    | {"labelFontSize": 11, "titleFontSize": 11, "titleFontWeight": "normal", "titleColor": GREY},
    "header": {"labelFontSize": 12, "labelFontWeight": "bold", "labelPadding": 6},
    "legend": {"labelFontSize": 11, "labelLimit": 360, "titleFontWeight": "normal", "titleColor": GREY},
    "title": {"anchor": "start", "fontSize": 14, "offset": 12},
    "range": {"category": COLOURS, "symbol": _SHAPES, "dash": _DASHES},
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


def series(field: str, names: Sequence[str], second: str, title: str | None = None) -> Spec:
    """Tell `names` apart by colour, and by the `second` channel too: `strokeDash` or `shape`."""
    encoded = category(field, title, scale={"domain": list(names)})
    cycle = {"strokeDash": _DASHES, "shape": _SHAPES}[second]
    return {"color": encoded, second: encoded | {"scale": {"domain": list(names), "range": cycle}}}


def panels(rows: Sequence[Spec], view: Spec, columns: int = 4, height: object = 150) -> Spec:
    """The same view of each `panel` of the rows, side by side."""
    names = list(dict.fromkeys(row["panel"] for row in rows))
    columns = min(columns, len(names))
    return {
        "data": {"values": [row | {"place": names.index(row["panel"])} for row in rows]},
        "facet": category("panel") | {"sort": {"field": "place", "op": "min"}},
        "columns": columns,
        "spec": view | {"width": min(340, PAGE_WIDTH // columns - 35), "height": height},
    }
