"""Jobs: spaces that are a matrix as it stands, or the first dimensions of its factorisation."""

from pathlib import Path

import numpy as np

from imispace.spaces.norms import row_norms
from imispace.spaces.store import derive, read_rows
from imispace.storage import read_description

# Singular vectors have length 1, so a row shorter than this is float32's rounding and has no direction.
ROUNDING_NOISE = 1e-7


def copy_matrix(output: Path, matrix: Path) -> None:
    derive(output, "space", matrix, "matrix", read_rows(matrix))


def cut_space(output: Path, factors: Path, dimensions: int, exponent: float) -> None:
    vectors = np.ascontiguousarray(read_rows(factors)[:, :dimensions])
    vectors[row_norms(vectors) < ROUNDING_NOISE] = 0
    if exponent:
        scales = np.array(read_description(factors, "factors")["scales"][:dimensions])
        vectors *= (scales**exponent).astype(np.float32)
    derive(output, "space", factors, "factors", vectors)
