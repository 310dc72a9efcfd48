"""The description that each stored space and model carries, with its format version."""

import json
from pathlib import Path
from typing import Any

from imispace.errors import UserError

FORMAT = 1


def write_json(path: Path, content: object) -> None:
    path.write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_description(folder: Path, kind: str, /, **fields: object) -> None:
    """Write `<kind>.json`, which says what the folder holds."""
    write_json(folder / f"{kind}.json", {"format": FORMAT, **fields})


def read_description(folder: Path, kind: str) -> dict[str, Any]:
    """Read `<kind>.json`, refusing a folder of another kind or of a newer format."""
    path = folder / f"{kind}.json"
    if not path.is_file():
        raise UserError(f"this is not a stored {kind}: there is no {path.name} in it", folder)
    description: dict[str, Any] = read_json(path)
    if description["format"] > FORMAT:
        raise UserError(
            f"this {kind} has format {description['format']}, and this imispace reads up to format {FORMAT}. "
            "Upgrade imispace to open it.",
            folder,
        )
    return description
