"""Plans the jobs from benchmarks and spaces to tables."""

from collections.abc import Iterator

from imispace.evaluation.settings import Scoring
from imispace.inputs.settings import TableSource
from imispace.pipeline.job import Job
from imispace.pipeline.stages.datasets import locate
from imispace.study.model import Study
from imispace.study.spaces import kind_of
from imispace.study.specs import Imported, corpora_of, with_parts

_MATCHED = "evaluation/pairs"
TABLES = (
    *(
        f"{name}.csv"
        for name in ("spaces", "best", "curves", "similarity", "findings", "coverage", "left-out")
    ),
    *(f"table{number}.{ending}" for number in range(3, 8) for ending in ("csv", "md")),
    "ranks.parquet",
)


def _scoring_jobs(study: Study) -> Iterator[Job]:
    benchmarks = {name: f"evaluation/benchmarks/{name}" for name in study.benchmarks}
    for name, benchmark in study.benchmarks.items():
        found = locate(study, TableSource.taken_from(benchmark), "benchmark")
        settings = {**found.settings, "scoring": Scoring.taken_from(benchmark)}
        yield Job("read_benchmark", benchmarks[name], found.inputs, settings, found.reads)

    parts = [part for spec in study.spaces_by_name.values() for part in with_parts(spec)]
    corpora = corpora_of(*study.spaces_by_name.values())
    vocabularies = {
        "corpora": [f"tokens/{name}" for name in sorted(corpora)],
        "vectors": sorted({f"spaces/{part.name}" for part in parts if isinstance(part, Imported)}),
    }
    yield Job("match_pairs", _MATCHED, {**vocabularies, "benchmarks": benchmarks})

    ranks = {name: f"evaluation/ranks/{name}" for name in study.spaces_by_name}
    for name, output in ranks.items():
        yield Job(
            "rank_pairs", output, {"space": f"spaces/{name}", "matched": _MATCHED}, {"device": study.device}
        )

    about = {
        "spaces": [{"space": name, **spec.columns} for name, spec in study.spaces_by_name.items()],
        "model_labelled": sorted(name for name, each in study.benchmarks.items() if each.is_model_labelled),
        "corpora": {kind_of(study.corpora[name]): name for name in reversed(corpora)},
        "cutoffs": study.cutoffs,
        "groups": study.groups,
        "seed": study.seed,
    }
    yield Job("space_tables", "tables", {"matched": _MATCHED, "ranks": ranks}, about, files=TABLES)


def jobs(study: Study) -> Iterator[Job]:
    if study.corpora:
        tokens = {name: f"tokens/{name}" for name in study.corpora}
        yield Job("corpus_table", "tables", {"corpora": tokens}, files=["corpora.csv"])
    if study.benchmarks:
        yield from _scoring_jobs(study)
