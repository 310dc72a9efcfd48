"""The single spaces that a study's grids expand to, and their names."""

from dataclasses import dataclass, field, replace

from imispace.evaluation.settings import Focus
from imispace.inputs.settings import Source

USUAL_SMOOTHING = 0.75
USUAL_SHIFT = 1.0
SIZED = ("svd", "ri")
"""The compressions that have `dimensions`."""


def number(value: float) -> str:
    return f"{value:.12g}".replace("+", "")


@dataclass(frozen=True)
class Matrix:
    corpus: str
    kind: str
    weighting: str = "raw"
    smoothing: float = USUAL_SMOOTHING
    shift: float = USUAL_SHIFT

    @property
    def weighting_name(self) -> str:
        smoothing = f"_a{number(self.smoothing)}" if self.smoothing != USUAL_SMOOTHING else ""
        return self.weighting + smoothing + (f"_s{number(self.shift)}" if self.shift != USUAL_SHIFT else "")

    @property
    def name(self) -> str:
        return f"{self.corpus}-{self.kind}-{self.weighting_name}"

    @property
    def raw(self) -> "Matrix":
        return Matrix(self.corpus, self.kind)


@dataclass(frozen=True)
class Counted:
    matrix: Matrix
    compression: str = "none"
    dimensions: int | None = None
    exponent: float = 0.0

    @property
    def name(self) -> str:
        exponent = f"-p{number(self.exponent)}" if self.exponent else ""
        return f"{self.matrix.name}-{self.compression}{self.dimensions or ''}{exponent}"

    @property
    def columns(self) -> dict[str, object]:
        """How the tables describe the space."""
        uncompressed = replace(self, compression="none", dimensions=None, exponent=0.0)
        return {
            "corpus": self.matrix.corpus,
            "matrix": self.matrix.kind,
            "weighting": self.matrix.weighting_name,
            "compression": self.compression,
            "dimensions": self.dimensions,
            "exponent": self.exponent if self.compression == "svd" else None,
            "uncompressed": uncompressed.name if self != uncompressed else None,
        }


@dataclass(frozen=True)
class Word2Vec:
    corpus: str
    dimensions: int

    @property
    def name(self) -> str:
        return f"{self.corpus}-word2vec{self.dimensions}"

    @property
    def columns(self) -> dict[str, object]:
        return {"corpus": self.corpus, "matrix": "word2vec", "dimensions": self.dimensions}


@dataclass(frozen=True)
class Imported:
    name: str
    source: Source

    @property
    def columns(self) -> dict[str, object]:
        return {"corpus": self.name, "matrix": "imported"}


@dataclass(frozen=True)
class Spread:
    source: Counted | Word2Vec
    dictionary: str

    @property
    def name(self) -> str:
        return f"{self.source.name}-via-{self.dictionary}"

    @property
    def columns(self) -> dict[str, object]:
        return {"corpus": "+".join(corpora_of(self)), "matrix": "spread"}


@dataclass(frozen=True)
class Blend:
    name: str
    parts: tuple["Spec", ...]
    weights: tuple[float, ...]
    centre: bool
    focus: Focus | None = field(default=None, hash=False)
    learn_from: tuple[str, ...] = ()

    @property
    def columns(self) -> dict[str, object]:
        return {"corpus": "+".join(corpora_of(self)), "matrix": "focused" if self.focus else "blend"}


Spec = Counted | Word2Vec | Imported | Spread | Blend


def with_parts(spec: Spec) -> list[Spec]:
    """The space and all the spaces that it is made from."""
    parts = spec.parts if isinstance(spec, Blend) else [spec.source] if isinstance(spec, Spread) else []
    return [spec, *(inner for part in parts for inner in with_parts(part))]


def corpora_of(*specs: Spec) -> list[str]:
    """The corpora that these spaces draw on, in order of appearance."""
    parts = [part for spec in specs for part in with_parts(spec)]
    counted = [str(part.columns["corpus"]) for part in parts if isinstance(part, Counted | Word2Vec)]
    return list(dict.fromkeys(counted + [part.dictionary for part in parts if isinstance(part, Spread)]))
