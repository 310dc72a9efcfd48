import random
import re

import pytest

from imispace.errors import UserError
from imispace.inputs.text import normalise
from imispace.treebanks.brackets import write
from imispace.treebanks.english import tokenise
from imispace.treebanks.plain import TextRule, tokenizer_for
from imispace.treebanks.tree import from_gaps


def shape(tree):
    return re.sub(r"\(_ ([^ ()]+)\)", r"\1", write(tree)).replace("(_ ", "(")


def height(tree):
    heights = []
    for left, right in zip(tree.left, tree.right, strict=True):
        heights.append(0 if left < 0 else 1 + max(heights[left], heights[right]))
    return heights[-1]


@pytest.mark.parametrize("seed", range(20))
def test_a_tree_divides_at_its_widest_gap(seed):
    def divided(words, gaps):
        if not gaps:
            return words[0]
        at = max(range(len(gaps)), key=lambda gap: (gaps[gap], gap))
        return f"({divided(words[: at + 1], gaps[:at])} {divided(words[at + 1 :], gaps[at + 1 :])})"

    words, gaps = list("abcdefghijkl"), random.Random(seed).choices(range(4), k=11)
    assert shape(from_gaps(words, gaps)) == divided(words, gaps)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("最高", "最高"),
        ("この店の料理はとても高い", "(((この (店 の)) (料理 は)) (とても 高い))"),
        ("母が駅で本を買った", "(((母 が) (駅 で)) ((本 を) (買っ た)))"),
        ("値段は高いが、味は悪くない。", "(((値段 は) ((高い が) 、)) ((味 は) ((悪く ない) 。)))"),
        ("利益（３．５％増）は増加した", "(((利益 ((-LRB- ((3.5 %) 増)) -RRB-)) は) ((増加 し) た))"),
        ("「安いが、遠い」と言う", "((((「 (((安い が) 、) 遠い)) 」) と) 言う)"),
    ],
)
def test_japanese_trees(text, tree):
    assert shape(TextRule("mecab").tree(text)) == tree


def test_unidic_follows_the_same_rule():
    pytest.importorskip("unidic_lite")
    assert shape(TextRule("unidic").tree("自動車を見ている")) == "(((自動 車) を) ((見 て) いる))"


def test_an_english_tree():
    tree = TextRule("english").tree("The plot is thin, but it isn't dull.")
    assert shape(tree) == "((((The plot) (is thin)) ,) ((but it) (((is n't) dull) .)))"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I can't and won't; you cannot.", "I ca n't and wo n't ; you can not ."),
        ('A "well-made" film (really)!', "A `` well-made '' film ( really ) !"),
        ("It’s “Lee’s” best—ever", "It 's `` Lee 's '' best -- ever"),
        ("Mr. O'Neil's kids' 'toys'...", "Mr. O'Neil 's kids ' ` toys ' ..."),
        ("$1,000.50 or 3.5% in the U.S. in the '70s", "$ 1,000.50 or 3.5 % in the U.S. in the '70s"),
        ("-LRB- a writer\\/director -RRB- is n't ` it '", "( a writer/director ) is n't ` it '"),
    ],
)
def test_english_is_cut_like_sst(text, words):
    assert tokenise(text) == words.split()
    assert tokenise(words) == words.split()


@pytest.mark.parametrize("tokenizer", ["mecab", "english", "whitespace"])
def test_no_character_is_lost(tokenizer):
    rng = random.Random(0)
    pieces = [*"()「」、。.,!% ", "映画", "は", "良く", "ない", "12", "the", "film", "ｶﾞ", "😀"]
    for _ in range(200):
        text = "あ" + "".join(rng.choices(pieces, k=rng.randrange(20)))
        tree = TextRule(tokenizer).tree(text)
        assert "".join(tree.words) == normalise(text).replace(" ", "")
        assert tree.spans()[-1] == (0, len(tree.words))


@pytest.mark.parametrize(
    ("tokenizer", "clause"), [("mecab", "売上は大きく増加しましたが、"), ("english", "it is a good film, ")]
)
def test_long_text_gives_a_shallow_tree(tokenizer, clause):
    assert height(TextRule(tokenizer).tree(clause * 256)) <= height(TextRule(tokenizer).tree(clause)) + 9


@pytest.mark.parametrize(
    ("text", "message"),
    [("a " * 10_001, "10,000 words"), ("a" * 200_001, "characters"), ("\u200b", "no words")],
)
def test_sentences_that_are_refused(text, message):
    with pytest.raises(UserError, match=f"t.csv, line 4: .*{message}"):
        TextRule("english").tree(text, "t.csv", 4)


def test_new_text_is_cut_like_the_treebanks_own_words():
    rule = TextRule("mecab").fitted_to([["温泉旅館", "とは", "言えない"], ["映画", "を", "見", "た"]])
    stored = TextRule.load(rule.stored())
    assert stored.tree("良い温泉旅館とは言えない").words == ["良い", "温泉旅館", "とは", "言えない"]
    assert stored.tree("温泉を見た").words == ["温泉", "を", "見", "た"]


def test_the_language_is_told_from_the_sentences():
    assert tokenizer_for(["良い", "OK", "ﾀﾞﾒ"]) == "mecab"
    assert tokenizer_for(["good"] * 9 + ["寿司 is good"]) == "english"
