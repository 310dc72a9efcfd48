"""`imispace predict` and `imispace phrases`."""

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from imispace import load_model
from imispace.cli.options import AsJson, Results, find_result
from imispace.errors import UserError

if TYPE_CHECKING:
    from io import BufferedIOBase

    from imispace.treebanks.read import Reader
    from imispace.treebanks.tree import Tree
    from imispace.trees.predictor import Prediction

Model = Annotated[str, typer.Argument(help="A model's name from tables/trees.csv, or its folder.")]

_NOTED_WORDS = 10
_FILE_NAME = re.compile(r"\S+\.(txt|csv|tsv|xlsx|parquet|conllu?|mrg|gz)", re.IGNORECASE)


def _trees(
    reader: "Reader", inputs: Sequence[str], encoding: str | None, column: str | None
) -> Iterator["Tree"]:
    from imispace.inputs.decode import Text, lines_of

    for given in inputs:
        if given == "-":
            name = "standard input"
            text = Text(cast("BufferedIOBase", sys.stdin.buffer), name, encoding)
            yield from reader.lines(lines_of(text.blocks()), name)
        # Unlike Path.exists, os.path's takes a sentence that is too long to be a file's name.
        elif os.path.exists(given) and (os.sep in given or not Path(given).is_dir()):  # noqa: PTH110
            yield from reader.file(given, encoding, column)
        elif _FILE_NAME.fullmatch(given):
            raise UserError("there is no such file. To label this as a sentence, pipe it in.", given)
        else:
            yield reader.sentence(given)


def _note_unknown(counts: Counter[str]) -> None:
    if counts:
        words = ", ".join(word for word, _ in counts.most_common(_NOTED_WORDS))
        more = f" or {len(counts) - _NOTED_WORDS:,} other words" if len(counts) > _NOTED_WORDS else ""
        advice = "It has only the rest to go by; train it on sentences that have them."
        print(f"note: the model doesn't know {words}{more}. {advice}", file=sys.stderr)


def _print_json(predictions: Iterable["Prediction"], with_tree: bool) -> None:
    """One array, printed as it grows, with a sentence a line."""
    separator = "["
    for each in predictions:
        entry = {"words": each.words, "label": each.label, "probabilities": each.probabilities}
        entry |= {"unknown_words": each.unknown_words}
        entry |= {"tree": each.tree} if with_tree else {}
        sys.stdout.write(f"{separator}\n{json.dumps(entry, ensure_ascii=False)}")
        separator = ","
    print("[]" if separator == "[" else "\n]")


def predict(
    model: Model,
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TEXT or FILE]...",
            help="Sentences or bracketed trees, or files of them: one a line, CoNLL-U, or a table with a `text` "
            "column. With none, or with -, standard input is read.",
        ),
    ] = None,
    tree: Annotated[bool, typer.Option("--tree", help="Show the tree, with a label on each phrase.")] = False,
    encoding: Annotated[str | None, typer.Option(help="The input's encoding, if it can't be told.")] = None,
    column: Annotated[str | None, typer.Option(help="A table's column of sentences, if not `text`.")] = None,
    results: Results = Path("results"),
    as_json: AsJson = False,
) -> None:
    """Label sentences. Prints the label, each label's probability and the words, with tabs between."""
    predictor = load_model(find_result(results, "trees", model))
    if not inputs and sys.stdin.isatty():
        raise UserError("give sentences or a file, or pipe them in.")
    predictions = predictor.stream(_trees(predictor.reader, inputs or ["-"], encoding, column))
    if as_json:
        _print_json(predictions, tree)
        return
    unknown: Counter[str] = Counter()
    for each in predictions:
        unknown.update(each.unknown_words)
        shares = " ".join(f"{label}:{share:.3f}" for label, share in each.probabilities.items())
        sys.stdout.write(f"{each.label}\t{shares}\t{each.tree if tree else ' '.join(each.words)}\n")
    _note_unknown(unknown)


def _lengths(words: str | None) -> tuple[int, int | None]:
    if words is None:
        return 1, None
    match = re.fullmatch(r"([1-9]\d{0,5})(?:-(\d{1,6}))?", words)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise UserError(f"--words takes a number such as 2, or a range such as 2-4, and not '{words}'.")
    return int(match[1]), int(match[2] or match[1])


def phrases(
    model: Model,
    phrase: Annotated[
        str | None,
        typer.Argument(
            help="Plain or bracketed. Without one, each latent matrix's typical phrases are listed."
        ),
    ] = None,
    top: Annotated[int, typer.Option("--top", "-n", min=1, help="How many phrases.")] = 10,
    words: Annotated[
        str | None,
        typer.Option("--words", "--length", metavar="N[-M]", help="Only phrases of so many words."),
    ] = None,
    results: Results = Path("results"),
    as_json: AsJson = False,
) -> None:
    """Show the training phrases that act most like a phrase."""
    from imispace.trees.phrases import components_as_json

    lengths = _lengths(words)
    predictor = load_model(find_result(results, "trees", model))
    if phrase is None:
        components = predictor.typical_phrases(top, *lengths)
        found, lines = components_as_json(components), []
        for component in components:
            lines.append(f"matrix {component.matrix} (mean share {component.mean_share:.3f})")
            lines += [f"  {share:.3f}  {text}" for text, share in component.phrases]
    else:
        matches = predictor.phrases(phrase, top, *lengths)
        _note_unknown(Counter(predictor.predict(predictor.phrase_tree(phrase)).unknown_words))
        found = [match._asdict() for match in matches]
        lines = [f"{match.cosine:6.3f}  {match.phrase}" for match in matches]
        lines.insert(0, "cosine  phrase" if matches else "No other training phrase has that many words.")
        if divergences := [f"{match.divergence:.2e}" for match in matches if match.divergence is not None]:
            lines = [
                f"{first:>10}  {line}"
                for first, line in zip(["divergence", *divergences], lines, strict=True)
            ]
    print(json.dumps(found, ensure_ascii=False, indent=2) if as_json else "\n".join(lines))
