"""How often predictions are right. Probabilities are (predictors, nodes, labels), for all nodes of a forest."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from imispace.trees.arrays import Floats, Indices
from imispace.trees.forest import UNLABELLED, Forest

Scores: TypeAlias = dict[str, NDArray[np.float64]]

_FIVE_POINT_SCALES = (["0", "1", "2", "3", "4"], ["1", "2", "3", "4", "5"])


def _shares(right: NDArray[np.bool_], counted: NDArray[np.bool_], roots: Indices, suffix: str = "") -> Scores:
    with np.errstate(invalid="ignore"):
        return {
            f"root{suffix}": (right & counted)[:, roots].sum(1) / counted[roots].sum(),
            f"all{suffix}": (right & counted).sum(1) / counted.sum(),
        }


def accuracies(probabilities: Floats, forest: Forest, labels: Sequence[str] = ()) -> Scores:
    """`root` and `all` (labelled nodes), each (predictors,).

    Where the labels are a five-point scale, also `root_binary` and `all_binary`: neutral nodes are left out,
    and a prediction is the side with more probability.
    """
    gold = forest.labels
    scores = _shares(probabilities.argmax(-1) == gold, gold != UNLABELLED, forest.roots)
    if list(labels) in _FIVE_POINT_SCALES:
        positive = probabilities[..., 3:].sum(-1) > probabilities[..., :2].sum(-1)
        scores |= _shares(positive == (gold > 2), (gold != UNLABELLED) & (gold != 2), forest.roots, "_binary")
    return scores


def root_loss(probabilities: Floats, forest: Forest) -> Floats:
    """(predictors,) the mean cross-entropy of whole sentences."""
    roots = forest.roots
    losses: Floats = -np.log(probabilities[:, roots, forest.labels[roots]].clip(1e-30)).mean(1)
    return losses


def confusion(probabilities: Floats, forest: Forest) -> Indices:
    """(gold, predicted) counts of sentences, from one predictor's (nodes, labels)."""
    roots, labels = forest.roots, probabilities.shape[1]
    cells = forest.labels[roots] * labels + probabilities[roots].argmax(-1)
    return np.bincount(cells, minlength=labels**2).reshape(labels, labels)


def as_json(scores: Scores, split: str) -> dict[str, list[float]]:
    """Keyed like the table's columns, `test_root`. A score that no node counts for is left out."""
    return {
        f"{split}_{name}": values.tolist() for name, values in scores.items() if not np.isnan(values).any()
    }
