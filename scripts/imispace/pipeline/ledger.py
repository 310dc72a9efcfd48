"""Keeps a run from removing anyone else's files, and from leaving its own stale tables behind."""

from collections.abc import Iterable
from pathlib import Path

from imispace.errors import UserError
from imispace.pipeline.job import Job
from imispace.pipeline.record import PRIVATE, Record, files_at, recall, remember


def log_path(rule: str, name: str) -> str:
    return f"logs/{rule}/{name}.log"


def benchmark_path(rule: str, name: str) -> str:
    return f"benchmarks/{rule}/{name}.tsv"


def _side_files(job: Job) -> list[str]:
    return [log_path(job.rule, job.name), benchmark_path(job.rule, job.name)]


class Ledger:
    """Written only by the run that holds the output folder's lock."""

    def __init__(self, root: Path) -> None:
        self.root, self.file = root, root / PRIVATE / "ledger.json"
        content = recall(self.file)
        self.side_files: set[str] = set(content.get("side_files", ()))
        self.studies: dict[str, str] = content.get("studies", {})
        """For each job that sums a study up (tables, figures, report), the last study that had it."""

    def refuse_foreign_files(self, jobs: Iterable[Job]) -> None:
        """Snakemake clears a job's outputs and log before it runs, whoever put them there."""
        for job in jobs:
            unclaimed = (path for path in _side_files(job) if path not in self.side_files)
            foreign = [*Record(self.root, job.key).foreign_files(job.outputs)]
            foreign += [file for path in unclaimed for file in files_at(self.root / path)]
            if foreign:
                raise UserError(
                    "imispace did not write this file, or it has been edited since, and the study's results "
                    "would replace it. Move it, or set `output:` to another folder.",
                    foreign[0],
                )

    def open_run(self, study: str, planned: Iterable[Job], running: Iterable[Job]) -> None:
        """Claim the logs, which Snakemake may create before a job can, and drop what the study has lost."""
        summaries = {job.key: study for job in planned if "/" not in job.key}
        for key, owner in self.studies.items():
            if owner == study and key not in summaries:
                Record(self.root, key).clear()
        studies = {key: owner for key, owner in self.studies.items() if owner != study} | summaries
        side_files = self.side_files.union(*map(_side_files, running))
        if (studies, side_files) != (self.studies, self.side_files):
            remember(self.file, {"studies": studies, "side_files": sorted(side_files)})
