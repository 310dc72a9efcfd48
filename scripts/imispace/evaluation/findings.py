"""The first paper's findings, each as inequalities between scores, judged on one benchmark."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from imispace.evaluation import statistics
from imispace.evaluation.relations import GROUPS, OVERALL
from imispace.evaluation.scores import Row, Scores

HARMLESS = 0.05
FAR = 0.1
_PAPER_MATRIX = re.compile(r"tf|co|cb|sw\d+")


@dataclass(frozen=True)
class Claim:
    """That the mean `R_ave` of the `higher` spaces is more than `margin` above that of the `lower`."""

    higher: Sequence[str]
    lower: Sequence[str]
    relation: str = OVERALL
    margin: float = 0.0
    beyond: str | None = None
    """A relation whose `R_ave` is first taken off each side."""


class Grid:
    """The study's spaces of the paper's kinds: raw counts, from its first text and its first dictionary."""

    def __init__(self, spaces: Sequence[Row], corpora: Mapping[str, str]) -> None:
        self.kinds = {name: kind for kind, name in corpora.items()}
        self.spaces = [
            space
            for space in spaces
            if space["corpus"] in self.kinds and _PAPER_MATRIX.fullmatch(space["matrix"])
            if space["weighting"] == "raw" and not space["exponent"]
        ]

    def __call__(
        self, corpus: str | None = None, matrix: str | None = None, compression: str = "none"
    ) -> list[str]:
        return [
            space["space"]
            for space in self.spaces
            if corpus in (None, self.kinds[space["corpus"]]) and matrix in (None, space["matrix"])
            if compression == space["compression"]
        ]

    def matrices(self) -> list[tuple[str, str]]:
        return list(dict.fromkeys((self.kinds[space["corpus"]], space["matrix"]) for space in self.spaces))

    def top(self, winner: list[str], relation: str, beyond: str | None = None) -> list[Claim]:
        others = (space["space"] for space in self.spaces if space["space"] not in winner)
        return [Claim(winner, [other], relation, beyond=beyond) for other in others]

    def windows(self) -> list[list[str]]:
        widths = sorted(int(matrix[2:]) for _, matrix in self.matrices() if matrix.startswith("sw"))
        return [self("text", f"sw{width}") for width in widths]

    def uncompressed(self, names: list[str]) -> list[str]:
        return [space["uncompressed"] for space in self.spaces if space["space"] in names]


FINDINGS: dict[str, Callable[[Grid], list[Claim]]] = {
    "News TF is best for proximity": lambda g: g.top(g("text", "tf"), "proximity"),
    "Dictionary CO with TR is best for hierarchy": lambda g: g.top(
        g("dictionary", "co", "tr"), "hierarchical"
    ),
    "Dictionary TF is best for semantic relations": lambda g: g.top(g("dictionary", "tf"), "semantic"),
    "Dictionary CB with TR is the most specialised in semantic relations": lambda g: g.top(
        g("dictionary", "cb", "tr"), "semantic", beyond=OVERALL
    ),
    "TR always helps": lambda g: [
        Claim(g(*matrix, "tr"), g(*matrix), relation)
        for matrix in g.matrices()
        for relation in (*GROUPS, OVERALL)
    ],
    "SVD mostly hurts": lambda g: [Claim(g.uncompressed(g(compression="svd")), g(compression="svd"))],
    "RI is harmless where columns are words": lambda g: [
        Claim(g(*matrix, "ri"), g(*matrix), margin=-HARMLESS) for matrix in g.matrices() if matrix[1] != "tf"
    ],
    "RI ruins TF": lambda g: [
        Claim(g(kind, "tf"), g(kind, "tf", "ri"), margin=FAR) for kind in g.kinds.values()
    ],
    "Wider windows score higher": lambda g: [Claim(wide, narrow) for narrow, wide in pairwise(g.windows())],
    "News suits proximity": lambda g: [
        Claim(g("text", m), g("dictionary", m), "proximity") for m in ("tf", "co")
    ],
    "The dictionary suits hierarchical and semantic relations": lambda g: [
        Claim(g("dictionary", m), g("text", m), group)
        for m in ("tf", "co")
        for group in ("hierarchical", "semantic")
    ],
    "TF beats CO": lambda g: [Claim(g(kind, "tf"), g(kind, "co")) for kind in g.kinds.values()],
    "Raw CB is by far the worst": lambda g: [
        Claim(g(*matrix), g("dictionary", "cb"), margin=HARMLESS)
        for matrix in g.matrices()
        if matrix[1] != "cb"
    ],
    "SVD helps CB": lambda g: [Claim(g("dictionary", "cb", "svd"), g("dictionary", "cb"))],
}


def _can_test(claim: Claim, scores: Scores) -> bool:
    relation = scores.relations.get(claim.relation)
    if not (
        relation and claim.higher and claim.lower and {*claim.higher, *claim.lower} <= scores.places.keys()
    ):
        return False
    return claim.beyond is None or scores.relations[claim.beyond].pairs > relation.pairs


def _test(claim: Claim, scores: Scores) -> tuple[float, float]:
    """The difference that the claim is about, and the two-sided p value of its being just the margin."""
    mix = np.zeros(len(scores.spaces))
    for names, sign in ((claim.higher, 1), (claim.lower, -1)):
        for name, times in Counter(names).items():
            mix[scores.places[name]] += sign * times / len(names)
    difference, pulls = 0.0, np.zeros(1)
    for line, sign in ((claim.relation, 1), (claim.beyond, -1)):
        if line:
            relation = scores.relations[line]
            difference += sign * float(mix @ relation.r_ave)
            pulls = pulls + sign * statistics.influence(mix @ relation.sums, relation.counts)
    cues = scores.relations[claim.relation].cues
    return difference, float(
        statistics.two_sided_p(np.array([difference - claim.margin]), pulls[None], cues)[0]
    )


def _said(names: Sequence[str]) -> str:
    return names[0] if len(set(names)) == 1 else f"the mean of {len(set(names))} spaces"


def judge(scores: Scores, corpora: Mapping[str, str]) -> Iterator[Row]:
    """A finding holds if every inequality does, and fails if any is reversed once all are allowed for."""
    grid = Grid(scores.spaces, corpora)
    for finding, claims_of in FINDINGS.items():
        if not (claims := [claim for claim in claims_of(grid) if _can_test(claim, scores)]):
            continue
        differences, p = np.array([_test(claim, scores) for claim in claims]).T
        leads = differences - [claim.margin for claim in claims]
        reversed_ = (leads < 0) & (statistics.holm(p) < statistics.LEVEL)
        held = (leads > 0) & (p < statistics.LEVEL)
        weakest = claims[
            place := int(np.argmin(np.where(reversed_, leads - 10, np.where(held, leads + 10, leads))))
        ]
        about = weakest.relation + (f" minus {weakest.beyond}" if weakest.beyond else "")
        yield {
            "finding": finding,
            "verdict": "holds" if held.all() else "does not hold" if reversed_.any() else "undecided",
            "comparisons": len(claims),
            "evidence": f"{about}: {_said(weakest.higher)} minus {_said(weakest.lower)} is {differences[place]:+.3f}",
        }
