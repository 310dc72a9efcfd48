"""Others' accuracies on the five-class Stanford Sentiment Treebank, to show beside a study's own."""

from typing import NamedTuple

from imispace.report.results import Row, Treebank


class Published(NamedTuple):
    model: str
    root: float
    all_nodes: float | None
    source: str
    pretrained: bool = False


SST = (
    Published("rnn", 0.432, 0.790, "Socher and others, 2013"),
    Published("mv-rnn", 0.444, 0.787, "Socher and others, 2013"),
    Published("rntn", 0.457, 0.807, "Socher and others, 2013"),
    Published("adamc", 0.458, None, "Dong and others, 2014"),
    Published("mixture", 0.426, None, "Sudayama and others; 5 dimensions"),
    Published("tree-lstm", 0.439, None, "Tai and others, 2015; random vectors"),
    Published("tree-lstm", 0.510, None, "Tai and others, 2015; GloVe", pretrained=True),
)


def root_accuracy(treebank: Treebank, model: Row) -> float | None:
    """The figure for this kind of model; of two, the one whose word vectors started the same way."""
    figures = [each for each in SST if treebank.is_sst and each.model == model["model"]]
    figures.sort(key=lambda each: each.pretrained != (model["init"] != "random"))
    return figures[0].root if figures else None
