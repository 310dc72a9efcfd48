"""A tiny study, ways to run it as a user would, and a comparison of two runs' tables.

As a script, it compares the tables of two output folders.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir, suppress
from graphlib import TopologicalSorter
from pathlib import Path

import yaml

from imispace.pipeline.runner import run_job
from imispace.pipeline.workflow import plan_study
from imispace.study.load import load_study

CHECKOUT = Path(__file__).parents[2]
DEMO = CHECKOUT / "workflow" / "demo"
IMISPACE = [sys.executable, "-c", "from imispace.cli.main import main; main()", "run"]
SNAKEMAKE = [sys.executable, "-m", "snakemake"]
PLAIN = [*SNAKEMAKE, "--snakefile", str(CHECKOUT / "Snakefile"), "--configfile", "study.yaml", "--cores", "1"]
REPORT_RULES = ("draw_figures", "list_neighbours", "write_report")


def word_study():
    return {
        "corpora": {"news": {"path": "news", "min_count": 2}},
        "spaces": [{"corpus": "news", "matrix": "sw5", "compression": "svd", "dimensions": [10, 20]}],
        "benchmarks": {"pairs": {"path": "pairs.csv"}},
    }


def tree_study(**settings):
    return {
        "treebanks": {"reviews": {"path": "trees.txt"}},
        "trees": [{"treebank": "reviews", "model": "rnn", "dimensions": 4, "epochs": 1, **settings}],
    }


class Folder:
    """A working folder with a corpus of two files, a benchmark and a treebank."""

    def __init__(self, path, study=None, like=None):
        self.path, self.package = path, CHECKOUT / "scripts"
        if like:
            shutil.copytree(like.path, path)
            return
        (path / "news").mkdir(parents=True)
        lines = (DEMO / "news.txt").read_bytes().splitlines(keepends=True)
        (path / "news" / "a.txt").write_bytes(b"".join(lines[::2]))
        (path / "news" / "b.txt").write_bytes(b"".join(lines[1::2]))
        shutil.copy(DEMO / "pairs.csv", path)
        shutil.copy(DEMO / "trees.txt", path)
        self.write(study)

    def __truediv__(self, relative):
        return self.path / relative

    def write(self, study, name="study.yaml"):
        (self / name).write_text(yaml.safe_dump(study, allow_unicode=True, sort_keys=False), encoding="utf-8")

    def start(self, *arguments, command=IMISPACE, env=(), **options):
        return subprocess.Popen(
            [*command, *arguments],
            cwd=self.path,
            env={**os.environ, "PYTHONPATH": str(self.package), **dict(env)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **options,
        )

    def run(self, *arguments, fails=False, **options):
        """All that the run printed."""
        process = self.start(*arguments, **options)
        said = process.communicate()[0]
        assert bool(process.returncode) == fails, said
        assert "Traceback" not in said, said
        return said

    def fresh(self, study="study.yaml"):
        """An output folder made from nothing by the study's jobs, less the report, called one after another."""
        rules = "".join(file.read_text() for file in (CHECKOUT / "workflow" / "rules").glob("*.smk"))
        with chdir(self.path):
            shutil.rmtree("fresh", ignore_errors=True)
            plan = plan_study(load_study(Path(study)).model_copy(update={"output": "fresh"}))
            for rule, function in re.findall(r'plan\.call\("(\w+)", "(.+?)"\)', rules):
                plan.call(rule, function)
            jobs = {job.key: job for job in plan.makers.values() if job.rule not in REPORT_RULES}
            order = TopologicalSorter({key: plan.describe(job)["after"] for key, job in jobs.items()})
            for key in order.static_order():
                run_job(json.loads(json.dumps(plan.describe(jobs[key]), sort_keys=True)))
        return self / "fresh"

    def would_run(self, *arguments):
        return jobs_in(self.run(*arguments, "-n"))


def jobs_in(said):
    """The jobs that `imispace run` announced, by their messages."""
    return set(re.findall(r"^\[ *\d+/\d+\] (.*?)(?: \(.*\))?$", said, re.MULTILINE))


def _cells(table):
    with table.open(encoding="utf-8-sig", newline="") as file:
        return [cell for row in csv.reader(file) for cell in row]


def _agree(one, other, tolerance):
    with suppress(ValueError):
        return one == other or abs(float(one) - float(other)) <= tolerance
    return False


def assert_same_tables(one, other, tolerance=0.0):
    names = [sorted(table.name for table in Path(root, "tables").glob("*.csv")) for root in (one, other)]
    assert names[0] and names[0] == names[1], names
    for name in names[0]:
        for pair in zip(_cells(Path(one, "tables", name)), _cells(Path(other, "tables", name)), strict=True):
            assert _agree(*pair, tolerance), (name, pair)
    return names[0]


if __name__ == "__main__":
    print(f"{len(assert_same_tables(*sys.argv[1:], tolerance=0.001))} tables agree within .001")
