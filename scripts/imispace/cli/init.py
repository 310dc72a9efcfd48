"""`imispace init`: a study to start from."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from imispace.errors import UserError
from imispace.pipeline.home import WORKFLOW


def init(folder: Annotated[Path, typer.Argument(help="Made if it doesn't exist.")]) -> None:
    """Write a short commented study, with sample files that it runs on."""
    study, sample = folder / "study.yaml", folder / "sample"
    for path in (study, sample):
        if path.exists():
            raise UserError("this exists already. Choose another folder.", path)
    sample.mkdir(parents=True)
    for file in (WORKFLOW / "demo").iterdir():
        shutil.copyfile(file, sample / file.name)
    shutil.copyfile(WORKFLOW / "starter.yaml", study)
    print(f"Wrote {study}. Edit it, then in {folder} run: imispace run")
