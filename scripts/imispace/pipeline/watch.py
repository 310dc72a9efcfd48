"""Watches over a run: what is stale, the lock, others' files, and the last words.

Snakemake's `onstart`, `onsuccess` and `onerror` don't fire when there is nothing to do, nor in a module, so
this wraps two methods of its Workflow instead. All use of Snakemake's insides is in this file.
"""

import logging
import os
import shlex
import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from snakemake.exceptions import WorkflowError
from snakemake.jobs import Job as SnakemakeJob
from snakemake.logging import logger
from snakemake.settings.enums import RerunTrigger

from imispace.errors import UserError, suggest
from imispace.pipeline import terminal
from imispace.pipeline.job import Job
from imispace.pipeline.ledger import Ledger
from imispace.pipeline.locks import lock
from imispace.pipeline.plan import Plan
from imispace.pipeline.record import PRIVATE
from imispace.pipeline.workflow import CALM, mistakes_end_the_run

_MOST_THREADS = 8
_REPORT, _SUMMARY = "report.html", "summary.txt"


def _with_python_quoted(execute: Callable[..., None], **options: Any) -> None:
    """Snakemake puts the interpreter's path into a cluster job's command as it is, spaces and all."""
    plugin = options["executor_plugin"]
    if not plugin.common_settings.local_exec and shlex.quote(sys.executable) != sys.executable:
        plugin.executor.get_python_executable = lambda _: shlex.quote(sys.executable)
    execute(**options)


async def _no_time(job: Any) -> None:
    return None


