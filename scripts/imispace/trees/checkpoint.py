"""A trainer's state after its last finished epoch, in one file that is replaced whole."""

import json
import logging
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from imispace.trees.trainer import Trainer

_NAME = "state.safetensors"


def save_checkpoint(folder: Path, trainer: Trainer) -> None:
    arrays, curve = trainer.state()
    tensors = {str(index): array for index, array in enumerate(arrays)}
    tensors["curve"] = np.frombuffer(json.dumps(curve).encode(), np.uint8)
    partial = folder / "partial"
    partial.write_bytes(save(tensors))
    partial.replace(folder / _NAME)


def resume(folder: Path, trainer: Trainer) -> None:
    if (folder / _NAME).exists():
        tensors = load_file(folder / _NAME)
        curve = json.loads(tensors.pop("curve").tobytes())
        trainer.restore([tensors[str(index)] for index in range(len(tensors))], curve)
        logging.info("resuming after epoch %d", trainer.epoch)
