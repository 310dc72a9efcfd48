"""The plan, the runner and the ledger together, without Snakemake."""

import errno
import fcntl
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from imispace.errors import UserError
from imispace.pipeline.job import Job
from imispace.pipeline.ledger import Ledger
from imispace.pipeline.locks import lock
from imispace.pipeline.plan import Plan
from imispace.pipeline.runner import run_job

ROOT = Path("out")
TABLE = Job("table", "tables", {"source": "parts/a"}, files=["a.csv"])


def write_part(output: Path, text: str, checkpoint: Path) -> None:
    with (checkpoint / "tries").open("a") as tries:
        tries.write("x")
    (output / "text").write_text(text + (checkpoint / "tries").read_text())
    if Path("full").exists():
        raise OSError(errno.ENOSPC, "No space left on device")


def write_table(output: Path, source: Path) -> None:
    (output / "a.csv").write_text((source / "text").read_text())


def part(text="one", rule="part"):
    return Job(rule, "parts/a", settings={"text": text})


def planned(*jobs):
    plan = Plan(str(ROOT), jobs)
    for job in jobs:
        plan.call(job.rule, f"imispace.sample:{'write_table' if job.files else 'write_part'}")
    return plan


def run(*jobs, study="study.yaml"):
    plan, ledger = planned(*jobs), Ledger(ROOT)
    ledger.refuse_foreign_files(jobs)
    ledger.open_run(study, jobs, jobs)
    for job in jobs:
        run_job(plan.describe(job))


@pytest.fixture(autouse=True)
def _sample_stage(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stage = SimpleNamespace(write_part=write_part, write_table=write_table)
    monkeypatch.setitem(sys.modules, "imispace.sample", stage)
    monkeypatch.setattr("imispace.pipeline.plan.code_hash", lambda *_: "")


def test_staleness_passes_down_once_the_earlier_job_has_run():
    run(part(), TABLE)
    assert planned(part(), TABLE).stale() == {}
    plan = planned(part("two"), TABLE)
    assert plan.stale() == {"parts/a": "settings changed"} and not plan.is_current(TABLE)
    run_job(plan.describe(part("two")))
    assert plan.stale() == {"table": "earlier results changed"}


@pytest.mark.parametrize(("text", "tries"), [("one", "xx"), ("two", "x")])
def test_a_failure_leaves_only_a_checkpoint_for_the_same_job(text, tries):
    Path("full").touch()
    with pytest.raises(OSError, match="No space"):
        run(part())
    assert not (ROOT / "parts/a").exists() and planned(part()).stale() == {"parts/a": "not made yet"}
    Path("full").unlink()
    run(part(text))
    assert (ROOT / "parts/a/text").read_text() == text + tries


@pytest.mark.parametrize("path", ["parts/a", "parts/a/deep/mine", "tables/a.csv", "logs/part/a.log"])
def test_a_foreign_file_is_refused(path):
    (ROOT / path).parent.mkdir(parents=True)
    (ROOT / path).write_text("mine")
    with pytest.raises(UserError, match=f"{path}: imispace did not write"):
        run(part(), TABLE)


def test_a_log_made_before_its_job_started_is_not_foreign():
    Ledger(ROOT).open_run("study.yaml", [part()], [part()])
    (ROOT / "logs/part").mkdir(parents=True)
    (ROOT / "logs/part/a.log").touch()
    run(part())
    assert planned(part()).stale() == {}


def test_another_rule_may_take_over_a_folder():
    run(part())
    run(part("two", rule="other"))
    assert planned(part()).stale() == {"parts/a": "settings changed"}


@pytest.mark.parametrize(
    ("study", "edited", "stays"),
    [("study.yaml", False, False), ("study.yaml", True, True), ("other.yaml", False, True)],
)
def test_a_table_leaves_with_its_own_study_unless_edited(study, edited, stays):
    run(part(), TABLE)
    if edited:
        (ROOT / "tables/a.csv").write_text("with my notes")
    run(part(), study=study)
    run(part(), study=study)
    assert (ROOT / "tables/a.csv").exists() == stays


def test_resources_grow_with_inputs_and_attempts():
    run(part("x" * 2_999_999))
    needed = planned(part(), TABLE).estimate("table", 100, 10)
    assert [needed({}, attempt) for attempt in (1, 2)] == [130, 260]


def test_two_jobs_of_one_name_are_refused():
    with pytest.raises(UserError, match="both named 'a'"):
        planned(part(), part("two"))


def test_a_file_system_without_locks_is_no_error(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", refuse)
    assert lock(ROOT, wait=False) is None
