"""Time and memory per stage as the corpus grows: with kyoto-wiki added, then ten times open-ja's tokens."""

import csv
import json
import shutil
from pathlib import Path

import numpy as np
from timing import open_ja, run_study

from imispace.spaces.store import read_rows

TOKENS = 1_930_000
GRID = {"corpus": "news", "matrix": ["co", "sw5"], "compression": ["none", "svd", "ri"], "dimensions": 200}


def generate(path, tokens):
    """Zipf's law with no last word, so the vocabulary keeps growing. A paragraph's words share a topic."""
    random = np.random.default_rng(0)
    with path.open("w", encoding="utf-8") as file:
        for _ in range(tokens // 140_000):
            ranks = np.minimum(30 * random.pareto(0.4, (10_000, 14)), 1e12).astype(np.int64)
            topics = random.integers(1, 9, (10_000, 1)) * (random.random(ranks.shape) < 0.3)
            file.writelines("w" + " w".join(map(str, row)) + "\n" for row in (ranks * 10 + topics).tolist())


def measure(name, folder, study):
    run_study(folder, study, "evaluate")
    results = folder / "results"
    corpus = json.loads((results / "tokens/news/corpus.json").read_bytes())
    cells = sum(read_rows(results / f"matrices/news-{kind}-raw").nnz for kind in GRID["matrix"])
    row = {"corpus": name, **{key: f"{corpus[key]:,}" for key in ("units", "tokens", "vocabulary")}}
    row["non-zeros"] = f"{cells:,}"
    jobs = {
        file: next(csv.DictReader(file.read_text().splitlines(), delimiter="\t"))
        for file in results.glob("benchmarks/*/*.tsv")
    }
    for stage, rules in {
        "tokens": ("tokeni", "gather_t"),
        "count": ("count", "gather_m"),
        "SVD, RI": "factor",
        "score": "rank",
    }.items():
        row[f"{stage} (s)"] = round(
            sum(float(job["s"]) for file, job in jobs.items() if file.parent.name.startswith(rules))
        )
    row["largest job (MB)"] = round(
        max(float(job["max_rss"]) for job in jobs.values() if job["max_rss"] != "NA")
    )
    shutil.rmtree(results)
    return row


def run(data: Path, work: Path) -> list[dict]:
    (work := work / "scale").mkdir()
    base = open_ja(data, spaces=[GRID], benchmarks={"jwsan": {"dataset": "jwsan"}}, thesaurus=None)
    run_study(work, base | {"corpora": {"news": {"dataset": "livedoor"}}}, "results/datasets/livedoor")
    (both := work / "both").mkdir()
    shutil.copy(work / "results/datasets/livedoor/text.jsonl", both)
    shutil.copy(data / "kyoto-wiki/kyoto-wiki-ja.txt.gz", both)
    rows = [
        measure(
            "livedoor + kyoto-wiki",
            work / "real",
            base | {"corpora": {"news": {"path": str(both), "min_count": 4}}},
        )
    ]
    (pairs := work / "pairs.csv").write_text(
        "cue,associate\n" + "".join(f"w{n}0,w{n}1\n" for n in range(500))
    )
    for times in (1, 10):
        generate(text := work / f"generated-{times}.txt", times * TOKENS)
        corpora = {"news": {"path": str(text), "tokenizer": "whitespace"}}
        study = base | {"corpora": corpora, "benchmarks": {"pairs": {"path": str(pairs)}}}
        rows.append(measure(f"generated, {times}×", work / f"generated-{times}", study))
    return rows
