"""Job: the figures as SVG and PDF, and the tables as LaTeX."""

from collections import defaultdict
from pathlib import Path

from imispace.report.charts import Chart
from imispace.report.latex import as_latex
from imispace.report.render import render
from imispace.report.results import Outline, Results, Row
from imispace.report.space_charts import space_charts
from imispace.report.tables import every_table
from imispace.report.tree_charts import tree_charts
from imispace.storage import write_json


def _charts(results: Results) -> list[tuple[str, Chart]]:
    curves: dict[tuple[str, str, str], list[Row]] = defaultdict(list)
    for row in results.cells("curves"):
        curves[row["benchmark"], row["space"], row["relation"]].append(row)
    charts = [("spaces", chart) for each in results.main_benchmarks for chart in space_charts(each, curves)]
    return charts + [("trees", chart) for each in results.trained for chart in tree_charts(results, each)]


def draw_figures(output: Path, made: list[Path], outline: Outline) -> None:
    results = Results(made, outline)
    charts, captions = _charts(results), []
    drawn = render([chart.spec | {"title": chart.title} for _, chart in charts])
    for (half, chart), (svg, pdf) in zip(charts, drawn, strict=True):
        name = f"{chart.kind}-{chart.subject}"
        (output / f"{name}.svg").write_text(svg, encoding="utf-8")
        (output / f"{name}.pdf").write_bytes(pdf)
        captions.append({"name": name, "half": half, "subject": chart.subject, "caption": chart.caption})
    write_json(output / "captions.json", captions)
    (output / "tables").mkdir()
    for table in every_table(results):
        (output / "tables" / f"{table.name}.tex").write_text(as_latex(table), encoding="utf-8")
