"""The `benchmarks` section of a study, and what a focused space is to favour."""

from typing import Annotated, Literal

from pydantic import Field

from imispace.inputs.datasets import catalogue
from imispace.inputs.settings import TableSource
from imispace.settings import Many, Settings


class Scoring(Settings):
    """How a benchmark's rows become pairs."""

    half: Literal["dev", "test"] | None = None
    """Keep one half of the cues, chosen by a hash, to develop on one and report on the other."""
    agreement: Annotated[float, Field(gt=0, le=1)] = 4 / 6
    """With a `rater` column: the share of a pair's raters who must choose a relation for it to hold."""
    scales: Many[str] | None = None
    """Columns of ratings to correlate with cosines. By default `similarity` and `association`, if present."""


class Benchmark(Scoring, TableSource):
    """A table of `cue`, `associate` and, if you have them, `relation`, `rater` and ratings."""

    model_labelled: bool = False
    """Marks the benchmark, wherever it is shown, as labelled by a model and not by people."""

    @property
    def is_model_labelled(self) -> bool:
        return self.model_labelled or bool(self.dataset and catalogue()[self.dataset].model_labelled)


class Focus(Settings):
    """The relations that a blend's weights are learned for."""

    focus: Many[str] = Field([])
    """Relations or groups to bring close. The space is then scored by cross-validation only."""
    suppress: Many[str] = Field([])
    """With `focus`: relations or groups to keep apart."""
