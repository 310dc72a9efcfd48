"""One way to multiply matrices, on numpy or on torch, so that CPU and GPU run the same code."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imispace.devices import Device, choose_device

Floats = NDArray[np.float32]
Sparse = Any
"""A scipy CSR array of float32."""
Rows = Floats | Sparse
Tensor = Any
"""A dense array of the engine's own library."""

# Multiplications by sparse cells past which torch has earned the seconds it takes to start.
_WORTH_TORCH = 4e9


class Engine:
    """numpy and scipy, which start at once."""

    def dense(self, array: NDArray[Any]) -> Tensor:
        return array

    def empty(self, rows: int, columns: int) -> Tensor:
        return np.empty((rows, columns), np.float32)

    def double(self, tensor: Tensor) -> Tensor:
        return tensor.astype(np.float64)

    def numpy(self, tensor: Tensor) -> NDArray[Any]:
        return np.asarray(tensor)

    def multiplier(self, matrix: Sparse) -> Callable[[Tensor], Tensor]:
        """A function from a dense block to `matrix @ block`."""
        return lambda block: matrix @ block


class TorchEngine(Engine):
    """Everything in torch, on any of its devices."""

    def __init__(self, device: str) -> None:
        import torch

        self.torch, self.device = torch, device

    def dense(self, array: NDArray[Any]) -> Tensor:
        return self.torch.from_numpy(np.require(array, requirements=["C", "W"])).to(self.device)

    def empty(self, rows: int, columns: int) -> Tensor:
        return self.torch.empty((rows, columns), device=self.device)

    def double(self, tensor: Tensor) -> Tensor:
        return tensor.double()

    def numpy(self, tensor: Tensor) -> NDArray[Any]:
        return np.asarray(tensor.cpu())

    def multiplier(self, matrix: Sparse) -> Callable[[Tensor], Tensor]:
        # A weighted bag of embeddings is a CSR product, and its kernel is about four times as quick as scipy's.
        starts, columns, values = map(self.dense, (matrix.indptr, matrix.indices, matrix.data))
        return lambda block: self.torch.nn.functional.embedding_bag(
            columns,
            block.contiguous(),
            starts,
            mode="sum",
            per_sample_weights=values,
            include_last_offset=True,
        )


class MixedEngine(Engine):
    """numpy's dense products, which are the quicker on a CPU, with torch's sparse ones."""

    def multiplier(self, matrix: Sparse) -> Callable[[Tensor], Tensor]:
        torch = TorchEngine("cpu")
        multiply = torch.multiplier(matrix)

        def apply(block: Tensor) -> Tensor:
            # torch's own memory starts on a cache line, which halves the lines that each row of it spans.
            tensor = torch.dense(block)
            return torch.numpy(multiply(tensor.clone() if tensor.data_ptr() % 64 else tensor))

        return apply


def choose_engine(device: Device, sparse_work: float = 0) -> Engine:
    if choose_device(device) == "cuda":
        return TorchEngine("cuda")
    return MixedEngine() if sparse_work > _WORTH_TORCH else Engine()
