"""The count matrices, as pure functions from token ids to sparse arrays with a row for each word."""

import re
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from imispace.devices import require_memory
from imispace.spaces.arrays import Sparse
from imispace.tokens.store import Units

CONCEPT_BASE_SHARE = 0.2
_OFFSETS_AT_ONCE = 8
_NOT_KANJI = re.compile("[^\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")


def count_rows(ids: NDArray[np.integer], offsets: NDArray[np.integer], columns: int) -> Sparse:
    """A row for each run of `ids` between two offsets, holding a 1 for each id but -1.

    Repeated cells are left unsummed, which sparse products accept.
    """
    kept = ids >= 0
    starts = np.concatenate([[0], np.cumsum(kept)])[offsets]
    ones = np.ones(starts[-1], np.float32)
    return sparse.csr_array((ones, ids[kept], starts.astype(np.int32)), shape=(len(offsets) - 1, columns))


def _one_hot(ids: NDArray[np.integer], columns: int) -> Sparse:
    return count_rows(ids, np.arange(len(ids) + 1), columns)


def total(parts: Iterable[Sparse]) -> Sparse:
    """Sum sparse arrays, like sizes first, so that no cell is copied once for every part."""
    pending: list[Sparse] = []
    for part in parts:
        pending.append(part)
        while len(pending) > 1 and pending[-2].nnz <= 2 * pending[-1].nnz:
            pending.append(pending.pop() + pending.pop())
    while len(pending) > 1:
        pending.append(pending.pop() + pending.pop())
    return pending[0]


def pattern(matrix: Sparse) -> Sparse:
    """1 wherever `matrix` holds a value."""
    return sparse.csr_array((np.ones_like(matrix.data), matrix.indices, matrix.indptr), shape=matrix.shape)


def product(left: Sparse, right: Sparse) -> Sparse:
    """`left @ right`, refused beforehand if it can't fit in memory."""
    cells = np.minimum(pattern(left) @ np.diff(right.indptr).astype(np.float64), right.shape[1]).sum()
    require_memory(8 * cells, "this matrix", "Raise `min_count`, or choose a smaller `unit`.")
    return left @ right


def term_frequency(batches: Iterable[Units], words: int) -> Sparse:
    """(words, units): how often each word occurs in each unit, a headword counting once in its entry."""

    def count(units: Units) -> Sparse:
        counts = count_rows(units.ids, units.offsets, words)
        return counts if units.headwords is None else counts + _one_hot(units.headwords, words)

    counts = sparse.vstack([sparse.csr_array((0, words), dtype=np.float32), *map(count, batches)]).T.tocsr()
    counts.sum_duplicates()
    return counts


def cooccurrence_factors(frequency: Sparse) -> list[Sparse]:
    """The two arrays whose product is `co`. They hold far fewer cells than it does."""
    return [pattern(frequency), frequency.T.tocsr()]


def cooccurrence(batches: Iterable[Units], words: int) -> Sparse:
    """(words, words): the total count of j over the units that contain i."""
    return product(*cooccurrence_factors(term_frequency(batches, words)))


def _words_after(units: Units, words: int, width: int) -> Iterator[Sparse]:
    lengths = np.diff(units.offsets)
    places = np.arange(len(units.ids), dtype=np.int32)[:, None]
    ends = np.repeat(units.offsets[1:], lengths)[:, None]
    occurrences = _one_hot(units.ids, words).T.tocsr()
    reach = min(width, lengths.max(initial=0) - 1)
    for first in range(1, reach + 1, _OFFSETS_AT_ONCE):
        later = places + np.arange(first, min(first + _OFFSETS_AT_ONCE, reach + 1), dtype=np.int32)
        followers = np.where(later < ends, units.ids.take(later, mode="clip"), -1)  # (tokens, offsets)
        yield occurrences @ count_rows(followers.ravel(), np.arange(len(places) + 1) * later.shape[1], words)


def sliding_window(batches: Iterable[Units], words: int, width: int) -> Sparse:
    """(words, words): how often j stands within `width` positions of i, inside one unit."""

    def parts() -> Iterator[Sparse]:
        yield sparse.csr_array((words, words), dtype=np.float32)
        for units in batches:
            yield from _words_after(units, words, width)

    after = total(parts())
    return after + after.T


def definition_counts(batches: Iterable[Units], words: int) -> Sparse:
    """(words, words): the count of j in i's definitions."""

    def count(units: Units) -> Sparse:
        assert units.headwords is not None
        return _one_hot(units.headwords, words).T.tocsr() @ count_rows(units.ids, units.offsets, words)

    return total(map(count, batches))


def concept_base(batches: Iterable[Units], words: int) -> Sparse:
    """(words, words): the words in i's definitions, in their definitions, and those that i defines."""
    defining = definition_counts(batches, words)
    return defining + CONCEPT_BASE_SHARE * (product(defining, defining).sqrt() + defining.T)


def characters(words: Sequence[str]) -> Sparse:
    """(words, characters): how often each character occurs in the word's own spelling."""
    letters, ids = np.unique(np.frombuffer("".join(words).encode("utf-32-le"), np.int32), return_inverse=True)
    return count_rows(ids.astype(np.int32), np.cumsum([0, *map(len, words)]), len(letters))


def kanji(words: Sequence[str]) -> Sparse:
    """(words, kanji): as `characters`, for those that have a meaning of their own."""
    return characters([_NOT_KANJI.sub("", word) for word in words])
