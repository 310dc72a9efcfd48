"""The `trees` section of a study: grids of tree models, their defaults and their names."""

import hashlib
import re
from itertools import product
from pathlib import PurePath
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from imispace.settings import Axis, Settings

ModelName = Literal["rnn", "mv-rnn", "rntn", "adamc", "mixture", "tree-lstm"]
Recipe = Literal["tuned", "paper"]
Count = Annotated[int, Field(ge=1)]
Positive = Annotated[float, Field(gt=0)]
NonNegative = Annotated[float, Field(ge=0)]
Share = Annotated[float, Field(ge=0, lt=1)]

RANDOM = "random"
_MOST_PRODUCTS = 50_000_000


class VectorFile(Settings):
    """Word vectors from outside the study."""

    path: str
    """A word2vec or GloVe file."""
    encoding: str | None = None
    """The file's encoding, where it can't be told from its bytes."""


def _as_init(given: Any) -> Any:
    """Validate a mapping here, so that a mistake in it is reported once and not for each side of the union."""
    return VectorFile.model_validate(given) if isinstance(given, dict) else given


Init = Annotated[str | VectorFile, BeforeValidator(_as_init)]

_COMMON: dict[str, Any] = {
    "components": None,
    "sigma": None,
    "min_count": 1,
    "replicas": 3,
    "epochs": 30,
    "patience": 4,
    "batch_size": 25,
    "rate": 0.05,
    "word_rate": 0.2,
    "l2": 1e-4,
    "dropout": 0.4,
    "word_dropout": 0.5,
    "root_weight": 2.0,
    "inherited_weight": 0.02,
    "averaging": 1.0,
    "lowercase": True,
}
_BY_MODEL: dict[str, dict[str, Any]] = {
    "rnn": {"dimensions": 25},
    "mv-rnn": {"dimensions": 16, "word_rate": 0.1},
    "rntn": {"dimensions": 25},
    "adamc": {"dimensions": 25, "components": 15},
    "mixture": {"dimensions": 48, "components": 4, "sigma": 10.0, "rate": 0.02},
    "tree-lstm": {"dimensions": 50},
}
_WITH_PRETRAINED = {"word_rate": 0.05, "l2": 1e-5, "dropout": 0.3}
_BY_RECIPE: dict[str, dict[str, Any]] = {
    "tuned": {},
    "paper": {
        "rate": 0.05,
        "word_rate": 0.05,
        "dropout": 0.0,
        "word_dropout": 0.0,
        "root_weight": 1.0,
        "inherited_weight": 0.0,
        "averaging": 0.0,
        "lowercase": False,
    },
}


def defaults(model: str, recipe: str, init: Init, dimensions: int | None) -> dict[str, Any]:
    """What a grid leaves unsaid. None marks a setting that the model doesn't have."""
    usual = _COMMON | _BY_MODEL[model] | ({} if init == RANDOM else _WITH_PRETRAINED) | _BY_RECIPE[recipe]
    # A short vector has no numbers to spare.
    return usual | {"dropout": min(usual["dropout"], (dimensions or usual["dimensions"]) / 50)}


class TreeSettings(Settings):
    """One point of a `TreeGrid`, with nothing left to a default."""

    treebank: str
    model: ModelName
    recipe: Recipe
    init: Init
    dimensions: int
    components: int | None
    sigma: float | None
    min_count: int
    replicas: int
    epochs: int
    patience: int
    batch_size: int
    rate: float
    word_rate: float
    l2: float
    dropout: float
    word_dropout: float
    root_weight: float
    inherited_weight: float
    averaging: float
    lowercase: bool

    @property
    def name(self) -> str:
        """Treebank, model and size, then each setting that isn't the default: `sst-mixture-d5-k5-min_count2`."""
        parts = [self.treebank, self.model, f"d{self.dimensions}"]
        if self.components:
            parts.append(f"k{self.components}")
        if self.recipe != "tuned":
            parts.append(self.recipe)
        for key, default in defaults(self.model, self.recipe, self.init, self.dimensions).items():
            if key not in ("dimensions", "components") and (value := getattr(self, key)) != default:
                parts.append(f"{key}{value:.12g}".replace("+", ""))
        if self.init != RANDOM:
            parts += ["from", self.init_name]
        return "-".join(parts)

    @property
    def init_name(self) -> str:
        if not isinstance(self.init, VectorFile):
            return self.init
        # The digest tells apart files of one name in different folders.
        digest = hashlib.sha256(self.init.model_dump_json().encode()).hexdigest()[:4]
        return "-".join([*re.findall(r"\w+", PurePath(self.init.path).stem[:30]), digest])

    @property
    def products(self) -> int:
        """Roughly, the multiplications that one replica needs to join two phrases."""
        d = self.dimensions
        matrices = {"mv-rnn": d, "rntn": 2 * d, "tree-lstm": 5}.get(self.model, self.components or 1)
        return 2 * d * d * matrices

    @property
    def init_source(self) -> str:
        return self.init.path if isinstance(self.init, VectorFile) else self.init


