"""Lengths of rows, dense or sparse."""

from typing import Any

import numpy as np

from imispace.spaces.arrays import Floats, Rows

_ROUNDING_NOISE = 1e-7  # of float32, in vectors of length 1


def row_norms(rows: Rows) -> Floats:
    if isinstance(rows, np.ndarray):
        return np.sqrt(np.einsum("ij,ij->i", rows, rows))  # type: ignore[no-any-return]
    squares = type(rows)(
        (np.square(rows.data, dtype=np.float64), rows.indices, rows.indptr), shape=rows.shape
    )
    return np.sqrt(squares.sum(axis=1)).astype(np.float32)  # type: ignore[no-any-return]


def unit_rows(rows: Rows) -> Any:
    """Each row scaled to length 1. A zero row stays zero, so its cosine with everything is 0."""
    norms = row_norms(rows)
    norms[norms == 0] = 1
    if isinstance(rows, np.ndarray):
        return rows / norms[:, None]
    values = rows.data / np.repeat(norms, np.diff(rows.indptr))
    return type(rows)((values, rows.indices, rows.indptr), shape=rows.shape)


def centred(unit: Rows) -> Any:
    """Unit rows less their mean, at length 1 again. Zero rows stay zero, and sparse rows stay as they are."""
    if not isinstance(unit, np.ndarray):
        return unit
    present = unit.any(axis=1, keepdims=True)
    mean = unit.sum(axis=0, dtype=np.float64) / max(1, np.count_nonzero(present))
    return unit_rows((unit - mean.astype(np.float32)) * present)


def without_noise(left: Floats) -> Floats:
    """Zero, in place, each row of singular vectors that is only rounding error and so has no direction."""
    left[row_norms(left) < _ROUNDING_NOISE] = 0
    return left
