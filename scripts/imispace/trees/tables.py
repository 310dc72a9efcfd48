"""The job that gathers every model's scores into tables."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from imispace.sheets import write_csv
from imispace.storage import read_description, read_json

TREES, THRESHOLDS = "trees.csv", "tree-thresholds.csv"

_SETTINGS = ["name", "treebank", "model", "dimensions", "components", "min_count"]
_COLUMNS = [
    *_SETTINGS,
    *["replicas", "parameters", "init", "ensemble", "dev_root", "test_root", "test_root_sd", "test_all"],
    *["test_all_sd", "test_root_binary", "test_root_binary_sd", "test_all_binary", "test_all_binary_sd"],
    *["dev_root_sd", "dev_all", "train_root", "best_epoch", "recipe"],
]
_THRESHOLD_COLUMNS = [
    *_SETTINGS,
    "train_root",
    "dev_root",
    "test_root",
    "test_root_sd",
    "words_replaced",
    "words",
]

Row = dict[str, Any]


def _summary(scores: dict[str, list[float]]) -> Row:
    """Each score's mean over the replicas, and its sample standard deviation where there are several."""
    spreads = {f"{name}_sd": stdev(values) for name, values in scores.items() if len(values) > 1}
    return {name: fmean(values) for name, values in scores.items()} | spreads


def _baseline_row(treebank: str, folder: Path) -> Row:
    metrics = read_json(folder / "metrics.json")
    row = {
        "name": f"{treebank}-ngram",
        "treebank": treebank,
        "model": "ngram",
        "replicas": 1,
        "ensemble": False,
    }
    return row | {"parameters": metrics["parameters"]} | _summary(metrics["replicas"])


def tree_tables(output: Path, models: list[Path], baselines: dict[str, Path]) -> None:
    rows = [_baseline_row(treebank, folder) for treebank, folder in baselines.items()]
    sweeps: dict[str, list[Row]] = defaultdict(list)
    for folder in models:
        model, metrics = read_description(folder, "model"), read_json(folder / "metrics.json")
        settings = model["settings"]
        common = metrics | settings | {"name": model["name"], "init": metrics["init"]}
        common["best_epoch"] = fmean(metrics["best_epochs"])
        rows.append(common | _summary(metrics["replicas"]) | {"ensemble": False})
        sweeps[str(settings | {"min_count": None})].append(rows[-1])
        if settings["replicas"] > 1:
            parameters = metrics["parameters"] * settings["replicas"]
            rows.append(common | _summary(metrics["ensemble"]) | {"ensemble": True, "parameters": parameters})
    write_csv(output / TREES, _COLUMNS, sorted(rows, key=lambda row: row["treebank"]))
    swept = [sorted(sweep, key=lambda row: row["min_count"]) for sweep in sweeps.values() if len(sweep) > 1]
    write_csv(output / THRESHOLDS, _THRESHOLD_COLUMNS, (row for sweep in swept for row in sweep))
