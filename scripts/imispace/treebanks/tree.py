"""A binary tree as flat lists, so that no depth can overflow the stack."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from imispace.errors import UserError

MAX_WORDS = 10_000
"""Limits a tree's words, and how deep its brackets may nest. SST's longest sentence has 56 words."""


def refuse_too_long(words: int, file: object = None, line: int | None = None) -> None:
    if words > MAX_WORDS:
        raise UserError(f"this sentence is over the limit of {MAX_WORDS:,} words.", file, line)


@dataclass(slots=True)
class Tree:
    """Nodes are in post-order: children come before their parent, and the root is last."""

    words: list[str] = field(default_factory=list)
    """The leaves, left to right."""
    left: list[int] = field(default_factory=list)
    """Each node's left child; -1 on a leaf."""
    right: list[int] = field(default_factory=list)
    labels: list[str | None] = field(default_factory=list)

    @property
    def label(self) -> str | None:
        """The label of the whole sentence."""
        return self.labels[-1]

    def spans(self) -> list[tuple[int, int]]:
        """For each node, the `start, stop` of its words."""
        spans: list[tuple[int, int]] = []
        leaves = 0
        for left, right in zip(self.left, self.right, strict=True):
            if left < 0:
                spans.append((leaves, leaves + 1))
                leaves += 1
            else:
                spans.append((spans[left][0], spans[right][1]))
        return spans

    def add_leaf(self, word: str, label: str | None = None) -> int:
        self.words.append(word)
        return self.add_node(-1, -1, label)

    def add_node(self, left: int, right: int, label: str | None = None) -> int:
        self.left.append(left)
        self.right.append(right)
        self.labels.append(label)
        return len(self.labels) - 1


def from_gaps(words: Sequence[str], gaps: Sequence[float]) -> Tree:
    """The unlabelled tree in which narrow gaps close before wide ones, and equal gaps from the left.

    Args:
        words: (words,) at least one.
        gaps: (words - 1,) the width of the gap after each word but the last.
    """
    tree = Tree()
    waiting: list[tuple[int, float]] = []
    for word, gap in zip(words, [*gaps, float("inf")], strict=True):
        node = tree.add_leaf(word)
        while waiting and waiting[-1][1] <= gap:
            node = tree.add_node(waiting.pop()[0], node)
        waiting.append((node, gap))
    return tree
