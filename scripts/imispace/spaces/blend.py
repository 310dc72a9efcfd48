"""Job: spaces side by side, so that a cosine is the weighted mean of theirs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from imispace.errors import UserError
from imispace.spaces.arrays import Rows
from imispace.spaces.norms import centred, unit_rows
from imispace.spaces.store import read_rows, write_rows
from imispace.spaces.vocabulary import Vocabulary, shared_words
from imispace.storage import read_description
from imispace.tokens.store import read_words


def side_by_side(blocks: Sequence[Rows], weights: ArrayLike) -> Rows:
    """(words, all columns) from blocks of unit rows."""
    shares = np.asarray(weights, np.float64) / np.sum(weights)
    scaled = [block * np.float32(np.sqrt(share)) for block, share in zip(blocks, shares, strict=True)]
    if all(isinstance(block, np.ndarray) for block in scaled):
        return np.hstack(scaled)
    return sparse.hstack([sparse.csr_array(block) for block in scaled], "csr")


@dataclass(frozen=True)
class Parts:
    names: list[str]
    words: list[str]
    blocks: list[Rows]
    """Each part's unit rows for `words`."""
    tokenizer: dict[str, object]

    @classmethod
    def read(cls, folders: Sequence[Path], centre: bool) -> Self:
        vocabularies = [Vocabulary(read_words(folder)) for folder in folders]
        names, words = [folder.name for folder in folders], shared_words(vocabularies)
        if not words:
            raise UserError(f"{' and '.join(names)} have no word in common, so they can't be blended")
        blocks = [unit_rows(read_rows(f)[v.rows(words)]) for f, v in zip(folders, vocabularies, strict=True)]
        blocks = list(map(centred, blocks)) if centre else blocks
        return cls(names, words, blocks, read_description(folders[0], "space")["tokenizer"])

    def write(self, output: Path, weights: ArrayLike, **fields: object) -> None:
        shares = (np.asarray(weights) / np.sum(weights)).tolist()
        described = [
            {"space": name, "weight": share, "columns": block.shape[1]}
            for name, share, block in zip(self.names, shares, self.blocks, strict=True)
        ]
        rows = side_by_side(self.blocks, weights)
        write_rows(output, "space", self.words, rows, tokenizer=self.tokenizer, parts=described, **fields)


def blend_spaces(output: Path, parts: list[Path], weights: list[float], centre: bool = False) -> None:
    Parts.read(parts, centre).write(output, weights)
