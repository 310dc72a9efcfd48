import csv
import hashlib
import json
import re
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from imispace.errors import UserError
from imispace.inputs import wordnet
from imispace.inputs.datasets import catalogue
from imispace.inputs.download import download_dataset
from imispace.inputs.prepare import RECIPES, prepare_dataset

JWSAN = "pairID,word1,word2,POS,similarity,association\np1,犬,猫,1,3.1,3.5\np2,犬,机,1,1.2,3.49\n"
JWSAN_PAIRS = [["犬", "猫", "other", "3.1", "3.5"], ["犬", "机", "", "1.2", "3.49"]]


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t" if path.suffix == ".tsv" else ","))[1:]


@pytest.fixture
def output(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def prepared(tmp_path, output):
    def prepare(name, files, encoding="utf-8"):
        (tmp_path / "raw").mkdir()
        with zipfile.ZipFile(tmp_path / "raw/all.zip", "w") as archive:
            for path, text in files.items():
                archive.writestr(path, text.encode(encoding))
        prepare_dataset(output, name, tmp_path / "raw")
        assert all((output / file).is_file() for file in catalogue()[name].offers.values())
        return output

    return prepare


def test_every_set_has_a_recipe_and_every_download_is_verified():
    assert set(RECIPES) == {name for name, dataset in catalogue().items() if not dataset.shipped}
    for dataset in catalogue().values():
        for download in dataset.downloads:
            hashes = [download["sha256"]] if "sha256" in download else list(dataset.members.values())
            assert hashes and all(re.fullmatch("[0-9a-f]{64}", value) for value in hashes)


def test_livedoor_drops_address_date_and_licence(prepared):
    files = {"text/a/smax-1.txt": "address\n2010-05-22\n題\n本文\n", "text/a/LICENSE.txt": "1\n2\n3\n"}
    assert json.loads((prepared("livedoor", files) / "text.jsonl").read_bytes()) == {"text": "題\n本文\n"}


def test_kyoto_wiki_keeps_japanese_paragraphs(prepared):
    article = '<tit><j>題</j></tit><par id="1"><j>寺&amp;社。</j>\n<e>Temple</e><j>山。</j></par>'
    article += '<par id="2"><j>川。</j></par>'
    assert (
        prepared("kyoto-wiki", {"BDS/BDS00001.xml": article}) / "text.txt"
    ).read_bytes() == "寺&社。山。\n川。\n".encode()


def test_english_text_is_the_reviews_without_their_readme(prepared):
    files = {"pos/cv001_2.txt": "a fine film .", "neg/cv000_1.txt": "a dull film .", "README": "Version 2.0"}
    assert (prepared("english-text", files) / "text.txt").read_text() == "a dull film .\na fine film .\n"


def test_wordnet(prepared, monkeypatch):
    monkeypatch.setattr(wordnet, "CLASS_SIZE", 3)
    japanese = [
        "# header",
        "00000001-n\tjpn:lemma\t動物",
        "00000001-n\tjpn:def\t0\t生き物",
        "00000001-n\tjpn:def\t1\t動く",
        "00000001-n\tjpn:exe\t0\t例文",
        "00000002-n\tjpn:lemma\t犬",
        "00000002-n\teng:def\t0\ta dog",
        "00000002-n\tjpn:def\t0\t獣",
        "00000003-v\tjpn:lemma\t散歩+する",
        "00000003-v\tjpn:def\t0\t歩く",
        "00000005-a\tjpn:lemma\t獣的",
    ]
    files = {
        "jpn/wn-data-jpn.tab": "\n".join(japanese),
        "data.noun": " 1 note\n00000001 03 n 01 animal 0 000 | a\n00000002 05 n 01 dog 0 001 @ 00000001 n 0000 | b\n",
        "data.verb": " 1 note\n00000003 38 v 01 walk 0 001 @ 00000003 v 0000 | c\n",
        "data.adj": " 1 note\n00000004 00 a 01 x 0 001 + 00000002 n 0101 | d\n"
        "00000005 00 s 01 y 0 001 & 00000004 a 0000 | e\n",
        "data.adv": "",
    }
    folder = prepared("wordnet-ja", files)
    assert rows(folder / "dictionary.tsv") == [["動物", "生き物; 動く"], ["犬", "獣"], ["散歩", "歩く"]]
    assert rows(folder / "thesaurus.tsv") == [[word, "00000001-n:animal"] for word in ("動物", "犬", "獣的")]


def test_a_class_is_the_nearest_ancestor_that_is_large_enough():
    senses = [("a", "leaf"), ("b", "leaf"), ("c", "twig"), ("d", "alone")]
    parents = {"leaf": "root", "twig": "root"}
    assert wordnet.classes(senses, parents, 2) == {"leaf": "leaf", "twig": "root"}


def test_jwsan_rates_every_pair_and_labels_the_associated(prepared):
    assert rows(prepared("jwsan", {"jwsan-1400.csv": JWSAN}) / "pairs.csv") == JWSAN_PAIRS


def test_antonyms_are_those_that_most_raters_accepted(prepared):
    def row(first, second, share):
        return "\t".join([""] * 5 + [first, second] + [""] * 15 + [share]) + "\r\n"

    text = (
        row("比較対象A", "比較対象B", "反対語でない")
        + row("強い", "弱い", "0.475")
        + row("雑事", "雑件", "0.5")
    )
    assert rows(prepared("wlsp-antonym", {"antonyms.txt": text}, "cp932") / "pairs.csv") == [
        ["強い", "弱い", "antonym"]
    ]


def test_synonyms_pair_a_groups_first_noun_with_the_later_ones(prepared):
    text = "\n1,1,0,1,0,0,0,(),曖昧,,\n1,1,0,1,0,0,2,(),あいまい,,\n1,1,0,2,0,0,0,(),不明確,,\n"
    text += "\n2,2,0,1,0,0,0,(),走る,,\n"
    assert rows(prepared("sudachi-synonyms", {"synonyms.txt": text}) / "pairs.csv") == [
        ["曖昧", "不明確", "synonym"]
    ]


def test_chabsa_keeps_sentences_of_one_polarity(prepared):
    opinions = {"増益": ["positive"] * 2, "減益": ["negative"], "混在": ["positive", "neutral"], "なし": []}
    sentences = [{"sentence": s, "opinions": [{"polarity": p} for p in ps]} for s, ps in opinions.items()]
    folder = prepared("chabsa", {"e00008_ann.json": json.dumps({"sentences": sentences})})
    assert rows(folder / "sentences.tsv") == [["増益", "positive"], ["減益", "negative"]]


@pytest.mark.parametrize(
    ("files", "message"), [({"notes.txt": ""}, "is not here"), ({"trees/train.txt": ""}, "dev.txt")]
)
def test_missing_raw_files_are_named(prepared, files, message):
    with pytest.raises(UserError, match=message):
        prepared("sst", files)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves one file on the loopback interface."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "served").mkdir()
    (tmp_path / "served/jwsan-1400.csv").write_bytes(JWSAN.encode())
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "served")
    ) as http:
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def test_a_download_is_verified_and_prepared(server, output, tmp_path):
    members = {r"jwsan-\d+\.csv": sha256(hashlib.sha256(JWSAN.encode()).digest())}
    download_dataset(
        output, [{"url": f"{server}/jwsan-1400.csv", "sha256": sha256(JWSAN.encode())}], members, "data"
    )
    prepare_dataset(tmp_path, "jwsan", output)
    assert rows(tmp_path / "pairs.csv") == JWSAN_PAIRS


def test_a_wrong_hash_is_refused_and_nothing_is_kept(server, output):
    with pytest.raises(UserError, match=r"SHA-256 differs.*data/jwsan"):
        download_dataset(
            output, [{"url": f"{server}/jwsan-1400.csv", "sha256": sha256(b"")}], {}, "data/jwsan"
        )
    assert not list(output.iterdir())


def test_a_wrong_member_is_refused(server, output):
    with pytest.raises(UserError, match="SHA-256 of jwsan"):
        download_dataset(
            output, [{"url": f"{server}/jwsan-1400.csv"}], {"jwsan.*": sha256(b"")}, "data/jwsan"
        )


def test_a_failed_download_says_where_to_put_the_files(server, output):
    with pytest.raises(UserError, match=r"download failed \(.*not found\).*data/jwsan"):
        download_dataset(output, [{"url": f"{server}/gone.csv"}], {}, "data/jwsan")
