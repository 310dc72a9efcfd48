"""AdaGrad with L2, which touches only the word rows that a batch used."""

import numpy as np

from imispace.trees.arrays import Array, Indices
from imispace.trees.network import Network

FIRST_SQUARES = 1e-7


class AdaGrad:
    def __init__(self, network: Network, rate: float, word_rate: float, l2: float) -> None:
        arrays, layers = network.arrays, network.layers.values()
        self.network, self.word_rate, self.l2 = network, word_rate, l2
        self.rest = arrays.put(np.concatenate([layer.rest.ravel() for layer in layers]))
        self.rates = arrays.put(np.concatenate([np.full_like(x.rest, rate * x.rate).ravel() for x in layers]))
        self.dense_squares = arrays.xp.full_like(network.dense, FIRST_SQUARES)
        self.word_squares = arrays.xp.full_like(network.words, FIRST_SQUARES)

    def step(self, rows: Indices, d_words: Array) -> None:
        """Follow `network.gradient`, and `d_words` (replicas, leaves, width) for the sorted `rows` (leaves,)."""
        network, arrays = self.network, self.network.arrays
        gradient = network.gradient
        if self.l2:
            gradient += self.l2 * (network.dense - self.rest)
        self.dense_squares += gradient * gradient
        gradient *= self.rates
        gradient /= arrays.xp.sqrt(self.dense_squares)
        network.dense -= gradient

        changes = np.ones(len(rows) + 1, bool)
        np.not_equal(rows[1:], rows[:-1], out=changes[1:-1])
        bounds = changes.nonzero()[0]
        used, d_used = arrays.put(rows[bounds[:-1]]), arrays.sum_runs(d_words, bounds)
        squares = arrays.rows(self.word_squares, used) + d_used * d_used
        self.word_squares[:, used] = squares
        network.words[:, used] = arrays.rows(network.words, used) - self.word_rate * d_used / arrays.xp.sqrt(
            squares
        )
