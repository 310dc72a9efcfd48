"""Adaptive multi-compositionality: `tanh(Σ_k p_k (W_k [l; r] + b_k))`, with `p = softmax(S [l; r])`."""

import numpy as np

from imispace.trees.arrays import Array, row_times, through_softmax, times_column
from imispace.trees.layers import Linear, identities
from imispace.trees.models.cell import Architecture, Cell, Step


class AdaMC(Cell):
    def build(self, architecture: Architecture) -> None:
        d, k = self.dimensions, self.components
        self.chooser = Linear(2 * d, k, bias=False, rate=4.0)
        self.functions = Linear(2 * d, k * d, rest=np.tile(identities(2, d) / 2, k), noise=0.3)

    def compose(self, pair: Array) -> Step:
        shares = self.arrays.softmax(self.chooser(pair))
        candidates = self.functions(pair).reshape(*shares.shape, -1)
        parent = self.xp.tanh(row_times(shares, candidates))

        def back(d_parent: Array) -> Array:
            d_sum = d_parent * (1 - parent * parent)
            d_choice = through_softmax(shares, times_column(candidates, d_sum))
            return self.chooser.back(pair, d_choice) + self.functions.back(
                pair, self.arrays.outer(shares, d_sum)
            )

        return parent, back
