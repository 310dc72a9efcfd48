import math

import numpy as np
import pytest
from scipy import sparse

from imispace.spaces.store import read_rows, write_rows
from imispace.spaces.weigh import weight_matrix
from imispace.spaces.weighting import log_entropy, ppmi, tfidf


@pytest.fixture(params=range(4))
def counts(request):
    cells = np.random.default_rng(request.param).poisson(0.9, (7, 11)).astype(np.float32)
    cells[2], cells[:, 4] = 0, 0
    return cells


def cell_by_cell(counts, value):
    return [[value(i, j) if count else 0 for j, count in enumerate(row)] for i, row in enumerate(counts)]


@pytest.mark.parametrize(("smoothing", "shift"), [(1, 1), (0.75, 1), (0.5, 2)])
def test_ppmi(counts, smoothing, shift):
    def value(i, j):
        context = counts[:, j].sum() ** smoothing / (counts.sum(axis=0) ** smoothing).sum()
        return max(0, math.log(counts[i, j] / counts[i].sum() / context) - math.log(shift))

    given = sparse.csr_array(counts)
    np.testing.assert_allclose(
        ppmi(given, smoothing, shift).toarray(), cell_by_cell(counts, value), atol=1e-6
    )
    assert np.array_equal(given.toarray(), counts)


def test_tfidf(counts):
    def value(i, j):
        return counts[i, j] * (1 + math.log((1 + len(counts)) / (1 + np.count_nonzero(counts[:, j]))))

    np.testing.assert_allclose(
        tfidf(sparse.csr_array(counts)).toarray(), cell_by_cell(counts, value), rtol=1e-6
    )


def test_log_entropy(counts):
    def value(i, j):
        shares = [count / counts[:, j].sum() for count in counts[:, j] if count]
        return math.log(1 + counts[i, j]) * (1 + sum(p * math.log(p) for p in shares) / math.log(len(counts)))

    found = log_entropy(sparse.csr_array(counts)).toarray()
    np.testing.assert_allclose(found, cell_by_cell(counts, value), atol=1e-6)


def test_the_terms_of_tf_are_its_rows(counts, tmp_path):
    write_rows(tmp_path, "matrix", list("abcdefg"), sparse.csr_array(counts), tokenizer={})
    (output := tmp_path / "weighted").mkdir()
    weight_matrix(output, tmp_path, "tf", "tfidf", {})
    idf = 1 + np.log((1 + 11) / (1 + np.count_nonzero(counts, axis=1)))
    np.testing.assert_allclose(read_rows(output).toarray(), counts * idf[:, None], rtol=1e-6)
