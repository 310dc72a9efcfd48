"""From a benchmark's rows to pairs in the common vocabulary."""

import pytest

from imispace.errors import UserError
from imispace.evaluation.benchmark import read_pairs
from imispace.evaluation.matching import cover, entries_for
from imispace.evaluation.pairs import Listed, Pair
from imispace.evaluation.relations import relations_in
from imispace.evaluation.settings import Scoring
from imispace.inputs.settings import TableSource
from imispace.spaces.vocabulary import Vocabulary


@pytest.fixture
def read(tmp_path):
    def read(*lines, **scoring):
        (file := tmp_path / "pairs.csv").write_text("\n".join(lines), encoding="utf-8")
        return read_pairs(TableSource(path=str(file)), Scoring(**scoring))

    return read


@pytest.mark.parametrize(
    ("cell", "relations"),
    [
        ("類義語", ["synonym"]),
        (" Antonym ", ["antonym"]),
        ("全体－部分関係", ["whole-part"]),
        ("カテゴリー-事例", ["category-instance"]),
        ("反意語、事例‐事例", ["antonym", "co-instance"]),
        ("cause/effect", ["cause/effect"]),
        ("", []),
    ],
)
def test_relation_names(cell, relations):
    assert relations_in(cell) == relations


def test_repeated_rows_are_one_pair_with_all_its_relations(read):
    pairs = read("刺激語,連想語,関係", "赤,青,反意語", "赤,青,co-instance", "赤,青,反意語", "ﾊﾟﾝ,朝,")
    assert pairs == [
        Pair("パン", "朝", ["overall"], {}),
        Pair("赤", "青", ["antonym", "co-instance", "overall"], {}),
    ]


def test_a_relation_holds_when_four_of_six_raters_chose_it(read):
    votes = [f"手,指,{'whole-part' if rater < 4 else ''},r{rater}" for rater in range(6)]
    votes += [f"手,指,idiom,r{rater}" for rater in (0, 1, 2, 2)]
    assert read("cue,associate,relation,rater", *votes)[0].relations == ["overall", "whole-part"]
    lenient = read("cue,associate,relation,rater", *votes, agreement=0.5)
    assert lenient[0].relations == ["idiom", "overall", "whole-part"]


def test_a_rated_pair_is_an_associate_only_if_it_has_a_relation(read):
    pairs = read("cue;associate;relation;similarity", "a;b;other;4,5", "a;c;;1")
    assert pairs == [
        Pair("a", "b", ["other", "overall"], {"similarity": 4.5}),
        Pair("a", "c", [], {"similarity": 1}),
    ]


def test_halves_share_no_cue_and_lose_no_pair(read):
    pairs = read("cue,associate", *(f"w{n // 3}{'する' * (n % 2)},x{n}" for n in range(300)))
    entries = {pair.cue: pair.cue.removesuffix("する") for pair in pairs}
    dev, test = (Listed(pairs, half).wanted(entries) for half in ("dev", "test"))
    assert sorted(dev + test) == pairs == Listed(pairs, None).wanted(entries)
    assert not {entries[pair.cue] for pair in dev} & {entries[pair.cue] for pair in test}
    assert 100 < len(dev) < 200


@pytest.mark.parametrize(
    ("lines", "scoring", "message"),
    [
        (["cue,associate,similarity", "a,b,high"], {}, "line 2: the similarity 'high' is not a number"),
        (["cue,associate,rater", "a,b,x", "a,b,"], {}, "line 3: this row has no rater"),
        (["cue,associate", "a,b"], {"scales": "score"}, "no column 'score'"),
        (["cue,associate"], {}, "has no pair"),
    ],
)
def test_mistakes_are_named(read, lines, scoring, message):
    with pytest.raises(UserError, match=message):
        read(*lines, **scoring)


def test_pairs_are_matched_as_written_then_by_base_form_and_the_rest_are_listed():
    common, news = Vocabulary(["犬", "走る", "悪い"]), Vocabulary(["犬", "走る", "悪い", "悪"])
    given = [("犬", "走った", "a"), ("犬", "走る", "b"), ("犬", "悪", "a"), ("走る", "走った", "a")]
    pairs = [Pair(cue, associate, [relation], {}) for cue, associate, relation in given]
    covered, left_out = cover(pairs, entries_for(pairs, common, [news], [{"tokenizer": "mecab"}]))
    assert covered == [Pair("犬", "走る", ["a", "b"], {})]
    assert left_out == [
        (pairs[2], "associate not in the common vocabulary"),
        (pairs[3], "cue and associate are one word"),
    ]
