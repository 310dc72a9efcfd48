"""The `treebanks` section of a study."""

from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from imispace.inputs.settings import TableSource
from imispace.inputs.text import normalise

SPLITS = ("train", "dev", "test")

Format = Literal["brackets", "conllu", "table"]


class Treebank(TableSource):
    """Labelled sentences, with or without trees: a named data set, one file, or a file for each split."""

    path: str | None = None
    """One file, split by the study's seed and stratified by label, with no sentence on both sides."""
    dataset: str | None = None
    """A named data set: `sst` or `chabsa`."""
    train: str | None = None
    """The training file. A missing `dev` or `test` is split off it."""
    dev: str | None = None
    """The development file, on which training stops."""
    test: str | None = None
    """The test file."""
    held_out: float = Field(0.1, gt=0, lt=0.5)
    """The share of sentences that goes to each of `dev` and `test`, where they are split off."""
    format: Format | None = None
    """Bracketed trees, CoNLL-U, or a table of `text` and `label`. By default it is told from the file."""
    labels: list[str] | None = None
    """The labels, in order. By default, those of the training file."""
    phrase_labels: bool = True
    """`false` keeps only each sentence's label, for trees whose other nodes bear names such as `NP`."""
    tokenizer: Literal["mecab", "unidic", "english", "whitespace"] | None = None
    """How plain text is cut into words, in a table and when a model is used. By default `mecab` where the
    sentences are Japanese, and otherwise `english`."""

    @field_validator("labels", mode="before")
    @classmethod
    def _truth_values_are_labels(cls, given: Any) -> Any:
        if isinstance(given, list) and any(isinstance(label, bool) for label in given):
            raise ValueError(
                "YAML read a label as true or false. Put labels such as 'yes' and 'no' in quotes."
            )
        return given

    @field_validator("labels")
    @classmethod
    def _distinct(cls, labels: list[str] | None) -> list[str] | None:
        if labels is not None and not 2 <= len(labels) == len({normalise(x).casefold() for x in labels}):
            raise ValueError("give two labels or more, each once")
        return labels

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        origins = [origin for origin in (self.dataset, self.path, self.train) if origin]
        if len(origins) != 1 or (not self.train and (self.dev or self.test)):
            raise ValueError("give one of `dataset`, `path`, or `train` with `dev` and `test`")
        return self

    def files(self) -> dict[str, str]:
        """The file of each split that has its own. Any other is split off `train`."""
        named = {"train": self.train or self.path, "dev": self.dev, "test": self.test}
        return {split: path for split, path in named.items() if path}
