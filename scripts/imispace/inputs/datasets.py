"""The catalogue of named data sets."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Dataset:
    offers: dict[str, str]
    """Each use (corpus, dictionary, thesaurus, benchmark, treebank) and its file in the prepared folder."""
    credit: str
    licence: str
    downloads: list[dict[str, str]] = field(default_factory=list)
    """Each download's `url` and, where it is known, `sha256`."""
    members: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of the files read from downloads that have none of their own."""
    model_labelled: bool = False
    shipped: bool = False
    """Comes with the workflow, in its `benchmarks` folder."""


@cache
def catalogue() -> dict[str, Dataset]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: Dataset(**entry) for name, entry in entries.items()}
