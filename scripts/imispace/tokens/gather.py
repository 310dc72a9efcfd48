"""The job that fixes a corpus's vocabulary and writes its shards' units in terms of it."""

import logging
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np

from imispace.errors import UserError
from imispace.storage import read_description, write_description
from imispace.tokens import store
from imispace.tokens.shards import read_pieces
from imispace.tokens.store import Units

_BATCH_TOKENS = 1 << 21


def _count(shards: list[Path], is_dictionary: bool) -> tuple[Counter[str], set[str]]:
    counts: Counter[str] = Counter()
    headwords: set[str] = set()
    for shard in shards:
        words = store.read_words(shard)
        counts.update(dict(zip(words, np.load(shard / "counts.npy").tolist(), strict=True)))
        for piece in read_pieces(shard) if is_dictionary else ():
            headwords.update(words[number] for number in np.asarray(piece.headwords).tolist())
    return counts, headwords


def _renumbered(shard: Path, places: dict[str, int]) -> Iterator[Units]:
    new = np.array([places.get(word, -1) for word in store.read_words(shard)], dtype=np.int32)
    for ids, offsets, headwords in read_pieces(shard):
        yield Units(new[ids], offsets, None if headwords is None else new[headwords])


def _joined(pieces: list[Units]) -> Units:
    sizes = np.concatenate([[0], *(np.diff(piece.offsets) for piece in pieces)])
    headwords = [piece.headwords for piece in pieces if piece.headwords is not None]
    ids = np.concatenate([piece.ids for piece in pieces])
    return Units(ids, np.cumsum(sizes), np.concatenate(headwords) if headwords else None)


def _batches(pieces: Iterable[Units]) -> Iterator[Units]:
    waiting, tokens = [], 0
    for piece in filter(lambda piece: len(piece.offsets) > 1, pieces):
        waiting.append(piece)
        if (tokens := tokens + len(piece.ids)) >= _BATCH_TOKENS:
            yield _joined(waiting)
            waiting, tokens = [], 0
    if waiting:
        yield _joined(waiting)


def _unmatched(name: str, descriptions: list[dict[str, Any]]) -> dict[str, list[str]]:
    """What the user listed and no shard met. It is said on the terminal, since it is often a slip."""
    unmatched = {}
    for setting, words in descriptions[0]["unmatched"].items():
        everywhere = set(words).intersection(*(shard["unmatched"][setting] for shard in descriptions))
        if missed := [word for word in words if word in everywhere]:
            unmatched[setting] = missed
            logging.warning("%s that match nothing: %s", setting, ", ".join(missed))
            some = ", ".join(missed[:10]) + (f" and {len(missed) - 10} more" if missed[10:] else "")
            print(
                f"warning: in the corpus '{name}', nothing matches these `{setting}`: {some}", file=sys.stderr
            )
    return unmatched


def gather_tokens(output: Path, shards: list[Path], name: str, min_count: int) -> None:
    descriptions = [read_description(shard, "shard") for shard in shards]
    is_dictionary = descriptions[0]["is_dictionary"]
    unmatched = _unmatched(name, descriptions)
    counts, headwords = _count(shards, is_dictionary)
    if not counts:
        raise UserError(
            f"the corpus '{name}' has no words: it is empty, or its `tokenizer`, `parts_of_speech` and "
            "`stop_words` keep none. `imispace check` shows how it is read."
        )
    words = sorted(word for word, count in counts.items() if count >= min_count or word in headwords)
    if not words:
        [(word, most)] = counts.most_common(1)
        raise UserError(
            f"`min_count: {min_count}` leaves the corpus '{name}' no words: its commonest, '{word}', "
            f"has a count of {most}. Lower `min_count`."
        )
    words.sort(key=counts.__getitem__, reverse=True)
    store.write_vocabulary(output, words, np.array([counts[word] for word in words], dtype=np.int64))

    # Pieces were dealt to the shards in turn. Taking them in turn restores the corpus's order.
    places = {word: place for place, word in enumerate(words)}
    pieces = map(next, cycle([_renumbered(shard, places) for shard in shards]))
    total, units = sum(description["pieces"] for description in descriptions), 0
    for number in range(len(shards)):
        share = len(range(number, total, len(shards)))
        units += store.write_units(output, number, _batches(islice(pieces, share)), is_dictionary)
    sizes = {"units": units, "tokens": counts.total(), "types": len(counts), "vocabulary": len(words)}
    write_description(
        output,
        "corpus",
        kind="dictionary" if is_dictionary else "text",
        tokenizer=descriptions[0]["tokenizer"],
        min_count=min_count,
        shards=len(shards),
        unmatched=unmatched,
        **sizes,
    )
    logging.info("%s", sizes)
