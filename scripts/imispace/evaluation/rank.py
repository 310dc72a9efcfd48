"""Job: one space → the cosine and rank of every benchmark pair."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imispace.devices import Device
from imispace.evaluation.cosines import Ranks, rank, require_room
from imispace.evaluation.folds import folds_of
from imispace.spaces.arrays import Engine, Rows, choose_engine
from imispace.spaces.norms import unit_rows
from imispace.spaces.store import read_rows
from imispace.spaces.vocabulary import Vocabulary
from imispace.storage import read_description
from imispace.tokens.store import read_words


def _held_out_ranks(
    rows: Rows, pairs: NDArray[np.intp], folds: NDArray[np.int64], description: dict[str, Any], engine: Engine
) -> Ranks:
    """Score each cue with the weights that were learned without it."""
    stored = np.array([part["weight"] for part in description["parts"]])
    widths = [part["columns"] for part in description["parts"]]
    ranks = Ranks(np.empty(len(pairs), np.float32), *np.empty((2, len(pairs)), np.int32))
    for fold in np.unique(folds):
        scales = np.repeat(np.sqrt(description["held_out_weights"][fold] / stored), widths).astype(np.float32)
        rescaled = rows * scales if isinstance(rows, np.ndarray) else rows.multiply(scales).tocsr()
        for whole, part in zip(ranks, rank(unit_rows(rescaled), pairs[folds == fold], engine), strict=True):
            whole[folds == fold] = part
    return ranks


def rank_pairs(output: Path, space: Path, matched: Path, device: Device) -> None:
    description, stored = read_description(space, "space"), read_rows(space)
    words, common = read_words(space), read_words(matched)
    require_room(stored, len(common), space.name)
    places, pairs = Vocabulary(words).rows(common), np.load(matched / "pairs.npy")
    rows = stored[places]
    cues = len(np.unique(pairs[:, 0]))
    # About a third of a sparse space's cells meet the cues in a sparse-by-dense product.
    engine = choose_engine(device, 0 if isinstance(rows, np.ndarray) else rows.nnz * cues / 3)
    if "held_out_weights" in description:
        folds = folds_of([words[place] for place in places[pairs[:, 0]]])
        ranks = _held_out_ranks(rows, pairs, folds, description, engine)
    else:
        ranks = rank(unit_rows(rows), pairs, engine)
    np.savez(output / "ranks.npz", dimensions=stored.shape[1], **ranks._asdict())
