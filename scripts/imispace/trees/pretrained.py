"""Pretrained vectors, as the fixed features of a model's words."""

import logging
from dataclasses import replace
from pathlib import Path

import numpy as np

from imispace.storage import read_json, write_json
from imispace.trees.arrays import Floats
from imispace.trees.vocabulary import Vocabulary, fold


def write_pretrained(folder: Path, words: list[str], vectors: Floats) -> None:
    write_json(folder / "words.json", words)
    np.save(folder / "vectors.npy", vectors.astype(np.float16))


def read_pretrained(folder: Path) -> tuple[list[str], Floats]:
    return read_json(folder / "words.json"), np.load(folder / "vectors.npy").astype(np.float32)


def extend(vocabulary: Vocabulary, words: list[str], vectors: Floats) -> tuple[Vocabulary, Floats]:
    """The vocabulary with the pretrained words added, and (word ids, width) features, zero where there are none.

    Of several spellings of one word, the first counts. A cased word with no vector takes its lower case's.
    """
    rows: dict[str, int] = {}
    for row, word in enumerate(words):
        rows.setdefault(fold(word, vocabulary.lowercase), row)
    covered = sum(word in rows or word.lower() in rows for word in vocabulary.words)
    logging.info("%d of the %d training words have a pretrained vector", covered, len(vocabulary.words))
    extended = replace(vocabulary, words=list(dict.fromkeys([*vocabulary.words, *rows])))
    found = np.array([-1, *(rows.get(word, rows.get(word.lower(), -1)) for word in extended.words)])
    features = vectors[found]
    features[found < 0] = 0
    return extended, features
