"""Which files a path stands for: a file, a folder or a glob."""

import glob
import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from imispace.errors import UserError

_LITTER = {"__MACOSX", "Thumbs.db", "desktop.ini", "Icon\r"}
# Every output folder holds this, so a corpus folder may contain results without taking them for text.
_RESULTS_MARK = ".imispace"


def is_litter(name: str) -> bool:
    """Hidden files, what file browsers, editors and Office leave behind, and study files."""
    return name in _LITTER or name.startswith((".", "~$")) or name.endswith(("~", ".yaml", ".yml"))


def _walk(root: str) -> Iterator[str]:
    seen = set()
    for folder, folders, names in os.walk(root, followlinks=True, onerror=_refuse):
        real = os.path.realpath(folder)
        if real in seen or (_RESULTS_MARK in folders and folder != root):
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_litter(name))
        yield from (f"{folder}/{name}" for name in names if not is_litter(name))


def _refuse(error: OSError) -> None:
    raise UserError(f"this folder can't be read: {error.strerror}", error.filename)


def _not_found(cause: str, path: str | Path) -> UserError:
    if "\\" in str(path):
        return UserError(f"{cause}. Write / between folders; under WSL, C:\\ is /mnt/c/.", path)
    return UserError(f"{cause}. Paths are relative to the working folder.", path)


def _matches(pattern: str) -> Iterator[str]:
    parts = Path(pattern).parts
    fixed = next(i for i, part in enumerate(parts) if glob.has_magic(part))
    for match in map(Path, glob.iglob(pattern, recursive=True)):  # noqa: PTH207
        found = match.parts[fixed:]
        in_results = any(
            (folder / _RESULTS_MARK).exists() for folder in [match, *match.parents][: len(found)]
        )
        if not in_results and not any(map(is_litter, found)):
            yield from _walk(str(match)) if match.is_dir() else [str(match)]


def list_files(path: str) -> list[str]:
    """The files, in an order that is the same on every system."""
    place = Path(path).expanduser()
    if place.is_dir():
        files = set(_walk(str(place)))
    elif place.exists():
        return [str(place)]
    elif glob.has_magic(path):
        files = set(_matches(str(place)))
    else:
        raise _not_found("there is no such file or folder", path)
    if not files:
        raise UserError("there are no files in this folder" if place.is_dir() else "no file matches", path)
    return sorted(files, key=lambda file: (unicodedata.normalize("NFC", file), file))


def one_file(path: str | Path) -> Path:
    file = Path(path).expanduser()
    if not file.is_file():
        cause = "this is a folder, not a file" if file.is_dir() else "there is no such file"
        raise _not_found(cause, path)
    return file
