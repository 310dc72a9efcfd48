"""The job that scores a bag-of-n-grams classifier, which a tree model has to beat to be worth its trees."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union

from imispace.storage import write_json
from imispace.treebanks.store import read_split, read_treebank_description
from imispace.treebanks.tree import Tree
from imispace.trees.forest import UNLABELLED, Forest
from imispace.trees.scores import accuracies, as_json
from imispace.trees.vocabulary import Vocabulary

_STRENGTHS = (0.25, 1, 4, 16, 64, 256)
_CLEAR_DROP = 0.01
_LONGEST_PHRASE = 100
"""Words read of a phrase below the root; without a limit, a deep tree's phrases grow with its length squared."""

Labelled = list[tuple[str, str]]


class Candidate(NamedTuple):
    dev_root: float
    choice: dict[str, object]
    pipeline: Any


def _sentences(trees: Sequence[Tree]) -> Labelled:
    return [(" ".join(tree.words), str(tree.label)) for tree in trees]


def _nodes(trees: Sequence[Tree]) -> Labelled:
    """Every labelled node, in order."""
    nodes = []
    for tree in trees:
        for (start, stop), label in zip(tree.spans()[:-1], tree.labels, strict=False):
            if label is not None:
                nodes.append((" ".join(tree.words[start : min(stop, start + _LONGEST_PHRASE)]), label))
        nodes += _sentences([tree])
    return nodes


def _words() -> Any:
    return TfidfVectorizer(token_pattern=r"\S+", ngram_range=(1, 2), sublinear_tf=True)


def _characters() -> Any:
    return TfidfVectorizer(analyzer="char", ngram_range=(1, 4), sublinear_tf=True)


def _candidates(train: Sequence[Tree], dev: Sequence[Tree], seed: int) -> Iterator[Candidate]:
    sentences, nodes = _sentences(train), _nodes(train)
    designs = {
        "word n-grams of sentences": (_words(), sentences),
        "word and character n-grams of sentences": (make_union(_words(), _characters()), sentences),
    }
    if len(nodes) > len(sentences):
        # The tree models learn from labelled phrases, so the baseline may too.
        designs["word n-grams of all labelled phrases"] = (_words(), list(dict.fromkeys(nodes)))
    dev_texts, dev_labels = zip(*_sentences(dev), strict=True)
    for design, (vectoriser, examples) in designs.items():
        texts, labels = zip(*examples, strict=True)
        features, dev_features = vectoriser.fit_transform(texts), vectoriser.transform(dev_texts)
        previous = 0.0
        for strength in _STRENGTHS:
            regression = LogisticRegression(
                C=strength, solver="liblinear", dual=True, tol=0.1, random_state=seed
            )
            classifier = OneVsRestClassifier(regression).fit(features, labels)
            score = classifier.score(dev_features, dev_labels)
            logging.info("%s, C = %g: %.4f", design, strength, score)
            yield Candidate(score, {"features": design, "C": strength}, make_pipeline(vectoriser, classifier))
            # Past the peak, weaker regularisation is only slower.
            if score < previous - _CLEAR_DROP:
                break
            previous = score


def _scores(pipeline: Any, trees: Sequence[Tree], labels: list[str], split: str) -> dict[str, list[float]]:
    forest = Forest(trees, Vocabulary([], 0, False), labels)
    probabilities = np.zeros((1, len(forest.labels), len(labels)), np.float32)
    cells = np.ix_(forest.labels != UNLABELLED, [labels.index(label) for label in pipeline.classes_])
    probabilities[0][cells] = pipeline.predict_proba([text for text, _ in _nodes(trees)])
    return as_json(accuracies(probabilities, forest, labels), split)


def score_baseline(output: Path, treebank: Path, seed: int) -> None:
    labels = read_treebank_description(treebank)["labels"]
    train, dev, test = (read_split(treebank, split) for split in ("train", "dev", "test"))
    best = max(_candidates(train, dev, seed), key=lambda candidate: candidate.dev_root)
    scores = _scores(best.pipeline, dev, labels, "dev") | _scores(best.pipeline, test, labels, "test")
    parameters = sum(each.coef_.size + 1 for each in best.pipeline[-1].estimators_)
    write_json(output / "metrics.json", {**best.choice, "parameters": parameters, "replicas": scores})
