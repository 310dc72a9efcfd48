"""A stored tree model, for labelling sentences and comparing phrases."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Self, overload

from imispace.devices import job_threads
from imispace.errors import UserError
from imispace.treebanks import brackets
from imispace.treebanks.read import Reader
from imispace.treebanks.tree import Tree
from imispace.trees.arrays import Indices
from imispace.trees.forest import Forest
from imispace.trees.phrases import Component, Match, PhraseBook
from imispace.trees.store import read_model
from imispace.trees.vocabulary import UNKNOWN

_WORDS_AT_ONCE = 20_000
_MOST_THREADS = 4
_QUOTED = re.compile("[「『]([^「」『』]+)[」』]")
_PLACEHOLDERS = "〜～~○◯… \u3000"


def _bare(phrase: str) -> str:
    """The phrase meant by 「〜とは言えない」."""
    quoted = _QUOTED.fullmatch(phrase.strip())
    return (quoted[1] if quoted else phrase).strip(_PLACEHOLDERS) or phrase


def _in_groups(trees: Iterable[Tree]) -> Iterator[list[Tree]]:
    group, words = [], 0
    for tree in trees:
        group.append(tree)
        if (words := words + len(tree.words)) >= _WORDS_AT_ONCE:
            yield group
            group, words = [], 0
    if group:
        yield group


@dataclass(frozen=True, eq=False)
class Prediction:
    label: str
    probabilities: dict[str, float]
    words: list[str]
    _tree: Tree = field(repr=False)
    _node_labels: Indices = field(repr=False)
    _word_ids: Indices = field(repr=False)

    @property
    def unknown_words(self) -> list[str]:
        """The words for which the model has only its one vector for unknown words."""
        return [
            word
            for word, number in zip(self.words, self._word_ids.tolist(), strict=True)
            if number == UNKNOWN
        ]

    @property
    def tree(self) -> str:
        """The sentence in brackets, with a predicted label on every phrase."""
        labels = list(self.probabilities)
        return brackets.write(self._tree, [labels[label] for label in self._node_labels.tolist()])


class Predictor:
    """Predictions are the ensemble's: the mean of the replicas' probabilities.

    A sentence or phrase is plain text, a bracketed tree, CoNLL-U or a `Tree`.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()
        self._network, self._vocabulary, self._description = read_model(folder)
        self.name: str = self._description["name"]
        self.labels: list[str] = self._description["treebank"]["labels"]
        self.reader = Reader(self._description["treebank"])

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls(Path(path))

    def __repr__(self) -> str:
        return f"<Predictor {self.name}: {', '.join(self.labels)}>"

    def _as_tree(self, sentence: str | Tree) -> Tree:
        return sentence if isinstance(sentence, Tree) else self.reader.sentence(sentence)

    @overload
    def predict(self, sentences: str | Tree) -> Prediction: ...  # type: ignore[overload-overlap]
    @overload
    def predict(self, sentences: Iterable[str | Tree]) -> list[Prediction]: ...
    def predict(self, sentences: str | Tree | Iterable[str | Tree]) -> Prediction | list[Prediction]:
        """One sentence's prediction, or a list for several, which is much faster than a call for each."""
        if isinstance(sentences, str | Tree):
            return next(self.stream([sentences]))
        return list(self.stream(sentences))

    def stream(self, sentences: Iterable[str | Tree]) -> Iterator[Prediction]:
        """As `predict`, holding only some of the sentences in memory at a time."""
        for trees in _in_groups(map(self._as_tree, sentences)):
            forest = Forest(trees, self._vocabulary)
            probabilities = self._network.probabilities(forest, min(job_threads(), _MOST_THREADS)).mean(
                axis=0
            )
            best = probabilities.argmax(-1)
            ids = (forest.rows if self._network.features is None else forest.words)[forest.heights == 0]
            places = zip(forest.starts.tolist(), forest.roots.tolist(), strict=True)
            first = 0
            for tree, (start, root), shares in zip(
                trees, places, probabilities[forest.roots].tolist(), strict=True
            ):
                by_label, stop = dict(zip(self.labels, shares, strict=True)), first + len(tree.words)
                yield Prediction(
                    self.labels[best[root]],
                    by_label,
                    tree.words,
                    tree,
                    best[start : root + 1],
                    ids[first:stop],
                )
                first = stop

    def phrase_tree(self, phrase: str | Tree) -> Tree:
        """A phrase as `phrases` reads it: without enclosing 「」, or a 〜 that stands for its context."""
        return self._as_tree(_bare(phrase) if isinstance(phrase, str) else phrase)

    @cached_property
    def _book(self) -> PhraseBook:
        from imispace.treebanks.store import read_split

        if not (self._folder / "train.parquet").is_file():
            raise UserError("phrases come from the training trees, and train.parquet is gone", self._folder)
        network, _, _ = read_model(self._folder, self._description["best_replica"])
        return PhraseBook(network, self._vocabulary, read_split(self._folder, "train"))

    def phrases(
        self, phrase: str | Tree, count: int = 10, shortest: int = 1, longest: int | None = None
    ) -> list[Match]:
        """The training phrases, of `shortest` to `longest` words, that act most like this one."""
        return self._book.alike(self.phrase_tree(phrase), count, shortest, longest)

    def typical_phrases(
        self, count: int = 10, shortest: int = 1, longest: int | None = None
    ) -> list[Component]:
        """For each latent matrix of a `mixture`, the training phrases that use it most."""
        if not (components := self._book.typical(count, shortest, longest)):
            raise UserError(
                f"{self.name} has no latent matrices; only `mixture` has. Give a phrase to compare."
            )
        return components
