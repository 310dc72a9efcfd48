"""Plans the jobs that turn a study's results into figures, the report and the summary."""

import os
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml

from imispace.inputs.datasets import catalogue
from imispace.inputs.settings import Source, TableSource
from imispace.pipeline.home import HOME, PACKAGE, WORKFLOW
from imispace.pipeline.job import Job
from imispace.pipeline.stages import evaluation, trees
from imispace.report.results import Outline
from imispace.study.model import Study


def _sources(study: Study) -> dict[str, Source]:
    sources: dict[str, Source] = {"thesaurus": study.thesaurus} if study.thesaurus else {}
    for section in ("corpora", "benchmarks", "treebanks"):
        sources |= {f"{section}.{name}": source for name, source in getattr(study, section).items()}
    return sources


def _demo_file(path: str | None) -> Path | None:
    """The name that a file of the demo has wherever imispace is installed."""
    full = Path(os.path.abspath(path or ""))  # noqa: PTH100 (the demo's paths are made without following links)
    return full.relative_to(HOME) if full.parent == WORKFLOW / "demo" else None


def _outline(study: Study) -> Outline:
    tables = {name: TableSource.taken_from(each) for name, each in study.benchmarks.items()}
    wholes = [tables[name] for name, each in study.benchmarks.items() if not each.half]
    return {
        "benchmarks": list(study.benchmarks),
        "model_labelled": [name for name, each in study.benchmarks.items() if each.is_model_labelled],
        "halves": [name for name, each in study.benchmarks.items() if each.half and tables[name] in wholes],
        "groups": study.groups,
        "focused": [
            name for name, each in study.spaces_by_name.items() if each.columns["matrix"] == "focused"
        ],
        "sst": [name for name, each in study.treebanks.items() if each.dataset == "sst"],
        "model_written": [place for place, source in _sources(study).items() if _demo_file(source.path)],
    }


def _credits(study: Study) -> list[list[str]]:
    names = dict.fromkeys(source.dataset for source in _sources(study).values() if source.dataset)
    return [[name, catalogue()[name].credit, catalogue()[name].licence] for name in names]


def _as_shown(setting: Any) -> Any:
    """The report is passed around, so it must not say where imispace is installed."""
    if isinstance(setting, dict):
        path = _demo_file(setting["path"]) if isinstance(setting.get("path"), str) else None
        return {key: _as_shown(value) for key, value in setting.items()} | (
            {"path": str(path)} if path else {}
        )
    return [_as_shown(value) for value in setting] if isinstance(setting, list) else setting


def _settings(study: Study) -> str:
    settings = _as_shown(study.model_dump(mode="json", exclude_none=True))
    return yaml.safe_dump(settings, allow_unicode=True, sort_keys=False, default_flow_style=None, width=100)


def jobs(study: Study) -> Iterator[Job]:
    earlier = [path for stage in (evaluation, trees) for job in stage.jobs(study) for path in job.outputs]
    tables = [path for path in earlier if path.startswith("tables/") and path.endswith(".csv")]
    spaces = [f"spaces/{name}" for name in study.spaces_by_name]
    made = [*tables, *spaces, *(f"treebanks/{name}" for name in study.treebanks)]
    made += [path for path in earlier if path.startswith("trees/")]
    outline = {"outline": _outline(study)}
    yield Job("draw_figures", "figures", {"made": made}, outline)

    inputs = {"figures": "figures"}
    described = [{"space": name, **spec.columns} for name, spec in study.spaces_by_name.items()]
    if spaces:
        inputs["neighbours"] = "evaluation/neighbours"
        scores = [path for path in tables if path in ("tables/spaces.csv", "tables/similarity.csv")]
        scoring = {"matched": "evaluation/pairs", "ranks": "tables/ranks.parquet"} if study.benchmarks else {}
        families = {"families": {row["space"]: f"{row['corpus']} {row['matrix']}" for row in described}}
        yield Job(
            "list_neighbours",
            inputs["neighbours"],
            {"made": scores + spaces, **scoring},
            outline | families,
            weight=min(1, 3 / len(spaces)),
        )
    about = {
        "spaces": described,
        "credits": _credits(study),
        "settings": _settings(study),
        "planned_by": {name: version(name) for name in ("imispace", "snakemake")},
    }
    yield Job(
        "write_report",
        ".",
        {"made": made, **inputs},
        outline | about,
        reads=sorted(map(str, (PACKAGE / "report" / "templates").iterdir())),
        files=["report.html", "summary.txt"],
    )
