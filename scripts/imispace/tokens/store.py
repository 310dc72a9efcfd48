"""A tokenised corpus on disk: its words, and its units as lists of word numbers in parquet."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from imispace.storage import read_description, read_json, write_json


class Units(NamedTuple):
    """A batch of units. Unit u's words are `ids[offsets[u] : offsets[u + 1]]`."""

    ids: NDArray[np.int32]
    """(tokens,) places in the vocabulary; -1 for a word below `min_count`."""
    offsets: NDArray[np.int64]
    """(units + 1,) starting at 0."""
    headwords: NDArray[np.int32] | None = None
    """(units,) in a dictionary, whose `ids` are the words of the definitions alone."""


def read_words(folder: Path) -> list[str]:
    """The vocabulary, most frequent first."""
    words: list[str] = read_json(folder / "words.json")
    return words


# Arrays cross to and from Arrow as buffers, since its own conversions import pandas where it is installed.
def _to_arrow(values: NDArray[Any]) -> Any:
    import pyarrow as pa

    buffers = [None, pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def _from_arrow(values: Any) -> NDArray[np.int32]:
    return np.asarray(np.from_dlpack(values), np.int32)


def read_units(folder: Path, shard: int | None = None) -> Iterator[Units]:
    """Stream one shard, numbered from 0, or all of them: together they are the corpus in its own order."""
    import pyarrow.parquet as pq

    for number in range(read_description(folder, "corpus")["shards"]) if shard is None else [shard]:
        with pq.ParquetFile(folder / f"units-{number}.parquet") as file:
            for group in range(file.num_row_groups):
                for batch in file.read_row_group(group, use_threads=False).to_batches():
                    words = batch["words"]
                    offsets = _from_arrow(words.offsets).astype(np.int64)
                    headwords = _from_arrow(batch["headword"]) if batch.num_columns > 1 else None
                    yield Units(_from_arrow(words.flatten()), offsets - offsets[0], headwords)


def write_units(folder: Path, shard: int, batches: Iterable[Units], is_dictionary: bool) -> int:
    """Returns the number of units written."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    schema = pa.schema([("words", pa.list_(pa.int32()))] + [("headword", pa.int32())] * is_dictionary)
    path = folder / f"units-{shard}.parquet"
    written = 0
    with pq.ParquetWriter(path, schema, use_dictionary=False, write_statistics=False) as file:
        for units in batches:
            columns = [
                pa.ListArray.from_arrays(_to_arrow(units.offsets.astype(np.int32)), _to_arrow(units.ids))
            ]
            if units.headwords is not None:
                columns.append(_to_arrow(units.headwords))
            file.write_batch(pa.RecordBatch.from_arrays(columns, schema=schema))
            written += len(units.offsets) - 1
    return written


def write_vocabulary(folder: Path, words: Sequence[str], counts: NDArray[np.int64]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    write_json(folder / "words.json", words)
    encoded = [word.encode() for word in words]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    column = pa.StringArray.from_buffers(len(words), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))
    table = pa.Table.from_arrays([column, _to_arrow(counts)], names=["word", "count"])
    pq.write_table(table, folder / "vocabulary.parquet", use_dictionary=False)
