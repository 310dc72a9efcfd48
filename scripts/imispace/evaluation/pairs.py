"""A benchmark's pairs, as they pass from job to job."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from imispace.evaluation.relations import classes
from imispace.storage import read_json, write_json


class Pair(NamedTuple):
    cue: str
    associate: str
    relations: list[str]
    """With `overall` among them, unless the pair is only rated."""
    ratings: dict[str, float]


def _half_of(cue: str) -> str:
    return "test" if hashlib.sha256(cue.encode()).digest()[0] % 2 else "dev"


class Listed(NamedTuple):
    """All the pairs of a benchmark's file, and the half of them that the study wants, if not all."""

    pairs: list[Pair]
    half: str | None

    def wanted(self, entries: Mapping[str, str]) -> list[Pair]:
        """A cue is hashed as the vocabulary spells it, or 増加する and 増加 would put one pair in both halves."""
        return [pair for pair in self.pairs if self.half in (None, _half_of(entries.get(pair.cue, pair.cue)))]


def write_pairs(folder: Path, pairs: Sequence[Pair], half: str | None = None) -> None:
    write_json(folder / "pairs.json", {"pairs": pairs, "half": half})


def load_pairs(folder: Path) -> Listed:
    stored = read_json(folder / "pairs.json")
    return Listed([Pair(*fields) for fields in stored["pairs"]], stored["half"])


def by_relation(pairs: Sequence[Pair], groups: Mapping[str, Sequence[str]]) -> dict[str, list[int]]:
    """The places of each relation's and group's pairs. A pair counts once in a group; empty ones are left out."""
    places: dict[str, list[int]] = {}
    for place, pair in enumerate(pairs):
        for relation in pair.relations:
            places.setdefault(relation, []).append(place)
    lines = classes(places, groups).items()
    found = {
        name: sorted({place for member in members for place in places.get(member, ())})
        for name, members in lines
    }
    return {name: members for name, members in found.items() if members}
