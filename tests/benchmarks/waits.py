"""What users wait for at the terminal, on the demo and on a finished open-ja."""

import shutil
import subprocess
import sys
from pathlib import Path

from timing import cores, imispace, open_ja, run_study, stopwatch


def run(data: Path, work: Path) -> list[dict]:
    demo, large = work / "demo", work / "open-ja"
    with stopwatch() as whole:
        run_study(large, open_ja(data))
    demo.mkdir(exist_ok=True)

    def fresh_demo():
        shutil.rmtree(demo / "results", ignore_errors=True)
        imispace(demo, "run", "demo", "--cores", cores())

    def model():
        return next((demo / "results/trees").glob("*mixture*")).name

    def python(code):
        subprocess.run([sys.executable, "-c", f"import imispace; {code}"], cwd=large, check=True)

    dense, sparse = "dictionary-cb-raw-svd1000", "dictionary-cb-raw-none"
    waits = [
        ("`--help`", 0.3, lambda: imispace(demo, "--help")),
        ("the demo", 20, fresh_demo),
        ("a finished `open-ja`", 3, lambda: imispace(large, "run", "study.yaml")),
        ("`neighbours`, 90,000 words × 1,000", 1, lambda: imispace(large, "neighbours", dense, "走った")),
        ("`neighbours`, 90,000 words, sparse", 1, lambda: imispace(large, "neighbours", sparse, "走った")),
        ("`load_space` and 100 `neighbours`", "", lambda: python(
            f"s = imispace.load_space('results/spaces/{dense}'); [s.neighbours(w) for w in s.words[:100]]")),
        *(
            (f"`export`, 90,000 × 200, to `{ending}`", "",
             lambda ending=ending: imispace(large, "export", "dictionary-cb-raw-svd200", f"v{ending}", "--force"))
            for ending in (".txt", ".bin", ".parquet")
        ),
        ("`predict`, one sentence", "", lambda: imispace(demo, "predict", model(), "とても面白い")),
        ("`phrases`", "", lambda: imispace(demo, "phrases", model(), "とは言えない")),
        ("`check open-ja`", "", lambda: imispace(large, "check", "study.yaml")),
    ]  # fmt: skip
    rows = [{"wait": "`open-ja`, less what `grid` has made", "seconds": whole.wall, "goal": 1800}]
    for name, goal, wait in waits:
        seconds = []
        for _ in range(3):
            with stopwatch() as watch:
                wait()
            seconds.append(watch.wall)
        rows.append({"wait": name, "seconds": sorted(seconds)[1], "goal": goal})
    return rows
