"""The wheel, installed in a new environment away from the checkout, whose libraries it borrows."""

import subprocess
import sys
import sysconfig
import venv

import pytest

from imispace.pipeline.home import shipped_studies
from imispace.sheets import read_csv
from workflow.helpers import CHECKOUT


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The new environment's folder of commands."""
    home = tmp_path_factory.mktemp("wheel")
    pip, commands = [sys.executable, "-m", "pip"], home / "env" / "bin"
    run(*pip, "wheel", "--no-deps", "--no-build-isolation", CHECKOUT, cwd=home)
    venv.create(home / "env", symlinks=True)
    run(*pip, "--python", commands / "python", "install", "--no-deps", *home.glob("*.whl"), cwd=home)
    (packages,) = home.glob("env/lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    assert str(packages) in run(commands / "python", "-c", "import imispace; print(imispace)", cwd=home)
    return commands


def test_the_demo_runs_both_halves(installed, tmp_path):
    assert "results/report.html" in run(installed / "imispace", "run", "demo", cwd=tmp_path)
    assert {row["model"] for row in read_csv(tmp_path / "results/tables/trees.csv")} == {
        "ngram",
        "rnn",
        "mixture",
    }
    assert "blend" in (tmp_path / "results/report.html").read_text(encoding="utf-8")


def test_a_new_study_runs_as_it_is_written(installed, tmp_path):
    run(installed / "imispace", "init", "mine", cwd=tmp_path)
    assert "results/report.html" in run(installed / "imispace", "run", cwd=tmp_path / "mine")
    assert "general" in {row["space"] for row in read_csv(tmp_path / "mine/results/tables/spaces.csv")}


@pytest.mark.parametrize("study", sorted(shipped_studies().keys() - {"demo"}))
def test_each_shipped_study_is_planned(installed, tmp_path, study):
    said = run(installed / "imispace", "run", study, "-n", cwd=tmp_path)
    assert "download_dataset" in said and "write_report" in said
