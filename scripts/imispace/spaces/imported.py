"""Job: vectors made elsewhere → a space."""

import logging
from pathlib import Path

from imispace.inputs.settings import Source
from imispace.inputs.text import normalise
from imispace.inputs.vectors import read_vectors
from imispace.spaces.store import write_rows


def import_vectors(output: Path, source: Source) -> None:
    written, vectors = read_vectors(Path(str(source.path)), source.encoding)
    # Such files list frequent words first, so the first of two spellings has the better vector.
    rows: dict[str, int] = {}
    for row, word in enumerate(written):
        rows.setdefault(normalise(word) or word, row)
    if len(rows) < len(written):
        logging.info(
            "%d words are other spellings of earlier ones, and are left out", len(written) - len(rows)
        )
        vectors = vectors[list(rows.values())]
    write_rows(output, "space", list(rows), vectors, tokenizer={"tokenizer": "mecab"})
