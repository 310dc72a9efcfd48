"""The `spaces` section of a study: grids, imported vectors and blends."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, PositiveFloat, model_validator

from imispace.errors import suggest
from imispace.evaluation.settings import Focus
from imispace.inputs.settings import Source
from imispace.settings import Axis, Many, Settings
from imispace.study import specs
from imispace.study.presets import general
from imispace.study.specs import SIZED, USUAL_SHIFT, USUAL_SMOOTHING, Spec
from imispace.tokens.settings import Corpus

TEXT, DICTIONARY = "text", "dictionary"


class MatrixKind(NamedTuple):
    corpora: tuple[str, ...]
    word_columns: bool = False
    """Only then can `tr` follow."""
    adds_up: bool = False
    """Shards of a corpus can be counted apart."""


# `sw` takes a width after it.
MATRICES = {
    "tf": MatrixKind((TEXT, DICTIONARY), adds_up=True),
    "co": MatrixKind((TEXT, DICTIONARY), word_columns=True, adds_up=True),
    "sw": MatrixKind((TEXT,), word_columns=True, adds_up=True),
    "cb": MatrixKind((DICTIONARY,), word_columns=True),
    "gloss": MatrixKind((DICTIONARY,), word_columns=True),
    "char": MatrixKind((TEXT, DICTIONARY)),
    "kanji": MatrixKind((TEXT, DICTIONARY)),
    "class": MatrixKind((TEXT, DICTIONARY)),
    "word2vec": MatrixKind((TEXT,)),
}


def kind_of(corpus: Corpus) -> str:
    return DICTIONARY if corpus.is_dictionary else TEXT


def _file_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.+-]{0,79}", name):
        raise ValueError(f"'{name}' will name a folder: use up to 80 letters, digits, '_', '-' and '.'")
    return name


def family(matrix: str) -> str:
    return "sw" if re.fullmatch(r"sw[1-9][0-9]*", matrix) else matrix


def _known_matrix(matrix: str) -> str:
    if family(matrix) not in MATRICES or matrix == "sw":
        names = ["sw5" if name == "sw" else name for name in MATRICES]
        raise ValueError(f"unknown matrix '{matrix}'. {suggest(matrix, names)}")
    return matrix


Name = Annotated[str, AfterValidator(_file_name)]
Dimensions = Annotated[int, Field(ge=1, le=20_000, strict=True)]


@dataclass
class Context:
    """What an entry may refer to."""

    corpora: Mapping[str, Corpus]
    has_thesaurus: bool
    earlier: dict[str, Spec] = field(default_factory=dict)

    def corpus(self, name: str) -> Corpus:
        if name not in self.corpora:
            raise ValueError(f"`corpora` has no '{name}'. {suggest(name, self.corpora)}")
        return self.corpora[name]


class SpaceGrid(Settings):
    """A space for each combination of these values that can exist."""

    corpus: Axis[str]
    """Names from `corpora`."""
    matrix: Axis[Annotated[str, AfterValidator(_known_matrix)]]
    """`tf`, `co`, `swN` for any width N, `cb`, `gloss`, `char`, `kanji`, `class`, or `word2vec`, which
    takes only `dimensions`."""
    weighting: Axis[Literal["raw", "ppmi", "tfidf", "log-entropy"]] = Field(["raw"])
    """How the counts are weighted."""
    smoothing: Axis[Annotated[float, Field(gt=0, le=1)]] = Field([USUAL_SMOOTHING])
    """For `ppmi`: the power to which column sums are raised; 1 is plain PMI."""
    shift: Axis[Annotated[float, Field(ge=1)]] = Field([USUAL_SHIFT])
    """For `ppmi`: its logarithm is taken off every value; 1 is no shift."""
    compression: Axis[Literal["none", "tr", "svd", "ri"]] = Field(["none"])
    """None, thesaurus classes, singular value decomposition or random indexing."""
    dimensions: Axis[Dimensions] = Field([300])
    """For `svd`, `ri` and `word2vec`."""
    exponent: Axis[Annotated[float, Field(ge=-2, le=2)]] = Field([0.0])
    """For `svd`: the power of the singular values that scales each dimension."""
    spread: str | None = None
    """A dictionary from `corpora`. Each of its words gets the sum of the vectors of the words it is linked to."""

    def _matrices(self, corpus: str, kind: str) -> Iterator[specs.Matrix]:
        for weighting in self.weighting:
            options = product(self.smoothing, self.shift) if weighting == "ppmi" else [()]
            yield from (specs.Matrix(corpus, kind, weighting, *values) for values in options)

    def _spaces(self, corpus: str, kind: str) -> Iterator[specs.Counted | specs.Word2Vec]:
        if kind == "word2vec":
            yield from (specs.Word2Vec(corpus, size) for size in self.dimensions)
            return
        for matrix, compression in product(self._matrices(corpus, kind), self.compression):
            if compression in SIZED:
                sizes = product(self.dimensions, self.exponent if compression == "svd" else [0.0])
                yield from (specs.Counted(matrix, compression, size, power) for size, power in sizes)
            elif compression != "tr" or MATRICES[family(kind)].word_columns:
                yield specs.Counted(matrix, compression)

    def expand(self, context: Context) -> list[Spec]:
        found = [
            space
            for corpus, kind in product(self.corpus, self.matrix)
            if kind_of(context.corpus(corpus)) in MATRICES[family(kind)].corpora
            for space in self._spaces(corpus, kind)
        ]
        if not found:
            raise ValueError(
                "this grid yields no space: `sw` and `word2vec` need running text, `cb` and `gloss` a "
                "dictionary, and `tr` a matrix whose columns are words"
            )
        if self.spread and not context.corpus(self.spread).is_dictionary:
            raise ValueError(f"`spread` needs a dictionary, and '{self.spread}' is running text")
        return [specs.Spread(space, self.spread) if self.spread else space for space in found]


class Vectors(Settings):
    """Vectors made elsewhere, scored like any other space."""

    name: Name
    """The space's name in the tables."""
    path: str
    """A word2vec (text or binary), GloVe or fastText `.vec` file, which may be compressed."""
    encoding: str | None = None
    """The words' encoding. By default it is detected."""

    def expand(self, context: Context) -> list[Spec]:
        return [specs.Imported(self.name, Source(path=self.path, encoding=self.encoding))]


