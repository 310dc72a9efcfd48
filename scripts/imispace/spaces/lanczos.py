"""The leading eigenpairs of M·Mᵀ by block Lanczos, in float32 with the small problems in float64."""

import logging
import math

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh

from imispace.spaces.arrays import Engine, Tensor
from imispace.spaces.operator import Operator

# Residuals as a share of their eigenvalue. The worst singular value is then right to about half a percent.
TOLERANCE = 0.04
_ROUNDING = 1e-14  # of float32, squared

Doubles = NDArray[np.float64]


def _block_width(count: int) -> int:
    """Wide blocks multiply faster, and narrow ones converge with fewer vectors."""
    return 48 if count >= 500 else 32


def first_basis_size(count: int) -> int:
    """Where convergence is first tested. Spectra that fall steeply, as counts' do, pass there."""
    width = _block_width(count)
    return width * math.ceil(1.5 * count / width + 6)


def _orthonormalise(
    block: Tensor, engine: Engine, random: np.random.Generator
) -> tuple[Tensor, Doubles, float]:
    """Q and R with `block = Q @ R`, and the block's least singular value.

    Directions that the block lacks are drawn at random, which carries the search past an exhausted range.
    """
    precise = engine.double(block)
    gram = engine.numpy(precise.T @ precise)
    squares, axes = np.linalg.eigh(gram)
    squares, axes = squares[::-1], axes[:, ::-1]
    # Either way a dominant direction stays in the first columns. Spread over all, its rounding would swamp them.
    if (rank := int((squares > _ROUNDING * squares[0]).sum())) == len(gram):
        triangle = np.linalg.cholesky(gram).T
        return (
            block @ engine.dense(np.linalg.inv(triangle).astype(np.float32)),
            triangle,
            math.sqrt(squares[-1]),
        )
    lengths = np.sqrt(squares[:rank])
    basis = engine.dense(random.standard_normal(block.shape, np.float32) / math.sqrt(len(block)))
    basis[:, :rank] = block @ engine.dense((axes[:, :rank] / lengths).astype(np.float32))
    return basis, np.pad(lengths, (0, len(gram) - rank))[:, None] * axes.T, 0.0


def _extend(
    block: Tensor, basis: Tensor, engine: Engine, random: np.random.Generator
) -> tuple[Tensor, Doubles]:
    """The next orthonormal block and its coupling: `block`, less its part in the basis, is their product."""
    block, coupling, _ = _orthonormalise(block, engine, random)
    least = 0.0
    # One pass is enough unless it cancels much of the block, which magnifies what it left behind.
    while least < 0.7:
        block -= basis.T @ (basis @ block)
        block, correction, least = _orthonormalise(block, engine, random)
        coupling = correction @ coupling
    return block, coupling


def leading_eigenpairs(
    matrix: Operator, count: int, random: np.random.Generator
) -> tuple[Doubles, Tensor] | None:
    """(count,) eigenvalues, largest first, and (rows, count) eigenvectors.

    Returns None if the basis would fill the whole space, where a direct method is the quicker.
    """
    engine, rows, width = matrix.engine, matrix.shape[0], _block_width(count)
    # Starting inside M's range keeps empty rows at zero and equal rows equal.
    start = matrix @ engine.dense(random.standard_normal((matrix.shape[1], width), np.float32))
    basis, projected = engine.empty(0, rows), np.zeros((0, 0))
    block, coupling = _extend(start, basis, engine, random)
    size, goal = 0, first_basis_size(count)
    while goal + width <= rows:
        if len(basis) < goal:
            # Room to grow costs nothing until it is written to.
            basis, filled = engine.empty(min(rows, math.ceil(1.5 * goal)), rows), basis
            basis[:size] = filled[:size]
            del filled
        projected = np.pad(projected, (0, goal - size))
        for begin in range(size, goal, width):
            size, near = begin + width, max(begin - width, 0)
            basis[begin:size] = block.T
            block = matrix @ (matrix.T @ block)
            overlap = basis[near:size] @ block
            block -= basis[near:size].T @ overlap
            projected[begin:size, begin:size] = engine.numpy(overlap[-width:])
            if begin:
                projected[begin:size, near:begin] = coupling
            block, coupling = _extend(block, basis[:size], engine, random)
        values, vectors = eigh(projected, driver="evd", check_finite=False)
        values, vectors = values[: -count - 1 : -1], vectors[:, : -count - 1 : -1]
        residuals = np.linalg.norm(coupling @ vectors[-width:], axis=0)
        worst = (residuals / np.maximum(values, _ROUNDING * values[0])).max()
        logging.info("%d basis vectors: worst relative residual %.2g", size, worst)
        if worst <= TOLERANCE:
            return values, basis[:size].T @ engine.dense(vectors.astype(np.float32))
        # Each test costs a cubic step, so the further off the goal, the longer the stride.
        growth = min(1.5, 1.06 + 0.3 * math.log(worst / TOLERANCE) ** 2)
        goal = width * math.ceil(goal * growth / width)
    return None
