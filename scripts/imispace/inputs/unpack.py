"""Opens compressed files and archives as streams. Nothing is extracted, so nothing can be written anywhere."""

import bz2
import gzip
import io
import lzma
import re
import shutil
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from imispace.errors import UserError
from imispace.inputs import limits
from imispace.inputs.listing import is_litter, one_file

_MB = 1 << 20
_DECOMPRESSORS: dict[re.Pattern[bytes], Callable[[IO[bytes]], Any]] = {
    re.compile(b"\x1f\x8b"): gzip.open,
    re.compile(b"BZh[1-9](1AY&SY|\x17rE8P\x90)"): bz2.open,
    re.compile(b"\xfd7zXZ\0"): lzma.open,
}
_COMPRESSED = re.compile(r"(\.(gz|bz2|xz))+$")
_DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
_OFFICE = (".xlsx", ".xlsm", ".xlsb", ".ods", ".docx", ".pptx", ".odt")


@dataclass(frozen=True)
class Document:
    """One file, on disk or in an archive, open until the next is asked for."""

    name: str
    stream: "io.BufferedReader[Any]"
    size: int | None
    """In bytes, unless it is compressed."""

    @property
    def ending(self) -> str:
        return PurePosixPath(_COMPRESSED.sub("", self.name.lower())).suffix

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        if self.stream.seekable():
            yield self.stream
            return
        with tempfile.SpooledTemporaryFile(64 * _MB) as copy:
            shutil.copyfileobj(self.stream, copy, _MB)
            copy.seek(0)
            yield copy


class Allowance:
    """How much one file on disk may unpack to, however deeply it is nested."""

    def __init__(self, name: str, size: int) -> None:
        self.name, self.spent = name, 0
        self.limit = max(limits.UNPACKED_FLOOR, limits.UNPACKED_RATIO * size)

    def check(self, more: int) -> None:
        if self.spent + more > self.limit:
            raise UserError(
                f"this file unpacks to more than {self.limit / 1e6:,.0f} MB, the limit for one of its size. "
                "If you trust it, unpack it yourself and give that path.",
                self.name,
            )

    def spend(self, size: int) -> None:
        self.check(size)
        self.spent += size


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise UserError(f"this file is damaged or cut short ({error})", name) from None


class _Unpacked(io.RawIOBase):
    def __init__(self, name: str, stream: Any, allowance: Allowance | None = None) -> None:
        self.name, self.stream, self.allowance = name, stream, allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _refusing_damage(self.name):
            size: int = self.stream.readinto(buffer)
        if self.allowance:
            self.allowance.spend(size)
        return size


def _look_ahead(name: str, packed: IO[bytes], stream: Any, allowance: Allowance) -> None:
    """Read on while the file swells beyond reason, so that a bomb is refused before any work is done on it."""
    unpacked = 0
    with _refusing_damage(name):
        while packed.tell() < _MB // 4 + unpacked / limits.UNPACKED_RATIO and (data := stream.read(_MB)):
            unpacked += len(data)
            allowance.check(unpacked)
    packed.seek(0)


Members = list[tuple[str, int, Callable[[], Any]]]


def _zip_members(file: IO[bytes]) -> Members:
    archive = zipfile.ZipFile(file)

    def opener(info: zipfile.ZipInfo) -> Callable[[], Any]:
        return lambda: archive.open(info)

    return [(info.filename, info.file_size, opener(info)) for info in archive.infolist() if not info.is_dir()]


def _tar_members(file: IO[bytes]) -> Members:
    archive = tarfile.open(fileobj=file, mode="r:", errors="replace")  # noqa: SIM115

    def opener(info: tarfile.TarInfo) -> Callable[[], Any]:
        return lambda: archive.extractfile(info)

    return [(info.name, info.size, opener(info)) for info in archive if info.isfile()]


def _members(archive: Document, is_zip: bool, allowance: Allowance) -> Iterator[Document]:
    with archive.seekable() as file:
        with _refusing_damage(archive.name):
            members = (_zip_members if is_zip else _tar_members)(file)
        allowance.spend(sum(size for _, size, _ in members))
        # In a folder's order, so that packing a corpus changes nothing.
        for path, size, open_member in sorted(members, key=lambda m: unicodedata.normalize("NFC", m[0])):
            if any(is_litter(part) for part in PurePosixPath(path).parts if part != ".."):
                continue
            name = f"{archive.name}/{path.removeprefix('./')}"
            try:
                with _refusing_damage(name):
                    stream = open_member()
            except RuntimeError:
                raise UserError(
                    "this file is encrypted or packed in a rare way. Unpack it yourself.", name
                ) from None
            yield Document(name, io.BufferedReader(_Unpacked(name, stream)), size)


def _open(document: Document, allowance: Allowance, depth: int) -> Iterator[Document]:
    name, head = document.name, document.stream.peek(512)
    decompress = next((opener for magic, opener in _DECOMPRESSORS.items() if magic.match(head)), None)
    is_zip = head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and document.ending not in _OFFICE
    if not (decompress or is_zip or head[257:263] in (b"ustar\0", b"ustar ")):
        yield document
    elif depth == limits.ARCHIVE_DEPTH:
        raise UserError(f"this file is packed more than {limits.ARCHIVE_DEPTH} layers deep", name)
    elif decompress:
        with document.seekable() as packed:
            _look_ahead(name, packed, decompress(packed), allowance)
            stream = io.BufferedReader(_Unpacked(name, decompress(packed), allowance), _MB // 16)
            yield from _open(Document(name, stream, None), allowance, depth + 1)
    else:
        for member in _members(document, is_zip, allowance):
            yield from _open(member, allowance, depth + 1)


def unpack(path: str | Path) -> Iterator[Document]:
    """The file itself, decompressed, or each file in it if it is an archive."""
    size = Path(path).stat().st_size
    with Path(path).open("rb") as stream:
        yield from _open(Document(str(path), stream, size), Allowance(str(path), size), 0)


@contextmanager
def only_document(path: str | Path) -> Iterator[Document]:
    """A file that may be compressed, or alone in an archive."""
    documents = unpack(one_file(path))
    if (document := next(documents, None)) is None:
        raise UserError("this archive is empty", path)
    yield document
    if another := next(documents, None):
        raise UserError(
            f"this archive holds several files, such as {another.name}. Unpack the one you mean.", path
        )
