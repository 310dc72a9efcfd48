"""Digests of files, remembered between runs so that a start reads only the files that have changed."""

import hashlib
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from imispace.storage import read_json

# Some file systems keep times to the second, so a file this new may yet change without its time changing.
_SETTLED_NS = 2_000_000_000
_MOST_BYTES = 500_000_000


def digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def content_digest(path: str) -> str:
    """A file too large to read at each edit is known by its size and time."""
    if (stat := Path(path).stat()).st_size > _MOST_BYTES:
        return digest([stat.st_size, stat.st_mtime_ns // 10**9])
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


class Digests:
    """A cache: losing its file costs only time."""

    def __init__(self, file: Path) -> None:
        self.file, self.changed = file, False
        self.known: dict[str, Any] = {}
        with suppress(OSError, ValueError):
            self.known = read_json(file)

    def of(self, path: str, read: Callable[[str], Any] = content_digest) -> Any:
        """`read(path)`, which must be a JSON value."""
        key, stat = f"{read.__name__} {path}", Path(path).stat()
        # The change time is the one that `cp -p`, `unzip` and `touch` can't set back.
        state = [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
        known_state, value = self.known.get(key, (None, None))
        if known_state != state:
            value = read(path)
            if time.time_ns() - stat.st_ctime_ns > _SETTLED_NS:
                self.known[key], self.changed = (state, value), True
        return value

    def save(self) -> None:
        if self.changed:
            with suppress(OSError):
                self.file.parent.mkdir(parents=True, exist_ok=True)
                part = self.file.with_suffix(f".{os.getpid()}")
                part.write_text(json.dumps(self.known))
                part.replace(self.file)
            self.changed = False
