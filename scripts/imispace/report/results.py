"""A finished study's tables and folders, read once for the page, the figures and the summary."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypedDict

from imispace.evaluation.relations import OTHER, OVERALL, classes
from imispace.sheets import read_csv
from imispace.storage import read_description, read_json

Row = dict[str, Any]

MODEL_LABELLED = "model-labelled"
_BASELINE = "ngram"
_MOST_HEADLINES = 8
_NUMBERS = (
    "dimensions exponent pairs r_ave ci_low ci_high best tied_with_best change p_vs_uncompressed spearman "
    "coverage left_out comparisons units tokens types vocabulary min_count parameters ensemble train_root "
    "dev_root test_root test_root_sd test_all test_root_binary words_replaced words"
)


class Outline(TypedDict):
    """What the report must know of a study that its tables don't say."""

    benchmarks: list[str]
    model_labelled: list[str]
    halves: list[str]
    """Benchmarks that are one half of another in the study."""
    groups: dict[str, list[str]]
    focused: list[str]
    """Spaces that are scored by cross-validation."""
    sst: list[str]
    """Treebanks that the published figures are about."""
    model_written: list[str]
    """The inputs that are files of the demo, as in `treebanks.reviews`."""


def grouped(rows: Iterable[Row], column: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups


@dataclass(frozen=True)
class Benchmark:
    name: str
    model_labelled: bool
    is_half: bool
    scores: dict[str, list[Row]]
    """Each relation's rows of `spaces.csv`, best first."""
    ratings: dict[str, list[Row]]
    """Each scale's rows of `similarity.csv`, best first."""
    groups: Mapping[str, Sequence[str]]

    @property
    def title(self) -> str:
        marked = self.model_labelled and MODEL_LABELLED not in self.name
        return f"{self.name} ({MODEL_LABELLED})" if marked else self.name

    def pairs(self, relation: str) -> int:
        return int(self.scores[relation][0]["pairs"])

    @cached_property
    def members(self) -> dict[str, set[str]]:
        """Each relation or group, and the others within it."""
        lines = classes(self.scores, self.groups)
        return {name: lines[name] & self.scores.keys() - {name} for name in self.scores}

    @cached_property
    def relations(self) -> list[str]:
        """Without repeats: where all pairs are antonyms, `semantic` and `overall` would say nothing more."""
        kept = [
            name
            for name, members in self.members.items()
            if all(self.pairs(member) < self.pairs(name) for member in members)
            if name != OVERALL and (name != OTHER or self.pairs(name) < self.pairs(OVERALL))
        ]
        whole = not self.scores or any(self.pairs(name) == self.pairs(OVERALL) for name in kept)
        return kept if whole else [*kept, OVERALL]

    @cached_property
    def headlines(self) -> list[str]:
        """The largest of the groups and of the relations that belong to none."""
        within = {OTHER}.union(*(self.members[name] for name in self.relations))
        outer = [name for name in self.relations if name not in within]
        largest = sorted(outer, key=self.pairs, reverse=True)[:_MOST_HEADLINES]
        return [name for name in outer if name in largest]

    @property
    def finer(self) -> list[str]:
        return [name for name in self.relations if name not in self.headlines]


@dataclass(frozen=True)
class Treebank:
    name: str
    description: dict[str, Any]
    rows: list[Row]
    """Its rows of `trees.csv`."""
    is_sst: bool
    model_written: bool

    @property
    def title(self) -> str:
        return f"{self.name} (model-written)" if self.model_written else self.name

    @property
    def baseline(self) -> Row:
        return next(row for row in self.rows if row["model"] == _BASELINE)

    @property
    def models(self) -> list[Row]:
        """Means over replicas, best first on the development set, so that the test set chooses nothing."""
        single = (row for row in self.rows if row["model"] != _BASELINE and not row["ensemble"])
        return sorted(single, key=lambda row: -row["dev_root"])

    @property
    def ensembles(self) -> dict[str, Row]:
        return {row["name"]: row for row in self.rows if row["ensemble"]}


class Results:
    def __init__(self, made: Iterable[Path], outline: Outline) -> None:
        """`made` are the files in `tables`, and the folders in `spaces`, `treebanks` and `trees`."""
        self.outline = outline
        self.paths: dict[str, dict[str, Path]] = defaultdict(dict)
        for path in made:
            self.paths[path.parent.name][path.name] = path

    def cells(self, table: str) -> list[dict[str, str]]:
        """A table's rows as text; none if the study has no such table."""
        path = self.paths["tables"].get(f"{table}.csv")
        return read_csv(path) if path else []

    def table(self, table: str) -> list[Row]:
        """A table's rows, with the numbers and truth values that the report uses read as such."""
        numbers = set(_NUMBERS.split())
        return [
            {key: json.loads(cell or "null") if key in numbers else cell for key, cell in row.items()}
            for row in self.cells(table)
        ]

    def label(self, space: str) -> str:
        """A space's name as it stands beside a score."""
        return f"{space} (cross-validated)" if space in self.outline["focused"] else space

    def of_model(self, name: str, file: str) -> Any:
        return read_json(self.paths["trees"][name] / f"{file}.json")

    def _best_first(self, table: str, score: str) -> dict[str, list[Row]]:
        """Each benchmark's rows. Scores are rounded in the tables, so `best` settles a tie."""
        rows: list[Row] = [
            row | {"label": self.label(row["space"])} for row in self.table(table) if row[score] is not None
        ]
        return grouped(sorted(rows, key=lambda row: (not row.get("best"), -row[score])), "benchmark")

    @cached_property
    def benchmarks(self) -> dict[str, Benchmark]:
        scores, ratings = self._best_first("spaces", "r_ave"), self._best_first("similarity", "spearman")
        benchmarks = {}
        for name in self.outline["benchmarks"]:
            relations = grouped(scores.get(name, []), "relation")
            order = [line for line in classes(relations, self.outline["groups"]) if line in relations]
            benchmarks[name] = Benchmark(
                name,
                name in self.outline["model_labelled"],
                name in self.outline["halves"],
                {relation: relations[relation] for relation in order},
                grouped(ratings.get(name, []), "scale"),
                self.outline["groups"],
            )
        return benchmarks

    @property
    def main_benchmarks(self) -> list[Benchmark]:
        return [benchmark for benchmark in self.benchmarks.values() if not benchmark.is_half]

    @cached_property
    def treebanks(self) -> list[Treebank]:
        rows = grouped(self.table("trees"), "treebank")
        return [
            Treebank(
                name,
                read_description(path, "treebank"),
                rows.get(name, []),
                name in self.outline["sst"],
                f"treebanks.{name}" in self.outline["model_written"],
            )
            for name, path in self.paths["treebanks"].items()
        ]

    @property
    def trained(self) -> list[Treebank]:
        return [treebank for treebank in self.treebanks if treebank.rows]
