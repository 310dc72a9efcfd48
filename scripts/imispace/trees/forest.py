"""Many trees as flat arrays, and batches of them in which the nodes of one height stand together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from imispace.treebanks.tree import Tree
from imispace.trees.arrays import Indices
from imispace.trees.vocabulary import UNKNOWN, Vocabulary

UNLABELLED = -1


def _heights(tree: Tree) -> list[int]:
    heights: list[int] = []
    for left, right in zip(tree.left, tree.right, strict=True):
        heights.append(0 if left < 0 else 1 + (a if (a := heights[left]) > (b := heights[right]) else b))
    return heights


@dataclass(slots=True)
class Batch:
    """Nodes in order of height. The leaves come first, in order of their word's row."""

    nodes: Indices
    """(nodes,) each one's number in the forest."""
    levels: list[int]
    """Where the nodes of each height end."""
    children: Indices
    """(2 · inner nodes,) the places in this batch of each inner node's left and right child."""
    rows: Indices
    """(leaves,) each word's row in the table of trained vectors."""
    words: Indices
    """(leaves,) each word's id."""


class Forest:
    """The nodes of all the trees, one tree after another."""

    def __init__(self, trees: Sequence[Tree], vocabulary: Vocabulary, labels: Sequence[str] = ()) -> None:
        def flat(lists: Iterator[list[int]]) -> Indices:
            return np.fromiter(chain.from_iterable(lists), np.int64, self.sizes.sum())

        self.sizes = np.array([len(tree.left) for tree in trees], np.int64)
        self.roots = np.cumsum(self.sizes) - 1
        self.starts = self.roots + 1 - self.sizes
        self.heights = flat(map(_heights, trees))
        in_tree = np.stack([flat(tree.left for tree in trees), flat(tree.right for tree in trees)], axis=1)
        self.to_children = in_tree - (np.arange(len(in_tree)) - np.repeat(self.starts, self.sizes))[:, None]
        """(nodes, 2) from an inner node's number to its children's."""
        self.words = np.zeros_like(self.heights)
        self.words[self.heights == 0] = vocabulary.ids([word for tree in trees for word in tree.words])
        self.rows = np.where(self.words <= vocabulary.trained, self.words, UNKNOWN)
        self.labels = np.full_like(self.heights, UNLABELLED)
        if labels:
            number = {None: UNLABELLED} | {label: index for index, label in enumerate(labels)}
            self.labels = flat([number[label] for label in tree.labels] for tree in trees)

    def __len__(self) -> int:
        return len(self.sizes)

    def batch(self, trees: Indices, rows: Indices | None = None) -> Batch:
        """The batch of these trees. `rows` stands in for `self.rows`, to read some words as unknown."""
        sizes = self.sizes[trees]
        ends = sizes.cumsum()
        places = np.arange(ends[-1])
        nodes = (self.roots[trees] + 1 - ends).repeat(sizes) + places
        heights, node_rows = self.heights[nodes], (self.rows if rows is None else rows)[nodes]
        # One plain sort of (height, row, place) packed into an integer beats a stable argsort several times.
        keys = np.where(heights, heights + (1 << 30), node_rows) << 32 | places
        keys.sort()
        order = keys & 0xFFFFFFFF
        levels = np.bincount(heights).cumsum().tolist()
        leaves, inner = order[: levels[0]], order[levels[0] :]
        new_places = np.empty_like(places)
        new_places[order] = places
        children = new_places[self.to_children.take(nodes[inner], 0).ravel() + inner.repeat(2)]
        return Batch(nodes[order], levels, children, node_rows[leaves], self.words[nodes[leaves]])

    def in_batches(self, nodes: int) -> Iterator[Batch]:
        """All the trees in order, about so many nodes at a time."""
        firsts = np.flatnonzero(np.diff(self.starts // nodes, prepend=-1)).tolist()
        for first, last in pairwise([*firsts, len(self)]):
            yield self.batch(np.arange(first, last))
