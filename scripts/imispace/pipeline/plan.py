"""A study's jobs, offered in the forms that a Snakemake rule's directives take."""

import json
import math
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from imispace.errors import UserError
from imispace.pipeline import ledger
from imispace.pipeline.code import code_hash
from imispace.pipeline.digests import Digests, digest
from imispace.pipeline.job import Job
from imispace.pipeline.record import Record, files_at, stamp_of


class Plan:
    def __init__(self, root: str, jobs: Iterable[Job]) -> None:
        self.root = os.path.normpath(root)
        self.jobs: dict[str, dict[str, Job]] = defaultdict(dict)
        self.makers: dict[str, Job] = {}
        """The job that makes each output, by the path that Snakemake knows it by."""
        for job in jobs:
            if any(self.makers.setdefault(self.path(output), job) != job for output in job.outputs):
                raise UserError(f"two different things in the study are both named '{job.name}'. Rename one.")
            self.jobs[job.rule][job.name] = job
        self.digests = Digests(Path(".snakemake", "imispace", "digests.json"))
        self._functions: dict[str, str] = {}
        self._code: dict[str, str] = {}
        self._calls: dict[str, dict[str, Any]] = {}

    def path(self, relative: str) -> str:
        return os.path.normpath(f"{self.root}/{relative}")

    def targets(self, *rules: str) -> list[str]:
        """Everything that these rules make."""
        return [self.path(path) for rule in rules for job in self.jobs[rule].values() for path in job.outputs]

    def spaces(self) -> list[str]:
        """Every space, whichever rule makes it."""
        return [path for path, job in self.makers.items() if job.output.startswith("spaces/")]

    def names(self, rule: str) -> str:
        """A pattern for just the planned names, so that rules may share a folder."""
        return "|".join(map(re.escape, self.jobs[rule])) or "(?!)"

    def log(self, rule: str) -> str:
        return self.path(ledger.log_path(rule, self._wildcard(rule)))

    def benchmark(self, rule: str) -> str:
        return self.path(ledger.benchmark_path(rule, self._wildcard(rule)))

    def inputs(self, rule: str) -> Callable[[Any], list[str]]:
        return lambda wildcards: sorted(set(map(self.path, self._job(rule, wildcards).input_paths())))

    def call(self, rule: str, function: str) -> Callable[[Any], str]:
        """The rule's function with a job's arguments, as the one string that the runner is handed."""
        self._functions[rule] = function
        return lambda wildcards: json.dumps(
            self.describe(self._job(rule, wildcards)), sort_keys=True, ensure_ascii=False
        )

    def estimate(self, rule: str, base: float, per_mb: float) -> Callable[..., int]:
        """A resource: `base`, plus `per_mb` for each megabyte that the job reads; doubled on each retry."""

        # Snakemake asks again once the inputs are made.
        def needed(wildcards: Any, attempt: int) -> int:
            job = self._job(rule, wildcards)
            made = sum(sum(self.record(maker).sizes().values()) for maker in self.earlier(job))
            megabytes = (made + sum(Path(file).stat().st_size for file in job.reads)) / 1e6
            return math.ceil((base + per_mb * megabytes * job.weight) * 2.0 ** (attempt - 1))

        return needed

    def earlier(self, job: Job) -> list[Job]:
        """The jobs that make this one's inputs."""
        makers = (self.makers[self.path(path)] for path in sorted(job.input_paths()))
        return list({maker.key: maker for maker in makers}.values())

    def record(self, job: Job) -> Record:
        return Record(Path(self.root), job.key)

    def describe(self, job: Job) -> dict[str, Any]:
        """All that a job depends on beside its inputs' content."""
        if job.key not in self._calls:
            function = self._functions[job.rule]
            if (module := function.partition(":")[0]) not in self._code:
                self._code[module] = code_hash(module, self.digests)
            self._calls[job.key] = {
                "function": function,
                "code": self._code[module],
                "root": self.root,
                "key": job.key,
                "output": job.output,
                "files": list(job.files),
                "inputs": to_jsonable_python(job.inputs),
                "after": [maker.key for maker in self.earlier(job)],
                "settings": to_jsonable_python(job.settings),
                "reads": digest([(Path(file).name, self.digests.of(file)) for file in job.reads]),
            }
        return self._calls[job.key]

    def why_stale(self, job: Job) -> str | None:
        """Why the job's result doesn't answer to the study and to its inputs as they lie on disk."""
        record, wanted = self.record(job), stamp_of(self.describe(job))
        if not (stamp := record.stamp()):
            return "not made yet"
        if changed := [part for part in wanted if stamp.get(part) != wanted[part]]:
            return f"{' and '.join(changed)} changed"
        return None if all((record.root / path).exists() for path in record.sizes()) else "files are missing"

    def stale(self) -> dict[str, str]:
        """The reason of each stale job, by its key."""
        jobs = (job for rule in self._functions for job in self.jobs[rule].values())
        reasons = {job.key: why for job in jobs if (why := self.why_stale(job))}
        self.digests.save()
        return reasons

    def is_current(self, job: Job) -> bool:
        """Whether the job and all that leads to it are up to date."""
        reached, pending = set(), [job]
        while pending:
            if (job := pending.pop()).key not in reached:
                if self.why_stale(job):
                    return False
                reached.add(job.key)
                pending += self.earlier(job)
        return True

    def adopt(self, job: Job) -> None:
        """Record the job's files as up to date, without making them."""
        record = self.record(job)
        present = {file for output in job.outputs for file in files_at(record.root / output)}
        if present and present == {record.root / path for path in record.sizes()}:
            record.finish(stamp_of(self.describe(job)))

    def _wildcard(self, rule: str) -> str:
        return rule if rule in self.jobs[rule] and self.jobs[rule][rule].files else "{name}"

    def _job(self, rule: str, wildcards: Any) -> Job:
        return self.jobs[rule][wildcards.get("name", rule)]
