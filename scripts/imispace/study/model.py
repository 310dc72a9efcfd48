"""A study: everything that one YAML file says."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PositiveInt, TypeAdapter, field_validator, model_validator

from imispace.devices import Device
from imispace.errors import suggest
from imispace.evaluation.settings import Benchmark
from imispace.inputs.settings import TableSource
from imispace.settings import Axis, Many, Settings
from imispace.study.spaces import Context, Entry, Name
from imispace.study.specs import Blend, Counted, Spec, with_parts
from imispace.tokens.settings import Corpus
from imispace.treebanks.settings import Treebank
from imispace.trees.settings import RANDOM, TreeGrid


class PlacedError(ValueError):
    """A mistake that only the whole study shows, with the keys that lead to it."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place = place


def _folder(path: str) -> str:
    if "{" in path or "}" in path:
        raise ValueError("Snakemake reads braces in a path as a wildcard: choose a name without them")
    return str(Path(path).expanduser())


def _require(names: Iterable[str], known: Iterable[str], section: str, *place: str | int) -> None:
    for name in names:
        if name not in known:
            raise PlacedError(f"`{section}` has no '{name}'. {suggest(name, known)}", *place)


class Study(Settings):
    """Every section is optional, and either half runs alone. Paths are relative to the working folder."""

    output: Annotated[str, AfterValidator(_folder)] = "results"
    """The folder for all results."""
    data: str = "data"
    """Named data sets are read from their folders here, and downloaded if they are absent."""
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0
    """Fixes every random choice."""
    device: Device = "auto"
    """Where SVD, scoring and training run. `auto` takes a GPU if there is one; `cuda` asks a cluster for one."""
    corpora: dict[Name, Corpus] = Field({})
    """Running text and dictionaries, by name."""
    thesaurus: TableSource | None = None
    """A table of `word` and `class`, for the compression `tr` and the matrix `class`."""
    spaces: Many[Entry] = Field([])
    """The spaces to build: grids, imported vectors and blends."""
    benchmarks: dict[Name, Benchmark] = Field({})
    """Word pairs to score the spaces on, by name."""
    cutoffs: Literal["auto"] | list[PositiveInt] = "auto"
    """The ranks at which recall is measured. `auto` is 40 even steps up to 10% of the common vocabulary."""
    groups: dict[str, Axis[str]] = Field({})
    """Your own groups of relations, as in `{taxonomic: [IsA, PartOf]}`, beside the paper's three."""
    treebanks: dict[Name, Treebank] = Field({})
    """Labelled sentences, by name."""
    trees: Many[TreeGrid] = Field([])
    """The tree models to train."""

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_sections(cls, given: Any) -> Any:
        """A section whose entries are all commented out is null to YAML."""
        if not isinstance(given, dict):
            return given
        return {
            key: value for key, value in given.items() if value is not None or key not in cls.model_fields
        }

    @field_validator("cutoffs", mode="before")
    @classmethod
    def _ranks_in_order(cls, given: Any) -> Any:
        try:
            return (
                given
                if given == "auto"
                else sorted(set(TypeAdapter(Axis[PositiveInt]).validate_python(given)))
            )
        except ValueError:
            raise ValueError("give `auto`, or a list of ranks counted from 1") from None

    @cached_property
    def spaces_by_name(self) -> dict[str, Spec]:
        """The spaces that are scored, in the study's order."""
        context = Context(self.corpora, self.thesaurus is not None)
        for index, entry in enumerate(self.spaces):
            try:
                for spec in entry.expand(context):
                    if context.earlier.setdefault(spec.name, spec) != spec:
                        raise ValueError(f"another space is already named '{spec.name}'")
                    self._require_sources(spec)
            except ValueError as error:
                raise PlacedError(str(error), "spaces", index) from None
        return context.earlier

    def _require_sources(self, spec: Spec) -> None:
        for part in with_parts(spec):
            if isinstance(part, Counted) and self.thesaurus is None:
                for use in {part.compression, part.matrix.kind} & {"tr", "class"}:
                    raise ValueError(f"`{use}` needs a `thesaurus`")
            if isinstance(part, Blend):
                _require(part.learn_from, self.benchmarks, "benchmarks")

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        spaces = self.spaces_by_name
        if not (self.corpora or spaces or self.treebanks or self.trees):
            raise ValueError(
                "there is nothing to build: give `corpora` and `spaces`, or `treebanks` and `trees`"
            )
        if self.benchmarks and not spaces:
            raise PlacedError("there are no `spaces` to score on these", "benchmarks")
        for index, grid in enumerate(self.trees):
            _require(grid.treebank, self.treebanks, "treebanks", "trees", index, "treebank")
            named = (init for init in grid.init if isinstance(init, str))
            _require(named, [RANDOM, *spaces], "spaces", "trees", index, "init")
        return self
