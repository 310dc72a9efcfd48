"""What a tree model must say: how a word becomes a state, and how two states become their parent's."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from imispace.trees.arrays import Array, Arrays

Step: TypeAlias = tuple[Array, Callable[[Array], Array]]
"""A result, and the function that turns the result's gradient into the argument's."""


@dataclass(frozen=True)
class Architecture:
    model: str
    dimensions: int
    components: int | None = None
    sigma: float | None = None


class Cell(ABC):
    """Arrays are (replicas, nodes, width). A word's row and a node's state both begin with the node's vector.

    Every layer that `build` keeps as an attribute is trained and stored under that name.
    """

    def __init__(self, architecture: Architecture, arrays: Arrays) -> None:
        self.arrays, self.xp = arrays, arrays.xp
        self.dimensions = self.word_width = self.state_width = architecture.dimensions
        self.components = architecture.components or 0
        self.build(architecture)

    @abstractmethod
    def build(self, architecture: Architecture) -> None:
        """Make the layers, and widen `word_width` or `state_width` if they hold more than a vector."""

    @abstractmethod
    def compose(self, pair: Array) -> Step:
        """The parents' states, from the left and the right child's side by side."""

    def leaves(self, words: Array) -> Step:
        return words, lambda d_states: d_states

    def add_penalty(self, states: Array, d_states: Array) -> None:  # noqa: B027
        """Add to `d_states` the gradient of the model's own part of the loss, if it has one."""

    def finish_gradients(self) -> None:  # noqa: B027
        """Add what the penalty owes to the layers' gradients, once they are collected."""

    def log_shares(self, vectors: Array) -> Array | None:
        """log π, (replicas, nodes, components), if a phrase's vector chooses among latent matrices."""
        return None
