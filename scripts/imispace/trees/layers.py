"""Dense layers. Each notes what passed through it, and takes its weight gradient once for a whole batch."""

import numpy as np
from numpy.typing import NDArray

from imispace.trees.arrays import Array, Arrays, Floats, row_times, times_column


class Linear:
    """`x @ weight + bias` for each replica. Its block of parameters is the weight, then the bias as a last row.

    Args:
        rest: (inputs, outputs) where the weight starts, and where L2 pulls it; zero if not given.
        noise: scales the random part of the start.
        rate: scales the learning rate.
    """

    def __init__(
        self,
        inputs: int,
        outputs: int,
        *,
        bias: bool = True,
        rest: NDArray[np.floating] | None = None,
        noise: float = 1.0,
        rate: float = 1.0,
    ) -> None:
        self.inputs, self.has_bias, self.noise, self.rate = inputs, bias, noise, rate
        self.rest = np.zeros((inputs + bias, outputs), np.float32)
        if rest is not None:
            self.rest[:inputs] = rest
        self.tape: list[tuple[Array, Array]] = []

    def start(self, random: np.random.Generator) -> Floats:
        """One replica's first block."""
        block = self.rest.copy()
        block[: self.inputs] += (
            random.uniform(-1, 1, block[: self.inputs].shape) * self.noise / self.inputs**0.5
        )
        return block

    def bind(self, arrays: Arrays, block: Array, gradient: Array) -> None:
        """Take (replicas, *rest.shape) views of the network's parameters and of their gradient."""
        self.arrays, self.block, self.gradient = arrays, block, gradient
        self.weight, self.bias = block[:, : self.inputs], block[:, self.inputs :]
        self._transposed = arrays.empty(*self.weight.mT.shape)

    def __call__(self, x: Array) -> Array:
        """(replicas, rows, inputs) → (replicas, rows, outputs)."""
        y = x @ self.weight
        if self.has_bias:
            y += self.bias
        return y

    def back(self, x: Array, d_y: Array) -> Array:
        """The gradient of `x`, from that of `self(x)`."""
        if not self.tape:
            # One copy a batch repays itself: BLAS multiplies small matrices faster when none is transposed.
            self._transposed[:] = self.weight.mT
        self.tape.append((x, d_y))
        return d_y @ self._transposed

    def collect(self) -> None:
        """Write the gradient of all that went back through the layer since the last call."""
        if not self.tape:
            self.gradient[:] = 0
            return
        sides = zip(*self.tape, strict=True)
        x, d_y = (self.arrays.xp.concat(side, axis=1) if len(side) > 1 else side[0] for side in sides)
        self.tape.clear()
        self._write_gradient(x, d_y)

    def _write_gradient(self, x: Array, d_y: Array) -> None:
        self.gradient[:, : self.inputs] = x.mT @ d_y
        if self.has_bias:
            self.gradient[:, -1:] = self.arrays.xp.ones_like(d_y[:, None, :, 0]) @ d_y


class Quadratic(Linear):
    """`xᵀ V_k x` for each output k; `V_k[i, j]` is `weight[i, k · inputs + j]`.

    Each `V_k` starts symmetric and has a symmetric gradient, so it stays symmetric. That loses nothing, and
    lets the backward pass reuse the forward product.
    """

    def __init__(self, inputs: int, outputs: int, *, noise: float, rate: float) -> None:
        super().__init__(inputs, outputs * inputs, bias=False, noise=noise, rate=rate)

    def start(self, random: np.random.Generator) -> Floats:
        tensor = super().start(random).reshape(self.inputs, -1, self.inputs)
        return ((tensor + tensor.T) / 2).reshape(self.inputs, -1)

    def form(self, x: Array) -> tuple[Array, Array]:
        """(replicas, rows, outputs), and the (replicas, rows, outputs, inputs) product that `form_back` needs."""
        product = self(x).reshape(*x.shape[:2], -1, self.inputs)
        return times_column(product, x), product

    def form_back(self, x: Array, product: Array, d_y: Array) -> Array:
        self.tape.append((x, d_y))
        return 2 * row_times(d_y, product)

    def _write_gradient(self, x: Array, d_y: Array) -> None:
        super()._write_gradient(x, self.arrays.outer(d_y, x))


def identities(count: int, size: int) -> Floats:
    """(count · size, size): identity matrices, one above another."""
    return np.tile(np.eye(size, dtype=np.float32), (count, 1))


def averaging_layer(size: int, bias: bool = True, rate: float = 1.0) -> Linear:
    """The papers' `W`, which joins two vectors. It rests at their mean, `[I/2, I/2]`."""
    return Linear(2 * size, size, bias=bias, rest=identities(2, size) / 2, noise=0.1, rate=rate)
