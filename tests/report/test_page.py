"""Whole studies' reports, read as files and driven in a browser."""

import re
import shutil
from xml.etree import ElementTree

import pytest

from imispace.pipeline.home import HOME
from imispace.sheets import read_csv
from imispace.spaces.space import Space

SECTIONS = {
    "both halves": ["answer", "heat-map", "findings", "figures", "explorer", "trees", "inputs"],
    "trees only": ["trees", "inputs"],
    "no benchmark": ["explorer", "inputs"],
    "one imported space, only rated": ["answer", "heat-map", "figures", "explorer", "inputs"],
    "a corpus only": ["inputs"],
}


@pytest.fixture(scope="module")
def results(results_of):
    return results_of("both halves")


def text_of(path):
    return path.read_text(encoding="utf-8")


def scores(results, relation):
    rows = read_csv(results / "tables" / "spaces.csv")
    return [row for row in rows if row["benchmark"] == "own" and row["relation"] == relation]


@pytest.mark.parametrize("study", SECTIONS)
def test_every_kind_of_study_gets_its_sections_and_five_lines(results_of, study):
    results = results_of(study)
    page, lines = text_of(results / "report.html"), text_of(results / "summary.txt").splitlines()
    assert re.findall(r'<section id="(.*?)">', page) == SECTIONS[study]
    assert len(set(lines)) == len(lines) == 5
    assert all(lines)
    assert str(results.parent) not in page
    assert str(HOME) not in page
    assert list((results / "figures" / "tables").glob("*.tex"))


@pytest.mark.parametrize("study", SECTIONS)
def test_nothing_is_empty_or_wider_than_a_phone(results_of, opened, study):
    with opened(results_of(study), width=390) as page:
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        page.evaluate("document.querySelectorAll('.tab').forEach((each) => each.hidden = false)")
        holders = page.locator(
            "section, .tab, details, tbody, .charts, .answers, .neighbours, .forest, figure"
        )
        assert all(text.strip() for text in holders.all_text_contents())
        assert not re.search(r"\b(None|nan|NaN|undefined|null)\b", page.inner_text("main"))
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_each_answer_names_the_best_space_and_all_that_tie_with_it(results, opened, markup):
    best = {
        row["relation"]: row for row in read_csv(results / "tables" / "best.csv") if row["benchmark"] == "own"
    }
    assert any(row["cannot_be_told_from"] for row in best.values())
    with opened(results) as page:
        articles = page.locator("#answer > .answers article").all()
        shown = {article.locator("h3").text_content(): article for article in articles}
        assert set(shown) == {*markup["relations"], "overall", "rated similarity"}
        for relation, row in best.items():
            winner, *rivals = shown[relation].locator("code").all_text_contents()
            tied = row["cannot_be_told_from"].split()
            assert (winner, set(rivals[: len(tied)])) == (row["space"], set(tied))
            assert (
                f"{float(row['ci_low']):.3f} to {float(row['ci_high']):.3f}" in shown[relation].inner_text()
            )
            assert "model-labelled" in shown[relation].inner_text()
        assert "model-labelled" not in shown["rated similarity"].inner_text()


def test_the_heat_map_sorts_and_filters(results, opened, markup):
    relation = markup["relations"][0]
    expected = sorted((f"{float(row['r_ave']):.3f}" for row in scores(results, relation)), reverse=True)
    with opened(results) as page:
        page.select_option("[name=view]", label="own (model-labelled)")
        place = page.locator(".heat thead span").all_text_contents().index(relation) + 1
        column = page.locator(f".heat tbody td:nth-child({place})")
        for order in (expected, expected[::-1]):
            page.click(f".heat thead th:nth-child({place}) button")
            assert [cell.split()[-1] for cell in column.all_text_contents()] == order
        names = page.locator(".heat tbody th")
        assert "tuned (cross-validated)" in names.all_text_contents()
        page.select_option("[name=matrix]", "sw2")
        page.select_option("[name=compression]", "ri")
        assert sorted(names.all_text_contents()) == ["text-sw2-raw-ri2", "text-sw2-raw-ri8"]


def test_the_explorer_shows_true_neighbours_and_marks_associates(results, opened, markup):
    cue, *associates = markup["words"][:3]
    with opened(results) as page:
        page.fill("[name=cue]", cue)
        columns = page.locator("#explorer .neighbours > div").all()
        assert len(columns) == 5
        for column in columns:
            space = Space.load(results / "spaces" / column.locator("h4").text_content())
            words = column.locator("ol [lang]").all_text_contents()
            cosines = [space.similarity(cue, word) for word in words]
            assert cosines == pytest.approx([each.cosine for each in space.neighbours(cue, 12)], abs=1e-5)
            assert sorted(column.locator("mark").all_text_contents()) == sorted(associates)
        page.click("[name=next]")
        assert page.input_value("[name=cue]") != cue


def test_markup_stays_text(results, opened, markup):
    with opened(results) as page:
        page.fill("[name=cue]", markup["words"][0])
        page.click("#figures .tabs button:has-text('rated')")
        assert page.locator("#figures figure:visible").count() == 1
        assert page.locator("main :is(img, u), :is(h3, th, text, .node) :is(b, i)").count() == 0
        assert page.locator("script").count() == 3
        assert {*markup["relations"], *markup["labels"]} <= set(page.locator("svg text").all_text_contents())
        assert set(markup["labels"]) <= set(page.locator(".node").all_text_contents())
        assert set(page.locator(".word").all_text_contents()) & set(markup["words"])
        assert "<u>紫</u>" in page.text_content("#inputs")


def test_the_browser_check_notices_an_error_or_a_request(results, opened, tmp_path):
    for fault in ("<script>missing()</script>", "<img src='missing.png'>"):
        shutil.copy(results / "report.html", tmp_path)
        with (tmp_path / "report.html").open("a") as file:
            file.write(fault)
        with pytest.raises(AssertionError, match="missing"), opened(tmp_path):
            pass


def test_a_model_labelled_benchmark_is_marked_in_every_file(results):
    figures = results / "figures"
    files = [*figures.glob("*-own.svg"), *figures.glob("tables/*-own*.tex"), results / "summary.txt"]
    assert len(files) > 8
    assert all("(model-labelled)" in text_of(file) for file in files)
    assert "model-labelled" not in text_of(figures / "ratings-rated.svg")


def test_each_figure_is_an_svg_and_a_pdf(results):
    kinds = ["curves-own", "dimensions-own", "compression-own", "groups-own", "ratings-rated"]
    kinds += ["accuracy-mine", "parameters-mine", "training-mine", "confusion-mine"]
    assert {file.stem for file in (results / "figures").glob("*.svg")} == set(kinds)
    for name in kinds:
        assert ElementTree.parse(results / "figures" / f"{name}.svg").getroot().tag.endswith("svg")
        assert (results / "figures" / f"{name}.pdf").read_bytes().startswith(b"%PDF")
