"""Job: the word explorer's data, which is some cues' neighbours in a few spaces."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, zip_longest
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from imispace.evaluation.cosines import cosines_from
from imispace.evaluation.pairs import Pair
from imispace.evaluation.relations import OTHER, OVERALL
from imispace.report.answers import headline_answers
from imispace.report.results import Outline, Results, Row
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
_MOST_ASSOCIATES = 20_000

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
    count, step = min(NEIGHBOURS, len(candidates)), max(16, _CELLS_AT_ONCE // len(candidates))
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
    """Winners before runners-up, and one of each family before a second, whose neighbours would differ little."""
    answers = headline_answers(results.main_benchmarks)
    ranked = _in_turn([row["space"] for row in (a.best, *a.tied, *a.behind)] for a in answers) or list(
        families
    )
    first_of_family: dict[str, str] = {}
    for name in ranked:
        first_of_family.setdefault(families[name], name)
    return list(dict.fromkeys([*first_of_family.values(), *ranked]))[:SPACES]


def _ranks(file: Path, spaces: Iterable[str], cues: Iterable[str]) -> dict[tuple[str, str, str], float]:
    """The scored rank of each space, cue and associate."""
    columns = ["space", "cue", "associate", "rank"]
    table = pq.ParquetFile(file, read_dictionary=columns[:3]).read(columns)
    for column, wanted in (("space", set(spaces)), ("cue", set(cues))):
        values = table[column].combine_chunks()
        kept = np.array([value in wanted for value in values.dictionary.to_pylist()])
        table = table.filter(kept[values.indices.to_numpy()])
    return {(s, c, a): rank for s, c, a, rank in zip(*table.to_pydict().values(), strict=True)}


def _associates(results: Results, matched: Path) -> dict[str, list[Row]]:
    """The cues with most associates, from each benchmark in turn."""
    stored, cues = read_json(matched / "benchmarks.json"), []
    associates: dict[str, list[Row]] = defaultdict(list)
    for benchmark in results.main_benchmarks:
        pairs = [Pair(*fields) for fields in stored[benchmark.name][0]]
        associated = [pair for pair in pairs if OVERALL in pair.relations]
        for cue, word, relations, _ in associated:
            named = [name for name in relations if name not in (OTHER, OVERALL)]
            associates[cue].append({"word": word, "benchmark": benchmark.title, "relations": named})
        cues.append([cue for cue, _ in Counter(pair.cue for pair in associated or pairs).most_common()])
    chosen = _in_turn(cues)[:CUES]
    before = accumulate((len(associates[cue]) for cue in chosen), initial=0)
    return {
        cue: associates[cue] for cue, count in zip(chosen, before, strict=False) if count < _MOST_ASSOCIATES
    }


def list_neighbours(
    output: Path,
    made: list[Path],
    outline: Outline,
    families: dict[str, str],
    matched: Path | None = None,
    ranks: Path | None = None,
) -> None:
    """`families` names each space's corpus and matrix."""
    results = Results(made, outline)
    folders = {name: results.paths["spaces"][name] for name in _chosen_spaces(results, families)}
    if matched and ranks:
        candidates, associates = dict.fromkeys(folders, read_words(matched)), _associates(results, matched)
        scored = _ranks(ranks, folders, associates)
        for cue, own in associates.items():
            for associate in own:
                associate["ranks"] = [round(scored[space, cue, associate["word"]]) for space in folders]
    else:
        candidates = {name: read_words(folder)[:UNSCORED_WORDS] for name, folder in folders.items()}
        known = [set(words) for words in candidates.values()]
        shared_first = sorted(
            _in_turn(candidates.values()),
            key=lambda word: (not any(map(str.isalnum, word)), -sum(word in each for each in known)),
        )
        associates = {word: [] for word in shared_first[:CUES]}
    spaces = {name: nearest(folder, candidates[name], list(associates)) for name, folder in folders.items()}
    cues = [
        {"cue": cue, "associates": own, "neighbours": [found.get(cue) for found in spaces.values()]}
        for cue, own in associates.items()
    ]
    write_json(output / "neighbours.json", {"spaces": list(spaces), "cues": cues})
