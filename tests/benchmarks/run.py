"""Times imispace beside its peers: python tests/benchmarks/run.py DATA WORK [--cores N] [NAME ...]"""

import argparse
import importlib
import os
from pathlib import Path

from imispace.sheets import markdown

NAMES = ["grid", "svd", "tokenising", "training", "predict", "waits", "scale"]


def cells(row):
    if "peer_s" not in row:
        return {key: f"{value:.3g}" if isinstance(value, float) else str(value) for key, value in row.items()}
    return {
        "work": row["work"],
        "peer": row["peer"],
        "imispace (s)": f"{row['ours_s']:.2f}",
        "peer (s)": f"{row['peer_s']:.2f}",
        "ratio": f"{row['peer_s'] / row['ours_s']:.1f}×",
        "goal": f"{row['goal']}×",
        "quality": row["quality"],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of named data sets")
    parser.add_argument("work", type=Path, help="a new folder, with room for 25 GB")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"some of {', '.join(NAMES)}; all by default. Or gpu"
    )
    parser.add_argument("--cores", default="1", help="for each side")
    arguments = parser.parse_intermixed_args()
    # Before numpy is imported, so that both sides have the same threads.
    os.environ.update(
        dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], arguments.cores)
    )
    arguments.work.mkdir(parents=True)
    for name in arguments.names or NAMES:
        rows = list(
            map(cells, importlib.import_module(name).run(arguments.data.resolve(), arguments.work.resolve()))
        )
        print(f"## {name}\n\n{markdown(list(rows[0]), [list(row.values()) for row in rows])}", flush=True)


if __name__ == "__main__":
    main()
