"""`imispace run`: the workflow, from any folder."""

import gc
import hashlib
import os
from pathlib import Path

import typer

from imispace.pipeline.home import DEMO, WORKFLOW, find_study, shipped_studies

USUAL_STUDY = Path("study.yaml")
_TARGETS = ("all", "tokens", "matrices", "spaces", "evaluate", "trees", "report")
# Snakemake's usual scheduler starts a solver each time that a job ends.
_SETTINGS = ("--scheduler", "greedy")


def _as_utf8(study: Path) -> Path:
    """Snakemake reads UTF-8 alone, and answers broken YAML with a traceback."""
    from imispace.study.yamlfile import read_yaml, study_text

    read_yaml(study)
    content = study_text(study).encode()
    if study.read_bytes().endswith(content):
        return study
    copy = Path(".snakemake", "studies", hashlib.sha256(content).hexdigest()[:16], study.name)
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(content)
    return copy


def _has(arguments: list[str], *options: str) -> bool:
    return any(argument.startswith(options) for argument in arguments)


def _study_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Snakemake's options that name the study, and the arguments that are left."""
    first = arguments[0] if arguments else "-"
    is_result = "/" in first and not first.endswith((".yaml", ".yml", ".json"))
    if not (first.startswith("-") or first in _TARGETS or is_result):
        study, arguments = find_study(first), arguments[1:]
    else:
        study = USUAL_STUDY if USUAL_STUDY.is_file() and not _has(arguments, "--configfile") else DEMO
    return ([] if study == DEMO else ["--configfile", str(_as_utf8(study).absolute())]), arguments


def _shipped_profile(argument: str) -> str:
    profile = WORKFLOW / "profiles" / argument
    return (
        str(profile)
        if argument.isidentifier() and profile.is_dir() and not Path(argument).exists()
        else argument
    )


def _snakemake(arguments: list[str]) -> None:
    # Imports make many objects and no garbage, and they are most of a run that has little to do.
    gc.disable()
    from snakemake.cli import main

    from imispace.pipeline.workflow import CALM

    gc.freeze()
    gc.enable()
    os.environ[CALM] = "1"
    main(arguments)


def run(context: typer.Context) -> None:
    study, arguments = _study_options(context.args)
    arguments = [
        _shipped_profile(argument) if before == "--profile" else argument
        for before, argument in zip(["", *arguments], arguments, strict=False)
    ]
    on_cluster = _has(arguments, "--profile", "--executor", "-e")
    cores = [] if on_cluster or _has(arguments, "--cores", "-c", "--jobs", "-j") else ["--cores", "all"]
    # The user's arguments come last, after an option that takes one value and so can't swallow a target.
    ours = [*study, *cores, *_SETTINGS, "--snakefile", str(WORKFLOW / "Snakefile")]
    _snakemake([*ours, *arguments])


run.__doc__ = f"""Run a study: imispace run [STUDY] [Snakemake arguments]

STUDY is a YAML file or a shipped study ({", ".join(shipped_studies())}). By default it is study.yaml if that is
here, and otherwise the demo. Targets: {", ".join(_TARGETS)}, or any result's path.
"""
