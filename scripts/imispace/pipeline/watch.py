"""What happens as a run starts and as it fails."""

import fcntl
import os
import sys
import time
from pathlib import Path

from imispace.errors import UserError
from imispace.pipeline import ledger
from imispace.pipeline.plan import Plan
from imispace.pipeline.runner import FAILURE
from imispace.pipeline.workflow import mistakes_end_the_run

_LOG_LINES = 12


class Watch:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.started = time.time()

    def lock(self) -> None:
        """Hold the output folder while this process lives. The system lets go however it dies."""
        folder = Path(self.plan.root, ledger.PRIVATE)
        with mistakes_end_the_run():
            folder.mkdir(parents=True, exist_ok=True)
            try:
                fcntl.flock(
                    os.open(folder / "lock", os.O_CREAT | os.O_WRONLY, 0o666), fcntl.LOCK_EX | fcntl.LOCK_NB
                )
            except BlockingIOError:
                message = "another run holds the lock on this folder. Wait for it, or set another `output`."
                raise UserError(message, self.plan.root) from None

    def show_failures(self) -> None:
        """Repeat each failed job's cause last, where it is seen; a cluster job had no terminal to say it in."""
        for rule, jobs in self.plan.jobs.items():
            for name in jobs:
                log = Path(self.plan.path(ledger.log_path(rule, name)))
                if log.exists() and log.stat().st_mtime >= self.started:
                    text = log.read_text(encoding="utf-8", errors="replace")
                    before, failed, cause = text.rpartition(f"\n{FAILURE}")
                    if failed:
                        lines = before.splitlines()[1:][-_LOG_LINES:]
                        shown = [
                            f"\n{rule} failed for {name}. Its log is {log}",
                            *lines,
                            FAILURE + cause.strip(),
                        ]
                        print(*shown, sep="\n", file=sys.stderr)
