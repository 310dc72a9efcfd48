"""The distinct phrases of some trees, and which of them act alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from imispace.treebanks.tree import Tree
from imispace.trees.arrays import Floats, Indices
from imispace.trees.forest import Forest
from imispace.trees.network import Network
from imispace.trees.vocabulary import Vocabulary, fold


class Match(NamedTuple):
    phrase: str
    words: int
    divergence: float | None
    """The symmetric KL divergence of the two phrases' π; None for a model without latent matrices."""
    cosine: float


class Typical(NamedTuple):
    phrase: str
    share: float
    """π of the matrix for this phrase."""


class Component(NamedTuple):
    matrix: int
    mean_share: float
    phrases: list[Typical]


def symmetric_divergence(log_p: Floats, log_q: Floats) -> Floats:
    """Equation 9, `(KL(p‖q) + KL(q‖p)) / 2`, along the last axis."""
    log_p, log_q = log_p.astype(float), log_q.astype(float)
    divergence: Floats = ((np.exp(log_p) - np.exp(log_q)) * (log_p - log_q)).sum(-1) / 2
    return divergence


@dataclass(frozen=True)
class _Encoded:
    vectors: Floats
    """(nodes, dimensions), of length one."""
    log_shares: Floats | None
    """(nodes, components)"""


class PhraseBook:
    """Every node of the trees as a phrase. Replicas have latent matrices of their own, so `network` has one."""

    def __init__(self, network: Network, vocabulary: Vocabulary, trees: Sequence[Tree]) -> None:
        self._network, self._vocabulary = network, vocabulary
        forest = Forest(trees, vocabulary)
        self._nodes = self._encode(forest)
        self._words = [word for tree in trees for word in tree.words]
        self._stops = np.cumsum(forest.heights == 0)
        self._lengths = np.array([stop - start for tree in trees for start, stop in tree.spans()])

    def _encode(self, forest: Forest) -> _Encoded:
        vectors = np.empty((1, len(forest.heights), self._network.cell.dimensions), np.float32)
        for nodes, found in self._network.vectors(forest):
            vectors[:, nodes] = found
        log_shares = self._network.cell.log_shares(vectors)
        vectors /= np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-30)
        return _Encoded(vectors[0], None if log_shares is None else log_shares[0])

    def _within(self, shortest: int, longest: int | None) -> Indices:
        return np.flatnonzero((self._lengths >= shortest) & (self._lengths <= (longest or np.inf)))

    def _key(self, words: Sequence[str]) -> str:
        return fold(" ".join(words), self._vocabulary.lowercase)

    def _first_distinct(self, nodes: Indices, count: int, query: Sequence[str] = ()) -> list[tuple[int, str]]:
        seen, found = {self._key(query)}, []
        for node in nodes:
            words = self._words[self._stops[node] - self._lengths[node] : self._stops[node]]
            if (key := self._key(words)) not in seen:
                seen.add(key)
                found.append((node, " ".join(words)))
                if len(found) == count:
                    break
        return found

    def alike(self, query: Tree, count: int, shortest: int, longest: int | None) -> list[Match]:
        """The other phrases nearest to the query's root: by the divergence of π, or without π by cosine."""
        encoded, nodes = self._encode(Forest([query], self._vocabulary)), self._within(shortest, longest)
        cosines = (self._nodes.vectors @ encoded.vectors[-1]).clip(-1, 1)
        keys, divergences = [-cosines[nodes]], None
        if self._nodes.log_shares is not None and encoded.log_shares is not None:
            divergences = symmetric_divergence(self._nodes.log_shares, encoded.log_shares[-1])
            keys.append(divergences[nodes])
        return [
            Match(
                phrase,
                int(self._lengths[node]),
                None if divergences is None else float(divergences[node]),
                float(cosines[node]),
            )
            for node, phrase in self._first_distinct(nodes[np.lexsort(keys)], count, query.words)
        ]

    def typical(self, count: int, shortest: int, longest: int | None) -> list[Component]:
        """For each latent matrix, the phrases that give it the largest share."""
        if self._nodes.log_shares is None:
            return []
        nodes, components = self._within(shortest, longest), []
        for matrix, log_shares in enumerate(self._nodes.log_shares.T):
            first = self._first_distinct(nodes[np.argsort(-log_shares[nodes], kind="stable")], count)
            phrases = [Typical(phrase, float(np.exp(log_shares[node]))) for node, phrase in first]
            components.append(Component(matrix, float(np.exp(log_shares).mean()), phrases))
        return components


def components_as_json(components: Sequence[Component]) -> list[dict[str, object]]:
    return [
        each._asdict() | {"phrases": [phrase._asdict() for phrase in each.phrases]} for each in components
    ]
