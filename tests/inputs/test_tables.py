import csv
import gzip
import io
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from imispace.errors import UserError
from imispace.inputs.settings import TableSource
from imispace.inputs.tables import read_table

PAIRS = [("犬", "猫", "co-instance"), ("null", "NA", "nan"), ("TRUE", "007", "")]
HEADER = ["cue", "associate", "relation"]


def rows_of(path, **options):
    rows = read_table(TableSource(path=str(path), **options), HEADER[:2], HEADER[2:])
    return [tuple(cells.values()) for _, cells in rows]


@pytest.fixture
def read(tmp_path):
    def read(text, name="pairs.csv", saved_as="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        return rows_of(tmp_path / name, **options)

    return read


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


CLEAN = "cue,associate,relation\n犬,猫,co-instance\nnull,NA,nan\nTRUE,007,\n"
FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "crlf and no last newline": CLEAN.replace("\n", "\r\n").rstrip(),
    "order and case": "Relation,ASSOCIATE,Cue\nco-instance,猫,犬\nnan,NA,null\n,007,TRUE\n",
    "japanese header": CLEAN.replace("cue,associate,relation", "刺激語,連想語,関係"),
    "full-width header": CLEAN.replace("cue", "ＣＵＥ　"),
    "title": '連想実験, 第2回; "速報"\n\n,,\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n \n"),
    "empty columns": "".join(f",{line.replace(',', ',,')},\n" for line in CLEAN.splitlines()),
    "padded": CLEAN.replace(",", " ,\u3000"),
    "quoted and padded": "".join(
        f' "{line.replace(",", chr(34) + " , " + chr(34))}" \n' for line in CLEAN.split()
    ),
    "short row": CLEAN.replace("007,", "007"),
    "header repeated": CLEAN.replace("null", "cue,associate,relation\nnull"),
    "title of two lines": CLEAN.replace("relation\n", 'relation,"a\nnote"\n'),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_rows(read, form):
    assert read(FORMS[form]) == PAIRS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932", "euc-jp"])
def test_encodings(read, encoding):
    assert read(FORMS["japanese header"], saved_as=encoding) == PAIRS


def test_compressed_and_zipped(tmp_path):
    (tmp_path / "pairs.csv.gz").write_bytes(gzip.compress(CLEAN.encode()))
    with zipfile.ZipFile(tmp_path / "pairs.zip", "w") as archive:
        archive.writestr("pairs.csv", CLEAN)
        archive.writestr("__MACOSX/._pairs.csv", b"\0\5")
    assert rows_of(tmp_path / "pairs.csv.gz") == rows_of(tmp_path / "pairs.zip") == PAIRS
    with zipfile.ZipFile(tmp_path / "pairs.zip", "a") as archive:
        archive.writestr("pairs2.csv", CLEAN)
    with pytest.raises(UserError, match="several files"):
        rows_of(tmp_path / "pairs.zip")


def test_workbook_with_notes_a_title_and_typed_cells(tmp_path):
    rows = [
        ["連想"],
        [],
        [None, "刺激語", "連想語", "関係"],
        [None, *PAIRS[0]],
        [None, *PAIRS[1]],
        [None, True, "007"],
    ]
    workbook(tmp_path / "p.xlsx", notes=[["read me"]], data=[*rows, [None, 7, 2.5]])
    assert rows_of(tmp_path / "p.xlsx") == [*PAIRS, ("7", "2.5", "")]
    assert next(read_table(tmp_path / "p.xlsx", ["cue"])).line == 4


def test_two_sheets_with_the_columns_need_a_choice(tmp_path):
    workbook(tmp_path / "p.xlsx", old=[HEADER, PAIRS[0]], new=[HEADER, PAIRS[1]])
    with pytest.raises(UserError, match="sheet 'old' and sheet 'new'"):
        rows_of(tmp_path / "p.xlsx")
    assert rows_of(tmp_path / "p.xlsx", sheet="new") == [PAIRS[1]]
    with pytest.raises(UserError, match="Did you mean 'new'"):
        rows_of(tmp_path / "p.xlsx", sheet="neww")


def test_a_merged_cell_stands_beside_each_of_its_rows(tmp_path):
    book = workbook(tmp_path / "p.xlsx", data=[HEADER[:2], ["犬", "猫"], [None, "骨"]])
    book["data"].merge_cells("A2:A3")
    book.save(tmp_path / "p.xlsx")
    assert rows_of(tmp_path / "p.xlsx") == [("犬", "猫"), ("犬", "骨")]


def test_parquet(tmp_path):
    pq.write_table(pa.table(list(zip(*PAIRS, strict=True)), names=HEADER), tmp_path / "p.parquet")
    assert rows_of(tmp_path / "p.parquet") == PAIRS


@pytest.mark.parametrize(
    ("name", "content"), [("p.xlsx", "PK\3\4 cut short"), ("p.parquet", "PAR1 cut short")]
)
def test_damaged_binary_tables(read, name, content):
    with pytest.raises(UserError, match=f"{name}: this .* can't be"):
        read(content, name)


def test_columns_by_name_win_over_the_usual_names(read):
    assert read("cue,from,to\nx,犬,猫\n", columns={"cue": "From", "associate": "to"}) == [("犬", "猫")]


@pytest.mark.parametrize("delimiter", ["\t", ",", ";"])
def test_columns_by_number(read, delimiter):
    text = "猫|x|犬\n骨|y|犬\n".replace("|", delimiter)
    assert read(text, "p.txt", columns={"cue": 3, "associate": 1}) == [("犬", "猫"), ("犬", "骨")]
    assert read(CLEAN.replace(",", delimiter), columns={"cue": 1, "associate": 2, "relation": 3}) == PAIRS


def test_commas_inside_tab_separated_cells(read):
    assert read("a,b\tc,d\ne,f\tg,h\n", "p.txt", columns={"cue": 1, "associate": 2}) == [
        ("a,b", "c,d"),
        ("e,f", "g,h"),
    ]


def test_commas_in_a_table_of_one_column_are_text(tmp_path):
    (tmp_path / "t.csv").write_text('text\none, two\n"three, ""four"""\n')
    assert [row.cells["text"] for row in read_table(tmp_path / "t.csv", ["text"])] == [
        "one, two",
        'three, "four"',
    ]


def test_tab_separated_text_need_not_quote_its_quotation_marks(read):
    text = 'cue\tassociate\n"a" b\t5" disk\n"\t"c"\n"d\te"\t"f\ng"\n'
    assert read(text) == [('"a" b', '5" disk'), ('"', "c"), ("d\te", "f\ng")]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ('cue,associate\n犬,猫\n"犬,骨\n猫,魚\n', {}, "line 3: a quotation mark"),
        ('cue,associate\n犬,"猫\n犬,骨\n猫,"魚"\n', {}, "line 2: a quotation mark"),
        ('cue,associate\n犬,"猫\n犬,骨\n猫,魚"\n', {}, "line 2: a quotation mark"),
        ('cue,associate\n犬,"猫\n猫,魚"\n', {}, "line 2: a quotation mark"),
        ('cue\tassociate\n犬\t猫\n犬\t"骨\n猫\t魚\n', {}, "line 3: a quotation mark"),
        ('cue\tassociate\n"犬\t猫\n犬\t骨\n', {}, "line 2: a quotation mark"),
        ("cue,associate\n犬,猫,骨\n", {}, "line 2: this row has 3 cells"),
        ("cue,associate\n犬,猫\n犬,\n", {}, "line 3: this row has no associate"),
        (
            "title\ncue,asociate\n犬,猫\n",
            {},
            "line 2: there is no column 'associate'; this line has 'cue', 'asociate'",
        ),
        ("犬,猫\n" * 9 + "刺激,連想\n", {}, "line 1: there is no column 'cue'.*cue: 1, associate: 2"),
        ("cue,associate,Cue\n犬,猫,骨\n", {}, "two columns are named 'cue'"),
        (CLEAN, {"columns": {"relation": "kind"}}, "there is no column 'kind'"),
        (CLEAN, {"columns": {"asociate": "x"}}, "Did you mean 'associate'"),
        (CLEAN, {"columns": {"cue": 1, "associate": 9}}, "there is no column 9"),
        (CLEAN, {"columns": {"cue": 1}}, "no number for 'associate'"),
        ("\n \n", {}, "empty"),
    ],
)
def test_what_is_ambiguous_or_missing_is_named(read, text, options, message):
    with pytest.raises(UserError, match=f"pairs.csv.*{message}"):
        read(text, **options)


