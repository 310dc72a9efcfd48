import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from imispace.errors import UserError
from imispace.inputs.corpus import dictionary_pieces, text_pieces
from imispace.inputs.settings import CorpusSource
from imispace.inputs.text import normalise

LINES = ["犬が公園を走る。", "猫が魚を食べた。", "鳥が空を飛ぶ。"]
UNITS = [[line] for line in LINES]
FILES = {
    "c/z.txt": LINES[2].encode("utf-16"),
    "a.txt": LINES[0].encode("cp932"),
    "b/犬 の's.txt": LINES[1].encode("euc-jp"),
    ".DS_Store": b"\0\0\0\1Bud1\x81",
    "__MACOSX/b/._a.txt": b"\0\5\x16\7\x81",
    "b/Thumbs.db": b"\xd0\xcf\x81",
    "empty.txt": b"",
    "figure.png": b"\x89PNG\r\n\x1a\n\0\x81",
}


def units(path, **options):
    return [
        unit for piece in text_pieces(CorpusSource(path=str(path), **options), 0, 1) for unit in piece.units
    ]


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def test_a_folder_of_mixed_encodings_and_litter(tmp_path):
    assert units(put(tmp_path / "my [texts]", FILES)) == UNITS


def test_globs(tmp_path):
    put(tmp_path, FILES | {"notes.md": "メモ"})
    assert units(tmp_path / "**/*.txt") == UNITS
    assert units(tmp_path / "[bc]") == UNITS[1:]


ARCHIVES = {
    "c.zip": zipped(FILES),
    "c.tar": tarred({f"./{name}": content for name, content in FILES.items()}),
    "c.tgz": gzip.compress(tarred(FILES)),
    "c.tar.bz2": bz2.compress(tarred(FILES)),
    "c.tar.xz": lzma.compress(tarred(FILES)),
    "nested.tar.gz": gzip.compress(tarred({"inner.zip": zipped(FILES)})),
    "members.zip": zipped({f"{n}.txt.gz": gzip.compress(line.encode()) for n, line in enumerate(LINES)}),
}


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_reads_as_its_folder(tmp_path, name):
    assert units(put(tmp_path, {name: ARCHIVES[name]}) / name) == UNITS


@pytest.mark.parametrize("name", ["c.zip", "c.tgz", "c.tar.bz2", "c.tar.xz"])
def test_an_archive_cut_short_is_refused(tmp_path, name):
    with pytest.raises(UserError, match=f"{name}.*damaged or cut short"):
        units(put(tmp_path, {name: ARCHIVES[name][:-60]}) / name)


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archive_writes_nothing(tmp_path, pack, monkeypatch):
    inner = put(tmp_path / "in", {"c": pack({"../out.txt": b"one", str(tmp_path / "absolute.txt"): b"two"})})
    monkeypatch.chdir(inner)
    assert units("c") == [["one"], ["two"]]
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["c", "in"]


def test_a_link_in_an_archive_is_not_followed(tmp_path):
    put(tmp_path, {"private.txt": "secret"})
    with tarfile.open(tmp_path / "c.tar", "w") as archive:
        link = tarfile.TarInfo("link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "private.txt")
        archive.addfile(link)
    assert units(tmp_path / "c.tar") == []


@pytest.mark.parametrize("pattern", ["", "**/*", "*"])
def test_results_inside_the_corpus_folder_are_not_read(tmp_path, pattern):
    ours = {
        "out/.imispace/lock": "",
        "out/logs/a.log": "log",
        ".snakemake/log/a": "log",
        "study.yaml": "seed: 0",
    }
    assert units(put(tmp_path, FILES | ours) / pattern) == UNITS


def test_a_linked_folder_is_read_once(tmp_path):
    put(tmp_path, {"elsewhere/a.txt": LINES[0], "corpus/b.txt": LINES[1]})
    (tmp_path / "corpus/a").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "corpus/loop").symlink_to(tmp_path / "corpus")
    assert units(tmp_path / "corpus") == UNITS[:2]


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("c.csv", "id,本文\n" + "".join(f"1,{line}\n" for line in LINES), {}),
        ("c.tsv", "id\tBody\n" + "".join(f"1\t{line}\n2\t\n" for line in LINES), {}),
        ("c.csv", "id,感想\n" + "".join(f"1,{line}\n" for line in LINES), {"columns": {"text": "感想"}}),
        ("c.csv", "".join(f"1,{line}\n" for line in LINES), {"columns": {"text": 2}}),
        ("c.txt", "id\ttext\n" + "".join(f"1\t{line}\n" for line in LINES), {"format": "table"}),
        ("wiki_00", json.dumps({"id": "1", "text": "\n".join(LINES)}) + '\n\n{"id": "2", "text": ""}\n', {}),
        ("c.jsonl", "".join(f'{{"記事": "{line}"}}\n' for line in LINES), {"columns": {"text": "記事"}}),
        ("wiki_01", "".join(f'<doc id="1" title="題">\n{line}\n</doc>\n' for line in LINES), {}),
    ],
)
def test_tables_and_records(tmp_path, name, content, options):
    assert units(put(tmp_path, {name: content}) / name, **options) == UNITS


