"""Truncated singular value decomposition of a sparse matrix."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.linalg import eigh
from scipy.sparse.csgraph import connected_components

from imispace.devices import require_memory
from imispace.errors import UserError
from imispace.spaces.arrays import Floats, Sparse
from imispace.spaces.lanczos import Doubles, first_basis_size, leading_eigenpairs
from imispace.spaces.norms import without_noise
from imispace.spaces.operator import Operator

# Up to this short a side the exact answer takes about a second.
DIRECT_SIDE = 1500
_BLOCK = 64
_RANK_TOLERANCE = 1e-6
_STRAY_MASS = 1e-5


def _direct_eigenpairs(matrix: Operator, count: int) -> tuple[Doubles, Floats]:
    rows = matrix.shape[0]
    *outer, gram = (factor.astype(np.float64) for factor in matrix.factors)
    for factor in reversed(outer):
        gram = factor @ gram
    values, vectors = eigh((gram @ gram.T).toarray(), subset_by_index=(rows - count, rows - 1))
    return values[::-1], np.ascontiguousarray(vectors[:, ::-1], np.float32)


def _clear_islands(left: Floats, links: Sparse) -> None:
    """Zero what the iteration left on words that share no column with the rest.

    A singular vector lies within one such island, so its traces on the others are error, not direction.
    """
    rows, columns = links.shape
    starts = np.concatenate([links.indptr, np.full(columns, links.nnz, links.indptr.dtype)])
    graph = sparse.csr_array((links.data, links.indices + rows, starts), shape=(rows + columns,) * 2)
    islands = connected_components(graph, directed=False)[1][:rows]
    apart = np.flatnonzero(islands != np.bincount(islands).argmax())
    if len(apart):
        island = np.unique(islands[apart], return_inverse=True)[1]
        members = sparse.csr_array((np.ones(len(apart), np.float32), (island, np.arange(len(apart)))))
        left[apart] *= (members @ left[apart] ** 2 > _STRAY_MASS)[island]


def _are_real(matrix: Operator, left: Floats, values: Doubles, which: slice) -> NDArray[np.bool_]:
    """Past the matrix's rank a singular value is rounding error, which the matrix itself doesn't bear out."""
    engine = matrix.engine
    lengths = np.linalg.norm(engine.numpy(matrix.T @ engine.dense(left[:, which])), axis=0)
    return np.asarray((values[which] > _RANK_TOLERANCE * values[0]) & (lengths > values[which] / 2))


def _too_many(count: int, most: int, why: str) -> UserError:
    return UserError(
        f"{count} dimensions were asked of a matrix {why}. Set `dimensions` to {most} or fewer, or add text."
    )


def truncated_svd(matrix: Operator, count: int, seed: int) -> tuple[Floats, Doubles]:
    """(rows, count) left singular vectors and their (count,) singular values, largest first."""
    rows, columns = matrix.shape
    if count > min(rows, columns):
        raise _too_many(count, min(rows, columns), f"of {rows} rows and {columns} columns")
    short = matrix if rows <= columns else matrix.T
    basis = min(1.5 * first_basis_size(count), short.shape[0])
    cells = sum(factor.nnz for factor in matrix.factors)
    require_memory(
        4 * (basis * short.shape[0] + count * rows) + 32 * basis**2 + 28 * cells,
        f"an SVD of {rows} × {columns} to {count} dimensions",
        "Lower `dimensions`, or raise `min_count`.",
    )
    engine = matrix.engine
    found = (
        leading_eigenpairs(short, count, np.random.default_rng(seed))
        if min(matrix.shape) > DIRECT_SIDE
        else None
    )
    squares, vectors = (found[0], engine.numpy(found[1])) if found else _direct_eigenpairs(short, count)
    values = np.sqrt(np.maximum(squares, 0))
    if not _are_real(short, vectors, values, slice(-1, None)).all():
        rank = int(_are_real(short, vectors, values, slice(None)).sum())
        raise _too_many(count, rank, f"of rank {rank}")
    if short is not matrix:
        right, vectors = vectors / values.astype(np.float32), np.empty((rows, count), np.float32)
        for first in range(0, count, _BLOCK):
            part = slice(first, first + _BLOCK)
            vectors[:, part] = engine.numpy(matrix @ engine.dense(right[:, part]))
    _clear_islands(vectors, matrix.factors[0])
    # A singular vector's sign is arbitrary; fixing it makes stored vectors repeatable.
    vectors *= np.where(vectors.max(axis=0) >= -vectors.min(axis=0), np.float32(1), np.float32(-1))
    return without_noise(vectors), values
