"""A space in the formats that other tools read."""

import gzip
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np

from imispace.errors import UserError
from imispace.spaces.arrays import Floats
from imispace.spaces.space import Space

WIDEST = 10_000
"""Sparse spaces past this many columns would be gigabytes of zeros."""
_CELLS_AT_ONCE = 2_000_000


def _batches(space: Space, words: list[str]) -> Iterator[tuple[list[str], Floats]]:
    step = max(1, _CELLS_AT_ONCE // space.vectors.shape[1])
    for first in range(0, len(words), step):
        rows = space.vectors[first : first + step]
        yield words[first : first + step], rows if isinstance(rows, np.ndarray) else rows.toarray()


def _without_spaces(words: list[str]) -> list[str]:
    """word2vec's formats end a word at a space, so it becomes `_`, or more of them if that word exists."""
    taken, spelt = set(words), []
    for word in words:
        if (joined := re.sub(r"[ \t\r\n]", "_", word)) != word:
            while joined in taken:
                joined += "_"
            taken.add(joined)
        spelt.append(joined)
    return spelt


def _as_text(rows: Floats, separator: str) -> list[str]:
    """Each row's numbers in the shortest form that reads back the same."""
    import pyarrow as pa
    import pyarrow.compute as pc

    numbers = pa.array(rows.ravel()).cast(pa.string())
    lines = pa.ListArray.from_arrays(np.arange(len(rows) + 1, dtype=np.int32) * rows.shape[1], numbers)
    return list(pc.binary_join(lines, separator).to_pylist())


def _word2vec(space: Space, file: BinaryIO, encode: Callable[[Floats], list[bytes]]) -> None:
    file.write(f"{len(space)} {space.vectors.shape[1]}\n".encode())
    for words, rows in _batches(space, _without_spaces(space.words)):
        lines = zip(words, encode(rows), strict=True)
        file.write(b"".join(b"%b %b\n" % (word.encode(), numbers) for word, numbers in lines))


def _word2vec_text(space: Space, file: BinaryIO) -> None:
    _word2vec(space, file, lambda rows: [line.encode() for line in _as_text(rows, " ")])


def _word2vec_binary(space: Space, file: BinaryIO) -> None:
    _word2vec(space, file, lambda rows: [row.tobytes() for row in rows.astype("<f4")])


def _parquet(space: Space, file: BinaryIO) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    width = space.vectors.shape[1]
    schema = pa.schema({"word": pa.string(), "vector": pa.list_(pa.float32(), width)})
    with pq.ParquetWriter(file, schema, use_dictionary=False) as writer:
        for words, rows in _batches(space, space.words):
            writer.write_table(
                pa.table([words, pa.FixedSizeListArray.from_arrays(rows.ravel(), width)], schema=schema)
            )


def _projector_vectors(space: Space, file: BinaryIO) -> None:
    for _, rows in _batches(space, space.words):
        file.write("".join(f"{line}\n" for line in _as_text(rows, "\t")).encode())


def _projector_words(space: Space, file: BinaryIO) -> None:
    file.write("".join(f"{word}\n" for word in space.words).encode())


Writer = Callable[[Space, BinaryIO], None]
FORMATS: dict[str, Writer] = {
    ".txt": _word2vec_text,
    ".vec": _word2vec_text,
    ".bin": _word2vec_binary,
    ".parquet": _parquet,
    ".tsv": _projector_vectors,
}


def _write_whole(space: Space, path: Path, write: Writer) -> None:
    """An interrupted export leaves no file that looks finished."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".imispace-") as folder:
        partial = Path(folder, path.name)
        with gzip.open(partial, "wb", 1) if path.suffix == ".gz" else partial.open("wb") as file:
            write(space, cast(BinaryIO, file))
        partial.replace(path)


def export_space(space: Space, path: Path, overwrite: bool = False) -> list[Path]:
    """Write the format that the file's ending names, and return the files written."""
    plain = Path(path.name.removesuffix(".gz"))
    if (write := FORMATS.get(plain.suffix.lower())) is None:
        raise UserError(f"the ending says the format: use one of {', '.join(FORMATS)}", path)
    files = {path: write}
    if write is _projector_vectors:
        files[path.with_name(f"{plain.stem}.metadata.tsv")] = _projector_words
    for file in files:
        if file.exists() and not overwrite:
            raise UserError("this file exists. Choose another name, or pass --force to replace it.", file)
    path.parent.mkdir(parents=True, exist_ok=True)
    for file, writer in files.items():
        _write_whole(space, file, writer)
    return list(files)
