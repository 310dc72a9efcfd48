"""Mistakes that the user can mend, shown as one message and no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(ValueError):
    """Bad input or settings. The message names the cause and, where there is one, the file and line."""

    def __init__(self, message: str, file: object = None, line: int | None = None) -> None:
        place = f"{file}, line {line}" if line is not None else file
        super().__init__(message if file is None else f"{place}: {message}")


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or a few of them when none is near."""
    names = list(known)
    if nearest := get_close_matches(word, names, n=1):
        return f"Did you mean '{nearest[0]}'?"
    if not names:
        return "There is none to choose from."
    return f"Choose from: {', '.join(names[:20])}{', …' if len(names) > 20 else '.'}"
