"""Recall under ties, intervals and paired tests. The cue is the sampling unit throughout."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri, stdtr, stdtrit

Doubles = NDArray[np.float64]
Integers = NDArray[np.integer]

LEVEL = 0.05
RESAMPLES = 2000
_STEPS = 40
_DRAWS_AT_ONCE = 4_000_000


def auto_cutoffs(words: int) -> NDArray[np.int64]:
    """40 even steps up to a tenth of the vocabulary; fewer where they would be less than a rank apart."""
    return np.unique(
        np.maximum(1, np.round(np.arange(1, _STEPS + 1) * words / (10 * _STEPS))).astype(np.int64)
    )


def chance_within(closer: Integers, tied: Integers, cutoffs: Integers) -> Doubles:
    """(cutoffs, pairs): the chance that a pair ranks within each cut-off, ties being broken at random."""
    return np.asarray(np.clip((cutoffs[:, None] - closer) / tied, 0.0, 1.0))


def bootstrap_interval(sums: Doubles, counts: Doubles, random: np.random.Generator) -> Doubles:
    """(2, spaces) bounds on `sums.sum(1) / counts.sum()`, from (spaces, cues) sums and (cues,) pair counts.

    Plain percentiles are too narrow with few cues, so they are widened as a t interval widens a normal one.
    """
    cues = len(counts)
    if cues < 2:
        return np.repeat([[0.0], [1.0]], len(sums), axis=1)
    means, step = [], max(1, _DRAWS_AT_ONCE // cues)
    for done in range(0, RESAMPLES, step):
        size = min(step, RESAMPLES - done)
        draws = random.integers(cues, size=(size, cues)) + np.arange(size)[:, None] * cues
        times = np.bincount(draws.ravel(), minlength=size * cues).reshape(size, cues).astype(np.float64)
        means.append(times @ sums.T / (times @ counts)[:, None])
    tail = ndtr(np.sqrt(cues / (cues - 1)) * stdtrit(cues - 1, LEVEL / 2))
    return np.asarray(np.quantile(np.concatenate(means), [tail, 1 - tail], axis=0))


def influence(sums: Doubles, counts: Doubles) -> Doubles:
    """(spaces, cues): each cue's pull on a mean over pairs. Those of a difference are the differences."""
    total = counts.sum()
    return np.asarray((sums - sums.sum(axis=-1, keepdims=True) / total * counts) / total)


def two_sided_p(differences: Doubles, influences: Doubles, cues: int) -> Doubles:
    """Paired t tests, clustered by cue, that (tests,) differences with (tests, all cues) influences are 0."""
    if cues < 2:
        return np.ones(len(differences))
    errors = np.sqrt((influences**2).sum(axis=1) * cues / (cues - 1))
    p = 2 * stdtr(cues - 1, -np.abs(differences) / np.maximum(errors, 1e-9))
    # A handful of cues that happen to agree have no spread, but prove no more than that many coin tosses.
    return np.asarray(np.maximum(p, 0.5 ** (cues - 1)))


def holm(p: Doubles) -> Doubles:
    """p values adjusted so that the chance of any false finding among them stays at the level."""
    order = np.argsort(p)
    adjusted = np.empty(len(p))
    adjusted[order] = np.minimum(1, np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)))
    return adjusted


def _midranks(values: NDArray[np.floating]) -> Doubles:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - (counts - 1) / 2)[places])


def spearman(cosines: NDArray[np.floating], ratings: Doubles) -> tuple[float, float, float]:
    """The correlation and its bounds, by Fisher's z with Bonett and Wright's variance; NaN if a side is flat."""
    first, second = _midranks(cosines), _midranks(ratings)
    if not (np.ptp(first) and np.ptp(second)):
        return np.nan, np.nan, np.nan
    rho = float(np.corrcoef(first, second)[0, 1])
    if len(ratings) < 4:
        return rho, -1.0, 1.0
    reach = ndtri(1 - LEVEL / 2) * np.sqrt((1 + rho**2 / 2) / (len(ratings) - 3))
    low, high = np.tanh(np.arctanh(np.clip(rho, -1 + 1e-12, 1 - 1e-12)) + np.array([-reach, reach]))
    return rho, float(low), float(high)
