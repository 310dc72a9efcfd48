"""Matrices and spaces on disk: a description, the words, and a row for each word."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np

from imispace.spaces.arrays import Rows
from imispace.storage import read_description, read_json, write_description, write_json

Kind = Literal["corpus", "matrix", "factors", "space"]


def write_rows(folder: Path, kind: Kind, words: Sequence[str], rows: Rows, **fields: object) -> None:
    """`fields` go into the description; `tokenizer` there is how a query's base form is found."""
    if isinstance(rows, np.ndarray):
        np.save(folder / "vectors.npy", np.ascontiguousarray(rows, np.float32))
    else:
        from scipy import sparse

        rows.sum_duplicates()
        sparse.save_npz(folder / "vectors.npz", rows.astype(np.float32, copy=False), compressed=False)
    write_json(folder / "words.json", words)
    write_description(folder, kind, shape=[int(side) for side in rows.shape], **fields)


def read_rows(folder: Path) -> Any:
    """(words, columns): dense and mapped from the file, or a scipy CSR array."""
    if (folder / "vectors.npy").exists():
        return np.asarray(np.load(folder / "vectors.npy", mmap_mode="c"))
    from scipy import sparse

    return sparse.load_npz(folder / "vectors.npz")


def derive(folder: Path, kind: Kind, source: Path, source_kind: Kind, rows: Rows, **fields: object) -> None:
    """Write new rows for the words of an earlier result."""
    tokenizer = read_description(source, source_kind)["tokenizer"]
    write_rows(folder, kind, read_json(source / "words.json"), rows, tokenizer=tokenizer, **fields)


def share_rows(folder: Path, source: Path, source_kind: Kind) -> bool:
    """Make a space of an earlier result's very files, which saves gigabytes. False where the disk can't."""
    description = read_description(source, source_kind)
    try:
        for file in source.glob("vectors.*"):
            (folder / file.name).hardlink_to(file)
    except OSError:
        return False
    shutil.copyfile(source / "words.json", folder / "words.json")
    write_description(folder, "space", shape=description["shape"], tokenizer=description["tokenizer"])
    return True
