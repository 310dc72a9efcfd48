from pathlib import Path

import pytest

from imispace.cli.check import check
from imispace.errors import UserError

STUDY = """
corpora:
  news: {path: news, stop_words: [宇宙]}
  words: {path: words.csv, format: dictionary}
  blogs: {dataset: livedoor}
thesaurus: {path: classes.tsv}
spaces: [{corpus: news, matrix: tf, compression: none}, {name: theirs, path: vectors.txt}]
benchmarks:
  norms: {path: pairs.csv}
  rated: {dataset: jwsan}
treebanks:
  reviews: {path: reviews.csv}
"""
FILES = {
    "news/a.txt": "犬が公園を走った。\n",
    "words.csv": "辞書\n見出し語;読み;語義\n猫;ねこ;眠る動物\n",
    "classes.tsv": "word\tclass\n犬\t動物\n猫\t動物\n",
    "vectors.txt": "動物 1 2 3\n",
    "pairs.csv": "刺激語,連想語,関係\n犬,猫,類義語\n",
    "reviews.csv": "text,label\n面白い映画,good\n",
    "data/jwsan/jwsan-1400.csv": "word1,word2,similarity,association\nsun,moon,3,4\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("study.yaml").write_bytes(STUDY.encode())
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode("cp932"))


def test_every_input_is_shown_as_it_was_understood(capsys):
    check("study.yaml")
    shown = capsys.readouterr().out
    for expected in [
        "news/a.txt: cp932, text",
        "犬 / 公園 / 走る",
        "`stop_words` not met in the sample: 宇宙",
        "cp932, semicolons; header on line 2; headword = '見出し語', definition = '語義'; not read: 読み",
        "眠る / 動物",
        "a run will download it",
        "2 words in 1 classes",
        "vectors.txt: 3 dimensions",
        "犬 → 猫: overall, synonym",
        "sun → moon: other, overall, similarity 3, association 4",
        "good: 面白い映画",
    ]:
        assert expected in shown
    assert not Path("results").exists()


def test_one_faulty_input_does_not_hide_the_others(capsys):
    Path("classes.tsv").write_text("word\tkind\n")
    Path("pairs.csv").unlink()
    with pytest.raises(UserError, match="can't be read: thesaurus, benchmark norms"):
        check("study.yaml")
    shown = capsys.readouterr().out
    assert "there is no column 'class'" in shown
    assert "good: 面白い映画" in shown
