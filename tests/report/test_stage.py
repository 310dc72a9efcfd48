from imispace.pipeline.home import HOME
from imispace.pipeline.stages.report import jobs
from imispace.pipeline.workflow import demo_content
from imispace.study.load import validate_study


def report_job(content):
    return next(job for job in jobs(validate_study(content)) if job.rule == "write_report")


def test_the_demo_is_marked_and_does_not_say_where_it_is_installed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    job = report_job(demo_content())
    assert "treebanks.reviews" in job.settings["outline"]["model_written"]
    assert "path: workflow/demo/news.txt" in job.settings["settings"]
    assert f"{HOME.name}/workflow" not in job.settings["settings"]
    assert any(file.endswith("report.css") for file in job.reads)


def test_a_half_steps_back_only_beside_its_whole():
    benchmarks = {
        "whole": {"dataset": "jwsan"},
        "its-half": {"dataset": "jwsan", "half": "dev"},
        "alone": {"dataset": "wlsp-antonym", "half": "test"},
    }
    spaces = {"name": "outside", "path": "vectors.txt"}
    settings = report_job({"spaces": spaces, "benchmarks": benchmarks}).settings
    assert settings["outline"]["halves"] == ["its-half"]
    assert [name for name, *_ in settings["credits"]] == ["jwsan", "wlsp-antonym"]
