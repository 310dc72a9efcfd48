"""A treebank's folder: a parquet file for each split, with a tree a row, and `treebank.json`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from imispace.storage import read_description, write_description
from imispace.treebanks.tree import Tree

_SCHEMA = pa.schema(
    {
        "words": pa.list_(pa.string()),
        "left": pa.list_(pa.int32()),
        "right": pa.list_(pa.int32()),
        "labels": pa.list_(pa.string()),
    }
)


def write_treebank(
    folder: Path,
    splits: Mapping[str, Sequence[Tree]],
    labels: Sequence[str],
    text: Mapping[str, Any] | None = None,
    credit: str | None = None,
) -> None:
    for split, trees in splits.items():
        columns = {name: [getattr(tree, name) for tree in trees] for name in _SCHEMA.names}
        pq.write_table(pa.table(columns, _SCHEMA), folder / f"{split}.parquet")
    sizes = {split: len(trees) for split, trees in splits.items()}
    write_description(folder, "treebank", labels=labels, sizes=sizes, text=text or {}, credit=credit)


def read_treebank_description(folder: Path) -> dict[str, Any]:
    """`labels` in order, `sizes` by split, `credit`, and `text`: how plain text becomes a tree.

    A model keeps this, to hand to `treebanks.read` with new input.
    """
    return read_description(folder, "treebank")


def read_split(folder: Path, split: str) -> list[Tree]:
    """The trees of `train`, `dev` or `test`."""
    table = pq.ParquetFile(folder / f"{split}.parquet").read()
    return list(map(Tree, *(table[name].to_pylist() for name in _SCHEMA.names)))
