"""Where a study's inputs are, and how they are to be read."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, StrictInt, field_validator, model_validator

from imispace.errors import suggest
from imispace.inputs.datasets import catalogue
from imispace.settings import Settings


def known_dataset(name: str | None) -> str | None:
    if name is not None and name not in catalogue():
        raise ValueError(f"there is no data set named '{name}'. {suggest(name, catalogue())}")
    return name


def known_encoding(name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise ValueError(f"unknown encoding '{name}'. Usual ones: utf-8, utf-16, cp932, euc-jp.") from None
    return name


class Source(Settings):
    """A file of your own, or a named data set."""

    path: str | None = None
    """A file, which may be compressed. For a corpus also a folder, a glob or an archive."""
    dataset: str | None = None
    """A named data set, in place of `path`."""
    encoding: str | None = None
    """The text's encoding, such as `cp932`. By default it is detected, file by file."""

    _known_dataset = field_validator("dataset")(known_dataset)
    _known_encoding = field_validator("encoding")(known_encoding)

    @model_validator(mode="wrap")
    @classmethod
    def _path_alone(cls, given: Any, validate: Any) -> Any:
        return validate({"path": given} if isinstance(given, str) else given)

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if bool(self.path) == bool(self.dataset):
            raise ValueError("give either `path` or `dataset`")
        return self

    def within(self, prepared: Path | None) -> Self:
        """Inside a job: this source, looked for in the prepared data set's folder if there is one."""
        return self if prepared is None else self.model_copy(update={"path": str(prepared / str(self.path))})


class TableSource(Source):
    """A table: CSV, TSV, an Excel workbook or parquet."""

    columns: dict[str, StrictInt | str] = Field({})
    """Your table's name for a column, as in `{cue: word1}`. For a table with no header, its number from 1."""
    sheet: str | None = None
    """The workbook's sheet. By default, the one that has the columns."""

    @field_validator("columns")
    @classmethod
    def _numbers_or_names(cls, columns: dict[str, int | str]) -> dict[str, int | str]:
        numbers = [column for column in columns.values() if isinstance(column, int)]
        if numbers and (len(numbers) < len(columns) or min(numbers) < 1):
            raise ValueError("give every column by its name, or every column by its number, counted from 1")
        return columns


class CorpusSource(TableSource):
    """Running text, or a dictionary."""

    format: Literal["text", "table", "jsonl", "aozora", "dictionary"] = "text"
    """`text` is running text: plain, or in a table, JSON Lines or an Aozora Bunko file, as each file's ending
    and beginning show. `table`, `jsonl` and `aozora` say which outright. `dictionary` is a table of `headword`
    and `definition`."""
    unit: Literal["line", "block", "sentence", "file"] = "line"
    """What counts as a paragraph: a line, a block between blank lines, a sentence or a whole file. A table's
    row and a JSON Lines record each count as a file."""

    @model_validator(mode="before")
    @classmethod
    def _named_dictionary(cls, given: Any) -> Any:
        name = given.get("dataset") if isinstance(given, dict) else None
        if isinstance(name, str) and name in catalogue() and "dictionary" in catalogue()[name].offers:
            return {"format": "dictionary", **given}
        return given

    @model_validator(mode="after")
    def _entries_are_units(self) -> Self:
        if self.is_dictionary and self.unit != "line":
            raise ValueError("a dictionary's unit is always the entry: leave `unit` out")
        return self

    @property
    def is_dictionary(self) -> bool:
        return self.format == "dictionary"
