"""One shard's words before the vocabulary is known: numbered its own way, with none cut."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from imispace.storage import read_description
from imispace.tokens.store import Units


def write_pieces(folder: Path, pieces: Iterable[Units]) -> tuple[int, NDArray[np.int64]]:
    """Returns how many pieces there were, and (words,) counts in which a headword counts once."""
    number, counts = 0, np.zeros(0, np.int64)
    with (folder / "pieces.npy").open("wb") as file:
        for piece in pieces:
            number += 1
            for array in piece:
                if array is not None:
                    np.save(file, array)
            words = piece.ids if piece.headwords is None else np.concatenate([piece.ids, piece.headwords])
            if (missing := words.max(initial=-1) + 1 - len(counts)) > 0:
                counts = np.pad(counts, (0, missing + len(counts)))
            np.add.at(counts, words, 1)
    return number, np.trim_zeros(counts, "b")


def read_pieces(folder: Path) -> Iterator[Units]:
    description = read_description(folder, "shard")
    with (folder / "pieces.npy").open("rb") as file:
        for _ in range(description["pieces"]):
            yield Units(np.load(file), np.load(file), np.load(file) if description["is_dictionary"] else None)
