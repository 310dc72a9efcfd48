"""The job that reads a treebank's files into its three splits."""

import logging
from collections import Counter
from pathlib import Path

from imispace.errors import UserError
from imispace.treebanks.files import Sentence, read_file
from imispace.treebanks.labels import Placed, settle_labels
from imispace.treebanks.plain import TextRule, tokenizer_for
from imispace.treebanks.settings import SPLITS, Treebank
from imispace.treebanks.split import hold_out, sentence_key
from imispace.treebanks.store import write_treebank
from imispace.treebanks.tree import Tree

Rows = list[tuple[int, Tree | Sentence]]


def _rows(path: str, treebank: Treebank) -> Rows:
    if not (rows := list(read_file(path, treebank))):
        raise UserError("there are no sentences in this file", path)
    return rows


def _text_rule(training: Rows, tokenizer: str | None) -> TextRule:
    texts = [row.text if isinstance(row, Sentence) else "".join(row.words) for _, row in training]
    rule = TextRule(tokenizer or tokenizer_for(texts))
    return rule.fitted_to(row.words for _, row in training if isinstance(row, Tree))


def _placed(path: str, rows: Rows, rule: TextRule, phrase_labels: bool) -> list[Placed]:
    placed = []
    for line, row in rows:
        tree = rule.tree(row.text, path, line) if isinstance(row, Sentence) else row
        if isinstance(row, Sentence) or not phrase_labels:
            tree.labels[:] = [None] * (len(tree.labels) - 1) + [row.label]
        placed.append(Placed(path, line, tree))
    return placed


def _log(splits: dict[str, list[Tree]]) -> None:
    trained_on = set(map(sentence_key, splits["train"]))
    for split, trees in splits.items():
        logging.info("%s: %d sentences, %s", split, len(trees), dict(Counter(tree.label for tree in trees)))
        if split != "train" and (shared := sum(sentence_key(tree) in trained_on for tree in trees)):
            logging.warning("%d sentences of the %s file are also in the training file", shared, split)


def read_treebank(
    output: Path, source: Treebank, seed: int = 0, credit: str | None = None, prepared: Path | None = None
) -> None:
    paths = {split: str((prepared or Path()) / path) for split, path in source.files().items()}
    rows = {split: _rows(path, source) for split, path in paths.items()}
    rule = _text_rule(rows["train"], source.tokenizer)
    files = {split: _placed(path, rows[split], rule, source.phrase_labels) for split, path in paths.items()}
    labels = settle_labels(files, source.labels)
    splits = {split: [placed.tree for placed in file] for split, file in files.items()}
    if missing := [split for split in SPLITS if split not in splits]:
        splits |= hold_out(splits["train"], missing, source.held_out, seed)
        if not splits[missing[0]]:
            raise UserError(
                f"there are too few sentences to split: no label has {len(missing) + 1} different ones.",
                paths["train"],
            )
    _log(splits)
    write_treebank(output, {split: splits[split] for split in SPLITS}, labels, rule.stored(), credit)
