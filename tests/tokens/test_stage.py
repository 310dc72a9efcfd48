"""Which jobs a study plans for its corpora, and what each depends on."""

import os
from pathlib import Path

import pytest

from imispace.errors import UserError
from imispace.pipeline.stages import tokens
from imispace.study.model import Study


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    Path("texts/a.txt").write_text("dog")


def jobs(output="results", **corpus):
    study = Study.model_validate({"output": output, "corpora": {"mine": corpus}})
    return {job.output: job for job in tokens.jobs(study)}


def test_min_count_reaches_only_the_gathering():
    before, after = jobs(path="texts", min_count=1), jobs(path="texts", min_count=2)
    assert [output for output in after if after[output] != before[output]] == ["tokens/mine"]


def test_a_job_reads_every_file_of_the_folder_and_the_word_lists():
    Path("texts/b.txt").write_text("cat")
    Path("stop.txt").write_text("cat")
    assert jobs(path="texts", stop_words="stop.txt")["shards/mine-0"].reads == [
        "texts/a.txt",
        "texts/b.txt",
        "stop.txt",
    ]


def test_the_dictionarys_version_is_a_setting():
    assert "bytes" in jobs(path="texts")["shards/mine-0"].settings["dictionary_version"]


def test_shards_follow_the_size():
    assert jobs(path="texts")["tokens/mine"].inputs["shards"] == ["shards/mine-0"]
    os.truncate("texts/a.txt", 250_000_000)
    assert len(jobs(path="texts")["tokens/mine"].inputs["shards"]) == 3


def test_a_named_set_is_downloaded_only_when_the_data_folder_lacks_it():
    assert jobs(dataset="wordnet-ja")["datasets/wordnet-ja"].inputs == {"raw": "downloads/wordnet-ja"}
    Path("data").mkdir()
    Path("texts").rename("data/wordnet-ja")
    planned = jobs(dataset="wordnet-ja")
    assert list(planned) == ["datasets/wordnet-ja", "shards/mine-0", "tokens/mine"]
    assert planned["shards/mine-0"].settings["source"].is_dictionary


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"path": "absent"}, "absent: there is no such file or folder"),
        ({"path": "empty.txt"}, "the corpus 'mine' is empty"),
        ({"path": "texts", "stop_words": "する"}, r"する: there is no such file.*\[する\]"),
        ({"path": "texts", "output": "texts/"}, "also the `output` folder"),
        ({"dataset": "sst"}, "'sst' is not a corpus. Choose from: livedoor"),
    ],
)
def test_slips_are_refused_before_any_job(settings, message):
    Path("empty.txt").touch()
    with pytest.raises(UserError, match=message):
        jobs(**settings)
