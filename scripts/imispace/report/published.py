"""Others' accuracies on the five-class Stanford Sentiment Treebank, to show beside a study's own."""

from typing import NamedTuple


class Published(NamedTuple):
    model: str
    root: float
    all_nodes: float | None
    source: str


SST = (
    Published("rnn", 0.432, 0.790, "Socher and others, 2013"),
    Published("mv-rnn", 0.444, 0.787, "Socher and others, 2013"),
    Published("rntn", 0.457, 0.807, "Socher and others, 2013"),
    Published("adamc", 0.458, None, "Dong and others, 2014"),
    Published("mixture", 0.426, None, "Sudayama and others; 5 dimensions"),
    Published("tree-lstm", 0.439, None, "Tai and others, 2015; random vectors"),
    Published("tree-lstm", 0.510, None, "Tai and others, 2015; GloVe"),
)
