"""Training on SST beside DyNet with autobatching: CPU seconds on one thread, for the same passes over the trees.

Both sides start from trees whose words are already numbers, and use plain AdaGrad on the mean loss of all
nodes. DyNet has no replica axis, so it trains replicas one after another.
"""

import json
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from imispace.treebanks.brackets import parse_lines
from imispace.trees.arrays import Arrays
from imispace.trees.forest import Forest
from imispace.trees.models.cell import Architecture
from imispace.trees.network import Network
from imispace.trees.optimiser import FIRST_SQUARES
from imispace.trees.scores import accuracies
from imispace.trees.settings import TreeGrid
from imispace.trees.trainer import Trainer
from imispace.trees.vocabulary import Vocabulary

CASES = [("rnn", 5, 4), ("rnn", 1, 2), ("rntn", 1, 2), ("tree-lstm", 1, 2)]
"""Model, replicas, and how many times faster we aim to be."""
SHARED = {"dimensions": 25, "batch_size": 25, "epochs": 3, "rate": 0.05}
LABELS = list("01234")


def read_sst(data, split):
    with zipfile.ZipFile(data / "sst" / "trainDevTestTrees_PTB.zip") as archive:
        return [tree for _, tree in parse_lines(archive.read(f"trees/{split}.txt").decode().split("\n"))]


def dynet_python(work):
    """DyNet needs numpy 1, so it gets an environment of its own."""
    folder = work / "dynet"
    if not folder.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    python = folder / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "-q", "dynet38", "numpy<2"], check=True)
    return python


def as_lists(trees, forest):
    rows, labels = iter(forest.rows.tolist()), iter(forest.labels.tolist())
    return [[(next(rows), *pair, next(labels)) for pair in zip(t.left, t.right, strict=True)] for t in trees]


def ours(network, train, dev):
    grid = TreeGrid(
        treebank="sst",
        model=network.architecture.model,
        recipe="paper",
        l2=0,
        word_rate=SHARED["rate"],
        **SHARED,
    )
    trainer = Trainer(network, train, dev, grid.expand()[0], seed=0)
    with threadpool_limits(1):
        start = time.process_time()
        for epoch in range(SHARED["epochs"]):
            trainer.learn(epoch + 1, lambda: None)
        seconds = time.process_time() - start
    return seconds, np.mean(accuracies(network.probabilities(dev), dev)["all"])


def peer(python, task, work):
    (work / "task.json").write_text(json.dumps(task))
    command = [python, Path(__file__).with_name("training_dynet.py"), work / "task.json"]
    done = subprocess.run(command, check=True, capture_output=True, env=os.environ | {"OMP_NUM_THREADS": "1"})
    result = json.loads(done.stdout.splitlines()[-1])
    return result["seconds"], result["dev_all"]


def run(data: Path, work: Path) -> list[dict]:
    work.mkdir(parents=True, exist_ok=True)
    python, trees = dynet_python(work), {split: read_sst(data, split) for split in ("train", "dev")}
    vocabulary = Vocabulary.of((word for tree in trees["train"] for word in tree.words), 1, True)
    forests = {split: Forest(trees[split], vocabulary, LABELS) for split in trees}
    task = SHARED | {split: as_lists(trees[split], forests[split]) for split in trees}
    task |= {"rows": vocabulary.trained + 1, "first_squares": FIRST_SQUARES}
    rows = []
    for model, replicas, goal in CASES:
        network = Network(Architecture(model, SHARED["dimensions"]), replicas, task["rows"], 5, Arrays())
        cell = {"tensor_rate": network.layers["tensor"].rate} if model == "rntn" else {}
        our_seconds, our_score = ours(network, **forests)
        peer_seconds, peer_score = peer(
            python, task | {"model": model, "replicas": replicas, "cell": cell}, work
        )
        passes = len(trees["train"]) * SHARED["epochs"] * replicas
        rows.append(
            {
                "work": f"training `{model}` on SST, {replicas} replica{'s' * (replicas > 1)}, 3 epochs",
                "peer": "DyNet with autobatching",
                "ours_s": our_seconds,
                "peer_s": peer_seconds,
                "goal": goal,
                "quality": f"development accuracy on all nodes {our_score:.3f} against {peer_score:.3f}; "
                f"{passes / our_seconds:,.0f} against {passes / peer_seconds:,.0f} trees per CPU-second",
            }
        )
    return rows
