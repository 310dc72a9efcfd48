"""Finds a study's inputs, and plans the jobs that fetch and prepare named data sets."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from imispace.errors import UserError, suggest
from imispace.inputs.datasets import catalogue
from imispace.inputs.listing import list_files, one_file
from imispace.inputs.settings import CorpusSource, Source
from imispace.pipeline.home import WORKFLOW
from imispace.pipeline.job import Job
from imispace.study.model import Study

S = TypeVar("S", bound=Source)


@dataclass(frozen=True)
class Located(Generic[S]):
    """What a `Job` needs in order to read a source.

    The job's function takes `source` and `prepared: Path | None = None`, and reads `source.within(prepared)`.
    """

    source: S
    inputs: dict[str, str] = field(default_factory=dict)
    reads: list[str] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    """To be yielded beside the job that reads the source."""

    @property
    def settings(self) -> dict[str, S]:
        return {"source": self.source}


def dataset_jobs(study: Study, name: str) -> list[Job]:
    """The jobs that make `datasets/<name>`: from the study's data folder, or else from a download."""
    output, local = f"datasets/{name}", Path(study.data, name).expanduser()
    if local.is_dir():
        settings = {"name": name, "raw": str(local)}
        return [Job("prepare_dataset", output, settings=settings, reads=list_files(str(local)))]
    dataset = catalogue()[name]
    if not dataset.downloads:
        raise UserError(f"the data set '{name}' can't be downloaded. Put its files in this folder.", local)
    wanted = {"downloads": dataset.downloads, "members": dataset.members, "instead": str(local)}
    download = Job("download_dataset", f"downloads/{name}", settings=wanted)
    return [download, Job("prepare_dataset", output, {"raw": download.output}, {"name": name})]


def locate(study: Study, source: S, use: str | None = None) -> Located[S]:
    """Refuse a missing file, or a data set that isn't of this `use`: thesaurus, benchmark or treebank."""
    if isinstance(source, CorpusSource):
        use = "dictionary" if source.is_dictionary else "corpus"
    if source.dataset is None:
        path = str(source.path)
        return Located(
            source, reads=list_files(path) if isinstance(source, CorpusSource) else [str(one_file(path))]
        )
    dataset = catalogue()[source.dataset]
    use = use or list(dataset.offers)[-1]
    if use not in dataset.offers:
        others = (name for name, other in catalogue().items() if use in other.offers)
        raise UserError(f"the data set '{source.dataset}' is not a {use}. {suggest('', others)}")
    file = str(WORKFLOW / "benchmarks" / dataset.offers[use]) if dataset.shipped else dataset.offers[use]
    found = source.model_copy(update={"dataset": None, "path": file, "encoding": "utf-8"})
    if dataset.shipped:
        return Located(found, reads=[file])
    jobs = dataset_jobs(study, source.dataset)
    return Located(found, {"prepared": jobs[-1].output}, jobs=jobs)


def jobs(study: Study) -> Iterator[Job]:
    uses: list[tuple[Source | None, str | None]] = [(study.thesaurus, "thesaurus")]
    uses += [(corpus, None) for corpus in study.corpora.values()]
    uses += [(benchmark, "benchmark") for benchmark in study.benchmarks.values()]
    for source, use in uses:
        if source and source.dataset:
            yield from locate(study, source, use).jobs
