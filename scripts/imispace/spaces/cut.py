"""Jobs: spaces that are a matrix as it stands, or the first dimensions of its factorisation."""

from pathlib import Path

import numpy as np

from imispace.spaces.norms import without_noise
from imispace.spaces.store import derive, read_rows, share_rows
from imispace.storage import read_description


def copy_matrix(output: Path, matrix: Path) -> None:
    if not share_rows(output, matrix, "matrix"):
        derive(output, "space", matrix, "matrix", read_rows(matrix))


def cut_space(output: Path, factors: Path, dimensions: int, exponent: float) -> None:
    whole, description = read_rows(factors), read_description(factors, "factors")
    if dimensions == whole.shape[1] and not exponent and share_rows(output, factors, "factors"):
        return
    vectors = without_noise(np.ascontiguousarray(whole[:, :dimensions]))
    if exponent:
        vectors *= (np.array(description["scales"][:dimensions]) ** exponent).astype(np.float32)
    derive(output, "space", factors, "factors", vectors)
