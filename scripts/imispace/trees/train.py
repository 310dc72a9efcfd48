"""The job that trains one model, scores it and stores it."""

import logging
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import Progress

from imispace.devices import Device, choose_device
from imispace.sheets import write_csv
from imispace.storage import write_json
from imispace.treebanks.settings import SPLITS
from imispace.treebanks.store import read_split, read_treebank_description
from imispace.treebanks.tree import Tree
from imispace.trees.arrays import Floats, arrays_on
from imispace.trees.checkpoint import resume, save_checkpoint
from imispace.trees.forest import Forest
from imispace.trees.models.cell import Architecture
from imispace.trees.network import Network
from imispace.trees.phrases import PhraseBook, components_as_json
from imispace.trees.pretrained import extend, read_pretrained
from imispace.trees.scores import accuracies, as_json, confusion
from imispace.trees.settings import TreeSettings
from imispace.trees.store import read_model, write_model
from imispace.trees.trainer import Point, Trainer
from imispace.trees.vocabulary import Vocabulary

_EXAMPLES, _EXAMPLE_WORDS = 6, 10
_TYPICAL_PHRASES, _TYPICAL_WORDS = 10, 3


def _fit(trainer: Trainer, checkpoint: Path) -> None:
    resume(checkpoint, trainer)
    console, steps = Console(stderr=True), trainer.steps
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(trainer.settings.name, total=trainer.settings.epochs * steps)
        while trainer.running():
            progress.update(bar, completed=trainer.epoch * steps)
            trainer.run_epoch(lambda: progress.advance(bar))
            save_checkpoint(checkpoint, trainer)
            best = np.mean([point.dev_root for point in trainer.best_points()])
            status = f"epoch {trainer.epoch}, best development accuracy {best:.1%}"
            logging.info(status)
            progress.update(bar, description=f"{trainer.settings.name}: {status}")
    trainer.keep_best()


def _examples(
    trees: Sequence[Tree], forest: Forest, probabilities: Floats, labels: list[str]
) -> list[object]:
    """Sentences of a length that draws well, with as many different labels as possible; right or wrong."""
    by_length = sorted(range(len(trees)), key=lambda index: abs(len(trees[index].words) - _EXAMPLE_WORDS))
    by_label = [[index for index in by_length if trees[index].label == label] for label in labels[:_EXAMPLES]]
    chosen = [indices[turn] for turn in range(_EXAMPLES) for indices in by_label if turn < len(indices)]
    examples: list[object] = []
    for index in chosen[:_EXAMPLES]:
        tree, nodes = trees[index], probabilities[forest.starts[index] : forest.roots[index] + 1]
        predicted = [labels[label] for label in nodes.argmax(-1)]
        examples.append(
            {
                "words": tree.words,
                "left": tree.left,
                "right": tree.right,
                "gold": tree.labels,
                "predicted": predicted,
            }
        )
    return examples


def _score(
    network: Network, forests: Mapping[str, Forest], labels: list[str]
) -> tuple[dict[str, object], dict[str, Floats]]:
    """The scores of each replica and of their ensemble, and the ensemble's probabilities, for each split."""
    replicas: dict[str, list[float]] = {}
    ensemble: dict[str, list[float]] = {}
    means = {}
    for split, forest in forests.items():
        probabilities = network.probabilities(forest)
        means[split] = probabilities.mean(axis=0)
        replicas |= as_json(accuracies(probabilities, forest, labels), split)
        ensemble |= as_json(accuracies(means[split][None], forest, labels), split)
    return {"replicas": replicas, "ensemble": ensemble}, means


def train_trees(
    output: Path,
    treebank: Path,
    settings: TreeSettings,
    seed: int,
    device: Device,
    checkpoint: Path,
    pretrained: Path | None = None,
) -> None:
    description = read_treebank_description(treebank)
    labels, trees = description["labels"], {split: read_split(treebank, split) for split in SPLITS}
    tokens = (word for tree in trees["train"] for word in tree.words)
    own_words = Vocabulary.of(tokens, settings.min_count, settings.lowercase)
    vocabulary, features = (
        extend(own_words, *read_pretrained(pretrained)) if pretrained else (own_words, None)
    )
    forests = {split: Forest(trees[split], vocabulary, labels) for split in SPLITS}
    architecture = Architecture(settings.model, settings.dimensions, settings.components, settings.sigma)
    arrays = arrays_on(choose_device(device))
    network = Network(architecture, settings.replicas, vocabulary.trained + 1, len(labels), arrays, features)
    trainer = Trainer(network, forests["train"], forests["dev"], settings, seed)
    _fit(trainer, checkpoint)

    best = trainer.best_points()
    best_replica = max(best, key=Point.merit).replica
    about = {"name": settings.name, "settings": settings.model_dump(), "seed": seed, "treebank": description}
    write_model(output, network, vocabulary, best_replica=best_replica, **about)
    shutil.copyfile(treebank / "train.parquet", output / "train.parquet")

    scores, probabilities = _score(network, forests, labels)
    facts = {
        "init": settings.init_source,
        "parameters": network.parameters,
        "words": len(own_words.words),
        "words_replaced": len(own_words.words) - own_words.trained,
        "best_epochs": [point.epoch for point in best],
    }
    write_json(output / "metrics.json", facts | scores)
    write_csv(output / "curves.csv", [field.name for field in fields(Point)], map(asdict, trainer.curve))
    counts = confusion(probabilities["test"], forests["test"]).tolist()
    write_json(output / "confusion.json", {"labels": labels, "counts": counts})
    write_json(
        output / "examples.json", _examples(trees["dev"], forests["dev"], probabilities["dev"], labels)
    )
    components = []
    if settings.model == "mixture":
        book = PhraseBook(read_model(output, best_replica)[0], vocabulary, trees["train"])
        components = book.typical(_TYPICAL_PHRASES, 1, _TYPICAL_WORDS)
    write_json(output / "components.json", components_as_json(components))
