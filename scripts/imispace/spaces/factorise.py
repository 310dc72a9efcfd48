"""Job: a matrix → the one SVD or random projection from which all its sizes are cut."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from imispace.devices import Device
from imispace.errors import UserError
from imispace.spaces.arrays import Floats, choose_engine
from imispace.spaces.lanczos import Doubles, first_basis_size
from imispace.spaces.matrices import cooccurrence_factors
from imispace.spaces.operator import Operator
from imispace.spaces.projection import random_projection
from imispace.spaces.store import derive, read_rows
from imispace.spaces.svd import truncated_svd

Factorisation = Callable[[Operator, int, int], tuple[Floats, Doubles]]
# Each method, and how many vectors it multiplies the matrix by for a given number of dimensions.
METHODS: dict[str, tuple[Factorisation, Callable[[int], int]]] = {
    "svd": (truncated_svd, lambda size: 2 * first_basis_size(size)),
    "ri": (
        lambda matrix, size, seed: (random_projection(matrix, size, seed), np.ones(size)),
        lambda size: size,
    ),
}


def factorise(
    output: Path, matrix: Path, as_cooccurrence: bool, method: str, dimensions: int, seed: int, device: Device
) -> None:
    """With `as_cooccurrence`, `matrix` is `tf` and stands for `co`, which is then never formed."""
    rows = read_rows(matrix)
    factors = cooccurrence_factors(rows) if as_cooccurrence else [rows]
    function, products = METHODS[method]
    engine = choose_engine(device, products(dimensions) * sum(factor.nnz for factor in factors))
    try:
        vectors, scales = function(Operator(factors, engine), dimensions, seed)
    except UserError as error:
        raise UserError(
            str(error), matrix.name.replace("-tf-", "-co-") if as_cooccurrence else matrix.name
        ) from None
    derive(output, "factors", matrix, "matrix", vectors, scales=scales.tolist())
