"""A dictionary as a graph: each word is linked to those that define it and those that it defines."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from imispace.spaces.arrays import Sparse
from imispace.spaces.matrices import definition_counts, product
from imispace.spaces.norms import unit_rows
from imispace.spaces.weighting import log_entropy
from imispace.tokens.store import Units

OWN_WEIGHT = 0.5
DEFINED_WEIGHT = 0.4


def word_links(batches: Iterable[Units], words: int) -> tuple[Sparse, Sparse]:
    """Two (words, words) arrays: a word and its definitions' words, and that with the words it defines added.

    Log-entropy keeps words that stand in most definitions from linking everything to everything.
    """
    weighted = log_entropy(definition_counts(batches, words))
    own = sparse.eye_array(words, dtype=np.float32, format="csr")
    defining = unit_rows(unit_rows(weighted) + OWN_WEIGHT * own)
    return defining, defining + DEFINED_WEIGHT * unit_rows(weighted.T.tocsr())


def gloss(batches: Iterable[Units], words: int) -> Sparse:
    """(words, words): the definitions of the words that each word is linked to."""
    defining, linked = word_links(batches, words)
    return product(linked, defining)
