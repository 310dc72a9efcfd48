"""The `imispace` command. Each subcommand imports what it needs when it runs, so that help is quick."""

import importlib.util
import sys

import typer

from imispace.errors import UserError

app = typer.Typer(
    help="Word spaces and tree models for Japanese lexical semantics, from one YAML file.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
from imispace.cli.run import run

app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(run)
for module, names in {
    "init": ["init"],
    "check": ["check"],
    "spaces": ["neighbours", "export"],
    "trees": ["predict", "phrases"],
}.items():
    if importlib.util.find_spec(f"imispace.cli.{module}"):
        for name in names:
            app.command()(getattr(importlib.import_module(f"imispace.cli.{module}"), name))


def main() -> None:
    try:
        app()
    except (UserError, OSError) as error:
        sys.exit(f"error: {error}")
