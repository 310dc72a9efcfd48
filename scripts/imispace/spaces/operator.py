"""A matrix kept as a product of sparse factors, for multiplying by thin dense blocks."""

from collections.abc import Sequence
from functools import cached_property

from imispace.spaces.arrays import Engine, Sparse, Tensor


class Operator:
    def __init__(self, factors: Sequence[Sparse], engine: Engine) -> None:
        self.factors, self.engine = factors, engine
        self.shape: tuple[int, int] = (factors[0].shape[0], factors[-1].shape[1])
        self._multipliers = [engine.multiplier(factor) for factor in factors]

    @cached_property
    def T(self) -> "Operator":
        turned = Operator([factor.T.tocsr() for factor in reversed(self.factors)], self.engine)
        turned.T = self
        return turned

    def __matmul__(self, block: Tensor) -> Tensor:
        for multiply in reversed(self._multipliers):
            block = multiply(block)
        return block
