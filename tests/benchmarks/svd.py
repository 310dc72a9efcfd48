"""SVD of the news `sw5` matrix, beside scikit-learn and gensim's LSI."""

from pathlib import Path
from unittest.mock import patch

import numpy as np
from gensim.matutils import Sparse2Corpus
from gensim.models import LsiModel
from sklearn.decomposition import TruncatedSVD
from timing import open_ja, run_study, stopwatch

from imispace.evaluation.cosines import rank
from imispace.evaluation.statistics import auto_cutoffs, chance_within
from imispace.spaces import lanczos
from imispace.spaces.arrays import Engine, MixedEngine
from imispace.spaces.norms import unit_rows
from imispace.spaces.operator import Operator
from imispace.spaces.store import read_rows
from imispace.spaces.svd import truncated_svd
from imispace.spaces.vocabulary import Vocabulary
from imispace.tokens.store import read_words

DIMENSIONS = [200, 400, 600, 800, 1000]


def scikit_learn(matrix, k):
    svd = TruncatedSVD(k, random_state=0)
    return svd.fit_transform(matrix) / svd.singular_values_, svd.singular_values_


def gensim_lsi(matrix, k):
    words = dict.fromkeys(range(matrix.shape[0]), "")
    lsi = LsiModel(Sparse2Corpus(matrix.tocsc()), k, words, dtype=np.float32, random_seed=0)
    return lsi.projection.u, lsi.projection.s


def run(data: Path, work: Path) -> list[dict]:
    grid = {"corpus": "news", "matrix": "sw5", "compression": "svd", "dimensions": DIMENSIONS}
    folder, study = work / "svd", open_ja(data, spaces=[grid])
    results = folder / "results"
    run_study(folder, study, "results/matrices/news-sw5-raw", "results/evaluation/pairs")
    with stopwatch() as workflow:
        run_study(folder, study, "spaces")

    matrix = read_rows(results / "matrices/news-sw5-raw")
    with patch.object(lanczos, "TOLERANCE", 1e-4):
        converged, exact = truncated_svd(Operator([matrix], MixedEngine()), 1000, 1)
    with stopwatch() as single:
        values = truncated_svd(Operator([matrix], MixedEngine()), 1000, 0)[1]

    seconds, errors = {}, {}
    for name, fit in {"scikit-learn": scikit_learn, "gensim's LSI": gensim_lsi}.items():
        for k in DIMENSIONS:
            with stopwatch() as watch:
                found = fit(matrix, k)[1]
            seconds.setdefault(name, []).append(watch.seconds)
        # gensim drops the dimensions that it finds too weak.
        errors[name] = np.abs(found / exact[: len(found)] - 1).max()

    places = Vocabulary(read_words(results / "tokens/news")).rows(read_words(results / "evaluation/pairs"))
    pairs = np.load(results / "evaluation/pairs/pairs.npy")

    def r_ave(rows):
        ranks = rank(unit_rows(rows[places]), pairs, Engine())
        return chance_within(ranks.closer, ranks.tied, auto_cutoffs(len(places))).mean()

    spaces = {k: read_rows(results / f"spaces/news-sw5-raw-svd{k}") for k in DIMENSIONS}
    gap = max(abs(r_ave(rows) - r_ave(converged[:, :k])) for k, rows in spaces.items())
    for_five, for_one = (
        min(seconds, key=lambda n: sum(seconds[n])),
        min(seconds, key=lambda n: seconds[n][-1]),
    )
    return [
        {
            "work": "five SVD spaces of one matrix, through the workflow",
            "peer": for_five,
            "ours_s": workflow.seconds,
            "peer_s": sum(seconds[for_five]),
            "goal": 6,
            "quality": f"R_ave within {gap:.4f} of a converged run",
        },
        {
            "work": "one SVD at k = 1000",
            "peer": for_one,
            "ours_s": single.seconds,
            "peer_s": seconds[for_one][-1],
            "goal": 3,
            "quality": f"worst singular value off by {np.abs(values / exact - 1).max():.2%}; "
            f"the peer's by {errors[for_one]:.1%}. "
            + ", ".join(f"{name} took {each[-1]:.1f} s" for name, each in seconds.items()),
        },
    ]
