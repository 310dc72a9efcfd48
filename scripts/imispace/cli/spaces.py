"""`imispace neighbours` and `imispace export`."""

import json
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer

from imispace import load_space
from imispace.cli.options import AsJson, Results, find_result
from imispace.errors import UserError


def neighbours(
    space: Annotated[
        str, typer.Argument(help="A space's name; several, joined by commas, stand side by side.")
    ],
    words: Annotated[list[str], typer.Argument(help="Words to look up; inflected ones are found too.")],
    top: Annotated[int, typer.Option("--top", "-n", min=1, help="How many neighbours.")] = 10,
    results: Results = Path("results"),
    as_json: AsJson = False,
) -> None:
    """Show the words nearest to each word."""
    spaces = [load_space(find_result(results, "spaces", name)) for name in space.split(",")]
    unknown, found = [], []
    for word in words:
        answers = []
        for each in spaces:
            try:
                answers.append((each.name, each.words[each.index(word)], each.neighbours(word, top)))
            except UserError as error:
                unknown.append(str(error))
        found += [
            {
                "space": name,
                "query": word,
                "word": entry,
                "neighbours": [other._asdict() for other in nearest],
            }
            for name, entry, nearest in answers
        ]
        if answers and not as_json:
            _show(answers)
    if as_json:
        print(json.dumps(found, ensure_ascii=False, indent=2))
    if unknown:
        raise UserError("\n".join(unknown))


def _show(answers: Sequence[tuple[str, str, Sequence[tuple[str, float]]]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(
        *(Column(f"{word}\n{name}", overflow="fold") for name, word, _ in answers), box=box.SIMPLE_HEAD
    )
    columns = [[f"{cosine:.3f} {word}" for word, cosine in nearest] or ["(none)"] for *_, nearest in answers]
    for row in zip_longest(*columns, fillvalue=""):
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False).print(table)


def export(
    space: Annotated[str, typer.Argument(help="A space's name.")],
    file: Annotated[
        Path,
        typer.Argument(
            help=".txt or .vec is word2vec text, .bin word2vec binary, .parquet a table, and .tsv the "
            "TensorBoard projector's pair of files. Add .gz to compress."
        ),
    ],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    results: Results = Path("results"),
    as_json: AsJson = False,
) -> None:
    """Write a space's vectors for gensim and other tools."""
    from imispace.spaces.export import WIDEST, export_space

    folder = find_result(results, "spaces", space)
    loaded = load_space(folder)
    words, dimensions = loaded.vectors.shape
    if dimensions > WIDEST and hasattr(loaded.vectors, "nnz"):
        siblings = sorted(folder.parent.glob(f"{loaded.name.removesuffix('-none')}-svd*"))
        instead = (
            f"Export {siblings[0].name} instead" if siblings else "Add `compression: svd` and export that"
        )
        raise UserError(
            f"{loaded.name} is sparse and {dimensions:,} columns wide, so the file would be nearly all zeros. "
            f"{instead}, or use imispace.load_space, which keeps it sparse."
        )
    files = list(map(str, export_space(loaded, file, force)))
    summary = {"space": loaded.name, "words": words, "dimensions": dimensions, "files": files}
    said = f"Wrote {words:,} words × {dimensions:,} dimensions to {' and '.join(files)}"
    print(json.dumps(summary, ensure_ascii=False) if as_json else said)
