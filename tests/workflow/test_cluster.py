"""The generic profile against a stand-in queue, and what every rule must declare. See scripts/test-slurm too."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

from imispace.report.page import LIBRARIES
from workflow.helpers import CHECKOUT, SNAKEMAKE, Folder, assert_same_tables, tree_study, word_study

# Runs each job before it answers, or loses it, as a queue does with one that passes its time.
QSUB = """#!/bin/sh
for script; do :; done
echo "$*" >> submitted
id=$(( $(wc -l < submitted) ))
if [ $id -gt "$JOBS_TO_LOSE" ]; then
    if [ "$SGE_ROOT" ]; then JOB_ID=$id sh "$script"
    else export PBS_O_WORKDIR="$PWD"; (cd / && PBS_JOBID=$id sh "$script"); fi >> queue.log 2>&1
fi
echo $id
"""
QUICKLY = ["--profile", "generic", "--seconds-between-status-checks", "1"]


def queue(folder, jobs_to_lose=0, **variables):
    (folder / "bin").mkdir()
    for name, script in {"qsub": QSUB, "qstat": "#!/bin/sh\nexit 1\n"}.items():
        (folder / "bin" / name).write_text(script)
        (folder / "bin" / name).chmod(0o755)
    return {"PATH": f"{folder / 'bin'}:{os.environ['PATH']}", "JOBS_TO_LOSE": str(jobs_to_lose), **variables}


def submitted(folder):
    return (folder / "submitted").read_text(encoding="utf-8").splitlines()


def test_pbs_runs_groups_and_agrees_with_a_local_run(scored, tmp_path):
    folder = Folder(tmp_path / "it's 意味", like=scored)
    (folder / "my python").symlink_to(sys.prefix)
    python = folder / "my python" / Path(sys.executable).relative_to(sys.prefix)
    folder.write(word_study() | {"seed": 1})
    command = [python, "-c", "from imispace.cli.main import main; main()", "run"]
    folder.run("evaluate", *QUICKLY, command=command, env=queue(folder))
    # One factorisation, two cuts, two scorings and the tables.
    assert [int(re.search(r"ncpus=(\d+)", job)[1]) for job in submitted(folder)] == [4, 2, 2, 1]
    assert not any("gpu" in job.partition(" /")[0] for job in submitted(folder))
    assert_same_tables(folder / "results", folder.fresh(), tolerance=0.001)
    assert folder.would_run("evaluate") == set()


def test_sge_retries_a_lost_job_with_twice_the_memory_and_time(tmp_path):
    folder = Folder(tmp_path / "work", word_study())
    folder.run("results/shards/news-0", *QUICKLY, env=queue(folder, jobs_to_lose=1, SGE_ROOT="/opt/sge"))
    first, second = (re.search(r"h_rt=0:(\d+):0 -l h_vmem=(\d+)M", job).groups() for job in submitted(folder))
    assert all(int(more) > 1.5 * int(less) for less, more in zip(first, second, strict=True))
    assert any((folder / "results/shards/news-0").iterdir())


def test_cuda_asks_for_one_gpu_for_each_job_that_uses_it(scored):
    scored.write(word_study() | tree_study())
    scored.run("results/treebanks/reviews")
    scored.write(word_study() | tree_study() | {"device": "cuda"})
    options = ["evaluate", "trees", *QUICKLY, "--retries", "0"]
    scored.run(*options, env=queue(scored, jobs_to_lose=99), fails=True)
    gpus = {re.search(r"snakejob\.(\w+)", job)[1]: "ngpus=1" in job for job in submitted(scored)}
    assert gpus == {"factorise": True, "train_trees": True, "score_baseline": False}


def test_lint_is_clean(tmp_path):
    said = Folder(tmp_path / "work", {}).run(
        "--lint", "--snakefile", CHECKOUT / "Snakefile", command=SNAKEMAKE
    )
    assert "in a good condition" in said


@pytest.mark.parametrize(
    "file", sorted((CHECKOUT / "workflow/rules").glob("*.smk")), ids=lambda file: file.stem
)
def test_every_rule_declares_its_needs_under_its_own_name(file):
    rules = re.split(r"^ *rule (\w+):$", file.read_text(), flags=re.MULTILINE)[1:]
    assert rules
    for name, body in zip(rules[::2], rules[1::2], strict=True):
        for need in (
            "log: plan.log",
            "benchmark: plan.benchmark",
            "mem_mb=plan.estimate",
            "runtime=plan.estimate",
        ):
            assert f'{need}("{name}"' in body
        assert "threads:" in body


def test_the_conda_environment_holds_what_jobs_import():
    def names(requirements):
        return {re.match(r"[\w-]+", requirement)[0].lower() for requirement in requirements}

    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    wanted = names([*project["dependencies"], *extras["unidic"], *extras["word2vec"]])
    environment = yaml.safe_load((CHECKOUT / "envs/imispace.yaml").read_text())
    held = names(environment["dependencies"][-1]["pip"])
    assert wanted - held == {"snakemake", "typer"}
    assert held.issuperset(LIBRARIES)


def test_the_slurm_script_refuses_an_existing_set_up(tmp_path):
    (conf := tmp_path / "slurm.conf").write_text("mine")
    script = CHECKOUT / "scripts/test-slurm"
    ended = subprocess.run([script], env={**os.environ, "SLURM_CONF": conf}, capture_output=True, text=True)
    assert ended.returncode == 2 and "already set up" in ended.stderr
    assert conf.read_text() == "mine"
