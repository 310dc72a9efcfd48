"""Job: a raw matrix → a weighted one."""

from pathlib import Path

from imispace.errors import UserError
from imispace.spaces.store import derive, read_rows
from imispace.spaces.weighting import WEIGHS_TERMS, WEIGHTINGS


def weight_matrix(output: Path, matrix: Path, kind: str, weighting: str, options: dict[str, float]) -> None:
    counts, weigh = read_rows(matrix), WEIGHTINGS[weighting]
    if kind == "tf" and weighting in WEIGHS_TERMS:
        weighted = weigh(counts.T.tocsr(), **options).T.tocsr()
    else:
        weighted = weigh(counts, **options)
    if not weighted.nnz:
        raise UserError(f"{weighting} leaves nothing of {matrix.name}. Lower `shift`, or give more text.")
    derive(output, "matrix", matrix, "matrix", weighted)
