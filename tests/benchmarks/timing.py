"""Clocks and commands that the benchmarks share."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import yaml

from imispace.pipeline.home import shipped_studies


def cores():
    return int(os.environ["OMP_NUM_THREADS"])


def cpu_seconds():
    return sum(os.times()[:4])


@contextmanager
def stopwatch():
    """On one core `seconds` is CPU time, children included, which other work on the machine disturbs least."""
    watch, wall, cpu = SimpleNamespace(), time.perf_counter(), cpu_seconds()
    yield watch
    watch.wall, watch.cpu = time.perf_counter() - wall, cpu_seconds() - cpu
    watch.seconds = watch.cpu if cores() == 1 else watch.wall


def imispace(folder, *arguments):
    command = [Path(sys.executable).with_name("imispace"), *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def open_ja(data, **changes):
    return yaml.safe_load(shipped_studies()["open-ja"].read_bytes()) | {"data": str(data), **changes}


def run_study(folder, study, *targets):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "study.yaml").write_text(yaml.safe_dump(study), encoding="utf-8")
    imispace(folder, "run", "study.yaml", *targets, "--cores", cores())
