"""Ranks and recall against sorting, with every order of ties tried."""

from itertools import permutations

import numpy as np
import pytest
from scipy import sparse

from hardware import TORCH_DEVICES
from imispace.evaluation import cosines
from imispace.evaluation.cosines import Ranks, rank
from imispace.evaluation.pairs import Pair
from imispace.evaluation.scores import Scores
from imispace.evaluation.statistics import auto_cutoffs, chance_within
from imispace.spaces.arrays import Engine, TorchEngine
from imispace.spaces.norms import unit_rows


def plain_cosine(a, b):
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b)) if a.any() and b.any() else 0.0


@pytest.mark.parametrize(("seed", "means"), list(enumerate([1 / np.arange(1, 41)] * 3 + [3, 0.005])))
@pytest.mark.parametrize("engine", [Engine(), *map(TorchEngine, TORCH_DEVICES)])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_ranks_count_the_closer_and_the_tied(seed, means, engine, form, monkeypatch):
    monkeypatch.setattr(cosines, "_CELLS_AT_ONCE", 1)
    random = np.random.default_rng(seed)
    rows = random.poisson(means, (120, 40)).astype(np.float64)
    rows[3], rows[4] = 0, 7 * rows[5]
    pairs = np.array([(3, 8), (8, 3), (9, 4), *(random.permutation(120)[:2] for _ in range(130))])
    found = rank(unit_rows(form(rows.astype(np.float32))), pairs, engine)
    for (cue, associate), cosine, closer, tied in zip(pairs, *found, strict=True):
        own = plain_cosine(rows[cue], rows[associate])
        others = np.array([plain_cosine(rows[cue], row) for row in np.delete(rows, cue, axis=0)])
        assert cosine == pytest.approx(own, abs=1e-6)
        assert (closer, tied) == ((others > own + 1e-6).sum(), (abs(others - own) <= 1e-6).sum())


@pytest.mark.parametrize(("closer", "tied"), [(0, 1), (2, 4), (3, 1), (0, 5)])
def test_ties_are_scored_by_the_mean_over_their_orders(closer, tied):
    ranks = [closer + order.index(0) + 1 for order in permutations(range(tied))]
    expected = [np.mean([rank <= cutoff for rank in ranks]) for cutoff in range(1, 9)]
    assert chance_within(np.array([closer]), np.array([tied]), np.arange(1, 9))[:, 0] == pytest.approx(
        expected
    )


def test_the_usual_cutoffs_are_the_paper_s():
    assert auto_cutoffs(40_000).tolist() == list(range(100, 4001, 100))
    assert auto_cutoffs(30).tolist() == [1, 2, 3]


def test_recall_precision_and_groups_on_a_worked_example():
    pairs = [
        Pair("a", "x", ["antonym", "co-instance", "overall"], {}),
        Pair("a", "y", ["synonym", "overall"], {}),
        Pair("b", "x", ["IsA", "overall"], {}),
        Pair("c", "x", ["overall"], {}),
        Pair("c", "y", [], {"similarity": 1.0}),
    ]
    ranks = Ranks(np.zeros(5), np.array([0, 2, 1, 50, 0]), np.array([1, 1, 4, 1, 1]))
    scores = Scores([{"space": "s"}], pairs, [ranks], np.array([1, 3]), {"mine": ["IsA", "類義語"]})
    assert {row["relation"]: (row["pairs"], row["r_ave"]) for row in scores.rows(0)} == {
        "semantic": (2, 0.75),
        "synonym": (1, 0.5),
        "antonym": (1, 1),
        "co-instance": (1, 1),
        "mine": (2, 0.375),
        "IsA": (1, 0.25),
        "overall": (4, 0.4375),
    }
    overall = [(row["recall"], row["precision"]) for row in scores.curves() if row["relation"] == "overall"]
    assert overall == [(1 / 4, pytest.approx(1 / 3)), (2.5 / 4, pytest.approx(2.5 / 9))]
