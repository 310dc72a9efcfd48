"""Job: a benchmark's table → its distinct pairs, each with its relations and mean ratings."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean

from imispace.errors import UserError
from imispace.evaluation.pairs import Pair, write_pairs
from imispace.evaluation.relations import OVERALL, relations_in
from imispace.evaluation.settings import Scoring
from imispace.inputs.settings import TableSource
from imispace.inputs.tables import Row, read_table
from imispace.inputs.text import normalise

USUAL_SCALES = ("similarity", "association")
_NO_RATING = {"", "na", "n/a", "nan", "null", "-"}


def columns_of(scoring: Scoring) -> tuple[list[str], list[str]]:
    """The columns that a benchmark must have, and those it may have."""
    return ["cue", "associate"], [
        "relation",
        "rater",
        *(USUAL_SCALES if scoring.scales is None else scoring.scales),
    ]


@dataclass
class _Votes:
    raters: set[str] = field(default_factory=set)
    relations: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    ratings: dict[str, set[tuple[str, float]]] = field(default_factory=lambda: defaultdict(set))


def _rating(row: Row, scale: str, file: str) -> float | None:
    text = normalise(row.cells[scale])
    if text.casefold() in _NO_RATING:
        return None
    try:
        if math.isfinite(value := float(text.replace(",", "."))):
            return value
    except ValueError:
        pass
    hint = "If the column holds no ratings, set `scales: []`."
    raise UserError(f"the {scale} '{text}' is not a number. {hint}", file, row.line)


def read_pairs(source: TableSource, scoring: Scoring) -> list[Pair]:
    file, (required, optional) = str(source.path), columns_of(scoring)
    votes: dict[tuple[str, str], _Votes] = defaultdict(_Votes)
    spellings: dict[str, str] = {}
    for row in read_table(source, required, optional):
        if absent := [scale for scale in scoring.scales or () if scale not in row.cells]:
            raise UserError(f"there is no column '{absent[0]}', which `scales` names", file)
        if row.cells.get("rater") == "":
            raise UserError("this row has no rater. Fill it in, or remove the row.", file, row.line)
        pair = votes[normalise(row.cells["cue"]), normalise(row.cells["associate"])]
        pair.raters.add(rater := normalise(row.cells.get("rater", "")))
        for name in relations_in(row.cells.get("relation", "")):
            pair.relations[spellings.setdefault(name.casefold(), name)].add(rater)
        for scale in optional[2:]:
            if scale in row.cells and (value := _rating(row, scale, file)) is not None:
                pair.ratings[scale].add((rater, value))
    pairs = []
    for (cue, associate), pair in sorted(votes.items()):
        needed = scoring.agreement * len(pair.raters) - 1e-9
        held = {name for name, raters in pair.relations.items() if len(raters) >= needed}
        # Rated pairs run down to the unrelated, so being listed there is no sign of being an associate.
        relations = held | {OVERALL} if pair.relations or not pair.ratings else held
        ratings = {scale: fmean(value for _, value in given) for scale, given in pair.ratings.items()}
        pairs.append(Pair(cue, associate, sorted(relations), ratings))
    if not pairs:
        raise UserError("this benchmark has no pair", file)
    return pairs


def read_benchmark(output: Path, source: TableSource, scoring: Scoring, prepared: Path | None = None) -> None:
    write_pairs(output, read_pairs(source.within(prepared), scoring), scoring.half)
