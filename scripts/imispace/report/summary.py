"""The five lines with which a run ends."""

from collections import Counter
from collections.abc import Iterator

from imispace.evaluation.relations import OVERALL
from imispace.report.answers import for_ratings, for_relations, tree_answer
from imispace.report.results import Results
from imispace.report.wording import counted, listed, printable

LINES = 5


def overview(results: Results) -> str:
    counts = [
        (len(results.cells("corpora")), "corpus", "corpora"),
        (len(results.paths["spaces"]), "space", None),
        (len(results.benchmarks), "benchmark", None),
        (len(results.treebanks), "treebank", None),
        (len(results.paths["trees"]), "tree model", None),
    ]
    caveat = " The demo's data is model-written, so its scores only illustrate."
    parts = listed([counted(*count) for count in counts if count[0]])
    return f"A study of {parts}.{caveat if results.outline['model_written'] else ''}"


def _space_lines(results: Results) -> list[str]:
    """Each benchmark's broadest answer, and then the narrower ones."""
    broadest, narrower, finest = [], [], []
    for benchmark in results.main_benchmarks:
        relations = sorted(benchmark.headlines, key=benchmark.pairs, reverse=True)
        lines = [answer.line for answer in for_relations(benchmark, relations) + for_ratings(benchmark)]
        broadest += lines[:1]
        narrower += lines[1:]
        if len(benchmark.finer) < LINES - 1:
            finest += [answer.line for answer in for_relations(benchmark, benchmark.finer)]
    return broadest + narrower + finest


def _further_lines(results: Results) -> Iterator[str]:
    """At least four, for a study that scores little or nothing."""
    spaces, models = list(results.paths["spaces"]), list(results.paths["trees"])
    for row in results.table("coverage"):
        if row["relation"] == OVERALL and row["left_out"] > row["pairs"]:
            title, total = results.benchmarks[row["benchmark"]].title, row["pairs"] + row["left_out"]
            yield f"Only {row['pairs']:,} of the {total:,} pairs of {title} were scored: see tables/left-out.csv."
    for benchmark in results.main_benchmarks:
        verdicts = Counter(
            r["verdict"] for r in results.cells("findings") if r["benchmark"] == benchmark.name
        )
        if verdicts:
            tally = ", ".join(f"{verdict}: {count}" for verdict, count in verdicts.items())
            yield f"The first paper's findings on {benchmark.title}: {tally}."
    if corpora := results.table("corpora"):
        yield f"Corpora: {listed([f'''{row['corpus']} ({row['tokens']:,} words)''' for row in corpora], 3)}."
    if treebanks := results.treebanks:
        sizes = [f"{each.name} ({each.description['sizes']['train']:,} to train on)" for each in treebanks]
        yield f"Treebanks: {listed(sizes, 3)}."
    if spaces and not results.benchmarks:
        yield f"Not scored, for want of `benchmarks`: {listed(spaces, 3)}."
    if spaces:
        yield f"Look a word up with: imispace neighbours {spaces[0]} WORD"
    if models:
        yield f"Label a sentence with: imispace predict {results.trained[0].models[0]['name']} TEXT"
    if not (spaces or models):
        yield "Nothing was built from the data: add `spaces` or `trees` to the study."
    yield "Figures and tables for a paper are in figures/."
    yield "The report lists what went in, with every setting and version."


def summary(results: Results) -> list[str]:
    spaces = _space_lines(results)
    trees = [tree_answer(treebank) for treebank in results.trained]
    # Neither half crowds the other out.
    room = LINES - 1 - min(len(trees), 2)
    lines = [overview(results), *spaces[:room], *trees, *_further_lines(results)]
    return [printable(line) for line in lines[:LINES]]
