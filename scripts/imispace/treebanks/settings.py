"""The `treebanks` section of a study."""

from typing import Literal, Self

from pydantic import Field, model_validator

from imispace.settings import Settings

SPLITS = ("train", "dev", "test")

Format = Literal["brackets", "conllu", "table"]


class Treebank(Settings):
    """Labelled sentences, with or without trees: a named data set, one file, or a file for each split."""

    dataset: str | None = None
    """A named data set: `sst` or `chabsa`."""
    path: str | None = None
    """One file, split by the study's seed and stratified by label, with no sentence on both sides."""
    train: str | None = None
    """The training file. A missing `dev` or `test` is split off it."""
    dev: str | None = None
    """The development file, on which training stops."""
    test: str | None = None
    """The test file."""
    format: Format | None = None
    """Bracketed trees, CoNLL-U, or a table of `text` and `label`. By default it is told from the file."""
    encoding: str | None = None
    """The files' encoding, where the detected one is wrong."""
    labels: list[str] | None = Field(None, min_length=2)
    """The labels, in order. By default, those of the training sentences."""
    held_out: float = Field(0.1, gt=0, lt=0.5)
    """The share of sentences that goes to each of `dev` and `test`, where they are split off."""

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        given = [key for key in ("dataset", "path", "train") if getattr(self, key) is not None]
        if len(given) != 1 or (self.train is None and (self.dev or self.test)):
            raise ValueError("give one of `dataset`, `path`, or `train` with `dev` and `test`")
        return self
