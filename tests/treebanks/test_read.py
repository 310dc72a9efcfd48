import pytest

from imispace.errors import UserError
from imispace.treebanks.brackets import write
from imispace.treebanks.read import Reader

ENGLISH = Reader({"labels": list("01234"), "text": {"tokenizer": "english"}})
JAPANESE = Reader({"labels": ["否定", "肯定"], "text": {"tokenizer": "mecab"}})


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("wildly fascinating", "(_ (_ wildly) (_ fascinating))"),
        ("(4 (2 wildly) (4 fascinating))", "(4 (2 wildly) (4 fascinating))"),
        ("(4\n  (2 wildly)\n  (4 fascinating))", "(4 (2 wildly) (4 fascinating))"),
        ("(3 (very good))", "(3 (_ very) (_ good))"),
        ("(3 good)", "(3 good)"),
        ("(wildly fascinating)", "(_ (_ wildly) (_ fascinating))"),
        ("(not (very good))", "(_ (_ not) (_ (_ very) (_ good)))"),
        ("((not very) good)", "(_ (_ (_ not) (_ very)) (_ good))"),
        ("((a b) (c d))", "(_ (_ (_ a) (_ b)) (_ (_ c) (_ d)))"),
        ("( (NP (DT a) (NN film)))", "(NP (DT a) (NN film))"),
        ("1\ta\t_\t_\t_\t_\t2\tdet\t_\t_\n2\tfilm\t_\t_\t_\t_\t0\troot\t_\t_", "(_ (_ a) (_ film))"),
    ],
)
def test_a_phrase_in_any_form(text, tree):
    assert write(ENGLISH.sentence(text)) == tree


@pytest.mark.parametrize(
    "text",
    [
        "(笑)面白い",
        "(株)山田は好調だ(笑)",
        "((((;゜Д゜))))怖い",
        "( ^ω^ ) 最高",
        "（１）売上（２）",
    ],
)
def test_text_that_starts_with_a_bracket_stays_text(text):
    assert JAPANESE.sentence(text).words[0].startswith("(")
    assert [tree.words for tree in JAPANESE.lines([text, "良い"])] == [
        JAPANESE.sentence(text).words,
        ["良い"],
    ]


def test_words_in_trees_are_normalised_like_text():
    assert JAPANESE.sentence("(肯定 (_ ｶﾞｲﾄﾞ) (_ ＯＫ))").words == JAPANESE.sentence("ガイドOK").words


def test_lines_may_mix_text_and_trees():
    lines = ["Good.", "", "(1", "  (2 not) (3 good))", "(Lee) is dull"]
    assert [tree.words for tree in ENGLISH.lines(lines)] == [
        ["Good", "."],
        ["not", "good"],
        ["(", "Lee", ")", "is", "dull"],
    ]


@pytest.mark.parametrize("broken", ["(1 (2 not) (3 good)", "(1 (2 not) (3 good)))"])
def test_a_broken_tree_is_not_taken_for_text(broken):
    with pytest.raises(UserError, match=r"new\.txt, line 2"):
        list(ENGLISH.lines(["Good.", broken], "new.txt"))
    with pytest.raises(UserError):
        ENGLISH.sentence(broken)


def test_files(tmp_path):
    (tmp_path / "new.txt").write_bytes("とても良い映画\r\n\r\n悪い\r\n".encode("cp932"))
    (tmp_path / "new.csv").write_text("id,本文\n1,とても良い映画\n2,悪い\n", encoding="utf-8-sig")
    for name in ("new.txt", "new.csv"):
        assert [tree.words for tree in JAPANESE.file(tmp_path / name)] == [
            ["とても", "良い", "映画"],
            ["悪い"],
        ]
