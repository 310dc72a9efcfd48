"""Random indexing: a matrix times standard normal columns."""

import numpy as np

from imispace.devices import require_memory
from imispace.spaces.arrays import Floats
from imispace.spaces.operator import Operator

_BLOCK = 64


def random_projection(matrix: Operator, count: int, seed: int) -> Floats:
    """(rows, count). Whole blocks are drawn, so the first k columns are the same whatever `count` is."""
    rows, columns = matrix.shape
    require_memory(
        4 * rows * count, f"a space of {rows} × {count}", "Lower `dimensions`, or raise `min_count`."
    )
    engine, random = matrix.engine, np.random.default_rng(seed)
    vectors = np.empty((rows, count), np.float32)
    for first in range(0, count, _BLOCK):
        block = matrix @ engine.dense(random.standard_normal((columns, _BLOCK), np.float32))
        vectors[:, first : first + _BLOCK] = engine.numpy(block)[:, : count - first]
    return vectors
