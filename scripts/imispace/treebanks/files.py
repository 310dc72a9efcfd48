"""Tells a file's format, and reads its labelled sentences."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from imispace.errors import UserError
from imispace.inputs.decode import read_lines
from imispace.inputs.grids import is_workbook
from imispace.inputs.settings import TableSource
from imispace.inputs.tables import read_table
from imispace.inputs.text import normalise
from imispace.inputs.unpack import only_document
from imispace.treebanks import brackets, conllu
from imispace.treebanks.settings import Format, Treebank
from imispace.treebanks.tree import Tree

HEAD = 50
"""The lines from which a format is told."""

_CONLLU_WORD = re.compile(r"1(-\d+)?(\t[^\t]*){5}\t(\d+|_)\t")
_BRACKETED = re.compile(r"\s*+(?=[()]).*\)\s*+$")
_PARSERS: dict[str, Callable[[Iterable[str], object], Iterator[tuple[int, Tree]]]] = {
    "brackets": brackets.parse_lines,
    "conllu": conllu.parse_lines,
}


class Sentence(NamedTuple):
    """A table's row, whose tree is yet to be built."""

    text: str
    label: str


def is_conllu(head: Sequence[str]) -> bool:
    return any(map(_CONLLU_WORD.match, head))


def is_binary_table(path: str | Path) -> bool:
    with only_document(path) as document:
        return is_workbook(document) or document.ending == ".parquet"


def tell_format(path: str, encoding: str | None = None) -> Format:
    if is_binary_table(path):
        return "table"
    head = list(islice(filter(str.strip, read_lines(path, encoding)), HEAD))
    if not head:
        raise UserError("this file is empty", path)
    if is_conllu(head) or ".conllu" in Path(path).suffixes:
        return "conllu"
    bracketed = sum(bool(_BRACKETED.match(line)) for line in head)
    return "brackets" if 2 * bracketed >= len(head) or brackets.OPENING.match(head[0]) else "table"


@lru_cache(1 << 17)
def _normal_word(word: str) -> str:
    # An analyser's word may be nothing but a full-width space.
    return normalise(word) or word


def with_normal_words(tree: Tree) -> Tree:
    tree.words[:] = map(_normal_word, tree.words)
    return tree


def read_file(path: str, treebank: Treebank) -> Iterator[tuple[int, Tree | Sentence]]:
    """Each sentence, with its line."""
    form = treebank.format or tell_format(path, treebank.encoding)
    if form in _PARSERS:
        for line, tree in _PARSERS[form](read_lines(path, treebank.encoding), path):
            yield line, with_normal_words(tree)
    else:
        table = TableSource(
            path=path, encoding=treebank.encoding, columns=treebank.columns, sheet=treebank.sheet
        )
        for line, cells in read_table(table, ["text", "label"]):
            yield line, Sentence(cells["text"], cells["label"])