class Watch:
    def __init__(self, plan: Plan, workflow: Any) -> None:
        self.plan, self.workflow, self.root = plan, workflow, Path(plan.root)
        self.is_module = not workflow.modifier.is_main_snakefile()
        self.study = Path((workflow.overwrite_configfiles or [""])[-1]).name
        self.executing = self.locked = False
        self.calm: terminal.Calm | None = None
        workflow.execute = partial(_with_python_quoted, workflow.execute)
        # A module is read once for each `use rule`; a cluster job's own Snakemake does as it is told.
        watched = vars(workflow).setdefault("imispace_outputs", set())
        if self.root.resolve() not in watched and workflow.is_main_process:
            watched.add(self.root.resolve())
            workflow.execute = partial(self._execute, workflow.execute)
            workflow._build_dag = partial(self._build_dag, workflow._build_dag)
            if os.environ.pop(CALM, None):
                self._calm_down()

    def threads(self, wildcards: Any, rulename: str) -> int:
        """An even share of this machine's cores among a rule's jobs. On a cluster, the profile says."""
        if not (self.executing and self.workflow.local_exec):
            return 1
        jobs = sum(
            job.rule.name == rulename for job in self.workflow.dag.needrun_jobs(exclude_finished=False)
        )
        return int(min(max(self.workflow.cores // max(jobs, 1), 1), _MOST_THREADS))

    def _calm_down(self) -> None:
        settings = self.workflow.output_settings
        if settings.verbose or settings.debug_dag:
            return
        self.calm = terminal.Calm(settings.dryrun)
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler":
                self.calm.attach(handler)

    def _ours(self, jobs: Iterable[Any]) -> dict[Any, Job]:
        """Snakemake's jobs that are the plan's. As a module's, their rules may have other names."""
        firsts = {job: str(job.output[0]) for job in jobs if job.output}
        return {job: self.plan.makers[path] for job, path in firsts.items() if path in self.plan.makers}

    def _lock(self) -> None:
        try:
            if not self.locked:
                self.locked = lock(self.root / PRIVATE, wait=False) is not None
        except BlockingIOError:
            message = "another run holds the lock on this folder. Wait for it, or set another `output`."
            raise UserError(message, self.root) from None
        if self.locked and not self.is_module:
            # Snakemake's own lock outlives a killed run, and wants a manual --unlock.
            self.workflow.persistence.lock = self.workflow.persistence.noop

    def _build_dag(self, build: Callable[[], None]) -> None:
        dag, writing = self.workflow.dag, self.executing and not self.workflow.dryrun
        with mistakes_end_the_run():
            # A folder that is not ours yet gets no file of ours until it has passed the check below.
            if writing and (self.root / PRIVATE).exists():
                self._lock()
            self._refuse_unknown_targets(dag.targetfiles)
            by_records = RerunTrigger.PARAMS in self.workflow.rerun_triggers
            stale = self.plan.stale() if by_records else {}
        dag.forcefiles.update(path for path, job in self.plan.makers.items() if job.key in stale)
        if not self.is_module:
            self.workflow.dag_settings.force_incomplete = True
            if by_records:
                # `cp -r` and `scp -r` shuffle the files' times, and the records have no need of them.
                SnakemakeJob.output_mintime = property(_no_time)
        build()
        jobs = self._ours(dag.needrun_jobs() if self.executing else dag.jobs)
        self._give_reasons({job: stale[ours.key] for job, ours in jobs.items() if ours.key in stale})
        with mistakes_end_the_run():
            ledger = Ledger(self.root)
            ledger.refuse_foreign_files(jobs.values())
            if writing:
                self._lock()
                ledger.open_run(self.study, self.plan.makers.values(), jobs.values())

    def _refuse_unknown_targets(self, targets: Iterable[str]) -> None:
        for target in () if self.is_module else targets:
            if target not in self.plan.makers and not Path(target).exists():
                names = [rule.name for rule in self.workflow.rules if rule.norun]
                raise UserError(
                    f"the study makes no '{target}'. {suggest(target, [*names, *self.plan.makers])}"
                )

    def _give_reasons(self, reasons: dict[Any, str]) -> None:
        """Snakemake would call each of these jobs forced."""
        dag = self.workflow.dag
        for job, why in reasons.items():
            reason = dag.reason(job)
            reason.forced = False
            if missing := [file for file in job.output if not Path(file).exists()]:
                reason.missing_output.update(missing)
            else:
                reason.params_changed = why
        if self.calm:
            self.calm.total = len(self._ours(dag.needrun_jobs()))
            self.calm.reasons = {job.jobid: why for job, why in reasons.items()}

    def _execute(self, execute: Callable[..., None], **options: Any) -> None:
        self.executing, started = True, time.time()
        # On a full disk, each line that the log can't take would print a traceback.
        logging.raiseExceptions = False
        if options["executor_plugin"].common_settings.local_exec and not self.is_module:
            # It guards a cluster's queue, and holds the end of every run for a second.
            self.workflow.scheduling_settings.max_jobs_per_timespan = None
        try:
            execute(**options)
        except (WorkflowError, OSError) as error:
            self._fail(error, started)
        if self.workflow.touch:
            for level in self.workflow.dag.toposorted():
                for job in self._ours(filter(self.workflow.dag.finished, level)).values():
                    self.plan.adopt(job)
        if not (self.workflow.dryrun or self.is_module):
            self._show_summary()

    def _fail(self, error: Exception, started: float) -> None:
        """End with each failed job's cause, where it is seen; a cluster job had no terminal to say it in."""
        scheduler, stories = self.workflow.scheduler, []
        for failed in scheduler.failed if scheduler else ():
            jobs = self._ours(failed.jobs if failed.is_group() else [failed])
            told = [terminal.failure(job.message, Path(job.log[0]), started) for job in jobs]
            # One failure brings down its whole group.
            stories += [story for story, explained in told if explained] or [story for story, _ in told[:1]]
        if isinstance(error, OSError):
            stories.append(f"error: {error}")
        if stories:
            print(*sorted(stories), sep="\n", file=sys.stderr)
        if self.is_module or not (stories or str(error).startswith("At least one job")):
            raise error
        if not stories:
            print("Stopped. The same command carries on from here.", file=sys.stderr)
        raise SystemExit(1 if stories else 130)

    def _show_summary(self) -> None:
        report = self.plan.makers.get(self.plan.path(_REPORT))
        if report and self.plan.is_current(report):
            summary = Path(self.plan.path(_SUMMARY)).read_text(encoding="utf-8")
            print(f"\n{summary.strip()}\n{self.plan.path(_REPORT)}", flush=True)
