"""A benchmark's pairs, as they pass from job to job."""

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


def write_pairs(folder: Path, pairs: Sequence[Pair]) -> None:
    write_json(folder / "pairs.json", pairs)


def load_pairs(folder: Path) -> list[Pair]:
    return [Pair(*fields) for fields in read_json(folder / "pairs.json")]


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
