"""One way to multiply matrices, on numpy or on torch, so that CPU and GPU run the same code."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imispace.devices import Device, choose_device

Floats = NDArray[np.float32]
Sparse = Any
"""A scipy CSR array of float32."""
Rows = Floats | Sparse
Tensor = Any
"""An array of the engine's own library."""


class Engine:
    """numpy and scipy, which start at once."""

    def dense(self, array: NDArray[Any]) -> Tensor:
        return array

    def sparse(self, matrix: Sparse) -> Tensor:
        return matrix

    def empty(self, rows: int, columns: int) -> Tensor:
        return np.empty((rows, columns), np.float32)

    def double(self, tensor: Tensor) -> Tensor:
        return tensor.astype(np.float64)

    def numpy(self, tensor: Tensor) -> NDArray[Any]:
        return np.asarray(tensor)


@dataclass
class TorchEngine(Engine):
    """torch, which takes seconds to start, and then has faster sparse products and the GPU."""

    device: str

    def __post_init__(self) -> None:
        import torch

        self.torch = torch

    def dense(self, array: NDArray[Any]) -> Tensor:
        return self.torch.from_numpy(np.require(array, requirements="CW")).to(self.device)

    def sparse(self, matrix: Sparse) -> Tensor:
        parts = map(self.dense, (matrix.indptr, matrix.indices, matrix.data))
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # "CSR support is in beta"
            return self.torch.sparse_csr_tensor(*parts, size=matrix.shape, check_invariants=False)

    def empty(self, rows: int, columns: int) -> Tensor:
        return self.torch.empty((rows, columns), device=self.device)

    def double(self, tensor: Tensor) -> Tensor:
        return tensor.double()

    def numpy(self, tensor: Tensor) -> NDArray[Any]:
        return np.asarray(tensor.cpu())


# Multiplications by sparse cells past which torch has earned the time it takes to start.
_WORTH_TORCH = 1.2e10


def choose_engine(device: Device, sparse_work: float = 0) -> Engine:
    chosen = choose_device(device)
    return TorchEngine(chosen) if chosen == "cuda" or sparse_work > _WORTH_TORCH else Engine()
