"""The matrix-vector network: `tanh(W [M_r l; M_l r] + b)`, and the parent's matrix `W_M [M_l; M_r]`.

A state is a vector, then its matrix transposed, so that `x @ matrix` is the papers' `M x`.
"""

from imispace.trees.arrays import Array, row_times, times_column
from imispace.trees.layers import averaging_layer
from imispace.trees.models.cell import Architecture, Cell, Step

RANK = 3


class MvRnn(Cell):
    def build(self, architecture: Architecture) -> None:
        d = self.dimensions
        self.word_width, self.state_width = (2 + 2 * RANK) * d, (1 + d) * d
        self.join = averaging_layer(d)
        # No tanh bounds a matrix, so full-sized steps here compound with depth until a long sentence saturates.
        self.join_matrices = averaging_layer(d, bias=False, rate=0.1)

    def leaves(self, words: Array) -> Step:
        """A word's row is its vector, `a`, `U` and `V`, and its matrix is `I + diag(a) + Uᵀ V`."""
        xp, d, leading = self.xp, self.dimensions, words.shape[:2]
        rows = words.reshape(*leading, -1, d)
        u, v = rows[:, :, 2 : 2 + RANK], rows[:, :, 2 + RANK :]
        matrices = (u.mT @ v).reshape(*leading, -1)
        matrices[..., :: d + 1] += 1 + rows[:, :, 1]

        def back(d_states: Array) -> Array:
            d_matrices = d_states[..., d:].reshape(*leading, d, d)
            d_factors = xp.concat([v @ d_matrices.mT, u @ d_matrices], axis=2).reshape(*leading, -1)
            return xp.concat([d_states[..., :d], d_states[..., d :: d + 1], d_factors], axis=-1)

        return xp.concat([rows[:, :, 0], matrices], axis=-1), back

    def compose(self, pair: Array) -> Step:
        xp, d, leading = self.xp, self.dimensions, pair.shape[:2]
        children = pair.reshape(*leading, 2, 1 + d, d)
        siblings, matrices = xp.flip(children[:, :, :, 0], (2,)), children[:, :, :, 1:]
        acted = xp.flip(row_times(siblings, matrices), (2,)).reshape(*leading, -1)
        vector = xp.tanh(self.join(acted))
        side_by_side = matrices.swapaxes(2, 3).reshape(len(pair), -1, 2 * d)
        matrix = self.join_matrices(side_by_side).reshape(*leading, -1)

        def back(d_parent: Array) -> Array:
            d_acted = self.join.back(acted, d_parent[..., :d] * (1 - vector * vector))
            d_acted = xp.flip(d_acted.reshape(siblings.shape), (2,))
            d_sides = self.join_matrices.back(side_by_side, d_parent[..., d:].reshape(len(pair), -1, d))
            d_children = xp.empty_like(children)
            d_children[:, :, :, 0] = xp.flip(times_column(matrices, d_acted), (2,))
            d_children[:, :, :, 1:] = self.arrays.outer(siblings, d_acted).reshape(matrices.shape)
            d_children[:, :, :, 1:] += d_sides.reshape(*leading, d, 2, d).swapaxes(2, 3)
            return d_children.reshape(pair.shape)

        return xp.concat([vector, matrix], axis=-1), back
