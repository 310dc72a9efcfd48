"""Job: give each word of a dictionary the sum of the vectors of the words it is linked to."""

from pathlib import Path

import numpy as np

from imispace.errors import UserError
from imispace.spaces.links import word_links
from imispace.spaces.matrices import product
from imispace.spaces.norms import centred, unit_rows
from imispace.spaces.store import derive, read_rows
from imispace.spaces.vocabulary import Vocabulary, shared_words
from imispace.tokens.store import read_units, read_words


def spread_space(output: Path, space: Path, dictionary: Path) -> None:
    entries, known = Vocabulary(read_words(dictionary)), Vocabulary(read_words(space))
    if not (shared := shared_words([entries, known])):
        raise UserError(f"{space.name} has no word of the dictionary '{dictionary.name}' to spread along it")
    linked = word_links(read_units(dictionary), len(entries.words))[1][:, entries.rows(shared)]
    # Uncentred, sums would all drift towards the direction that the vectors share.
    rows = centred(unit_rows(read_rows(space)[known.rows(shared)]))
    derive(
        output,
        "space",
        dictionary,
        "corpus",
        linked @ rows if isinstance(rows, np.ndarray) else product(linked, rows),
    )
