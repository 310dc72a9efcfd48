"""Dependency trees in CoNLL-U, made binary."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from imispace.errors import UserError
from imispace.treebanks.tree import Tree, from_gaps, refuse_too_long

_LABEL = re.compile(r"#\s*(?:label|sentiment|ラベル)\s*[=:](.*)", re.IGNORECASE)
_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_NUMBER = re.compile(r"[0-9]{1,9}")
_PART_OF_WORD = ("compound", "nummod")


def binarise(words: Sequence[str], heads: Sequence[int], relations: Sequence[str]) -> Tree:
    """A head joins the rest of its compound, its dependents on the right, then those on the left, nearest first.

    The words keep their order: an arc that crosses another takes in whatever lies under it.

    Args:
        heads: (words,) each word's head, counted from 0; -1 on a root.

    Raises:
        ValueError: the heads form a cycle.
    """
    dependents: list[list[int]] = [[] for _ in range(len(words) + 1)]
    for word, head in enumerate(heads):
        dependents[head].append(word)
    from_the_top = list(dependents[-1])
    for head in from_the_top:
        from_the_top += dependents[head]
    if len(from_the_top) < len(words):
        raise ValueError("its heads form a cycle, so some words have no way to the root")

    def turn(word: int) -> tuple[int, int]:
        side = 1 if word > heads[word] else 0 if relations[word].startswith(_PART_OF_WORD) else 2
        return side, abs(word - heads[word])

    gaps = [float(len(words))] * (len(words) - 1)
    still_open = bytearray(b"\1" * len(gaps))
    arcs = ((word, head) for head in reversed(from_the_top) for word in sorted(dependents[head], key=turn))
    for step, arc in enumerate(arcs):
        gap, stop = sorted(arc)
        while (gap := still_open.find(1, gap, stop)) >= 0:
            gaps[gap], still_open[gap] = step, 0
    return from_gaps(words, gaps)


def _sentence(rows: list[tuple[int, list[str]]], file: object) -> Tree:
    for expected, (line, cells) in enumerate(rows, 1):
        if cells[0] != str(expected):
            raise UserError(
                f"this word's ID is '{cells[0][:20]}', and {expected} is due. A blank line ends each sentence.",
                file,
                line,
            )
        if not _NUMBER.fullmatch(cells[6]) or int(cells[6]) > len(rows):
            raise UserError(
                f"this word's HEAD is '{cells[6][:20]}', not a number from 0 to {len(rows)}.", file, line
            )
    words, heads, relations = ([cells[column] for _, cells in rows] for column in (1, 6, 7))
    try:
        return binarise(words, [int(head) - 1 for head in heads], relations)
    except ValueError as error:
        raise UserError(f"the sentence that starts here is no tree: {error}.", file, rows[0][0]) from None


def parse_lines(lines: Iterable[str], file: object = None) -> Iterator[tuple[int, Tree]]:
    """Each sentence's tree, with the line of its `# label = …` comment or, if it has none, of its first word."""
    rows: list[tuple[int, list[str]]] = []
    label, start = None, 0
    for number, line in enumerate(chain(lines, [""]), 1):
        if not line.strip():
            if rows:
                tree = _sentence(rows, file)
                tree.labels[-1] = label
                yield start or rows[0][0], tree
                rows, label, start = [], None, 0
        elif line.startswith("#"):
            if comment := _LABEL.match(line):
                if start:
                    raise UserError(f"this sentence already has a label, on line {start}.", file, number)
                label, start = comment[1].strip() or None, number
        else:
            cells = line.rstrip().split("\t", 10)
            if len(cells) != 10 or not cells[1]:
                raise UserError("a word in CoNLL-U has 10 filled columns, separated by tabs.", file, number)
            if not _RANGE_OR_EMPTY_NODE.fullmatch(cells[0]):
                rows.append((number, cells))
                refuse_too_long(len(rows), file, rows[0][0])
    if start:
        raise UserError("no sentence follows this label.", file, start)
