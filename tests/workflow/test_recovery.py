"""However a run ends, the same command carries on; and nobody else's file is lost."""

import os
import resource
import signal
import time
from contextlib import suppress

import psutil
import pytest

from workflow.helpers import IMISPACE, PLAIN, Folder, assert_same_tables, jobs_in, tree_study, word_study

MODEL = "trees/reviews-rnn-d4-epochs25"


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def heed_ctrl_c():
    """Tests started in a shell's background inherit an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def training(tmp_path):
    """Starts a run, and pauses its training job after the first epoch."""
    folder, runs = Folder(tmp_path / "work", tree_study(epochs=25)), []

    def start(command=IMISPACE):
        run = folder.start(
            f"results/{MODEL}", command=command, start_new_session=True, preexec_fn=heed_ctrl_c
        )
        runs.append(run)
        checkpoints = folder / "results/.imispace/jobs" / MODEL
        wait_until(lambda: any(checkpoints.glob("checkpoint/*/*.safetensors")) or run.poll() is not None)
        assert run.poll() is None, run.stdout.read()
        (job,) = psutil.Process(run.pid).children()
        job.suspend()
        return folder, run, job

    yield start
    for run in runs:
        with suppress(ProcessLookupError):
            os.killpg(run.pid, signal.SIGKILL)


def assert_training_resumes(folder, command=IMISPACE):
    assert not (folder / "results" / MODEL / "model.json").exists()
    folder.run(f"results/{MODEL}", command=command)
    assert "resuming after epoch" in next((folder / "results/logs/train_trees").iterdir()).read_text()
    fresh = folder.fresh() / MODEL
    for file in [fresh / "metrics.json", *fresh.glob("*.safetensors")]:
        assert (folder / "results" / MODEL / file.name).read_bytes() == file.read_bytes()


@pytest.mark.parametrize("command", [IMISPACE, PLAIN], ids=["imispace", "snakemake"])
def test_a_live_lock_holds_and_a_killed_run_leaves_neither_lock_nor_job(training, command):
    folder, run, job = training(command)
    assert "another run holds the lock" in folder.run(command=command, fails=True)
    run.kill()
    run.wait()
    with suppress(psutil.NoSuchProcess):
        job.resume()
    wait_until(lambda: has_ended(job))
    assert_training_resumes(folder, command)


def test_ctrl_c(training):
    folder, run, job = training()
    os.killpg(run.pid, signal.SIGINT)
    with suppress(psutil.NoSuchProcess):
        job.resume()
    said = run.communicate()[0]
    assert run.returncode == 130 and "Traceback" not in said, said
    assert said.endswith("The same command carries on from here.\n")
    assert_training_resumes(folder)


def test_a_job_killed_by_the_system_is_named(training):
    _, run, job = training()
    job.kill()
    *_, cause, log = run.communicate()[0].splitlines()
    assert run.returncode == 1
    assert "out of memory or time" in cause and log.startswith("log: results/logs/train_trees/")


def test_a_full_disk(scored):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))

    scored.write(word_study() | {"seed": 1})
    *_, cause, log = scored.run("evaluate", fails=True, preexec_fn=no_room).splitlines()
    assert cause.startswith("error: ") and log == "log: results/logs/factorise/news-sw5-raw-svd.log"
    assert not (scored / "results/factors/news-sw5-raw-svd").exists()
    assert "Factorising news-sw5-raw-svd" in jobs_in(scored.run("evaluate"))
    assert_same_tables(scored / "results", scored.fresh(), tolerance=0.001)


@pytest.mark.parametrize("command", [IMISPACE, PLAIN], ids=["imispace", "snakemake"])
def test_a_failed_job_ends_the_run_with_its_cause_and_log(scored, command):
    (scored / "pairs.csv").write_text("one,other\na,b\n")
    said = scored.run("evaluate", command=command, fails=True)
    *_, cause, log = said.splitlines()
    assert cause.startswith("error: pairs.csv") and "'cue'" in cause
    assert cause in (scored / log.removeprefix("log: ")).read_text()
    assert command is PLAIN or len(said.splitlines()) < 8


def test_output_in_the_working_folder_spares_what_is_there(tmp_path):
    folder = Folder(tmp_path / "work", word_study() | {"output": "."})
    mine = [folder / name for name in ("tokens/news/mine.txt", "tokens/mine.txt", "logs/mine.log")]
    for file in mine:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("mine")
    assert "tokens/news/mine.txt: imispace did not write" in folder.run("tokens", fails=True)
    assert not (folder / ".imispace").exists()
    mine[0] = mine[0].rename(folder / "mine.txt")
    folder.run("tokens")
    assert [file.read_text() for file in mine] == ["mine"] * 3


def test_a_file_put_into_a_result_stops_only_what_would_remove_it(scored):
    mine = scored / "results/spaces/news-sw5-raw-svd10/exported.txt"
    mine.write_text("mine")
    assert "Nothing to be done" in scored.run("evaluate")
    for option in ("--forceall", "--delete-all-output"):
        assert "exported.txt: imispace did not write" in scored.run("evaluate", option, fails=True)
    assert mine.read_text() == "mine"
