"""Job: the word explorer's data, which is some cues' neighbours in a few spaces."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

import numpy as np

from imispace.evaluation.cosines import cosines_from
from imispace.evaluation.pairs import Pair
from imispace.evaluation.relations import OVERALL
from imispace.report.answers import headline_answers
from imispace.report.results import Outline, Results
from imispace.spaces.arrays import Engine
from imispace.spaces.norms import unit_rows
from imispace.spaces.store import read_rows
from imispace.spaces.vocabulary import Vocabulary
from imispace.storage import read_json, write_json
from imispace.tokens.store import read_words

SPACES, CUES, NEIGHBOURS = 6, 500, 12
UNSCORED_WORDS = 20_000
"""With no benchmark there is no common vocabulary, and neighbours come from a space's commonest words."""
_CELLS_AT_ONCE = 4_000_000
_MOST_ASSOCIATES = 50

Nearest = list[tuple[str, float]]


def _in_turn(lists: Iterable[Iterable[str]]) -> list[str]:
    """The first of each list, then the second of each, and so on, without repeats."""
    return list(dict.fromkeys(item for turn in zip_longest(*lists) for item in turn if item is not None))


def nearest(space: Path, candidates: Sequence[str], cues: Sequence[str]) -> dict[str, Nearest]:
    """For each cue among the candidates, the other candidates with the largest cosines, if not 0."""
    unit = unit_rows(read_rows(space)[Vocabulary(read_words(space)).rows(candidates)])
    place_of = {word: place for place, word in enumerate(candidates)}
    places = np.array([place_of[cue] for cue in cues if cue in place_of], np.intp)
    cosines_of, found = cosines_from(unit, places, Engine()), {}
    count, step = min(NEIGHBOURS, len(candidates)), max(1, _CELLS_AT_ONCE // len(candidates))
    for first in range(0, len(places), step):
        for place, cosines in zip(part := places[first : first + step], cosines_of(part), strict=True):
            cosines[place] = 0
            related = np.flatnonzero(cosines)
            if len(related) > count:
                related = related[cosines[related] >= np.partition(cosines[related], -count)[-count]]
            top = related[np.argsort(-cosines[related], kind="stable")[:count]]
            found[candidates[place]] = [(candidates[other], round(float(cosines[other]), 2)) for other in top]
    return found


def _chosen_spaces(results: Results, families: Mapping[str, str]) -> list[str]:
    """The winners first. The other places go to spaces unlike those, whose neighbours differ most."""
    answers = headline_answers(results.main_benchmarks)
    winners = list(dict.fromkeys(answer.best["space"] for answer in answers))[: SPACES - 2]
    ranked = _in_turn([row["space"] for row in (*a.tied, *a.behind)] for a in answers) or list(families)
    first_of_family: dict[str, str] = {}
    for name in [*winners, *ranked]:
        first_of_family.setdefault(families[name], name)
    return list(dict.fromkeys([*winners, *first_of_family.values(), *ranked]))[:SPACES]


def _associates(results: Results, matched: Path) -> dict[str, list[tuple[str, str, list[str]]]]:
    """The chosen cues, each with its associates, their benchmarks and their relations."""
    stored, associates, cues = read_json(matched / "benchmarks.json"), {}, []
    for benchmark in results.main_benchmarks:
        sizes: dict[str, int] = {}
        for pair in (Pair(*fields) for fields in stored[benchmark.name][0]):
            own = associates.setdefault(pair.cue, [])
            sizes[pair.cue] = sizes.get(pair.cue, 0) + (OVERALL in pair.relations)
            if OVERALL in pair.relations:
                own.append((pair.associate, benchmark.name, [r for r in pair.relations if r != OVERALL]))
        cues.append(sorted(sizes, key=lambda cue: -sizes[cue]))
    return {cue: associates[cue][:_MOST_ASSOCIATES] for cue in _in_turn(cues)[:CUES]}


def list_neighbours(
    output: Path, made: list[Path], outline: Outline, families: dict[str, str], matched: Path | None = None
) -> None:
    """`families` names each space's corpus and matrix."""
    results = Results(made, outline)
    folders = {name: results.paths["spaces"][name] for name in _chosen_spaces(results, families)}
    if matched:
        candidates, associates = dict.fromkeys(folders, read_words(matched)), _associates(results, matched)
    else:
        candidates = {name: read_words(folder)[:UNSCORED_WORDS] for name, folder in folders.items()}
        known = [set(words) for words in candidates.values()]
        shared_first = sorted(
            _in_turn(candidates.values()), key=lambda word: -sum(word in each for each in known)
        )
        associates = {word: [] for word in shared_first[:CUES]}
    spaces = {name: nearest(folder, candidates[name], list(associates)) for name, folder in folders.items()}
    cues = [
        {"cue": cue, "associates": own, "neighbours": [found.get(cue) for found in spaces.values()]}
        for cue, own in associates.items()
    ]
    write_json(output / "neighbours.json", {"spaces": list(spaces), "cues": cues})
