"""Training: epochs of AdaGrad, a running average of the weights, and early stopping for each replica."""

import math
from collections.abc import Callable
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imispace.errors import UserError
from imispace.trees.arrays import Array, Floats, Indices
from imispace.trees.forest import UNLABELLED, Forest
from imispace.trees.network import Dropout, Network
from imispace.trees.optimiser import AdaGrad
from imispace.trees.scores import accuracies, root_loss
from imispace.trees.settings import TreeSettings
from imispace.trees.vocabulary import UNKNOWN

_FEWEST_STEPS = 20
_SNAPSHOTS = 10
"""How often in an epoch the running average takes in the weights; each time costs a pass over all words."""
_HOPELESS = 10
"""An epoch has diverged when its loss is this many times that of guessing."""


@dataclass(frozen=True)
class Point:
    """One replica after one epoch."""

    epoch: int
    replica: int
    train_loss: float
    dev_loss: float
    dev_root: float
    dev_all: float

    def merit(self) -> tuple[float, float]:
        """Root accuracy on the development trees; a lower loss breaks ties."""
        return self.dev_root, -self.dev_loss


def targets(forest: Forest, root_weight: float, inherited_weight: float) -> tuple[Indices, Floats]:
    """The label that each node learns, and its weight in the loss."""
    labelled = forest.labels != UNLABELLED
    weights = labelled.astype(np.float32)
    weights[forest.roots] *= root_weight
    root_alone = np.add.reduceat(labelled, forest.starts, dtype=np.int64) == 1
    heirs = root_alone.repeat(forest.sizes) & ~labelled
    weights[heirs] = inherited_weight
    return np.where(heirs, forest.labels[forest.roots].repeat(forest.sizes), forest.labels), weights


class Trainer:
    """Each epoch draws from a generator of its own, so `state` after any epoch is enough to carry on exactly."""

    def __init__(
        self, network: Network, train: Forest, dev: Forest, settings: TreeSettings, seed: int
    ) -> None:
        self.network, self.train, self.dev, self.settings, self.seed = network, train, dev, settings, seed
        network.randomise(np.random.default_rng([seed, 0]))
        self.optimiser = AdaGrad(network, settings.rate, settings.word_rate, settings.l2)
        self.labels, self.weights = targets(train, settings.root_weight, settings.inherited_weight)
        counts = np.bincount(train.rows)[train.rows]
        self.forgetting = settings.word_dropout / (settings.word_dropout + counts)
        self.batch_size = min(settings.batch_size, math.ceil(len(train) / _FEWEST_STEPS))
        self.steps = math.ceil(len(train) / self.batch_size)
        self.live = [network.dense, network.words]
        self.average, self.best = [array * 1 for array in self.live], [array * 1 for array in self.live]
        self.curve: list[Point] = []

    @property
    def epoch(self) -> int:
        """How many are done."""
        return self.curve[-1].epoch if self.curve else 0

    def best_points(self) -> list[Point]:
        """Each replica's best epoch so far."""
        return [
            max((point for point in self.curve if point.replica == replica), key=Point.merit)
            for replica in range(self.network.replicas)
        ]

    def running(self) -> list[int]:
        """The replicas that have not stopped."""
        if not self.curve:
            return list(range(self.network.replicas))
        if self.epoch >= self.settings.epochs:
            return []
        return [
            point.replica for point in self.best_points() if self.epoch - point.epoch < self.settings.patience
        ]

    def run_epoch(self, on_step: Callable[[], None] = lambda: None) -> None:
        running, epoch = self.running(), self.epoch + 1
        # An overflow is reported once, as divergence.
        with np.errstate(all="ignore"):
            losses = self.learn(epoch, on_step)
            latest = [array * 1 for array in self.live]
            self._copy(self.average, self.live)
            probabilities = self.network.probabilities(self.dev)
            self._copy(latest, self.live)
        hopeless = _HOPELESS * math.log(len(self.network.labels))
        if not (losses[running].max() < hopeless and np.isfinite(probabilities[running]).all()):
            raise UserError(
                f"training {self.settings.name} diverged in epoch {epoch}: its loss is {losses.max():.3g}. "
                "Lower `rate` and `word_rate`."
            )
        scores, dev_losses = accuracies(probabilities, self.dev), root_loss(probabilities, self.dev)
        columns: list[NDArray[Any]] = [losses, dev_losses, scores["root"], scores["all"]]
        self.curve += [
            Point(epoch, replica, *(float(column[replica]) for column in columns)) for replica in running
        ]
        for point in self.best_points():
            if point.epoch == epoch:
                self._copy(self.average, self.best, point.replica)

    def learn(self, epoch: int, on_step: Callable[[], None]) -> Floats:
        """One pass over the training trees. Returns each replica's mean cross-entropy."""
        random = np.random.default_rng([self.seed, epoch])
        order, rows = random.permutation(len(self.train)), self.train.rows
        if self.settings.word_dropout:
            rows = np.where(random.random(len(rows)) < self.forgetting, UNKNOWN, rows)
        dropout = self._dropout(random) if self.settings.dropout else None
        total = 0.0
        snapshots = _SNAPSHOTS if self.settings.averaging else 1
        for snapshot, steps in enumerate(pairwise(np.linspace(0, self.steps, snapshots + 1, dtype=int)), 1):
            for step in range(*steps):
                batch = self.train.batch(order[step * self.batch_size : (step + 1) * self.batch_size], rows)
                weights = self.weights[batch.nodes]
                weights /= weights.sum()
                loss, d_words = self.network.backpropagate(batch, self.labels[batch.nodes], weights, dropout)
                self.optimiser.step(batch.rows, d_words)
                total += loss
                on_step()
            self._take_snapshot((epoch - 1) * snapshots + snapshot)
        return self.network.arrays.get(total / self.steps)

    def _dropout(self, random: np.random.Generator) -> Dropout:
        kept = np.float32(1 - self.settings.dropout)
        return lambda shape: self.network.arrays.put((random.random(shape, np.float32) < kept) / kept)

    def _take_snapshot(self, number: int) -> None:
        # At first the average spans only the later part of the training so far.
        span = min(self.settings.averaging * _SNAPSHOTS, number / 3)
        for average, live in zip(self.average, self.live, strict=True):
            average += (live - average) / max(span, 1)

    @staticmethod
    def _copy(sources: list[Array], destinations: list[Array], replicas: int | slice = slice(None)) -> None:
        for source, destination in zip(sources, destinations, strict=True):
            destination[replicas] = source[replicas]

    def keep_best(self) -> None:
        """Leave the network with each replica's best weights."""
        self._copy(self.best, self.live)

    def _arrays(self) -> list[Array]:
        return [
            *self.live,
            *self.average,
            *self.best,
            self.optimiser.dense_squares,
            self.optimiser.word_squares,
        ]

    def state(self) -> tuple[list[NDArray[Any]], list[dict[str, Any]]]:
        return [self.network.arrays.get(array) for array in self._arrays()], [asdict(p) for p in self.curve]

    def restore(self, arrays: list[NDArray[Any]], curve: list[dict[str, Any]]) -> None:
        self._copy([self.network.arrays.put(array) for array in arrays], self._arrays())
        self.curve = [Point(**point) for point in curve]
