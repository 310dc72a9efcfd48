"""What goes into a paper: figures that carry their glyphs, and tables that TeX reads as text."""

import base64
import io
import re
from xml.etree import ElementTree

from fontTools.ttLib import TTFont

from imispace.report.latex import as_latex, escape
from imispace.report.render import render
from imispace.report.tables import Table


def titled(title):
    return {"data": {"values": [{}]}, "mark": "point", "title": title}


def test_a_figure_carries_its_japanese_glyphs():
    (svg, pdf), (plain, _) = render([titled("反意語\x01 <b>"), titled("antonym")])
    font = TTFont(io.BytesIO(base64.b64decode(re.search(r"base64,(.*?)\)", svg)[1])))
    assert set(map(ord, "反意語")) <= font.getBestCmap().keys()
    assert "反意語  <b>" in ElementTree.fromstring(svg).itertext()
    assert b"NotoSansCJKjp" in pdf
    assert "@font-face" not in plain


def test_tex_commands_in_text_are_escaped():
    assert escape("\\input{x}\n50% a_b & #1 $~^") == (
        r"\textbackslash{}input\{x\} 50\% a\_b \& \#1 \$\textasciitilde{}\textasciicircum{}"
    )


def test_a_table_as_latex():
    table = Table("t", "R_ave", ["space", "unused", "change"], "lrr", [["[a-b]", "", "-0.1 ± 2"]])
    assert as_latex(table.without_empty_columns()).splitlines()[2:-2] == [
        r"\caption{$R_\mathrm{ave}$}",
        r"\begin{tabular}{lr}",
        r"\toprule",
        r"space & change \\",
        r"\midrule",
        r"{[}a-b] & $-$0.1 $\pm$ 2 \\",
        r"\bottomrule",
    ]
