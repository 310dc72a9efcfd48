"""How numbers, lists and users' text are written out."""

import re
from collections.abc import Sequence


def score(value: float | None) -> str:
    return "" if value is None else f"{value:z.3f}"


def percent(share: float | None) -> str:
    return "" if share is None else f"{100 * share:.1f}"


def interval(low: float, high: float) -> str:
    return f"{score(low)} to {score(high)}"


def counted(count: int, one: str, several: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"


def listed(items: Sequence[str], most: int | None = None) -> str:
    """
    >>> listed(["a", "b", "c", "d"], most=2)
    'a, b and 2 more'
    """
    if most is not None and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def printable(text: str) -> str:
    """One line, without the control characters that a terminal would obey and that XML and TeX refuse."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+", " ", text)
