"""Jobs: tokens → a raw matrix, whole or shard by shard."""

from pathlib import Path

from scipy import sparse

from imispace.errors import UserError
from imispace.spaces.matrices import COUNTERS, total
from imispace.spaces.store import derive, read_rows
from imispace.tokens.store import read_units, read_words


def count_matrix(output: Path, tokens: Path, kind: str, shard: int | None = None) -> None:
    words, family = read_words(tokens), kind.rstrip("0123456789")
    numbers = [int(kind.removeprefix(family))] if kind != family else []
    counts = COUNTERS[family](read_units(tokens, shard), words, *numbers)
    if shard is None and not counts.nnz:
        raise UserError(f"the matrix {kind} of corpus '{tokens.name}' is empty: no unit has two of its words")
    derive(output, "matrix", tokens, "corpus", counts)


def gather_matrix(output: Path, parts: list[Path], kind: str) -> None:
    counts = (
        sparse.hstack(list(map(read_rows, parts)), "csr") if kind == "tf" else total(map(read_rows, parts))
    )
    derive(output, "matrix", parts[0], "matrix", counts)