def test_workbook_and_parquet(tmp_path):
    book = openpyxl.Workbook()
    for line in ["text", *LINES]:
        book.active.append([line])
    book.save(tmp_path / "c.xlsx")
    pq.write_table(pa.table({"id": [1, 2, 3, 4], "text": [*LINES, None]}), tmp_path / "c.parquet")
    assert units(tmp_path / "c.xlsx") == units(tmp_path / "c.parquet") == UNITS
    assert (
        units(put(tmp_path, {"c.zip": zipped({"c.xlsx": (tmp_path / "c.xlsx").read_bytes()})}) / "c.zip")
        == UNITS
    )


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("line", [["「雨だ。」風は３．５ｍ！？雪"], ["晴れ。"], ["　"], ["It rains. See a.b"]]),
        ("block", [["「雨だ。」風は３．５ｍ！？雪", "晴れ。"], ["It rains. See a.b"]]),
        (
            "sentence",
            [["「雨だ。」"], ["風は３．５ｍ！？"], ["雪"], ["晴れ。"], ["　"], ["It rains."], [" See a.b"]],
        ),
        ("file", [["「雨だ。」風は３．５ｍ！？雪", "晴れ。", "　", "It rains. See a.b"]]),
    ],
)
def test_units(tmp_path, unit, expected):
    text = "「雨だ。」風は３．５ｍ！？雪\r\n晴れ。\r\n　\r\nIt rains. See a.b"
    assert units(put(tmp_path, {"a.txt": text}), unit=unit) == expected


def test_a_record_counts_as_a_file(tmp_path):
    put(tmp_path, {"a.csv": 'id,text\n1,"犬\n猫"\n2,鳥\n'})
    assert units(tmp_path, unit="file") == [["犬", "猫"], ["鳥"]]


RULE = "-" * 55
BOOK = f"""犬の話
作者

{RULE}
【テキスト中に現れる記号について】

《》：ルビ
（例）子犬《こいぬ》
{RULE}

［＃３字下げ］
　一匹の｜子犬《こいぬ》が走る［＃「走る」に傍点］。
手を※［＃「てへん＋丑」、第4水準2-12-93］《ね》じ、※［＃「口＋世」、U+546D、12-3］と※［＃「謎」、5-1］。

底本：「架空の全集」
入力：誰か
"""


def test_aozora_keeps_the_work_alone(tmp_path):
    work = [["　一匹の子犬が走る。"], ["手を扭じ、呭と〓。"]]
    assert units(put(tmp_path / "a", {"book.txt": BOOK.replace("\n", "\r\n").encode("cp932")})) == work
    without_legend = BOOK[: BOOK.index(RULE)] + BOOK[BOOK.index("［＃３") :]
    assert units(put(tmp_path / "b", {"book.txt": without_legend}), format="aozora") == work


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"a.txt": "犬", "b.pdf": "%PDF"}, {}, r"b\.pdf: a \.pdf file can't be read"),
        ({"a.docx": zipped({"word/document.xml": "<a/>"})}, {}, r"a \.docx file"),
        ({"a.csv": "id,感想\n1,犬\n"}, {}, "line 1: there is no column 'text'"),
        ({"a.jsonl": '{"text": "犬"}\n{"text": "猫\n'}, {}, "line 2: this is not JSON Lines"),
        ({"a.json": '[{"text": "犬"}]'}, {}, "line 1: this is not JSON Lines"),
        (
            {"a.jsonl": '{"記事": "犬"}'},
            {},
            "line 1: this record has no text under 'text'; its keys are 記事",
        ),
        ({"a.txt": "id\ttext\n"}, {"columns": {"text": "text"}}, "format: table"),
        ({".DS_Store": ""}, {}, "no files in this folder"),
    ],
)
def test_what_is_not_running_text_is_named(tmp_path, files, options, message):
    with pytest.raises(UserError, match=message):
        units(put(tmp_path, files), **options)


def test_a_path_that_matches_nothing(tmp_path):
    with pytest.raises(UserError, match="no file matches"):
        units(tmp_path / "*.txt")
    with pytest.raises(UserError, match="no such file or folder"):
        units(tmp_path / "absent")


def test_a_dictionary_joins_a_headwords_rows_and_drops_repeats(tmp_path):
    put(tmp_path, {"d.csv": "見出し語,語義\nネコ,ペット\n犬,動物\nﾈｺ,ﾍﾟｯﾄ\nネコ,獣\n犬,動物\n鳥,\n"})
    [piece] = dictionary_pieces(CorpusSource(path=str(tmp_path), format="dictionary"), 0, 1, normalise)
    assert piece.headwords == ["ネコ", "犬", "鳥"]
    assert [list(map(normalise, unit)) for unit in piece.units] == [["ペット", "獣"], ["動物"], [""]]


def test_a_stray_line_in_a_dictionary_is_not_taken_for_a_headword(tmp_path):
    put(tmp_path, {"d.tsv": "headword\tdefinition\n犬\t動物\n猫,動物\n"})
    with pytest.raises(UserError, match="line 3: this row has no definition"):
        list(dictionary_pieces(CorpusSource(path=str(tmp_path), format="dictionary"), 0, 1, normalise))
