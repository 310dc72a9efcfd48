"""Weightings: each turns a sparse array of counts into one of the same shape."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from imispace.spaces.arrays import Sparse


def _with_values(matrix: Sparse, values: NDArray[np.floating]) -> Sparse:
    parts = (values.astype(np.float32, copy=False), matrix.indices.copy(), matrix.indptr.copy())
    weighted = sparse.csr_array(parts, shape=matrix.shape)
    weighted.eliminate_zeros()
    return weighted


def _column_sums(matrix: Sparse, values: NDArray[np.floating]) -> NDArray[np.floating]:
    by_column = sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)
    return np.asarray(np.ones(matrix.shape[0]) @ by_column)


def ppmi(counts: Sparse, smoothing: float, shift: float) -> Sparse:
    """`max(0, log(P(j | i) / P(j)) - log(shift))`, with P(j) from column sums to the power `smoothing`."""
    contexts = _column_sums(counts, counts.data) ** smoothing
    chance = (shift * contexts / contexts.sum()).astype(np.float32)
    values = np.repeat(counts.sum(axis=1, dtype=np.float64).astype(np.float32), np.diff(counts.indptr))
    values *= chance[counts.indices]
    np.log(np.divide(counts.data, values, out=values), out=values)
    return _with_values(counts, np.maximum(values, 0, out=values))


def tfidf(counts: Sparse) -> Sparse:
    """Counts times their column's `1 + log((1 + rows) / (1 + rows that hold it))`."""
    from sklearn.feature_extraction.text import TfidfTransformer

    return sparse.csr_array(TfidfTransformer(norm=None).fit_transform(counts))


def log_entropy(counts: Sparse) -> Sparse:
    """`log(1 + count)` times 1 minus the column's entropy over the rows, as a share of the most it can be."""
    sums = np.maximum(_column_sums(counts, counts.data), np.finfo(np.float32).tiny)
    entropy = np.log(sums) - _column_sums(counts, counts.data * np.log(counts.data, dtype=np.float64)) / sums
    weights = np.maximum(1 - entropy / np.log(max(counts.shape[0], 2)), 0).astype(np.float32)
    return _with_values(counts, np.log1p(counts.data) * weights[counts.indices])


WEIGHTINGS: dict[str, Callable[..., Sparse]] = {"ppmi": ppmi, "tfidf": tfidf, "log-entropy": log_entropy}
WEIGHS_TERMS = {"tfidf", "log-entropy"}
"""These weigh each column as a term, so `tf`, whose terms are its rows, is turned for them."""
