import numpy as np
import pytest
from scipy import stats

from imispace.evaluation.cosines import Ranks
from imispace.evaluation.findings import judge
from imispace.evaluation.pairs import Pair
from imispace.evaluation.scores import Scores
from imispace.evaluation.statistics import bootstrap_interval, holm, influence, spearman, two_sided_p
from imispace.study.specs import Counted, Matrix


def clustered(random, trials, cues):
    """(trials, cues) hits with a mean of .6, where a cue's pairs tend to go together, and (cues,) pairs."""
    counts = random.integers(1, 25, cues)
    return random.binomial(counts, random.beta(1.5, 1, (trials, cues))).astype(float), counts.astype(float)


@pytest.mark.parametrize("cues", [15, 60, 300])
def test_intervals_cover_at_about_their_stated_rate(cues):
    random = np.random.default_rng(cues)
    low, high = bootstrap_interval(*clustered(random, 1500, cues), random)
    assert 0.92 <= np.mean((low <= 0.6) & (high >= 0.6)) <= 0.975


def test_paired_tests_of_equal_spaces_reject_at_about_their_level():
    sums, counts = clustered(np.random.default_rng(0), 4000, 60)
    gaps = sums[:2000] - sums[2000:]
    p = two_sided_p(gaps.sum(axis=1) / counts.sum(), influence(gaps, counts), 60)
    assert 0.035 <= np.mean(p < 0.05) <= 0.07


def test_with_one_pair_a_cue_the_test_is_the_paired_t_test():
    first, second = np.random.default_rng(1).random((2, 30))
    gaps = (first - second)[None]
    found = two_sided_p(gaps.mean(axis=1), influence(gaps, np.ones(30)), 30)
    assert found[0] == pytest.approx(stats.ttest_rel(first, second).pvalue)


def test_three_cues_that_agree_prove_nothing():
    assert two_sided_p(np.array([1.0]), np.zeros((1, 3)), 3)[0] == 0.25


def test_holm():
    assert holm(np.array([0.04, 0.01, 0.03, 0.9])) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_spearman_is_scipy_s_and_its_interval_covers():
    random = np.random.default_rng(0)
    tied = random.integers(0, 6, (2, 80)).astype(float)
    assert spearman(*tied)[0] == pytest.approx(stats.spearmanr(*tied).statistic)
    assert np.isnan(spearman(np.zeros(80), tied[0])[0])
    truth = 6 / np.pi * np.arcsin(0.7 / 2)
    samples = random.multivariate_normal([0, 0], [[1, 0.7], [0.7, 1]], (1000, 100))
    bounds = np.array([spearman(*sample.T)[1:] for sample in samples])
    assert 0.93 <= np.mean((bounds[:, 0] <= truth) & (truth <= bounds[:, 1])) <= 0.975


def scores_with(hit_rates):
    def hits(rate):
        return np.random.default_rng(round(100 * rate)).permutation(400) < 400 * rate

    pairs = [Pair(f"cue{n}", "x", ["synonym", "overall"], {}) for n in range(400)]
    ranks = [Ranks(None, np.where(hits(rate), 0, 99), np.ones(400)) for rate in hit_rates.values()]
    spaces = [{"space": spec.name, **spec.columns} for spec in hit_rates]
    return Scores(spaces, pairs, ranks, np.array([10]), {})


def space(matrix, *compression):
    return Counted(Matrix("news", matrix), *compression)


def test_the_best_space_comes_with_those_it_cannot_be_told_from():
    scores = scores_with({space("tf"): 0.8, space("co"): 0.79, space("tf", "ri", 5): 0.3})
    rows = [row for row in scores.rows(0) if row["relation"] == "overall"]
    assert [row["tied_with_best"] for row in rows] == [True, True, False]
    assert sum(row["best"] for row in rows) == 1
    assert rows[2]["change"] == pytest.approx(rows[2]["r_ave"] - rows[0]["r_ave"])
    assert rows[2]["p_vs_uncompressed"] < 1e-6


def test_findings_are_judged_from_the_numbers_and_only_where_they_can_be():
    rates = {
        space("tf"): 0.8,
        space("co"): 0.79,
        space("tf", "ri", 5): 0.3,
        space("sw1"): 0.7,
        space("sw5"): 0.4,
    }
    assert {row["finding"]: row["verdict"] for row in judge(scores_with(rates), {"text": "news"})} == {
        "RI ruins TF": "holds",
        "Wider windows score higher": "does not hold",
        "TF beats CO": "undecided",
    }
