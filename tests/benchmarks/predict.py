"""How fast a loaded model labels SST's training sentences: the median of three runs.

There is no peer: the other side is the time that 5,000 trees a second would take. Speed doesn't depend on the
weights, so each model, at its default size and replicas, is trained for one epoch on a part of the trees.
"""

import tempfile
from pathlib import Path

from timing import stopwatch
from training import LABELS, read_sst

from imispace import load_model
from imispace.treebanks import brackets
from imispace.treebanks.store import write_treebank
from imispace.trees.models.table import CELLS
from imispace.trees.settings import TreeGrid
from imispace.trees.train import train_trees

GOAL = 5000


def trained(treebank, settings):
    folder = treebank / settings.name
    folder.mkdir()
    train_trees(folder, treebank, settings, 0, "cpu", checkpoint=folder)
    return load_model(folder)


def timed(model, sentences):
    seconds = []
    for _ in range(3):
        with stopwatch() as watch:
            labels = [each.label for each in model.predict(sentences)]
        seconds.append(watch.seconds)
    return sorted(seconds)[1], labels


def run(data: Path, work: Path) -> list[dict]:
    trees, rows = read_sst(data, "train"), []
    bracketed, plain = list(map(brackets.write, trees)), [" ".join(tree.words) for tree in trees]
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as folder:
        splits = {"train": trees[::8], "dev": trees[:50], "test": trees[:50]}
        write_treebank(Path(folder), splits, LABELS, {"tokenizer": "english"})
        for settings in TreeGrid(treebank="sst", model=list(CELLS), epochs=1).expand():
            model = trained(Path(folder), settings)
            seconds, labels = timed(model, bracketed)
            same = sum(
                model.predict(tree).label == label
                for tree, label in zip(bracketed[:100], labels, strict=False)
            )
            rows.append(
                {
                    "work": f"`predict` on SST's trees, `{settings.model}`, {settings.replicas} replicas",
                    "peer": f"{GOAL:,} trees a second",
                    "ours_s": seconds,
                    "peer_s": len(trees) / GOAL,
                    "goal": 1,
                    "quality": f"{len(trees) / seconds:,.0f} trees or {len(trees) / timed(model, plain)[0]:,.0f} "
                    f"plain sentences a second; {same} of 100 labels equal those predicted one at a time",
                }
            )
    return rows
