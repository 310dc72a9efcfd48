"""The job that takes, from a space or a file, the vectors that the models of one treebank start from."""

from pathlib import Path
from typing import Any

import numpy as np
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from imispace.errors import UserError
from imispace.inputs.vectors import read_vectors
from imispace.spaces.space import Space
from imispace.treebanks.store import read_split
from imispace.trees.arrays import Floats
from imispace.trees.pretrained import write_pretrained
from imispace.trees.vocabulary import fold

FIRST_WORDS = 100_000
"""Kept beside the training words, for new sentences. Spaces and vector files begin with their commonest words."""
WIDEST = 1024
REDUCED_WIDTH = 300


def standardise(vectors: Any, seed: int) -> Floats:
    """Rows of length one, whatever the source's scale; sparse or very wide ones are first reduced by SVD."""
    vectors = normalize(vectors)
    if not isinstance(vectors, np.ndarray) or vectors.shape[1] > WIDEST:
        *_, axes = randomized_svd(vectors, min(REDUCED_WIDTH, *vectors.shape), random_state=seed)
        vectors = vectors @ axes.T
    # What all words share would only act as a second bias.
    centred: Floats = normalize(vectors - vectors.mean(axis=0) * vectors.any(axis=1, keepdims=True))
    return centred


def select_vectors(
    output: Path,
    treebank: Path,
    seed: int,
    space: Path | None = None,
    path: str = "",
    encoding: str | None = None,
) -> None:
    if space:
        loaded = Space.load(space)
        words, vectors = loaded.words, loaded.vectors
    else:
        words, vectors = read_vectors(path, encoding)
    needed = {
        fold(word, True) for word in {word for tree in read_split(treebank, "train") for word in tree.words}
    }
    is_needed = np.array([fold(word, True) in needed for word in words])
    if not is_needed.any():
        raise UserError(f"none of these words occurs in the treebank '{treebank.name}'", space or path)
    rows = np.flatnonzero(is_needed | (np.arange(len(words)) < FIRST_WORDS))
    write_pretrained(output, [words[row] for row in rows], standardise(vectors[rows], seed))
