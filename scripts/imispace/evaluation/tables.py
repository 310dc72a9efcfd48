"""Job: every space's ranks → the tables."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from imispace.evaluation import statistics
from imispace.evaluation.cosines import Ranks
from imispace.evaluation.findings import judge
from imispace.evaluation.pairs import Pair, by_relation
from imispace.evaluation.paper import write_paper_tables
from imispace.evaluation.scores import Row, Scores
from imispace.sheets import write_csv
from imispace.storage import read_json
from imispace.tokens.store import read_words

_COLUMNS = {
    "spaces": "benchmark space corpus matrix weighting compression dimensions relation pairs r_ave ci_low ci_high "
    "cues best tied_with_best p_vs_best exponent uncompressed change p_vs_uncompressed",
    "best": "benchmark relation pairs space r_ave ci_low ci_high cannot_be_told_from",
    "curves": "benchmark space relation cutoff recall precision",
    "similarity": "benchmark space scale pairs spearman ci_low ci_high coverage",
    "findings": "benchmark finding verdict comparisons evidence",
    "coverage": "benchmark relation pairs left_out coverage common_vocabulary",
    "left-out": "benchmark cue associate relations reason",
}


def _best(rows: Sequence[Row]) -> Iterator[Row]:
    for best in (row for row in rows if row["best"]):
        tied = [
            r for r in rows if r["relation"] == best["relation"] and r["tied_with_best"] and r is not best
        ]
        yield best | {
            "cannot_be_told_from": " ".join(r["space"] for r in sorted(tied, key=lambda r: -r["r_ave"]))
        }


def _scales(pairs: Sequence[Pair]) -> dict[str, list[int]]:
    scales = sorted({scale for pair in pairs for scale in pair.ratings})
    return {scale: [place for place, pair in enumerate(pairs) if scale in pair.ratings] for scale in scales}


def _similarity(spaces: Mapping[str, Ranks], covered: Sequence[Pair], lost: Sequence[Pair]) -> Iterator[Row]:
    for scale, places in _scales(covered).items():
        ratings = np.array([covered[place].ratings[scale] for place in places])
        size = {
            "pairs": len(places),
            "coverage": len(places) / (len(places) + len(_scales(lost).get(scale, ()))),
        }
        for space, ranks in spaces.items():
            # Rounded, so that cosines which differ only by float32's error are tied.
            rho, low, high = statistics.spearman(ranks.cosine[places].round(6), ratings)
            yield {"space": space, "scale": scale, "spearman": rho, "ci_low": low, "ci_high": high, **size}


def _coverage(
    covered: Sequence[Pair], lost: Sequence[Pair], groups: Mapping[str, Sequence[str]]
) -> Iterator[Row]:
    pairs = [*covered, *lost]
    rated = {f"rated: {scale}": places for scale, places in _scales(pairs).items()}
    for relation, places in (by_relation(pairs, groups) | rated).items():
        kept = sum(place < len(covered) for place in places)
        yield {
            "relation": relation,
            "pairs": kept,
            "left_out": len(places) - kept,
            "coverage": kept / len(places),
        }


def _rank_table(benchmark: str, pairs: Sequence[Pair], spaces: Mapping[str, Ranks]) -> Any:
    def column(values: Sequence[Any], places: statistics.Integers) -> Any:
        return pa.array(values).take(places)

    pair, space = np.tile(np.arange(len(pairs)), len(spaces)), np.repeat(np.arange(len(spaces)), len(pairs))
    ranks = Ranks(*map(np.concatenate, zip(*spaces.values(), strict=True)))
    return pa.table(
        {
            "benchmark": pa.repeat(benchmark, len(pair)),
            "space": column(list(spaces), space),
            "cue": column([each.cue for each in pairs], pair),
            "associate": column([each.associate for each in pairs], pair),
            "relations": column(["; ".join(each.relations) for each in pairs], pair),
            "rank": ranks.closer + (ranks.tied + 1) / 2,
            **ranks._asdict(),
        }
    )


def space_tables(
    output: Path,
    matched: Path,
    ranks: dict[str, Path],
    spaces: list[Row],
    model_labelled: list[str],
    corpora: dict[str, str],
    cutoffs: Literal["auto"] | list[int],
    groups: dict[str, list[str]],
    seed: int,
) -> None:
    """`corpora` names the text and the dictionary on which the paper's findings are judged."""
    words, distinct = read_words(matched), np.load(matched / "pairs.npy").tolist()
    place_of = {(words[cue], words[associate]): place for place, (cue, associate) in enumerate(distinct)}
    stored = {space["space"]: dict(np.load(ranks[space["space"]] / "ranks.npz")) for space in spaces}
    spaces = [dict.fromkeys(["weighting", "compression", "dimensions"]) | space for space in spaces]
    for space in spaces:
        if space["compression"] is None:
            space["dimensions"] = int(stored[space["space"]]["dimensions"])
    steps = statistics.auto_cutoffs(len(words)) if cutoffs == "auto" else np.array(cutoffs)
    tables: dict[str, list[Row]] = defaultdict(list)
    every_rank = []
    for benchmark, (kept, dropped) in read_json(matched / "benchmarks.json").items():
        covered, lost = [Pair(*pair) for pair in kept], [Pair(*pair) for pair, _ in dropped]
        places = [place_of[pair.cue, pair.associate] for pair in covered]
        own = {name: Ranks(*(each[key][places] for key in Ranks._fields)) for name, each in stored.items()}
        scores = Scores(spaces, covered, list(own.values()), steps, groups)
        rows = list(scores.rows(seed))
        made = {
            "spaces": rows,
            "best": _best(rows),
            "curves": scores.curves(),
            "similarity": _similarity(own, covered, lost),
            "findings": judge(scores, corpora),
            "coverage": (row | {"common_vocabulary": len(words)} for row in _coverage(covered, lost, groups)),
            "left-out": (
                pair._asdict() | {"relations": "; ".join(pair.relations), "reason": reason}
                for pair, (_, reason) in zip(lost, dropped, strict=True)
            ),
        }
        about = {"benchmark": benchmark, "model_labelled": benchmark in model_labelled}
        for name, part in made.items():
            tables[name] += (row | about for row in part)
        every_rank.append(_rank_table(benchmark, covered, own))
    for name, columns in _COLUMNS.items():
        write_csv(output / f"{name}.csv", [*columns.split(), "model_labelled"], tables[name])
    write_paper_tables(output, tables["spaces"])
    pq.write_table(pa.concat_tables(every_rank), output / "ranks.parquet")