def _as_part(given: Any) -> Any:
    return SpaceGrid.model_validate(given) if isinstance(given, dict) else given


def _as_rows(given: Any) -> Any:
    return given if isinstance(given, list) and given and isinstance(given[0], list) else [given]


class Blend(Focus):
    """Spaces side by side, so that a cosine is the weighted mean of theirs. It holds the words they share."""

    name: Name
    """The space's name in the tables."""
    blend: Many[Annotated[str | SpaceGrid, BeforeValidator(_as_part)]] = Field([])
    """The parts: names of spaces listed above, or grids, whose spaces are built but not scored."""
    weights: Annotated[list[list[PositiveFloat]], BeforeValidator(_as_rows)] | None = None
    """One for each entry of `blend`; equal by default. A list of such lists makes a blend for each."""
    centre: bool | None = None
    """Whether each dense part's mean vector is taken off first. By default only in a preset."""
    preset: Literal["general"] | None = None
    """A ready choice of parts and weights, in place of `blend`."""
    corpus: Many[str] = Field([])
    """For a preset: the corpora to build it from; by default all."""
    dimensions: Dimensions = 300
    """For a preset: the dimensions of each part."""
    learn_from: Many[str] = Field([])
    """With `focus`: the benchmarks whose pairs the weights are learned from."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.blend) == bool(self.preset):
            raise ValueError("give either `blend` or `preset`")
        if self.blend and self.model_fields_set & {"corpus", "dimensions"}:
            raise ValueError("`corpus` and `dimensions` go with `preset`, or inside a part of `blend`")
        if any(len(row) != len(self.blend) for row in self.weights or ()):
            raise ValueError(
                f"`weights` needs one number for each of the {len(self.blend)} entries of `blend`"
            )
        if bool(self.focus) != bool(self.learn_from) or (self.suppress and not self.focus):
            raise ValueError("a focused space needs both `focus` and `learn_from`")
        return self

    def _parts(self, entry: str | SpaceGrid, context: Context) -> list[Spec]:
        if isinstance(entry, SpaceGrid):
            return entry.expand(context)
        if entry not in context.earlier:
            raise ValueError(
                f"no space above this blend is named '{entry}'. {suggest(entry, context.earlier)}"
            )
        part = context.earlier[entry]
        if isinstance(part, specs.Blend) and part.focus:
            raise ValueError(
                f"'{entry}' has learned from a benchmark, so a blend of it can't be scored fairly"
            )
        return [part]

    def expand(self, context: Context) -> list[Spec]:
        if self.preset:
            corpora = {name: context.corpus(name) for name in self.corpus or context.corpora}
            if not corpora:
                raise ValueError("a preset needs at least one corpus")
            chosen = general(corpora, context.has_thesaurus, self.dimensions)
            entries, rows = [[part] for part in chosen], [list(chosen.values())]
        else:
            entries = [self._parts(entry, context) for entry in self.blend]
            rows = self.weights or [[1.0] * len(entries)]
        return [
            specs.Blend(
                self.name + (f"-w{'-'.join(map(specs.number, row))}" if len(rows) > 1 else ""),
                tuple(part for entry in entries for part in entry),
                tuple(weight for entry, weight in zip(entries, row, strict=True) for _ in entry),
                bool(self.preset) if self.centre is None else self.centre,
                Focus.taken_from(self) if self.focus else None,
                tuple(self.learn_from),
            )
            for row in rows
        ]


def _as_entry(given: Any) -> Any:
    """Tell the kind of entry by its keys, so that a mistake is reported for that kind alone."""
    keys = set(given) if isinstance(given, dict) else set()
    kinds: list[type[Settings]] = [SpaceGrid, Vectors, Blend]
    return max(kinds, key=lambda kind: len(keys & set(kind.model_fields))).model_validate(given)


Entry = Annotated[SpaceGrid | Vectors | Blend, BeforeValidator(_as_entry)]
