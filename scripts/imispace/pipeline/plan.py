"""A study's jobs, offered in the forms that a Snakemake rule's directives take."""

import hashlib
import json
import math
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from imispace.errors import UserError
from imispace.pipeline import ledger
from imispace.pipeline.code import code_hash
from imispace.pipeline.job import Job


def _fingerprint(files: Sequence[str]) -> str:
    states = [(file, (stat := Path(file).stat()).st_size, stat.st_mtime_ns) for file in files]
    return hashlib.sha256(json.dumps(states).encode()).hexdigest()[:16]


class Plan:
    def __init__(self, root: str, jobs: Iterable[Job]) -> None:
        self.root = os.path.normpath(root)
        self.jobs: dict[str, dict[str, Job]] = defaultdict(dict)
        makers: dict[str, Job] = {}
        for job in jobs:
            if makers.setdefault(job.outputs[0], job) != job:
                raise UserError(f"two different things in the study are both named '{job.name}'. Rename one.")
            self.jobs[job.rule][job.name] = job

    def path(self, relative: str) -> str:
        return os.path.normpath(f"{self.root}/{relative}")

    def targets(self, *rules: str) -> list[str]:
        """Everything that these rules make."""
        return [self.path(path) for rule in rules for job in self.jobs[rule].values() for path in job.outputs]

    def spaces(self) -> list[str]:
        """Every space, whichever rule makes it."""
        outputs = (job.output for jobs in self.jobs.values() for job in jobs.values())
        return [self.path(output) for output in outputs if output.startswith("spaces/")]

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
        """All that a job depends on beside its inputs, as the one string that Snakemake compares."""

        def describe(wildcards: Any) -> str:
            job = self._job(rule, wildcards)
            call = {
                "function": function,
                "code": code_hash(function.partition(":")[0]),
                "root": self.root,
                "rule": rule,
                "name": job.name,
                "output": job.output,
                "files": job.files,
                "inputs": job.inputs,
                "input_paths": sorted(job.input_paths()),
                "settings": job.settings,
                "reads": _fingerprint(job.reads),
            }
            return json.dumps(to_jsonable_python(call), sort_keys=True, ensure_ascii=False)

        return describe

    def estimate(self, rule: str, base: float, per_mb: float) -> Callable[..., int]:
        """A resource: `base`, plus `per_mb` for each megabyte that the job reads; doubled on each retry."""

        def needed(wildcards: Any, input: Any, attempt: int) -> int:
            job = self._job(rule, wildcards)
            # Snakemake postpones a resource whose inputs don't exist yet, if it is told so by this error.
            for path in input:
                Path(path).stat()
            files = [file for path in [*input, *job.reads] for file in ledger.files_at(Path(path))]
            megabytes = sum(file.stat().st_size for file in files) / 1e6
            return math.ceil((base + per_mb * megabytes * job.weight) * 2.0 ** (attempt - 1))

        return needed

    def refuse_foreign_files(self) -> None:
        for rule, jobs in self.jobs.items():
            for job in jobs.values():
                ledger.refuse_foreign_files(Path(self.root), rule, job.name, job.outputs)

    def _wildcard(self, rule: str) -> str:
        return rule if rule in self.jobs[rule] and self.jobs[rule][rule].files else "{name}"

    def _job(self, rule: str, wildcards: Any) -> Job:
        return self.jobs[rule][wildcards.get("name", rule)]
