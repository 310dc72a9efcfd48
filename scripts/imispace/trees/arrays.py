"""The models are written once, in what numpy and torch share. Here is the little in which they differ.

numpy serves the CPU: a call costs a third of torch's, which decides the speed of small models, and it loads
at once. torch serves the GPU.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = Any
"""A numpy array or a torch tensor."""
Floats: TypeAlias = NDArray[np.float32]
Indices: TypeAlias = NDArray[np.int64]


class Arrays:
    """Arrays on the CPU."""

    xp: Any = np
    device = "cpu"

    def put(self, array: NDArray[Any]) -> Array:
        return array

    def get(self, array: Array) -> NDArray[Any]:
        """A numpy copy."""
        return np.array(array, order="C")

    def empty(self, *shape: int) -> Array:
        return self.xp.empty(shape, dtype=self.xp.float32, device=self.device)

    def rows(self, array: Array, indices: Array) -> Array:
        """`array[:, indices]`, faster."""
        return array.take(indices, 1)

    def sum_runs(self, array: Array, bounds: Indices) -> Array:
        """(replicas, rows, width) → (replicas, runs, width): the sum of the rows between each two bounds."""
        from scipy.sparse import csr_array

        replicas, rows, width = array.shape
        adder = csr_array((np.ones(rows, np.float32), np.arange(rows), bounds), (len(bounds) - 1, rows))
        return (adder @ array.swapaxes(0, 1).reshape(rows, -1)).reshape(-1, replicas, width).swapaxes(0, 1)

    def sigmoid(self, array: Array) -> Array:
        result = 0.5 * array
        self.xp.tanh(result, out=result)
        result += 1
        result *= 0.5
        return result

    def log_softmax(self, array: Array, axis: int = -1) -> Array:
        shifted = array - self.xp.amax(array, axis, keepdims=True)
        return shifted - self.xp.log(self.xp.exp(shifted).sum(axis, keepdims=True))

    def softmax(self, array: Array) -> Array:
        powers = self.xp.exp(array - self.xp.amax(array, -1, keepdims=True))
        return powers / powers.sum(-1, keepdims=True)

    def outer(self, first: Array, second: Array) -> Array:
        """(..., i) and (..., j) → (..., i · j)."""
        return self.xp.einsum("...i,...j->...ij", first, second).reshape(*first.shape[:-1], -1)


class TorchArrays(Arrays):
    """Tensors on any of torch's devices."""

    def __init__(self, device: str) -> None:
        import torch

        self.xp, self.device = torch, device

    def put(self, array: NDArray[Any]) -> Array:
        return self.xp.tensor(array, device=self.device)

    def get(self, array: Array) -> NDArray[Any]:
        return super().get(array.cpu().numpy())

    def rows(self, array: Array, indices: Array) -> Array:
        return array.index_select(1, indices)

    def sum_runs(self, array: Array, bounds: Indices) -> Array:
        # Unlike index_add, this adds in a fixed order on a GPU, so that a seed gives one result.
        offsets = self.put(np.tile(bounds, (len(array), 1)))
        return self.xp.segment_reduce(array, "sum", offsets=offsets, axis=1)


def arrays_on(device: str) -> Arrays:
    return Arrays() if device == "cpu" else TorchArrays(device)


def row_times(rows: Array, matrices: Array) -> Array:
    """(..., i) and (..., i, j) → (..., j): each row vector times its own matrix."""
    return (rows[..., None, :] @ matrices)[..., 0, :]


def times_column(matrices: Array, columns: Array) -> Array:
    """(..., i, j) and (..., j) → (..., i): each matrix times its own column vector."""
    return (matrices @ columns[..., None])[..., 0]


def through_softmax(shares: Array, gradient: Array) -> Array:
    """The gradient of a softmax's input, from its output and that output's gradient."""
    weighted = shares * gradient
    return weighted - shares * weighted.sum(-1, keepdims=True)
