"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from imispace.errors import UserError, suggest

Results = Annotated[Path, typer.Option("--results", metavar="DIR", help="The study's output folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def find_result(results: Path, kind: Literal["spaces", "trees"], name: str) -> Path:
    """The folder of a space or model, given its name in the tables or its path."""
    for folder in (results / kind / name, Path(name)):
        if folder.is_dir():
            return folder
    if not (results / kind).is_dir():
        raise UserError(f"there is no folder {results / kind}. Run the study first, or give --results DIR.")
    known = sorted(folder.name for folder in (results / kind).iterdir())
    raise UserError(f"there is no '{name}' in {results / kind}. {suggest(name, known)}")
