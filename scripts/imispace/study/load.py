"""From a YAML file to a validated study, or to one message that names the line."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from imispace.errors import UserError, suggest
from imispace.study.model import Study
from imispace.study.yamlfile import Place, read_yaml, slip_on


def _explain(problem: ErrorDetails) -> tuple[Place, str]:
    place, context = problem["loc"], problem.get("ctx", {})
    message = problem["msg"].removeprefix("Value error, ")
    if unknown := re.match(r"unknown key '(.*?)'\. ", message):
        return (*place, unknown[1]), message
    if problem["type"] == "value_error":
        return (*place, *getattr(context["error"], "place", ())), message
    if problem["type"] == "missing":
        return place, "this key is required"
    if problem["type"] == "literal_error":
        choices = re.findall(r"'(.*?)'", context["expected"])
        return place, f"unknown value '{problem['input']}'. {suggest(str(problem['input']), choices)}"
    if problem["type"] in ("model_type", "dict_type"):
        return place, f"expected `key: value` settings here, not {problem['input']!r}"
    return place, f"{message[0].lower()}{message[1:]}, not {problem['input']!r}"


def validate_study(content: Mapping[str, Any], files: Sequence[Path] = ()) -> Study:
    """`files` are those that the content came from; a mistake is traced to its line in the last."""
    lines = [read_yaml(file)[1] for file in files]
    try:
        return Study.model_validate(dict(content))
    except ValidationError as error:
        place, message = _explain(error.errors()[0])
    known = lines[-1] if lines else {}
    line = next((known[place[:end]] for end in range(len(place), 0, -1) if place[:end] in known), None)
    keys = [step for step in place if isinstance(step, str) and "[" not in step]
    message += slip_on(files[-1], line) if files else ""
    raise UserError(f"{'.'.join(keys) or 'study'}: {message}", files[-1] if files else None, line)


def load_study(file: Path) -> Study:
    return validate_study(read_yaml(file)[0], [file])
