"""`imispace check`: how a study's inputs are understood, before hours are spent on them."""

from typing import Annotated

import typer

from imispace.errors import UserError


def check(study: Annotated[str, typer.Argument(help="A study file, or a shipped study's name.")]) -> None:
    """Read a sample of every input, and show how it was understood."""
    from imispace.cli.samples import samples
    from imispace.inputs.text import printable
    from imispace.pipeline.home import find_study
    from imispace.study.load import load_study

    failed = []
    for title, lines in samples(load_study(find_study(study))):
        print(title)
        try:
            for line in lines:
                print(f"  {printable(line)}")
        except (UserError, OSError) as error:
            print(f"  error: {printable(str(error))}")
            failed.append(title)
    if failed:
        raise UserError(f"these inputs can't be read: {', '.join(failed)}")
