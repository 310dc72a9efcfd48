"""The recursive neural tensor network: `tanh([l; r]ᵀ V [l; r] + W [l; r] + b)`."""

from imispace.trees.arrays import Array
from imispace.trees.layers import Quadratic, averaging_layer
from imispace.trees.models.cell import Architecture, Cell, Step


class Rntn(Cell):
    def build(self, architecture: Architecture) -> None:
        self.join = averaging_layer(self.dimensions)
        # Each output sums (2d)² terms, so full-sized steps in all of them saturate the tanh.
        self.tensor = Quadratic(2 * self.dimensions, self.dimensions, noise=0.01, rate=0.01)

    def compose(self, pair: Array) -> Step:
        form, product = self.tensor.form(pair)
        parent = self.xp.tanh(form + self.join(pair))

        def back(d_parent: Array) -> Array:
            d_sum = d_parent * (1 - parent * parent)
            return self.tensor.form_back(pair, product, d_sum) + self.join.back(pair, d_sum)

        return parent, back
