"""A named data set's raw files, whether they lie loose or in archives."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from imispace.inputs.listing import list_files
from imispace.inputs.unpack import unpack


def raw_files(folder: Path, pattern: str) -> Iterator[tuple[str, bytes]]:
    """The name and content of each file whose path ends in the pattern, once even if it is there twice."""
    wanted, seen = re.compile(rf"(?:^|/)(?:{pattern})(?:\.gz)?$"), set()
    for file in list_files(str(folder)):
        for document in unpack(file):
            name = document.name.rpartition("/")[2].removesuffix(".gz")
            if wanted.search(document.name) and name not in seen:
                seen.add(name)
                yield name, document.stream.read()


def digest(files: Iterable[tuple[str, bytes]]) -> str:
    """The SHA-256 of the files' own SHA-256 digests, in the order of their names."""
    hashes = {name: hashlib.sha256(content).digest() for name, content in files}
    return hashlib.sha256(b"".join(hashes[name] for name in sorted(hashes))).hexdigest()
