"""Turns new input into trees in the way that a treebank did, for a model trained on it.

`treebank` is always the treebank's description, of which `labels` and `text` are read.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from imispace.errors import UserError
from imispace.inputs.decode import read_lines
from imispace.inputs.settings import TableSource
from imispace.inputs.tables import MissingColumnError, read_table
from imispace.inputs.text import normalise
from imispace.treebanks import brackets, conllu
from imispace.treebanks.files import HEAD, is_binary_table, is_conllu, with_normal_words
from imispace.treebanks.plain import TextRule
from imispace.treebanks.tree import Tree

_HEAD = re.compile(r"(?<!\\)\(\s*+([^\s()]*+)")
_LEAF = re.compile(r"\(\s*+[^\s()]++\s++(?:\\.|[^ \t\n()])++\s*+\)")


class Reader:
    def __init__(self, treebank: Mapping[str, Any]) -> None:
        self._rule = TextRule.load(treebank["text"])
        self._heads = {*treebank["labels"], brackets.NO_LABEL, ""}

    def _has_labels(self, source: str, tree: Tree) -> bool:
        """Whether brackets start with labels, as in `(NP (DT a) (NN film))`, or words, as in `(a (good film))`."""
        if source.count("(") == len(tree.labels) and self._heads.issuperset(tree.labels):
            return True
        heads = _HEAD.findall(source)
        if self._heads.issuperset(heads):
            return True
        words = len(tree.words)
        return all(heads[1:]) and 1 < words == len(_LEAF.findall(source)) < sum(map(bool, heads))

    def _with_a_label(self, opening: re.Match[str]) -> str:
        return opening[0] if opening[1] in self._heads else f"({brackets.NO_LABEL} {opening[1]}"

    def _bracketed(self, lines: Iterator[tuple[int, str]], file: object) -> Tree:
        """Takes just one tree's lines."""
        number, first = next(lines)
        taken: list[str] = []

        def taking() -> Iterator[str]:
            for line in chain([first], (line for _, line in lines)):
                taken.append(line)
                yield line

        _, tree = next(brackets.parse_lines(taking(), file, number))
        if not self._has_labels("\n".join(taken), tree):
            unlabelled = (_HEAD.sub(self._with_a_label, line) for line in taken)
            _, tree = next(brackets.parse_lines(unlabelled, file, number))
        return with_normal_words(tree)

    def _one_line(self, line: str, file: object, number: int | None) -> Tree:
        """Text, unless it is one whole bracket."""
        if line.lstrip().startswith("(") and line.rstrip().endswith(")"):
            try:
                return self._bracketed(iter([(number or 1, line)]), file)
            except UserError:
                if brackets.OPENING.match(line):
                    raise
        return self._rule.tree(line, file, number)

    def sentence(self, text: str) -> Tree:
        """One sentence or phrase: plain, bracketed or CoNLL-U."""
        lines = text.strip().split("\n")
        if not (is_conllu(lines) or brackets.OPENING.match(lines[0])):
            return self._one_line(" ".join(lines), None, None)
        trees = list(self.lines(lines))
        if len(trees) != 1:
            raise UserError(f"expected one sentence, and found {len(trees)}.")
        return trees[0]

    def lines(self, lines: Iterable[str], file: object = None) -> Iterator[Tree]:
        """CoNLL-U, or a plain sentence a line, or bracketed trees, or a mix of the last two. Skips blank lines."""
        lines = iter(lines)
        head = list(islice(lines, HEAD))
        if is_conllu(head):
            yield from (with_normal_words(tree) for _, tree in conllu.parse_lines(chain(head, lines), file))
            return
        numbered = enumerate(chain(head, lines), 1)
        for number, line in numbered:
            if brackets.OPENING.match(line):
                yield self._bracketed(chain([(number, line)], numbered), file)
            elif normalise(line[:1000]) or normalise(line):
                yield self._one_line(line, file, number)

    def file(
        self, path: str | Path, encoding: str | None = None, column: str | None = None
    ) -> Iterator[Tree]:
        """As `lines`, or the `text` or other `column` of a file that ends in .csv, .tsv, .xlsx or .parquet."""
        if is_binary_table(path) or {".csv", ".tsv"} & set(map(str.lower, Path(path).suffixes)):
            table = TableSource(path=str(path), encoding=encoding, columns={"text": column} if column else {})
            try:
                for line, cells in read_table(table, ["text"]):
                    yield self._rule.tree(cells["text"], path, line)
            except MissingColumnError as error:
                raise UserError(
                    f"{error.fact} Name the sentences' column with --column.", *error.place
                ) from None
        else:
            yield from self.lines(read_lines(path, encoding), path)
