"""Tables as a reader sees them, in the page and in LaTeX."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from imispace.report import published
from imispace.report.answers import for_ratings, for_relations
from imispace.report.results import Benchmark, Results, Row, Treebank, grouped
from imispace.report.wording import interval, listed, percent, score
from imispace.storage import read_description


class Table(NamedTuple):
    name: str
    caption: str
    columns: Sequence[str]
    align: str
    """`l` or `r` for each column."""
    rows: Sequence[Sequence[str]]

    def without_empty_columns(self) -> "Table":
        kept = [place for place in range(len(self.columns)) if any(row[place] for row in self.rows)]
        return self._replace(
            columns=[self.columns[place] for place in kept],
            align="".join(self.align[place] for place in kept),
            rows=[[row[place] for place in kept] for row in self.rows],
        )


_PAPER = {
    "table3": "R_ave of each uncompressed matrix, by relation",
    "table4": "Each group's R_ave minus the overall one",
    "table5": "R_ave after thesaurus compression, and its change",
    "table6": "R_ave after SVD, and its change",
    "table7": "R_ave after random indexing, and its change",
}
_ABOUT_A_SPACE = {"benchmark", "model_labelled", "space", "corpus", "matrix", "weighting", "dimensions"}


def corpora(results: Results) -> Table:
    sizes = ["units", "tokens", "types", "vocabulary"]
    rows = [[r["corpus"], r["kind"], *(f"{r[size]:,}" for size in sizes)] for r in results.table("corpora")]
    caption = (
        "Corpora. A unit is a paragraph or a dictionary entry; the vocabulary is the words that get a vector."
    )
    return Table("corpora", caption, ["corpus", "kind", *sizes], "llrrrr", rows)


def treebanks(results: Results) -> Table:
    splits = ["train", "dev", "test"]
    rows = [
        [
            each.title,
            *(f"{each.description['sizes'][split]:,}" for split in splits),
            listed(each.description["labels"], 12),
        ]
        for each in results.treebanks
    ]
    return Table("treebanks", "Treebanks, in sentences.", ["treebank", *splits, "labels"], "lrrrl", rows)


def space_sizes(results: Results) -> Table:
    rows = [
        [name, *(f"{side:,}" for side in read_description(folder, "space")["shape"])]
        for name, folder in results.paths["spaces"].items()
    ]
    return Table("spaces", "The size of each space.", ["space", "words", "dimensions"], "lrr", rows)


def coverage(results: Results) -> Table:
    rows = [
        [
            results.benchmarks[row["benchmark"]].title,
            row["relation"],
            *(f"{row[column]:,}" for column in ("pairs", "left_out")),
            percent(row["coverage"]),
        ]
        for row in results.table("coverage")
        if row["relation"] == "overall" or row["relation"].startswith("rated: ")
    ]
    caption = "Coverage. A pair is left out if either word is outside the vocabulary that all spaces share."
    return Table(
        "coverage", caption, ["benchmark", "pairs", "scored", "left out", "scored (%)"], "llrrr", rows
    )


def _spread(row: Row) -> str:
    return percent(row["test_root"]) + (
        "" if row["test_root_sd"] is None else f" ± {percent(row['test_root_sd'])}"
    )


def accuracy(treebank: Treebank) -> Table:
    ensembles = treebank.ensembles
    margin = 100 * 1.96 * math.sqrt(0.25 / treebank.description["sizes"]["test"])
    has_labelled_phrases = any(row["test_all"] != row["test_root"] for row in treebank.rows)
    rows = [
        [
            row["name"],
            f"{row['parameters']:,}",
            percent(row["dev_root"]),
            _spread(row),
            percent(ensembles.get(row["name"], {}).get("test_root")),
            percent(row["test_all"]) if has_labelled_phrases else "",
            percent(row["test_root_binary"]),
            percent(published.root_accuracy(treebank, row)),
        ]
        for row in [*treebank.models, treebank.baseline]
    ]
    columns = ["model", "parameters", "dev", "test", "ensemble", "all phrases", "two-class", "published"]
    caption = (
        f"Accuracy (%) on {treebank.title}, best first on the development set. Figures are means over "
        "replicas, ± one standard deviation; the ensemble is their mean prediction. The last row is the baseline. "
        f"The choice of test sentences alone can move a figure by up to ±{margin:.1f} (95%)."
    )
    return Table(f"accuracy-{treebank.name}", caption, columns, "lrrrrrrr", rows).without_empty_columns()


def published_figures() -> Table:
    rows = [[each.model, percent(each.root), percent(each.all_nodes), each.source] for each in published.SST]
    caption = "Published test accuracy (%) on SST. Their sizes and training differ from this study's."
    return Table("published", caption, ["model", "sentences", "all phrases", "source"], "lrrl", rows)


def thresholds(results: Results, treebank: Treebank) -> Table:
    rows = [
        [
            row["name"],
            str(row["min_count"]),
            f"{row['words_replaced']:,} of {row['words']:,}",
            percent(row["train_root"]),
            percent(row["dev_root"]),
            _spread(row),
        ]
        for row in results.table("tree-thresholds")
        if row["treebank"] == treebank.name
    ]
    caption = f"Accuracy (%) on {treebank.title} when words seen fewer than min_count times share one vector."
    columns = ["model", "min_count", "words replaced", "train", "dev", "test"]
    return Table(f"thresholds-{treebank.name}", caption, columns, "lrrrrr", rows)


def _best(benchmark: Benchmark) -> Table:
    rows = [
        [
            answer.subject,
            f"{answer.best['pairs']:,}",
            answer.best["label"],
            score(answer.best[answer.measure]),
            interval(answer.best["ci_low"], answer.best["ci_high"]),
            listed([row["label"] for row in answer.tied], 2),
        ]
        for answer in for_relations(benchmark, benchmark.relations) + for_ratings(benchmark)
    ]
    caption = (
        f"The best space for each relation on {benchmark.title}, by R_ave or, for ratings, Spearman's rho."
    )
    columns = ["relation", "pairs", "space", "score", "95% interval", "cannot be told from"]
    return Table(f"best-{benchmark.name}", caption, columns, "lrlrrl", rows)


def _paper_tables(results: Results) -> Iterator[Table]:
    for table, caption in _PAPER.items():
        for name, cells in grouped(results.cells(table), "benchmark").items():
            relations = [column for column in cells[0] if column not in _ABOUT_A_SPACE]
            rows = [[row["space"], *(row[r] and score(float(row[r])) for r in relations)] for row in cells]
            title = f"{caption}, on {results.benchmarks[name].title}."
            align = "l" + "r" * len(relations)
            yield Table(f"{table}-{name}", title, ["space", *relations], align, rows).without_empty_columns()


def _findings(results: Results) -> Iterator[Table]:
    for name, found in grouped(results.cells("findings"), "benchmark").items():
        caption = f"The first paper's findings, judged on {results.benchmarks[name].title}."
        rows = [[row["finding"], row["verdict"]] for row in found]
        yield Table(f"findings-{name}", caption, ["finding", "verdict"], "ll", rows)


def every_table(results: Results) -> list[Table]:
    tables = [corpora(results), treebanks(results), space_sizes(results), coverage(results)]
    tables += [*map(_best, results.benchmarks.values()), *_paper_tables(results), *_findings(results)]
    for treebank in results.trained:
        tables += [accuracy(treebank), thresholds(results, treebank)]
    return [table for table in tables if table.rows]
