"""Input past a limit is refused, in a process with little memory and little time."""

import gzip
import os
import subprocess
import sys
import tarfile
import zipfile

import openpyxl
import pytest

from imispace.errors import UserError
from imispace.inputs import limits
from imispace.inputs.corpus import units_of

READ = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400_000_000, 400_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from imispace.errors import UserError
from imispace.inputs.corpus import text_pieces
from imispace.inputs.settings import CorpusSource
try:
    print(sum(len(piece.units) for piece in text_pieces(CorpusSource(path=sys.argv[1]), 0, 1)), "units")
except UserError as error:
    print(error)
"""
MEGABYTE = b"a b\n" * 250_000

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a memory cap")


def read_under_a_cap(path):
    done = subprocess.run([sys.executable, "-c", READ, path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_gzip_bomb(tmp_path):
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(MEGABYTE) * 1000)
    assert "unpacks to more than" in read_under_a_cap(tmp_path / "bomb.gz")


def test_a_zip_bomb(tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(210):
            archive.writestr(f"{number}.txt", MEGABYTE)
    assert "unpacks to more than 200 MB" in read_under_a_cap(tmp_path / "bomb.zip")


def test_a_bomb_inside_an_archive(tmp_path):
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(MEGABYTE) * 1000)
    with tarfile.open(tmp_path / "outer.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "bomb.gz", "bomb.gz")
    assert "unpacks to more than 200 MB" in read_under_a_cap(tmp_path / "outer.tar.gz")


def test_endless_nesting(tmp_path):
    data = b"a"
    for _ in range(50):
        data = gzip.compress(data)
    (tmp_path / "deep.gz").write_bytes(data)
    assert "layers deep" in read_under_a_cap(tmp_path / "deep.gz")


@pytest.mark.parametrize("start", ["a", "あ"])
def test_a_line_of_two_gigabytes(tmp_path, start):
    (tmp_path / "line.txt").write_text(f"one\n{start}", encoding="utf-8")
    os.truncate(tmp_path / "line.txt", 2 * 10**9)
    assert "line 2: this line is longer than the limit" in read_under_a_cap(tmp_path / "line.txt")


def test_a_stray_cell_at_the_far_corner_of_a_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "x"
    book.save(tmp_path / "far.xlsx")
    assert "Clear any stray cell" in read_under_a_cap(tmp_path / "far.xlsx")


def test_text_larger_than_the_cap_streams(tmp_path):
    with (tmp_path / "large.txt").open("wb") as file:
        for _ in range(4200):
            file.write(b"one\n")
            file.seek(100_000, os.SEEK_CUR)
        file.write(b"end\n")
    assert read_under_a_cap(tmp_path / "large.txt") == "4201 units\n"


def test_a_unit_of_many_lines(monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 10)
    with pytest.raises(UserError, match="Choose a smaller `unit:`"):
        list(units_of([["abcd"] * 3], "file", "f"))
