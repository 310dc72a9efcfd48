"""Cross-validation by word: a fold is scored by weights learned from pairs that hold none of its words."""

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

FOLDS = 10


def folds_of(words: Sequence[str]) -> NDArray[np.int64]:
    return np.array([hashlib.sha256(word.encode()).digest()[1] % FOLDS for word in words], np.int64)


def may_learn_from(pair_folds: NDArray[np.int64], fold: int) -> NDArray[np.bool_]:
    """(pairs,) from the (pairs, 2) folds of cues and associates. Both count, or a reversed pair would leak."""
    return np.asarray((pair_folds != fold).all(axis=1))
