import gzip
import random
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

import pytest
from openpyxl import Workbook
from pydantic import ValidationError

from imispace.errors import UserError
from imispace.pipeline.home import WORKFLOW
from imispace.pipeline.stages.treebanks import jobs
from imispace.study.model import Study
from imispace.treebanks.build import read_treebank
from imispace.treebanks.settings import SPLITS, Treebank
from imispace.treebanks.store import read_split, read_treebank_description

TREES = [f"({'neg' if n % 4 else 'pos'} (neu ガイド{n}) (neu だ))" for n in range(80)]
ROWS = [(f"ガイドが{n}人いた", "neg" if n % 4 else "pos") for n in range(40)]
CSV = "text,label\n" + "".join(f"{text},{label}\n" for text, label in ROWS)


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, content):
    content = "\n".join(content) if isinstance(content, list) else content
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def build(seed=0, **settings):
    output = Path(tempfile.mkdtemp(dir="."))
    read_treebank(output, Treebank(**settings), seed)
    return read_treebank_description(output), {split: read_split(output, split) for split in SPLITS}


def test_one_file_is_split_by_label():
    description, splits = build(path=save("t.txt", TREES))
    assert description["labels"] == ["neg", "neu", "pos"]
    assert description["sizes"] == {"train": 64, "dev": 8, "test": 8}
    for split in ("dev", "test"):
        assert Counter(tree.label for tree in splits[split]) == {"neg": 6, "pos": 2}
    assert len({tree.words[0] for trees in splits.values() for tree in trees}) == 80


def test_the_seed_decides_the_split_and_order_and_repeats_do_not():
    clean = build(path=save("t.txt", TREES))
    assert build(path=save("mixed.txt", random.Random(0).sample(TREES * 2, 160))) == clean
    assert build(seed=1, path="t.txt")[1]["test"] != clean[1]["test"]


@pytest.mark.parametrize("seed", range(5))
def test_copies_of_a_sentence_stay_on_one_side(seed):
    copies = [f"(pos (neu ｶﾞｲﾄﾞ{n}だ) (neu 。))" for n in range(80)]
    _, splits = build(seed, path=save("t.txt", TREES + copies))
    texts = [{"".join(tree.words).rstrip("。") for tree in trees} for trees in splits.values()]
    assert sum(map(len, texts)) == len(set.union(*texts)) == 80


def test_given_splits_are_kept_and_a_missing_one_is_split_off(caplog):
    description, splits = build(train=save("a.txt", TREES[:70]), test=save("b.txt", TREES[70:]))
    assert description["sizes"] == {"train": 63, "dev": 7, "test": 10}
    assert [tree.words[0] for tree in splits["test"]] == [f"ガイド{n}" for n in range(70, 80)]
    build(train="a.txt", dev=save("c.txt", TREES[68:]), test="b.txt")
    assert caplog.messages == ["2 sentences of the dev file are also in the training file"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("cp932"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("ガイド", "ｶﾞｲﾄﾞ"),
        lambda text: text.replace("pos", "Pos", 1),
        lambda text: text.replace(" (", "\n  (").replace(",", "\t"),
        lambda text: gzip.compress(text.encode()),
    ],
)
@pytest.mark.parametrize("text", ["\n".join(TREES), CSV], ids=["brackets", "table"])
def test_a_file_as_people_save_it(text, saved):
    assert build(path=save("saved.txt", saved(text))) == build(path=save("clean.txt", text))


def test_a_workbook_with_a_title_and_its_own_column_names():
    book = Workbook()
    for row in [("口コミ",), (), ("評価", "感想"), *(row[::-1] for row in ROWS)]:
        book.active.append(row)
    book.save("t.xlsx")
    assert build(path="t.xlsx", columns={"text": "感想", "label": "評価"}) == build(path=save("t.csv", CSV))


def test_a_table_labels_only_sentences():
    description, splits = build(path=save("t.csv", CSV))
    assert description["text"]["tokenizer"] == "mecab"
    assert all(tree.labels[:-1] == [None] * 10 and tree.label for tree in splits["train"])


def test_a_table_whose_sentences_start_with_brackets():
    rows = [f"(株)山田{n}\t{label}" for n, (_, label) in enumerate(ROWS)]
    assert build(path=save("t.tsv", ["text\tlabel", *rows]))[0]["labels"] == ["neg", "pos"]


