"""open-ja from raw files to the table of 94 spaces, beside a plain script on scikit-learn."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from timing import open_ja, run_study, stopwatch

from imispace.pipeline.home import WORKFLOW
from imispace.sheets import read_csv

DATASETS = ("livedoor", "wordnet-ja", "jwsan", "wlsp-antonym", "sudachi-synonyms")
# The script looks words up only as written, so it covers the same pairs only in these.
SAME_PAIRS = ("jwsan", "sudachi-synonyms")


def run(data: Path, work: Path) -> list[dict]:
    script, ours, scores = work / "grid-script", work / "open-ja", work / "grid-script.json"
    run_study(script, open_ja(data), *(f"results/datasets/{name}" for name in DATASETS))
    files = [script / "results/datasets", WORKFLOW / "benchmarks/model-labelled.csv", scores]
    with stopwatch() as peer:
        subprocess.run([sys.executable, Path(__file__).with_name("grid_script.py"), *files], check=True)
    with stopwatch() as own:
        run_study(ours, open_ja(data), "evaluate")
    theirs = json.loads(scores.read_text())
    gaps = {
        (row["space"], row["benchmark"]): abs(float(row["r_ave"]) - theirs[row["space"]][row["benchmark"]])
        for row in read_csv(ours / "results/tables/spaces.csv")
        if row["benchmark"] in SAME_PAIRS and row["relation"] == "overall" and row["compression"] != "ri"
    }
    quality = (
        f"{len(theirs)} spaces; R_ave differs by {np.median(list(gaps.values())):.4f} at the median and "
        f"{max(gaps.values()):.3f} at most (RI, which is random, aside)"
    )
    title = "open-ja, raw files to the table of 94 spaces"
    return [
        {
            "work": title,
            "peer": "a plain script",
            "ours_s": own.seconds,
            "peer_s": peer.seconds,
            "goal": 5,
            "quality": quality,
        }
    ]