class TreeGrid(Settings):
    """Tree models to train: one for each combination of the values. docs/trees.md lists each model's defaults."""

    treebank: Axis[str]
    """Names from `treebanks`."""
    model: Axis[ModelName]
    """How two phrases are joined into one."""
    dimensions: Axis[Annotated[int, Field(ge=1, le=1024)]] | None = None
    """The length of a word's or phrase's vector."""
    components: Axis[Annotated[int, Field(ge=1, le=256)]] | None = None
    """The latent matrices of `mixture`, or the functions of `adamc`. Other models have none."""
    min_count: Axis[Count] | None = None
    """Words seen fewer times than this in the training trees share one vector."""
    replicas: Axis[Annotated[int, Field(ge=1, le=100)]] | None = None
    """Copies trained from different random starts. They give a mean, a spread and an ensemble."""
    epochs: Axis[Count] | None = None
    """The most passes over the training trees. Each replica keeps its best epoch on the development trees."""
    init: Axis[Init] = Field(default=[RANDOM])
    """Where words start: `random`, the name of one of the study's spaces, or `{path: vectors.txt}`."""
    recipe: Axis[Recipe] = Field(default=["tuned"])
    """The set of defaults. `paper` has no dropout, averaging, lower-casing or extra weight on sentences."""
    patience: Axis[Count] | None = None
    """A replica stops after this many epochs without a better development score."""
    batch_size: Axis[Count] | None = None
    """Trees in one step. A small treebank gets smaller batches, so that an epoch has about 20 steps."""
    rate: Axis[Positive] | None = None
    """AdaGrad's learning rate for everything but the words."""
    word_rate: Axis[Positive] | None = None
    """AdaGrad's learning rate for the words."""
    l2: Axis[NonNegative] | None = None
    """How strongly the weights are pulled to their resting values."""
    sigma: Axis[Positive] | None = None
    """The spread of the Gaussian on each latent matrix of `mixture`. Smaller keeps them nearer the identity."""
    dropout: Axis[Share] | None = None
    """The share of each word vector, and of each pretrained one, that is zeroed in training."""
    word_dropout: Axis[NonNegative] | None = None
    """With this value a, a word seen n times is read as unknown with probability a / (a + n) in training."""
    root_weight: Axis[Positive] | None = None
    """How many phrases a whole sentence counts for in the loss."""
    inherited_weight: Axis[NonNegative] | None = None
    """Where only the sentence is labelled, its phrases learn that label too, each with this weight."""
    averaging: Axis[NonNegative] | None = None
    """The model is a running average of the weights over about this many epochs; 0 keeps the last weights."""
    lowercase: Axis[bool] | None = None
    """Whether words that differ only in case are one word."""

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        for model in self.expand():
            if model.replicas * model.products > _MOST_PRODUCTS:
                raise ValueError(
                    f"{model.replicas} replicas of {model.model} with {model.dimensions} dimensions are too large "
                    "to train. Lower `dimensions`, `components` or `replicas`."
                )
        return self

    def expand(self) -> list[TreeSettings]:
        """Every distinct model of the grid. A setting that a model doesn't have is passed over for it."""
        axes = {key: values for key, values in self if values is not None}
        points = []
        for values in product(*axes.values()):
            given = dict(zip(axes, values, strict=True))
            usual = defaults(given["model"], given["recipe"], given["init"], given.get("dimensions"))
            absent = {key: None for key, value in usual.items() if value is None}
            points.append(TreeSettings(**usual | given | absent))
        return list(dict.fromkeys(points))
