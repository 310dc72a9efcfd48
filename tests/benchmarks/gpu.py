"""One study on the CPU and on a GPU: each job's seconds, start included, and how far the results differ."""

import csv
from pathlib import Path

from timing import open_ja, run_study

from imispace.sheets import read_csv

SPACES = {"corpus": "news", "matrix": ["tf", "sw5"], "compression": ["none", "svd"], "dimensions": 1000}
TREES = [
    {"treebank": "sst", "model": ["rnn", "mixture", "tree-lstm"], "replicas": 5, "epochs": 2},
    {"treebank": "sst", "model": "tree-lstm", "dimensions": 200, "replicas": 5, "epochs": 1},
]


def measure(folder, study):
    """For each job that can use a GPU, its seconds and the score that follows from it."""
    run_study(folder, study, "evaluate", "trees")
    results = folder / "results"
    scores = {
        row["space"]: row["r_ave"]
        for row in read_csv(results / "tables/spaces.csv")
        if row["relation"] == "overall"
    }
    scores |= {row["name"]: row["dev_root"] for row in reversed(read_csv(results / "tables/trees.csv"))}
    jobs = {}
    for rule in ("factorise", "rank_pairs", "train_trees"):
        for file in sorted((results / "benchmarks" / rule).iterdir()):
            seconds = next(csv.DictReader(file.read_text().splitlines(), delimiter="\t"))["s"]
            score = next(score for name, score in scores.items() if name.startswith(file.stem))
            jobs[f"`{rule}` {file.stem}"] = float(seconds), float(score)
    return jobs


def run(data: Path, work: Path) -> list[dict]:
    study = open_ja(
        data,
        corpora={"news": {"dataset": "livedoor", "min_count": 5}},
        thesaurus=None,
        spaces=[SPACES],
        benchmarks={"jwsan": {"dataset": "jwsan"}},
        treebanks={"sst": {"dataset": "sst"}},
        trees=TREES,
    )
    gpu, cpu = (measure(work / device, study | {"device": device}) for device in ("cuda", "cpu"))
    return [
        {"job": job, "CPU (s)": seconds, "GPU (s)": gpu[job][0], "scores differ by": abs(score - gpu[job][1])}
        for job, (seconds, score) in cpu.items()
    ]
