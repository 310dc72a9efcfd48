"""The paper's model: `tanh(W [M(r) l; M(l) r] + b)`, with `M(x) = Σ_k π_k(x) M_k` and `π = softmax(w x)`."""

from imispace.trees.arrays import Array, row_times, through_softmax, times_column
from imispace.trees.layers import Linear, averaging_layer, identities
from imispace.trees.models.cell import Architecture, Cell, Step


class Mixture(Cell):
    def build(self, architecture: Architecture) -> None:
        d, k = self.dimensions, self.components
        self.chooser = Linear(d, k, bias=False, rate=4.0)
        self.matrices = Linear(k * d, d, bias=False, rest=identities(k, d), noise=0.3)
        self.join = averaging_layer(d)
        self.identities = self.arrays.put(self.matrices.rest)
        self.precision = (architecture.sigma or 1.0) ** -2

    def compose(self, pair: Array) -> Step:
        children = pair.reshape(len(pair), -1, self.dimensions)
        shares = self.arrays.softmax(self.chooser(children))
        siblings_shares = self._of_siblings(shares)
        # M(sibling) x is one product of all the matrices with π(sibling) ⊗ x; no M(sibling) is ever built.
        spread = self.arrays.outer(siblings_shares, children)
        acted = self.matrices(spread).reshape(pair.shape)
        parent = self.xp.tanh(self.join(acted))

        def back(d_parent: Array) -> Array:
            d_acted = self.join.back(acted, d_parent * (1 - parent * parent)).reshape(children.shape)
            d_spread = self.matrices.back(spread, d_acted).reshape(*shares.shape, -1)
            d_choice = through_softmax(shares, self._of_siblings(times_column(d_spread, children)))
            return (row_times(siblings_shares, d_spread) + self.chooser.back(children, d_choice)).reshape(
                pair.shape
            )

        return parent, back

    def _of_siblings(self, values: Array) -> Array:
        return self.xp.flip(values.reshape(len(values), -1, 2, self.components), (2,)).reshape(values.shape)

    def log_shares(self, vectors: Array) -> Array:
        return self.arrays.log_softmax(self.chooser(vectors))

    def add_penalty(self, states: Array, d_states: Array) -> None:
        """Equation 6: the mean over nodes of `-log Σ_k π_k(x) N(M_k | I, σ²)`."""
        replicas, nodes, _ = states.shape
        offsets = (self.matrices.weight - self.identities).reshape(replicas, self.components, -1)
        log_densities = -0.5 * self.precision * (offsets * offsets).sum(-1, keepdims=True)
        # Components lead, because numpy is slow to reduce a short last axis.
        log_shares = self.arrays.log_softmax(self.chooser.weight.mT @ states.mT, 1)
        posterior = self.xp.exp(self.arrays.log_softmax(log_shares + log_densities, 1))
        d_states += self.chooser.back(states, (self.xp.exp(log_shares) - posterior).mT / nodes)
        self.pull = self.precision * posterior.mean(-1, keepdims=True) * offsets

    def finish_gradients(self) -> None:
        self.matrices.gradient += self.pull.reshape(self.matrices.gradient.shape)
