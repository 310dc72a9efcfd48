"""One benchmark's scores for all spaces, relation by relation."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from imispace.evaluation import statistics
from imispace.evaluation.cosines import Ranks
from imispace.evaluation.pairs import Pair, by_relation
from imispace.evaluation.statistics import Doubles, Integers

Row = dict[str, Any]


@dataclass(frozen=True)
class Relation:
    pairs: int
    cues: int
    recall: Doubles
    """(spaces, cutoffs)"""
    sums: Doubles
    """(spaces, the benchmark's cues): each cue's pairs' own `R_ave`, summed."""
    counts: Doubles
    """(the benchmark's cues,) pairs."""

    @property
    def r_ave(self) -> Doubles:
        return np.asarray(self.recall.mean(axis=1))


class Scores:
    def __init__(
        self,
        spaces: Sequence[Row],
        pairs: Sequence[Pair],
        ranks: Sequence[Ranks],
        cutoffs: Integers,
        groups: Mapping[str, Sequence[str]],
    ) -> None:
        """`spaces` are the tables' descriptions of the spaces, and `ranks` each one's ranks of `pairs`."""
        self.spaces, self.cutoffs = spaces, cutoffs
        self.places = {space["space"]: place for place, space in enumerate(spaces)}
        members = by_relation(pairs, groups)
        cue_of = np.unique([pair.cue for pair in pairs], return_inverse=True)[1]
        by_cue = sparse.csr_array((np.ones(len(pairs)), (cue_of, np.arange(len(pairs)))))  # (cues, pairs)
        recall = np.empty((len(members), len(spaces), len(cutoffs)))
        own = np.empty((len(pairs), len(spaces)))
        for space, each in enumerate(ranks):
            chance = statistics.chance_within(each.closer, each.tied, cutoffs)
            own[:, space] = chance.mean(axis=0)
            for relation, places in enumerate(members.values()):
                recall[relation, space] = chance[:, places].mean(axis=1)
        self.relations: dict[str, Relation] = {}
        for (name, places), curves in zip(members.items(), recall, strict=True):
            counts, sums = by_cue[:, places].sum(axis=1), (by_cue[:, places] @ own[places]).T
            self.relations[name] = Relation(len(places), int(np.count_nonzero(counts)), curves, sums, counts)

    def _against(self, relation: Relation, others: Mapping[int, int]) -> dict[int, float]:
        """Holm-adjusted p values for each space against the one it is mapped to."""
        own, other = list(others), list(others.values())
        pulls = statistics.influence(relation.sums[own] - relation.sums[other], relation.counts)
        p = statistics.two_sided_p(relation.r_ave[own] - relation.r_ave[other], pulls, relation.cues)
        return dict(zip(own, statistics.holm(p).tolist(), strict=True))

    def rows(self, seed: int) -> Iterator[Row]:
        """`R_ave` with its interval and tests, for each relation and space."""
        plain = {
            place: self.places[space["uncompressed"]]
            for place, space in enumerate(self.spaces)
            if space.get("uncompressed") in self.places
        }
        for name, relation in self.relations.items():
            r_ave, present = relation.r_ave.tolist(), relation.counts > 0
            # Seeded by its own pairs, so that an interval doesn't depend on what else the study lists.
            random = np.random.default_rng([seed, zlib.crc32(relation.counts[present].tobytes())])
            low, high = statistics.bootstrap_interval(
                relation.sums[:, present], relation.counts[present], random
            )
            best = int(np.argmax(r_ave))
            p_best = self._against(relation, {place: best for place in range(len(r_ave)) if place != best})
            p_plain = self._against(relation, plain)
            for place, space in enumerate(self.spaces):
                yield space | {
                    "relation": name,
                    "pairs": relation.pairs,
                    "cues": relation.cues,
                    "r_ave": r_ave[place],
                    "ci_low": float(low[place]),
                    "ci_high": float(high[place]),
                    "best": place == best,
                    "tied_with_best": p_best.get(place, 1.0) >= statistics.LEVEL,
                    "p_vs_best": p_best.get(place),
                    "change": r_ave[place] - r_ave[plain[place]] if place in plain else None,
                    "p_vs_uncompressed": p_plain.get(place),
                }

    def curves(self) -> Iterator[Row]:
        for name, relation in self.relations.items():
            precision = relation.recall * relation.pairs / (self.cutoffs * relation.cues)
            for space, *curve in zip(self.places, relation.recall.tolist(), precision.tolist(), strict=True):
                for cutoff, recall, share in zip(self.cutoffs.tolist(), *curve, strict=True):
                    yield {
                        "space": space,
                        "relation": name,
                        "cutoff": cutoff,
                        "recall": recall,
                        "precision": share,
                    }
