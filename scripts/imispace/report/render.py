"""Vega-Lite specifications → SVG and PDF that need no font of the machine's."""

import base64
import io
import json
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import vl_convert

from imispace.report.charts import THEME, Spec
from imispace.report.wording import printable

_FONTS = files("noto_cjk_sans_jp_regular")
_JAPANESE = "Noto Sans CJK JP"
# vl-convert carries Liberation Sans, and Arial and Helvetica have the same widths.
_LATIN = "Liberation Sans, Arial, Helvetica, sans-serif"
_FIRST_JAPANESE = "\u2e80"


def _printable(part: Any) -> Any:
    if isinstance(part, dict):
        return {key: _printable(value) for key, value in part.items()}
    if isinstance(part, list):
        return [_printable(value) for value in part]
    return printable(part) if isinstance(part, str) else part


def _font_face(characters: set[str]) -> str:
    """A style element that carries the glyphs of just these characters."""
    from fontTools import subset

    options = subset.Options(layout_features=[], hinting=False)
    font = subset.load_font(str(_FONTS / "NotoSansCJKjp-Regular.otf"), options)
    cutter = subset.Subsetter(options)
    cutter.populate(text="".join(characters))
    cutter.subset(font)
    subset.save_font(font, file := io.BytesIO(), options)
    source = f"url(data:font/otf;base64,{base64.b64encode(file.getvalue()).decode()})"
    return f"<style>@font-face{{font-family:'{_JAPANESE}';src:{source}}}</style>"


def _svg(spec: Spec) -> str:
    # Left to itself, the PDF writer would take whichever font of the machine's has the glyphs.
    japanese = max(json.dumps(spec, ensure_ascii=False)) >= _FIRST_JAPANESE
    config = THEME | {"font": f"{_JAPANESE}, sans-serif" if japanese else _LATIN}
    return vl_convert.vegalite_to_svg(_printable(spec) | {"config": config}, allowed_base_urls=[])


def render(specs: Sequence[Spec]) -> list[tuple[str, bytes]]:
    """Each chart's SVG, and the PDF made from it."""
    vl_convert.register_font_directory(str(_FONTS))
    drawn = [_svg(spec) for spec in specs]
    japanese = [svg for svg in drawn if _JAPANESE in svg]
    face = _font_face(set().union(*japanese)) if japanese else ""
    return [
        (svg.replace(">", f">{face}", 1) if svg in japanese else svg, vl_convert.svg_to_pdf(svg))
        for svg in drawn
    ]
