"""Jobs: tokens → a raw matrix, whole or shard by shard."""

from collections.abc import Callable
from pathlib import Path

from scipy import sparse

from imispace.errors import UserError
from imispace.spaces import matrices
from imispace.spaces.arrays import Sparse
from imispace.spaces.links import gloss
from imispace.spaces.store import derive, read_rows
from imispace.tokens.store import read_units, read_words

COUNTERS: dict[str, Callable[..., Sparse]] = {
    "tf": lambda batches, words: matrices.term_frequency(batches, len(words)),
    "co": lambda batches, words: matrices.cooccurrence(batches, len(words)),
    "sw": lambda batches, words, width: matrices.sliding_window(batches, len(words), width),
    "cb": lambda batches, words: matrices.concept_base(batches, len(words)),
    "gloss": lambda batches, words: gloss(batches, len(words)),
    "char": lambda batches, words: matrices.characters(words),
    "kanji": lambda batches, words: matrices.kanji(words),
}
"""A number after a matrix's name, as in `sw5`, is passed to its function."""


def count_matrix(output: Path, tokens: Path, kind: str, shard: int | None = None) -> None:
    words, family = read_words(tokens), kind.rstrip("0123456789")
    numbers = [int(kind.removeprefix(family))] if kind != family else []
    counts = COUNTERS[family](read_units(tokens, shard), words, *numbers)
    if shard is None and not counts.nnz:
        raise UserError(
            f"the matrix {kind} of corpus '{tokens.name}' is empty: its words give it nothing to count"
        )
    derive(output, "matrix", tokens, "corpus", counts)


def gather_matrix(output: Path, parts: list[Path], kind: str) -> None:
    counts = (
        sparse.hstack(list(map(read_rows, parts)), "csr")
        if kind == "tf"
        else matrices.total(map(read_rows, parts))
    )
    derive(output, "matrix", parts[0], "matrix", counts)
