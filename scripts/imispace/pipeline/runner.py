"""Runs one job in its own process: calls its function, then moves what it wrote into place."""

import faulthandler
import gc
import importlib
import json
import logging
import os
import resource
import shutil
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args, get_type_hints

from imispace.errors import UserError
from imispace.pipeline.digests import digest
from imispace.pipeline.locks import lock
from imispace.pipeline.record import Record, Stamp, files_at, stamp_of

FAILURE = "error: "
# numpy, scipy and torch each keep a pool of threads. One that spins while idle takes the cores from the next.
_SLEEP_WHEN_IDLE = {"OMP_WAIT_POLICY": "passive", "OPENBLAS_THREAD_TIMEOUT": "16"}


def _end_with(parent: int) -> None:
    """A job that outlived a killed run would only hold up the run that repeats it."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _as_paths(root: Path, given: Any) -> Any:
    if isinstance(given, str):
        return root / given
    if isinstance(given, dict):
        return {name: root / path for name, path in given.items()}
    return [root / path for path in given]


def _as_declared(value: Any, hint: Any) -> Any:
    """Rebuild `Settings` from JSON. Jobs that take plain values are spared pydantic's import."""

    def has_model(hint: Any) -> bool:
        return hasattr(hint, "model_validate") or any(map(has_model, get_args(hint)))

    if not has_model(hint):
        return value
    from pydantic import TypeAdapter

    return TypeAdapter(hint).validate_python(value)


def _checkpoint_folder(record: Record, stamp: Stamp) -> Path:
    """Survives an interruption, but not a change of settings, code or inputs."""
    folder = record.folder / "checkpoint" / digest(stamp)
    if not folder.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.mkdir(parents=True)
    return folder


def _call(call: dict[str, Any], record: Record, stamp: Stamp, staging: Path) -> None:
    module, name = call["function"].split(":")
    # Imports make many objects and no garbage; searching them for it is a tenth of a short job.
    gc.disable()
    function: Callable[..., None] = getattr(importlib.import_module(module), name)
    gc.freeze()
    gc.enable()
    hints = get_type_hints(function)
    arguments = {key: _as_paths(record.root, given) for key, given in call["inputs"].items()}
    arguments |= {key: _as_declared(value, hints[key]) for key, value in call["settings"].items()}
    if "checkpoint" in hints:
        arguments["checkpoint"] = _checkpoint_folder(record, stamp)
    function(staging, **arguments)


def _publish(call: dict[str, Any], record: Record, staging: Path) -> None:
    written = [staging / name for name in call["files"]] or files_at(staging)
    paths = {call["output"] / file.relative_to(staging): file for file in written}
    record.claim({str(path): file.lstat().st_size for path, file in paths.items()})
    # A folder appears whole, unless it must cross to another disk.
    if not call["files"]:
        (record.root / call["output"]).parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):
            staging.rename(record.root / call["output"])
            return
    for path, file in paths.items():
        (record.root / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(file, record.root / path)


def run_job(call: dict[str, Any]) -> None:
    """`call` is a job as `Plan.describe` gives it."""
    record, stamp = Record(Path(call["root"]), call["key"]), stamp_of(call)
    staging = record.folder / "unfinished"
    record.clear()
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(parents=True)
    try:
        _call(call, record, stamp, staging)
        _publish(call, record, staging)
    finally:
        # Also on a full disk, which then has room for the log's last line.
        shutil.rmtree(staging, ignore_errors=True)
    record.finish(stamp)
    shutil.rmtree(record.folder / "checkpoint", ignore_errors=True)


def _cause(error: Exception) -> str:
    if isinstance(error, UserError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "the job ran out of memory"
    logging.exception("an unforeseen failure")
    return f"{type(error).__name__}: {error}"


def _log_usage() -> None:
    """Snakemake's benchmark file samples memory at intervals, and so can miss the peak."""
    usage = resource.getrusage(resource.RUSAGE_SELF)
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    logging.info("done: %.2f CPU seconds, %.0f MB at most", usage.ru_utime + usage.ru_stime, peak)


def _log_failure(log: str, cause: str) -> None:
    try:
        with Path(log).open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(FAILURE + cause, file=file)
    except OSError:
        print(FAILURE + cause, file=sys.stderr)


def main(log: str) -> int:
    """Run the job that standard input describes. Only progress bars reach the terminal."""
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    for name, value in _SLEEP_WHEN_IDLE.items():
        os.environ.setdefault(name, value)
    call = json.loads(sys.stdin.buffer.read())
    logging.raiseExceptions = False
    try:
        # On a cluster, the same job of a killed run may still be at work.
        lock(Record(Path(call["root"]), call["key"]).folder, wait=True)
        stream = Path(log).open("w", encoding="utf-8", errors="backslashreplace")  # noqa: SIM115
        logging.basicConfig(stream=stream, level="INFO", format="%(message)s")
        logging.captureWarnings(True)
        faulthandler.enable(stream)
        logging.info("%s %s", call["function"], json.dumps(call["settings"], ensure_ascii=False))
        run_job(call)
        _log_usage()
    except Exception as error:
        _log_failure(log, _cause(error))
        return 1
    return 0
