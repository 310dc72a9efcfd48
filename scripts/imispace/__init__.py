"""Word spaces and tree models for Japanese lexical semantics."""

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from imispace.spaces.space import Space
    from imispace.trees.predictor import Predictor

__all__ = ["load_model", "load_space"]


# Both import on call: every job imports this package, and most need neither scipy nor torch.
def load_space(path: str | PathLike[str]) -> "Space":
    """Open a folder under `results/spaces`."""
    from imispace.spaces.space import Space

    return Space.load(path)


def load_model(path: str | PathLike[str]) -> "Predictor":
    """Open a folder under `results/trees`."""
    from imispace.trees.predictor import Predictor

    return Predictor.load(path)