def test_a_missing_file(tmp_path):
    with pytest.raises(UserError, match=r"absent\.csv: there is no such file"):
        rows_of(tmp_path / "absent.csv")


CELL = st.text("ab犬,;\t\"' ", min_size=1, max_size=8).map(str.strip).filter(bool)
NOTE = st.text('ab,;\t"\n ', max_size=8).map(lambda note: f"x{note}")


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.lists(st.tuples(CELL, CELL, NOTE), max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_is_read_back_or_refused(tmp_path_factory, rows, delimiter, quoting):
    text, path = io.StringIO(), tmp_path_factory.getbasetemp() / "written.csv"
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows([["cue", "associate", "note"], *rows])
    path.write_text(text.getvalue(), encoding="utf-8", newline="")
    try:
        assert rows_of(path) == [row[:2] for row in rows]
    except UserError:
        assert any("\n" in note and delimiter in note for _, _, note in rows)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.text('a,;\t"\n\r\0 ', max_size=30), st.sampled_from(["", "cue,associate\n", "cue\tassociate\n"]))
def test_any_text_gives_rows_or_a_message(tmp_path_factory, body, header):
    path = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    path.write_text(header + body, newline="")
    for columns in ({}, {"cue": 1, "associate": 2}):
        try:
            assert all(map(all, rows_of(path, columns=columns)))
        except UserError as error:
            assert "fuzzed.csv" in str(error)
