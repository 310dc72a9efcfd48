"""A stored model: `model.json`, `words.json` and `weights.safetensors`, which need nothing outside their folder."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from imispace.errors import UserError
from imispace.storage import read_description, read_json, write_description, write_json
from imispace.trees.arrays import Arrays
from imispace.trees.models.cell import Architecture
from imispace.trees.network import Network
from imispace.trees.vocabulary import Vocabulary

WEIGHTS = "weights.safetensors"


def write_model(folder: Path, network: Network, vocabulary: Vocabulary, **about: object) -> None:
    weights: dict[str, Any] = network.weights()
    if network.features is not None:
        weights["features"] = network.arrays.get(network.features[0]).astype(np.float16)
    (folder / WEIGHTS).write_bytes(save(weights))
    write_json(folder / "words.json", vocabulary.words)
    write_description(
        folder, "model", architecture=asdict(network.architecture), lowercase=vocabulary.lowercase, **about
    )


def read_model(folder: Path, replica: int | None = None) -> tuple[Network, Vocabulary, dict[str, Any]]:
    """The network on the CPU, with all its replicas or just one, its vocabulary and its description."""
    description = read_description(folder, "model")
    try:
        weights = load_file(folder / WEIGHTS)
    except SafetensorError as error:
        raise UserError(f"this file is damaged or cut short ({error})", folder / WEIGHTS) from None
    features = weights.pop("features").astype(np.float32) if "features" in weights else None
    if replica is not None:
        weights = {name: array[[replica]] for name, array in weights.items()}
    replicas, rows, _ = weights["words"].shape
    labels = len(description["treebank"]["labels"])
    network = Network(Architecture(**description["architecture"]), replicas, rows, labels, Arrays(), features)
    network.load(weights)
    return (
        network,
        Vocabulary(read_json(folder / "words.json"), rows - 1, description["lowercase"]),
        description,
    )
