import csv

from hypothesis import given, settings
from hypothesis import strategies as st

from imispace.sheets import markdown, read_csv, write_csv


def test_formulas_stay_text_numbers_stay_numbers_and_excel_sees_utf8(tmp_path):
    rows = [{"word": word, "change": -0.5} for word in ("=1+1", "+する", "-", "@SUM(A1)", "犬")]
    write_csv(file := tmp_path / "t.csv", ["word", "change"], rows)
    assert file.read_bytes().startswith(b"\xef\xbb\xbf")
    cells = list(csv.reader(file.read_text(encoding="utf-8-sig").splitlines()))[1:]
    assert cells == [[word, "-0.5"] for word in ("'=1+1", "'+する", "'-", "'@SUM(A1)", "犬")]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text("'\"=-,\n\r\ta犬 ")))
def test_text_comes_back_as_it_was(tmp_path_factory, words):
    rows = [{"word": word, "n": "1"} for word in words]
    write_csv(file := tmp_path_factory.mktemp("sheet") / "t.csv", ["word", "n"], rows)
    assert read_csv(file) == rows


def test_markup_stays_text_in_markdown():
    assert markdown(["a|b"], [["<i>\nx"]]) == "| a\\|b |\n| --- |\n| \\<i\\> x |\n"
