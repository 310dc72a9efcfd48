"""Jobs that use a thesaurus: words by their classes, and a matrix's columns summed by class."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from imispace.errors import UserError
from imispace.spaces.arrays import Sparse
from imispace.spaces.store import derive, read_rows
from imispace.storage import read_json
from imispace.tokens.store import read_words


def class_members(words: Sequence[str], entries: Iterable[Sequence[str]]) -> tuple[Sparse, list[str]]:
    """(words, classes) with a 1 where a word is in a class, and the classes that hold any of `words`."""
    places = {word: place for place, word in enumerate(words)}
    known = [(places[word], name) for word, name in entries if word in places]
    classes, columns = np.unique([name for _, name in known], return_inverse=True)
    cells = (np.array([place for place, _ in known], np.int32), columns.astype(np.int32))
    members = sparse.csr_array((np.ones(len(known), np.float32), cells), shape=(len(words), len(classes)))
    return members, classes.tolist()


def _members(source: Path, thesaurus: Path) -> tuple[Sparse, list[str]]:
    members, classes = class_members(read_words(source), read_json(thesaurus / "entries.json"))
    if not classes:
        raise UserError(f"no word of the thesaurus is in the vocabulary of {source.name}")
    logging.info("%d of %d words have a class", np.count_nonzero(np.diff(members.indptr)), members.shape[0])
    return members, classes


def class_matrix(output: Path, tokens: Path, thesaurus: Path) -> None:
    derive(output, "matrix", tokens, "corpus", _members(tokens, thesaurus)[0])


def sum_by_class(output: Path, matrix: Path, thesaurus: Path) -> None:
    members, classes = _members(matrix, thesaurus)
    derive(output, "space", matrix, "matrix", read_rows(matrix) @ members, classes=classes)
