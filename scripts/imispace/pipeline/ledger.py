"""The record of which files the pipeline wrote, so that it never removes anyone else's."""

import os
from collections.abc import Iterable
from pathlib import Path

from imispace.errors import UserError
from imispace.storage import read_json, write_json

PRIVATE = ".imispace"
# Left by Snakemake and by file browsers; nobody's work.
_LITTER = {".snakemake_timestamp", ".DS_Store", "Thumbs.db"}


def job_folder(root: Path, rule: str, name: str) -> Path:
    """Holds one job's record, lock, unfinished output and checkpoint."""
    return root / PRIVATE / "jobs" / rule / name


def log_path(rule: str, name: str) -> str:
    return f"logs/{rule}/{name}.log"


def benchmark_path(rule: str, name: str) -> str:
    return f"benchmarks/{rule}/{name}.tsv"


def files_at(path: Path) -> list[Path]:
    """The file at `path`, or all those in the folder there."""
    if path.is_symlink() or path.is_file():
        return [path]
    return [Path(folder, name) for folder, _, names in os.walk(path) for name in names if name not in _LITTER]


def _claimed(folder: Path) -> set[str]:
    record = folder / "written.json"
    return set(read_json(record)) if record.exists() else set()


def claim(folder: Path, paths: Iterable[str]) -> None:
    """Record paths under the output folder as this job's, before they are written."""
    write_json(folder / "written.part", sorted(_claimed(folder).union(paths)))
    (folder / "written.part").replace(folder / "written.json")


def refuse_foreign_files(root: Path, rule: str, name: str, outputs: Iterable[str]) -> None:
    """Snakemake clears a job's outputs before it runs, whoever put them there."""
    paths = [*outputs, log_path(rule, name), benchmark_path(rule, name)]
    # Listed before the record is read: a running job claims a file first and writes it afterwards.
    present = [file for path in paths for file in files_at(root / path)]
    ours = {root / path for path in _claimed(job_folder(root, rule, name))}
    for file in present:
        if file not in ours:
            raise UserError(
                "imispace did not write this file, and the study's results would replace it. "
                "Move it, or set `output:` to another folder.",
                file,
            )
