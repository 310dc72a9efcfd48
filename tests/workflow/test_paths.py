"""A whole study where every path is awkward, and what the terminal shows of it."""

import shutil
import sys
from pathlib import Path

import pytest

from workflow.helpers import CHECKOUT, IMISPACE, PLAIN, Folder, assert_same_tables, jobs_in, word_study

AWKWARD = "it's 意味 $HOME"
REPORT = f"{AWKWARD} out/report.html"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The working folder, and what its first run printed."""
    home = tmp_path_factory.mktemp("paths") / AWKWARD
    study = word_study() | {"output": f"{AWKWARD} out"}
    study["corpora"] = {"新聞": {"path": f"{AWKWARD} text", "min_count": 2}}
    study["spaces"] = [{"corpus": "新聞", "matrix": "tf"}]
    study["benchmarks"] = {"対": {"path": str(home / f"{AWKWARD}.csv")}}
    folder = Folder(home / AWKWARD, study)
    (folder / "news").rename(folder / f"{AWKWARD} text")
    (folder / "pairs.csv").rename(home / f"{AWKWARD}.csv")
    for name in ("scripts", "workflow", "envs"):
        shutil.copytree(CHECKOUT / name, home / "checkout" / name)
    folder.package = home / "checkout/scripts"
    (home / "python").symlink_to(sys.prefix)
    python = home / "python" / Path(sys.executable).relative_to(sys.prefix)
    return folder, folder.run(command=[python, *IMISPACE[1:]])


def ending(folder):
    return f"\n{(folder / REPORT).with_name('summary.txt').read_text(encoding='utf-8').strip()}\n{REPORT}\n"


def test_the_tables_are_right(finished):
    folder, _ = finished
    assert_same_tables((folder / REPORT).parent, folder.fresh(), tolerance=0.001)


def test_a_run_says_a_line_a_job_and_then_its_summary(finished):
    folder, said = finished
    assert said.endswith(ending(folder))
    lines = said.removesuffix(ending(folder)).splitlines()
    assert len(lines) == len(jobs_in(said)) and lines[-1].startswith(f"[{len(lines)}/{len(lines)}]")


@pytest.mark.parametrize("command", [IMISPACE, PLAIN], ids=["imispace", "snakemake"])
def test_a_finished_study_still_ends_with_its_summary(finished, command):
    folder, _ = finished
    said = folder.run(command=command)
    assert "Nothing to be done" in said and said.endswith(ending(folder))


def test_a_stale_report_is_not_shown(finished):
    assert REPORT not in finished[0].run("tokens", "--config", "seed=1")


def test_a_mistyped_target_gets_a_suggestion(finished):
    assert finished[0].run("study.yaml", "evalute", fails=True).endswith("Did you mean 'evaluate'?\n")


def test_a_dry_run_gives_reasons_commands_and_the_job_table(finished):
    said = finished[0].run("-n", "-p", "--config", "seed=1")
    assert "Writing the tables of spaces (settings changed)" in said and "$IMISPACE_JOB" in said
    assert said.count("Job stats:") == 1 and "SNAKEMAKE" not in said


@pytest.mark.parametrize(
    ("options", "shown"),
    [("--rulegraph", "digraph"), ("-n --verbose", "SNAKEMAKE"), ("-nF --quiet rules", "Job stats:")],
)
def test_snakemakes_own_options_work(finished, options, shown):
    said = finished[0].run(*options.split())
    assert said.count(shown) == 1 and not jobs_in(said)
