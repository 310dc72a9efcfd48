"""Builds a shallow tree from the kind of gap that follows each word."""

from collections.abc import Sequence
from enum import IntEnum

from imispace.treebanks.tree import Tree, from_gaps

OPENERS, CLOSERS = "([{「『【〈《〔“", ")]}」』】〉》〕”"
_OPENER_OF = dict(zip(CLOSERS, OPENERS, strict=True))


class Gap(IntEnum):
    """Narrowest first."""

    COMPOUND = 0
    FUNCTION_WORD_AFTER = 1
    FUNCTION_WORD_BEFORE = 2
    MODIFIER = 3
    PHRASE = 4
    CLAUSE = 5
    SENTENCE = 6
    BRACKET = 7


def _in_pairs(place: int) -> int:
    """1, 2, 1, 3, 1, 2, 1, 4 …: neighbours join, then neighbouring pairs, and so on."""
    return (place & -place).bit_length()


def _order(kind: int, place: int, count: int) -> int:
    """When the `place`th of `count` gaps of a kind closes, among them."""
    if kind == Gap.FUNCTION_WORD_AFTER:
        return place
    if kind == Gap.FUNCTION_WORD_BEFORE:
        return count - place
    return _in_pairs(count + 1 - place if kind == Gap.PHRASE else place)


def _widths(words: Sequence[str], gaps: Sequence[Gap]) -> list[int]:
    """The gaps, with those inside a pair of brackets made narrower than any outside it."""
    kinds, steps = list(gaps), [0] * len(words)
    opened: list[int] = []
    for place, word in enumerate(words):
        if len(word) == 1 and word in OPENERS:
            opened.append(place)
        elif opened and _OPENER_OF.get(word) == words[opened[-1]]:
            start = opened.pop()
            kinds[start] = kinds[place - 1] = Gap.BRACKET
            steps[start] += 1
            steps[place] -= 1
    widths, depth = [], 0
    for kind, step in zip(kinds, steps, strict=False):
        depth += step
        widths.append(kind - len(Gap) * depth)
    return widths


def join(words: Sequence[str], gaps: Sequence[Gap]) -> Tree:
    """Close the gaps kind by kind. Function words join one at a time, and all else in pairs.

    Phrases pair off from the right, so that a Japanese predicate meets its nearest argument first. Clauses
    pair off from the left, which leaves the last one, the main clause, nearest the root.
    """
    runs: list[tuple[int, list[int]]] = []
    unfinished: list[tuple[int, list[int]]] = []
    for gap, width in enumerate(_widths(words, gaps)):
        while unfinished and unfinished[-1][0] < width:
            unfinished.pop()
        if not unfinished or unfinished[-1][0] > width:
            runs.append((width, []))
            unfinished.append(runs[-1])
        unfinished[-1][1].append(gap)
    times = [0] * len(gaps)
    for width, run in runs:
        for place, gap in enumerate(run, 1):
            times[gap] = width * len(words) + _order(width % len(Gap), place, len(run))
    return from_gaps(words, times)
