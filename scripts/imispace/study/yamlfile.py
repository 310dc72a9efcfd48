"""A study file's content, and the line on which each part of it stands."""

import re
from pathlib import Path
from typing import Any

import yaml

from imispace.errors import UserError
from imispace.inputs.decode import decode

Place = tuple[str | int, ...]

_SLIPS = {
    r"^ *\t": "Indent with spaces, not tabs.",
    r'"[^"]*\\': "Write / between a path's folders.",
    "^ *\u3000|[:,]\u3000": "This line has a full-width space: type an ASCII one.",
    "[：，、]": "This line has a full-width colon or comma: type `: ` and `, ` in ASCII.",
    r"\b[a-z_]{2,}:[^\s/]": "Put a space after each colon.",
}


def _lines(node: yaml.Node, file: Path, place: Place = (), within: tuple[int, ...] = ()) -> dict[Place, int]:
    """The line of every key and list entry. A repeated key is refused: YAML would silently keep the last."""
    children: list[tuple[str | int, yaml.Node, yaml.Node]] = []
    if id(node) in within:
        raise UserError("this entry contains itself", file, node.start_mark.line + 1)
    if isinstance(node, yaml.MappingNode):
        children = [(str(key.value), key, value) for key, value in node.value]
    elif isinstance(node, yaml.SequenceNode):
        children = [(index, item, item) for index, item in enumerate(node.value)]
    lines: dict[Place, int] = {}
    for step, start, child in children:
        line = start.start_mark.line + 1
        if (*place, step) in lines:
            raise UserError(f"`{step}` is already given on line {lines[*place, step]}. Keep one.", file, line)
        lines |= {(*place, step): line, **_lines(child, file, (*place, step), (*within, id(node)))}
    return lines


def study_text(file: Path) -> str:
    return decode(file.read_bytes(), str(file))


def slip_on(file: Path, line: int | None) -> str:
    """Advice to add to a message, if the line at fault looks mistyped."""
    written = "".join(study_text(file).split("\n")[line - 1 : line]).partition(" #")[0] if line else ""
    return next((f" {advice}" for slip, advice in _SLIPS.items() if re.search(slip, written)), "")


def read_yaml(file: Path) -> tuple[dict[str, Any], dict[Place, int]]:
    """A study file's content, and the line of each place in it."""
    text = study_text(file)
    try:
        node, content = yaml.compose(text, yaml.SafeLoader), yaml.safe_load(text)
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        line = mark and mark.line + 1
        raise UserError(f"this is not valid YAML: {problem}.{slip_on(file, line)}", file, line) from None
    if node is None or not isinstance(content, dict):
        raise UserError("a study is a set of sections such as `corpora:` and `spaces:`", file)
    return content, _lines(node, file)
