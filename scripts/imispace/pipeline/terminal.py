"""What a run says: a line for each job, and at the end its summary or the cause of its failure."""

import logging
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from imispace.pipeline.runner import FAILURE

_LOG_LINES = 8
_UNEXPLAINED = (
    "it stopped without saying why; most often the system or the cluster ran it out of memory or time"
)
# Snakemake's own log file, under .snakemake/log, still gets all of these.
_CHATTER = re.compile(
    r"Assuming unrestricted|Building DAG|Using shell|Conda environments: ignored|Group jobs: inactive"
    r"|Select jobs|Shutting down|Exiting because|Complete log|Elapsed time|Removing output files"
    r"|Trying to restart|Activating conda|Some jobs were triggered|Rules with |\d+ jobs have missing"
    r"|Reasons:|    |Submitted |Job \S+ has been submitted|SLURM run ID|Cleaning up SLURM"
    r"|RuleException:\nCalledProcessError"
)


class Calm(logging.Formatter):
    """Filters and formats the records that Snakemake prints."""

    def __init__(self, dry: bool) -> None:
        super().__init__()
        self.dry, self.total, self.tables = dry, 0, 0
        self.reasons: dict[int, str] = {}
        """For a dry run: why each job would run."""
        self.started: dict[int, str] = {}
        self.events: dict[str, Callable[[Any], str]] = {
            "run_info": self._job_table,
            "job_info": self._start,
            "job_error": self._failure,
            "shellcmd": lambda record: getattr(record, "cmd", None) or record.msg or "",
        }

    def attach(self, handler: "logging.StreamHandler[Any]") -> None:
        handler.addFilter(self)
        handler.setFormatter(self)
        # Snakemake's handler colours every line, and sets each job off with a blank one.
        handler.emit = lambda record: logging.StreamHandler.emit(handler, record)  # type: ignore[method-assign]

    def filter(self, record: Any) -> bool:
        event = str(getattr(record, "event", None) or "error")
        if event in self.events:
            record.calm = self.events[event](record)
        else:
            is_plain = event == "error" and not _CHATTER.match(record.getMessage())
            record.calm = record.getMessage() if is_plain else ""
        return bool(record.calm)

    def format(self, record: Any) -> str:
        # A training job's progress bar may stand on this line.
        return ("\r\033[K" if sys.stderr.isatty() and not self.dry else "") + str(record.calm)

    def _job_table(self, record: Any) -> str:
        """Snakemake gives it before and after a dry run's jobs."""
        self.tables += 1
        return str(record.msg) if self.dry and self.tables > 1 else ""

    def _start(self, record: Any) -> str:
        if not record.rule_msg:
            return ""
        again = record.jobid in self.started
        self.started[record.jobid] = record.rule_msg
        count = f"[{len(self.started):{len(str(self.total))}}/{self.total}]"
        note = self.reasons.get(record.jobid) if self.dry else again and "another try"
        return f"{count} {record.rule_msg}" + (f" ({note})" if note else "")

    def _failure(self, record: Any) -> str:
        """`rule_msg` is here what a cluster's executor has to say."""
        said = f". {record.rule_msg.strip()}" if record.rule_msg else ""
        return f"Failed: {self.started.get(record.jobid, record.rule_name)}{said}"


def failure(title: str, log: Path, since: float) -> tuple[str, bool]:
    """What to tell of a failed job, and whether its log gave a cause."""
    is_new = log.is_file() and log.stat().st_mtime >= since
    text = log.read_text(encoding="utf-8", errors="replace") if is_new else ""
    before, explained, cause = f"\n{text}".rpartition(f"\n{FAILURE}")
    story = (
        (before if explained else cause)
        .partition("\nan unforeseen failure")[0]
        .partition("\nFatal Python")[0]
    )
    lines = [f"  {line}" for line in story.splitlines()[2:][-_LOG_LINES:]]
    ending = [FAILURE + (cause.strip() if explained else _UNEXPLAINED), f"log: {log}"]
    return "\n".join([f"\n{title} failed.", *lines, *ending]), bool(explained)
