"""The recursive neural network: `tanh(W [l; r] + b)`."""

from imispace.trees.arrays import Array
from imispace.trees.layers import averaging_layer
from imispace.trees.models.cell import Architecture, Cell, Step


class Rnn(Cell):
    def build(self, architecture: Architecture) -> None:
        self.join = averaging_layer(self.dimensions)

    def compose(self, pair: Array) -> Step:
        parent = self.xp.tanh(self.join(pair))
        return parent, lambda d_parent: self.join.back(pair, d_parent * (1 - parent * parent))
