"""Where each associate stands among its cue's neighbours."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from imispace.devices import require_memory
from imispace.spaces.arrays import Engine, Floats, Rows

TIE = 1e-6
_CELLS_AT_ONCE = 4_000_000
# The shares of a column's cells from which a denser product is the quicker.
_FULL_FOR_BLAS, _FULL_FOR_DENSE_CUES = 0.15, 0.05


class Ranks(NamedTuple):
    cosine: Floats
    closer: NDArray[np.int32]
    """Candidates strictly closer to the cue than the associate is."""
    tied: NDArray[np.int32]
    """Candidates level with the associate, itself included."""


def cosines_from(unit: Rows, cues: NDArray[np.intp], engine: Engine) -> Callable[[NDArray[np.intp]], Floats]:
    """A function from some of `cues` to their (cues, words) cosines."""
    if isinstance(unit, np.ndarray):
        dense = engine.dense(unit)
        return lambda rows: engine.numpy(dense[engine.dense(rows)] @ dense.T)
    # Columns go by how full they are: both sides dense, only the cues dense, or both sparse.
    words, columns = unit.shape
    in_cues = np.bincount(unit[cues].indices, minlength=columns)
    in_head = np.bincount(unit.indices, minlength=columns) > _FULL_FOR_BLAS * words
    in_tail = ~in_head & (in_cues <= _FULL_FOR_DENSE_CUES * len(cues))
    of_head = cosines_from(unit[:, in_head].toarray(), cues, engine)
    middle, tail = unit[:, ~in_head & ~in_tail], unit[:, in_tail & (in_cues > 0)]
    middle_times, turned = engine.multiplier(middle), tail.T.tocsr()

    def cosines_of(rows: NDArray[np.intp]) -> Floats:
        cosines: Floats = (tail[rows] @ turned).toarray()
        cosines += engine.numpy(middle_times(engine.dense(middle[rows].T.toarray(order="C")))).T
        return cosines + of_head(rows)

    return cosines_of


def rank(unit: Rows, pairs: NDArray[np.intp], engine: Engine) -> Ranks:
    """Rank (pairs, 2) cues and associates among all other rows of `unit`, which have length 1 or 0."""
    words = unit.shape[0]
    cues, cue_of = np.unique(pairs[:, 0], return_inverse=True)
    cosines_of, step = cosines_from(unit, cues, engine), max(64, _CELLS_AT_ONCE // words)
    ranks = Ranks(np.empty(len(pairs), np.float32), *np.empty((2, len(pairs)), np.int32))
    for first in range(0, len(cues), step):
        rows = cues[first : first + step]
        cosines = cosines_of(rows)  # (step, words)
        cosines[np.arange(len(rows)), rows] = -np.inf
        inside = np.flatnonzero((cue_of >= first) & (cue_of < first + step))
        for part in np.array_split(inside, -(-len(inside) // 16)):  # few enough to stay in the cache
            candidates = cosines[cue_of[part] - first]
            ranks.cosine[part] = own = candidates[np.arange(len(part)), pairs[part, 1]]
            ranks.closer[part] = closer = _count(candidates > own[:, None] + np.float32(TIE))
            ranks.tied[part] = _count(candidates >= own[:, None] - np.float32(TIE)) - closer
    return ranks


def _count(flags: NDArray[np.bool_]) -> NDArray[np.int32]:
    """True values in each row; packing them first is ten times as quick as summing."""
    return np.bitwise_count(np.packbits(flags, axis=1)).sum(axis=1, dtype=np.int32)  # type: ignore[no-any-return]


def require_room(rows: Rows, words: int, name: str) -> None:
    cells = words * rows.shape[1] if isinstance(rows, np.ndarray) else 4 * rows.nnz
    require_memory(8 * cells, f"scoring {name}", "Lower `dimensions`, or raise `min_count`.")