def test_conllu_is_told_from_its_content():
    blocks = [f"# label = {n % 2}\n1\tword{n}\t_\t_\t_\t_\t0\troot\t_\t_\n" for n in range(20)]
    description, _ = build(path=save("t.txt", blocks))
    assert (description["labels"], description["text"]["tokenizer"]) == (["0", "1"], "english")


def test_the_order_of_labels():
    rows = [f"good {n},{['10', '2.0', '-1', '２'][n % 4]}" for n in range(40)]
    assert build(path=save("t.csv", ["text,label", *rows]))[0]["labels"] == ["-1", "2", "10"]
    assert build(path=save("t.txt", TREES), labels=["POS", "neu", "neg"])[0]["labels"] == [
        "POS",
        "neu",
        "neg",
    ]


def test_placeholders_and_parts_of_speech_are_no_labels():
    assert build(path=save("x.txt", [tree.replace("neu", "X") for tree in TREES]))[0]["labels"] == [
        "neg",
        "pos",
    ]
    parsed = save("t.txt", [f"({n % 2} (NP (DT a) (NN film{n})) (VP works))" for n in range(20)])
    with pytest.raises(UserError, match=r"line 1: .*phrase_labels: false"):
        build(path=parsed)
    assert build(path=parsed, phrase_labels=False)[0]["labels"] == ["0", "1"]


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        ([*TREES, "(poss (neu a) (neu b))"], {}, "line 81: unknown label 'poss'.*Did you mean 'pos'"),
        (CSV + "良い,poss\n", {}, "line 42: unknown label 'poss'"),
        ([f"({n % 2} a{n})" for n in range(30)] + ["(7 b)"], {}, "line 31: unknown label '7'"),
        (TREES, {"labels": ["neg", "pos"]}, "line 1: unknown label 'neu'"),
        ([*TREES, "((neu a) (neu b))"], {}, "line 81: this sentence has no label"),
        ([TREES[0][1:], *TREES], {}, "line 1: a tree starts with"),
        (CSV + "良い,\n", {}, "line 42: this row has no label"),
        (["text,label", *(f"good,{n}" for n in range(200))], {}, "200 different labels"),
        (["(pos a)", "(pos b)", "(pos c)"], {}, "nothing to learn"),
        (["(pos a)", "(neg b)", "(pos c)"], {}, "too few sentences"),
        ("text,label\n", {}, "no sentences"),
        ("\n", {}, "empty"),
    ],
)
def test_slips_name_the_file_and_line(content, settings, message):
    with pytest.raises(UserError, match=f"t.txt.*{message}"):
        build(path=save("t.txt", content), **settings)


def test_a_label_that_training_lacks():
    with pytest.raises(UserError, match=r"dev.txt, line 2: unknown label 'mixed'"):
        build(train=save("t.txt", TREES), dev=save("dev.txt", ["(pos a)", "(mixed b)"]))


@pytest.mark.parametrize(
    "settings",
    [{}, {"path": "a", "train": "b"}, {"dataset": "sst", "test": "a"}, {"path": "a", "labels": ["x", "X"]}],
)
def test_settings_that_are_refused(settings):
    with pytest.raises(ValidationError):
        Treebank(**settings)


def planned(**treebank):
    return list(jobs(Study(treebanks={"mine": treebank})))[-1]


def test_one_file_named_for_every_split_is_split():
    job = planned(train=save("t.txt", TREES), dev="./t.txt", test="t.txt")
    assert job == planned(path="t.txt")
    assert job.settings["source"].files() == {"train": "t.txt"}


def test_named_data_sets():
    assert planned(dataset="sst").settings["source"].files() == {split: f"{split}.txt" for split in SPLITS}
    assert planned(dataset="chabsa").settings["source"].files() == {"train": "sentences.tsv"}


def test_a_missing_file_is_refused_before_any_job():
    with pytest.raises(UserError, match=r"dev.txt: there is no such file"):
        planned(train=save("t.txt", TREES), dev="dev.txt")


@pytest.mark.parametrize(("name", "labels"), [("trees.txt", 3), ("reviews.csv", 2)])
def test_the_demos_files(name, labels):
    description, _ = build(path=str(WORKFLOW / "demo" / name))
    assert len(description["labels"]) == labels
    assert description["sizes"]["train"] > 100
