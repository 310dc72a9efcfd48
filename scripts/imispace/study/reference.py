"""The reference page, made from the study's JSON schema: `python -m imispace.study.reference`."""

import json
from typing import Any

from imispace.study.model import Study

_TYPES = {"string": "text", "integer": "whole number", "number": "number", "boolean": "true or false"}
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}
_INTRODUCTION = """# Reference

Every key of a study file. Wherever a list is taken, a single value stands for a list of one.
This page is made from the schema by `python -m imispace.study.reference > docs/reference.md`.
"""


def _kind(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        return " or ".join(_kind(option) for option in schema["anyOf"] if option.get("type") != "null")
    if choices := schema.get("enum", [schema["const"]] if "const" in schema else []):
        return ", ".join(f"`{choice}`" for choice in choices)
    if schema["type"] == "array":
        return f"list of {_kind(schema['items'])}"
    if schema["type"] == "object":
        return f"names with {_kind(schema['additionalProperties'])}"
    bounds = [f"{sign} {schema[key]}" for key, sign in _BOUNDS.items() if key in schema]
    return f"{_TYPES[schema['type']]} {', '.join(bounds)}".strip()


def _default(value: Any) -> str:
    value = value[0] if isinstance(value, list) and len(value) == 1 else value
    if value is None or value in ([], {}):
        return ""
    return f"`{value if isinstance(value, str) else json.dumps(round(value, 4) if type(value) is float else value)}`"


def _section(name: str, model: dict[str, Any]) -> str:
    lines = [
        f"\n## {name}\n",
        model["description"],
        "\n| key | value | default | meaning |\n|---|---|---|---|",
    ]
    for key, field in model["properties"].items():
        default = "required" if key in model.get("required", ()) else _default(field.get("default"))
        lines.append(f"| `{key}` | {_kind(field)} | {default} | {' '.join(field['description'].split())} |")
    return "\n".join(lines) + "\n"


def reference_page() -> str:
    schema = Study.model_json_schema()
    return _INTRODUCTION + "".join(_section(*model) for model in {"Study": schema, **schema["$defs"]}.items())


if __name__ == "__main__":
    print(reference_page(), end="")
