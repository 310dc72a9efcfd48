"""The `imispace` command. Each subcommand imports what it needs when it runs, so that help is quick."""

import io
import sys

import typer

from imispace.cli.check import check
from imispace.cli.init import init
from imispace.cli.run import run
from imispace.cli.spaces import export, neighbours
from imispace.cli.trees import phrases, predict
from imispace.errors import UserError

app = typer.Typer(
    help="Word spaces and tree models for Japanese lexical semantics, from one YAML file.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(run)
for command in (init, check, neighbours, export, predict, phrases):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that can't show Japanese gets escapes, not a crash.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except (UserError, OSError) as error:
        sys.exit(f"error: {error}")
