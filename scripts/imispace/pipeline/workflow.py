"""What the Snakefile calls: load the study and plan its jobs."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from imispace.errors import UserError
from imispace.pipeline.home import DEMO, HOME, PACKAGE, WORKFLOW
from imispace.pipeline.plan import Plan
from imispace.pipeline.stages import datasets, evaluation, report, spaces, tokens, treebanks, trees
from imispace.study.load import validate_study
from imispace.study.model import Study
from imispace.study.yamlfile import read_yaml

STAGES = (datasets, tokens, treebanks, spaces, evaluation, trees, report)
CALM = "IMISPACE_CALM"
"""Set by `imispace run`, which asks for a line a job in place of Snakemake's own account."""
JOB = 'exec "$IMISPACE_PYTHON" "$IMISPACE_JOB" {log:q} <<< {params.call:q}'
"""Every rule's command. It names no path of the installation, so that moving that reruns nothing."""
_OWN_STUDY = {"corpora", "spaces", "treebanks"}


@contextmanager
def mistakes_end_the_run() -> Iterator[None]:
    """Snakemake would wrap any exception from a Snakefile in a traceback."""
    try:
        yield
    except (UserError, OSError) as error:
        print(f"error: {error}", file=sys.stderr, flush=True)
        os._exit(2)


def _anchored(content: Any) -> Any:
    """The demo's files come with the workflow, wherever it is run from."""
    if isinstance(content, dict):
        return {key: _anchored(value) for key, value in content.items()}
    is_ours = isinstance(content, str) and content.startswith("workflow/demo/")
    return os.path.relpath(HOME / content) if is_ours else content


def demo_content() -> dict[str, Any]:
    content: dict[str, Any] = _anchored(read_yaml(DEMO)[0])
    return content


def _in_key_order(content: Any) -> Any:
    """So that no job, and no result, can depend on the order in which keys were written."""
    if isinstance(content, Mapping):
        return {key: _in_key_order(content[key]) for key in sorted(content, key=str)}
    return [_in_key_order(item) for item in content] if isinstance(content, list) else content


def _study(config: Mapping[str, Any], files: Sequence[str]) -> Study:
    """The demo stands in only where no study is given: Snakemake's own `configfile:` would merge the two."""
    if files or _OWN_STUDY & config.keys():
        return validate_study(_in_key_order(config), [Path(os.path.relpath(file)) for file in files])
    return validate_study(_in_key_order(demo_content() | dict(config)), [DEMO])


def plan_study(study: Study) -> Plan:
    return Plan(study.output, (job for stage in STAGES for job in stage.jobs(study)))


def prepare(config: Mapping[str, Any], workflow: Any) -> tuple[Study, Plan]:
    """Everything that can be checked before a job starts is checked here."""
    in_conda = any(method.name == "CONDA" for method in workflow.deployment_settings.deployment_method)
    os.environ["IMISPACE_PYTHON"] = "python" if in_conda else sys.executable
    os.environ["IMISPACE_JOB"] = str(WORKFLOW / "job.py")
    os.environ["IMISPACE_PACKAGE"] = str(PACKAGE / "__init__.py")
    with mistakes_end_the_run():
        # As a module, the study is the section that the user's Snakefile hands over, not their config file.
        study = _study(
            config, workflow.overwrite_configfiles if workflow.modifier.is_main_snakefile() else []
        )
        return study, plan_study(study)
