import pytest

from imispace.report import published
from imispace.report.answers import for_ratings, for_relations, tree_answer
from imispace.report.results import Benchmark, Treebank


def space(name, score, tied=False):
    interval = {"ci_low": score - 0.05, "ci_high": score + 0.05, "pairs": 10, "tied_with_best": tied}
    return {"space": name, "label": name, "r_ave": score, "spearman": score, **interval}


def benchmark(scores=None, ratings=None, groups=None):
    return Benchmark("norms", False, False, scores or {}, ratings or {}, groups or {})


@pytest.mark.parametrize(
    ("pairs", "headlines", "finer"),
    [
        ({"semantic": 9, "antonym": 9, "overall": 9}, ["antonym"], []),
        ({"other": 9, "overall": 9}, ["overall"], []),
        ({"semantic": 9, "synonym": 4, "antonym": 5, "overall": 9}, ["semantic"], ["synonym", "antonym"]),
        ({"semantic": 4, "synonym": 4, "other": 5, "overall": 9}, ["synonym", "overall"], ["other"]),
        ({"IsA": 4, "PartOf": 4, "overall": 8}, ["IsA", "PartOf", "overall"], []),
        (
            {f"r{n}": n for n in range(1, 10)} | {"overall": 45},
            [*map("r{}".format, range(3, 10)), "overall"],
            ["r1", "r2"],
        ),
    ],
)
def test_the_first_screen_has_each_set_of_pairs_once(pairs, headlines, finer):
    made = benchmark({relation: [{"pairs": count}] for relation, count in pairs.items()})
    assert (made.headlines, made.finer) == (headlines, finer)


@pytest.mark.parametrize(
    ("others", "sentence", "ending"),
    [
        ([], "no other space to compare", "the only space."),
        ([space("b", 0.5)], "clearly ahead of every other space, by 0.400", "clearly ahead."),
        ([space("b", 0.8, tied=True)], "No winner", "cannot be told from b."),
        ([space("b", 0.8), space("c", 0.7, tied=True)], "but 1 other space cannot", "cannot be told from c."),
        (
            [space(name, 0.8, tied=True) for name in "bcde"],
            "No winner",
            "cannot be told from b, c and 2 more.",
        ),
    ],
)
def test_a_best_space_is_never_named_without_its_rivals(others, sentence, ending):
    [answer] = for_relations(benchmark({"overall": [space("a", 0.9, tied=True), *others]}), ["overall"])
    assert sentence in answer.sentence
    assert answer.line == f"Best overall on norms: a, R_ave 0.900 (0.850 to 0.950); {ending}"


def test_correlations_tie_when_their_intervals_overlap():
    [answer] = for_ratings(
        benchmark(ratings={"similarity": [space("a", 0.9), space("b", 0.82), space("c", 0.78)]})
    )
    assert ([row["space"] for row in answer.tied], [row["space"] for row in answer.behind]) == (["b"], ["c"])


def test_the_development_set_chooses_the_tree_model():
    columns = ("name", "model", "ensemble", "dev_root", "test_root", "test_root_sd")
    rows = [
        ("ngram", "ngram", False, 0.9, 0.3, None),
        ("lucky", "rnn", False, 0.4, 0.8, 0.01),
        ("lucky", "rnn", True, 0.7, 0.9, None),
        ("chosen", "rntn", False, 0.5, 0.45, 0.02),
    ]
    rows = [dict(zip(columns, row, strict=True)) for row in rows]
    sentence = tree_answer(Treebank("mine", {"sizes": {"test": 20}}, rows, False, False))
    assert sentence.startswith("On mine, chosen,")
    assert sentence.endswith("45.0 ± 2.0% of 20 test sentences right; the n-gram baseline gets 30.0%.")


def test_published_figures_are_for_sst_and_follow_the_start_of_the_vectors():
    sst, other = (Treebank("t", {}, [], is_sst, False) for is_sst in (True, False))
    figures = [
        published.root_accuracy(sst, {"model": "tree-lstm", "init": init}) for init in ("random", "glove.txt")
    ]
    assert figures == [0.439, 0.510]
    assert published.root_accuracy(other, {"model": "rnn", "init": "random"}) is None
