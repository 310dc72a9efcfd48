"""Runs one job in its own process: calls its function, then moves what it wrote into place."""

import fcntl
import hashlib
import importlib
import json
import logging
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args, get_type_hints

from imispace.errors import UserError
from imispace.pipeline import ledger

FAILURE = "error: "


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


def _checkpoint_folder(private: Path, root: Path, call: dict[str, Any]) -> Path:
    """Survives an interruption, but not a change of settings, code or inputs."""
    inputs = [file for path in call["input_paths"] for file in sorted(ledger.files_at(root / path))]
    state = json.dumps([call, [file.stat().st_mtime_ns for file in inputs]])
    folder = private / "checkpoint" / hashlib.sha256(state.encode()).hexdigest()[:16]
    if not folder.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.mkdir(parents=True)
    return folder


def _call(call: dict[str, Any], root: Path, private: Path, staging: Path) -> None:
    module, name = call["function"].split(":")
    function: Callable[..., None] = getattr(importlib.import_module(module), name)
    hints = get_type_hints(function)
    arguments = {key: _as_paths(root, given) for key, given in call["inputs"].items()}
    arguments |= {key: _as_declared(value, hints[key]) for key, value in call["settings"].items()}
    if "checkpoint" in hints:
        arguments["checkpoint"] = _checkpoint_folder(private, root, call)
    function(staging, **arguments)


def _publish(call: dict[str, Any], root: Path, private: Path, staging: Path) -> None:
    target = root / call["output"]
    ledger.claim(private, (str(call["output"] / f.relative_to(staging)) for f in ledger.files_at(staging)))
    if call["files"]:
        for name in call["files"]:
            (staging / name).replace(target / name)
    else:
        # A job that outlived a killed run may have published here since Snakemake cleared it.
        shutil.rmtree(target, ignore_errors=True)
        shutil.move(staging, target)
    shutil.rmtree(private / "checkpoint", ignore_errors=True)


def _cause(error: Exception) -> str:
    if isinstance(error, UserError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "the job ran out of memory"
    logging.exception("an unforeseen failure")
    return f"{type(error).__name__}: {error}"


def main(log: str) -> int:
    """Run the job that standard input describes. Only progress bars and failures reach the terminal."""
    call = json.loads(sys.stdin.buffer.read())
    root, rule, name = Path(call["root"]), call["rule"], call["name"]
    private = ledger.job_folder(root, rule, name)
    staging = private / "unfinished"
    try:
        private.mkdir(parents=True, exist_ok=True)
        fcntl.flock(os.open(private / "lock", os.O_CREAT | os.O_WRONLY, 0o666), fcntl.LOCK_EX)
        ledger.claim(private, [ledger.log_path(rule, name), ledger.benchmark_path(rule, name)])
        logging.basicConfig(filename=log, filemode="w", encoding="utf-8", level="INFO", format="%(message)s")
        logging.captureWarnings(True)
        logging.info("%s %s", call["function"], json.dumps(call["settings"], ensure_ascii=False))
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        _call(call, root, private, staging)
        _publish(call, root, private, staging)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        cause = _cause(error)
        # First, since a full disk has no room for the log's last line.
        shutil.rmtree(staging, ignore_errors=True)
        logging.raiseExceptions = False
        logging.error("%s%s", FAILURE, cause)
        print(f"{FAILURE}{cause}\n  log: {log}", file=sys.stderr)
        return 1
    return 0
