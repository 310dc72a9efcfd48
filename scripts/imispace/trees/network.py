"""A whole model: word vectors, a cell and a classifier, with the walk up a batch of trees and back down."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

import numpy as np

from imispace.devices import run_each
from imispace.trees.arrays import Array, Arrays, Floats, Indices
from imispace.trees.forest import Batch, Forest
from imispace.trees.layers import Linear
from imispace.trees.models.cell import Architecture, Step
from imispace.trees.models.table import CELLS

Dropout = Callable[[tuple[int, ...]], Array]
"""Draws a mask of a shape."""

_WORD_START = 0.01
_NODES_AT_ONCE = 4096


class Network:
    """Every array has the replicas on its first axis. All the layers are views of the one array `dense`.

    Args:
        rows: the trained word vectors, the unknown word's included.
        features: (word ids, width) pretrained vectors. They stay fixed; a trained map of one is added to the
            word's own vector.
    """

    def __init__(
        self,
        architecture: Architecture,
        replicas: int,
        rows: int,
        labels: int,
        arrays: Arrays,
        features: Floats | None = None,
    ) -> None:
        self.architecture, self.replicas, self.arrays = architecture, replicas, arrays
        self.cell = CELLS[architecture.model](architecture, arrays)
        self.classifier = Linear(architecture.dimensions, labels)
        self.layers = {name: layer for name, layer in vars(self.cell).items() if isinstance(layer, Linear)}
        self.layers["classifier"] = self.classifier
        self.features = None
        if features is not None:
            self.features = arrays.put(features[None])
            # Each number in a feature of length one is small, so the map needs longer steps.
            self.layers["projection"] = Linear(
                features.shape[1], architecture.dimensions, bias=False, noise=0.3, rate=4.0
            )
        self.labels = arrays.put(np.arange(labels)[:, None])
        self.words = arrays.empty(replicas, rows, self.cell.word_width)
        ends = np.cumsum([0, *(layer.rest.size for layer in self.layers.values())]).tolist()
        self.dense, self.gradient = arrays.empty(replicas, ends[-1]), arrays.empty(replicas, ends[-1])
        for layer, (start, stop) in zip(self.layers.values(), pairwise(ends), strict=True):
            shape = (replicas, *layer.rest.shape)
            layer.bind(
                arrays, self.dense[:, start:stop].reshape(shape), self.gradient[:, start:stop].reshape(shape)
            )

    @property
    def parameters(self) -> int:
        """The trained numbers of one replica."""
        return int(self.dense.shape[1] + self.words.shape[1] * self.words.shape[2])

    def _by_name(self) -> dict[str, Array]:
        return {"words": self.words} | {name: layer.block for name, layer in self.layers.items()}

    def weights(self) -> dict[str, Floats]:
        return {name: self.arrays.get(array) for name, array in self._by_name().items()}

    def load(self, weights: Mapping[str, Floats]) -> None:
        for name, array in self._by_name().items():
            array[:] = self.arrays.put(weights[name])

    def randomise(self, random: np.random.Generator) -> None:
        for replica in range(self.replicas):
            words = random.uniform(-_WORD_START, _WORD_START, self.words.shape[1:])
            self.words[replica] = self.arrays.put(words.astype(np.float32))
            for layer in self.layers.values():
                layer.block[replica] = self.arrays.put(layer.start(random))

    def _embed(self, batch: Batch, dropout: Dropout | None) -> Step:
        arrays, d = self.arrays, self.cell.dimensions
        words = arrays.rows(self.words, arrays.put(batch.rows))
        if self.features is not None:
            features = arrays.rows(self.features, arrays.put(batch.words))
            if dropout:
                features *= dropout(features.shape)
            words[..., :d] += self.layers["projection"](features)
        if dropout:
            mask = dropout(words.shape)
            words *= mask

        def back(d_words: Array) -> Array:
            if dropout:
                d_words = d_words * mask
            if self.features is not None:
                self.layers["projection"].tape.append((features, d_words[..., :d]))
            return d_words

        return words, back

    def _walk(self, batch: Batch, words: Array, keep: bool) -> Step:
        """Every node's state, (replicas, nodes, state width). With `keep`, the way back to the words too."""
        arrays, cell, replicas = self.arrays, self.cell, self.replicas
        leaves, nodes, width = batch.levels[0], batch.levels[-1], cell.state_width
        children = arrays.put(batch.children)
        states = arrays.empty(replicas, nodes, width)
        states[:, :leaves], leaves_back = cell.leaves(words)
        steps = []
        for start, stop in pairwise(batch.levels):
            pairs = arrays.rows(states, children[2 * (start - leaves) : 2 * (stop - leaves)])
            states[:, start:stop], step_back = cell.compose(pairs.reshape(replicas, stop - start, -1))
            if keep:
                steps.append((start, stop, step_back))

        def back(d_states: Array) -> Array:
            # A node has one parent, so its gradient from above has one slot; the roots share a last, empty one.
            slot_of_node = np.full(nodes, len(batch.children))
            slot_of_node[batch.children] = np.arange(len(batch.children))
            slots = arrays.put(slot_of_node)
            d_pairs = arrays.empty(replicas, nodes - leaves + 1, 2 * width)
            d_pairs[:, -1] = 0
            from_above = d_pairs.reshape(replicas, -1, width)
            for start, stop, step_back in reversed(steps):
                d_level = d_states[:, start:stop] + arrays.rows(from_above, slots[start:stop])
                d_pairs[:, start - leaves : stop - leaves] = step_back(d_level)
            return leaves_back(d_states[:, :leaves] + arrays.rows(from_above, slots[:leaves]))

        return states, back

    def _log_probabilities(self, vectors: Array) -> Array:
        """(replicas, labels, nodes). Labels lead, because numpy is slow to reduce a short last axis."""
        return self.arrays.log_softmax(self.classifier.weight.mT @ vectors.mT + self.classifier.bias.mT, 1)

    def backpropagate(
        self, batch: Batch, labels: Indices, weights: Floats, dropout: Dropout | None = None
    ) -> tuple[Array, Array]:
        """Fill `self.gradient` for the loss of one batch: weighted cross-entropy, plus the cell's penalty.

        Args:
            labels: (nodes,) in the batch's order.
            weights: (nodes,) each node's part in the loss; 0 where it has no label.

        Returns:
            The cross-entropy, (replicas,), and the gradient of each leaf's row of `self.words`,
            (replicas, leaves, word width).
        """
        arrays, xp, d = self.arrays, self.arrays.xp, self.cell.dimensions
        words, embed_back = self._embed(batch, dropout)
        states, walk_back = self._walk(batch, words, keep=True)
        vectors = states[..., :d]
        log_probabilities = self._log_probabilities(vectors)
        node_weights = arrays.put(weights)
        targets = (arrays.put(labels) == self.labels) * node_weights
        d_states = self.classifier.back(vectors, (xp.exp(log_probabilities) * node_weights - targets).mT)
        if self.cell.state_width > d:
            d_vectors, d_states = d_states, xp.zeros_like(states)
            d_states[..., :d] = d_vectors
        self.cell.add_penalty(states, d_states)
        d_words = embed_back(walk_back(d_states))
        for layer in self.layers.values():
            layer.collect()
        self.cell.finish_gradients()
        return -log_probabilities.reshape(self.replicas, -1) @ targets.ravel(), d_words

    def _vectors(self, batch: Batch) -> Array:
        states, _ = self._walk(batch, self._embed(batch, None)[0], keep=False)
        return states[..., : self.cell.dimensions]

    def vectors(self, forest: Forest) -> Iterator[tuple[Indices, Array]]:
        """A batch at a time: node numbers, and their vectors, (replicas, nodes, dimensions)."""
        return ((batch.nodes, self._vectors(batch)) for batch in forest.in_batches(_NODES_AT_ONCE))

    def probabilities(self, forest: Forest, threads: int = 1) -> Floats:
        """(replicas, nodes, labels) for every node of the forest."""
        found = np.empty((self.replicas, len(self.labels), len(forest.heights)), np.float32)

        def fill(batch: Batch) -> None:
            found[..., batch.nodes] = np.exp(self.arrays.get(self._log_probabilities(self._vectors(batch))))

        run_each(fill, list(forest.in_batches(_NODES_AT_ONCE)), threads)
        return found.mT
