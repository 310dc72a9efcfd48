"""What the output folder remembers of one job: the files it wrote, and what it made them from.

Snakemake keeps its own memory in the working folder, and takes results that it has no memory of as up to
date. These records travel with the results.
"""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from imispace.pipeline.digests import digest
from imispace.storage import read_json, write_json

PRIVATE = ".imispace"
# Left by Snakemake and by file browsers; nobody's work.
_LITTER = {".snakemake_timestamp", ".DS_Store", "Thumbs.db"}

Stamp = dict[str, str]
"""A digest of each thing that a result depends on."""


def files_at(path: Path) -> list[Path]:
    """The file at `path`, or all those in the folder there."""
    if path.is_symlink() or path.is_file():
        return [path]
    return [Path(folder, name) for folder, _, names in os.walk(path) for name in names if name not in _LITTER]


def recall(file: Path) -> dict[str, Any]:
    """Empty where there is no such record, or only what a power cut left of one."""
    with suppress(FileNotFoundError, NotADirectoryError, ValueError):
        return dict(read_json(file))
    return {}


def remember(file: Path, content: Mapping[str, object]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    write_json(file.with_suffix(".part"), content)
    file.with_suffix(".part").replace(file)


class Record:
    def __init__(self, root: Path, key: str) -> None:
        self.root = root
        self.folder = root / PRIVATE / "jobs" / key
        """Also holds the job's lock, unfinished output and checkpoint."""

    def stamp(self) -> Stamp:
        """Empty unless the job has finished."""
        return recall(self.folder / "stamp.json")

    def sizes(self) -> dict[str, int]:
        """The job's files, by their paths under the output folder."""
        return recall(self.folder / "files.json")

    def claim(self, sizes: Mapping[str, int]) -> None:
        """Name the job's files before they are put in place."""
        remember(self.folder / "files.json", sizes)

    def finish(self, stamp: Stamp) -> None:
        # The time makes later results stale when this one is made again, as a file's own time would.
        remember(self.folder / "stamp.json", stamp | {"finished": str(time.time_ns())})

    def foreign_files(self, outputs: Iterable[str]) -> Iterator[Path]:
        """Files at `outputs` that the job didn't write, or that were edited after it finished."""
        # Listed before the record is read: a running job claims a file first and writes it afterwards.
        present = [file for path in outputs for file in files_at(self.root / path)]
        finished, sizes = self.stamp(), self.sizes()
        for file in present:
            size = sizes.get(str(file.relative_to(self.root)))
            if size is None or (finished and size != file.lstat().st_size):
                yield file

    def clear(self) -> None:
        """Remove the job's own files, and forget it."""
        foreign = set(self.foreign_files(self.sizes()))
        (self.folder / "stamp.json").unlink(missing_ok=True)
        for file in {self.root / path for path in self.sizes()} - foreign:
            file.unlink(missing_ok=True)
        (self.folder / "files.json").unlink(missing_ok=True)


def stamp_of(call: Mapping[str, Any]) -> Stamp:
    """The stamp that a job would get now, from its inputs as they lie on disk."""
    return {
        "settings": digest([call[part] for part in ("function", "inputs", "files", "settings")]),
        "code": call["code"],
        "input files": call["reads"],
        "earlier results": digest([Record(Path(call["root"]), key).stamp() for key in call["after"]]),
    }
