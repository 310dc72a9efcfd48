"""SVD, random indexing and thesaurus classes against dense linear algebra."""

import numpy as np
import pytest
from scipy import sparse

from hardware import TORCH_DEVICES
from imispace.errors import UserError
from imispace.spaces import svd
from imispace.spaces.arrays import Engine, MixedEngine, TorchEngine
from imispace.spaces.classes import sum_by_class
from imispace.spaces.cut import cut_space
from imispace.spaces.factorise import factorise
from imispace.spaces.operator import Operator
from imispace.spaces.projection import random_projection
from imispace.spaces.store import read_rows, write_rows
from imispace.storage import write_json

ENGINES = {"numpy": Engine(), "mixed": MixedEngine()} | {
    device: TorchEngine(device) for device in TORCH_DEVICES
}


def zipf_counts(rows, columns, seed=0, tokens=40_000):
    random = np.random.default_rng(seed)
    places = [(size ** random.random(tokens)).astype(np.int32) - 1 for size in (rows + 1, columns + 1)]
    return sparse.csr_array((np.ones(tokens, np.float32), places), shape=(rows, columns))


def stored(folder, matrix):
    folder.mkdir()
    write_rows(folder, "matrix", [f"w{row}" for row in range(matrix.shape[0])], matrix, tokenizer={})
    return folder


def run(job, folder, *arguments):
    folder.mkdir()
    job(folder, *arguments)
    return folder


@pytest.fixture
def iterating(monkeypatch):
    """Small matrices take the route of large ones, and may not fall back."""
    monkeypatch.setattr(svd, "DIRECT_SIDE", 0)
    monkeypatch.setattr(svd, "_direct_eigenpairs", None)


def assert_is_svd(matrix, left, values, tolerance):
    exact_left, exact, _ = np.linalg.svd(matrix.toarray().astype(np.float64), full_matrices=False)
    count = len(values)
    np.testing.assert_allclose(values, exact[:count], rtol=tolerance)
    np.testing.assert_allclose(left.T @ left, np.eye(count), atol=1e-3)
    leading = count // 2
    assert np.abs(np.sum(left[:, :leading] * exact_left[:, :leading], axis=0)).min() > 0.999


@pytest.mark.parametrize("shape", [(60, 90), (90, 60)])
def test_the_direct_svd_is_exact(shape):
    matrix = zipf_counts(*shape)
    assert_is_svd(matrix, *svd.truncated_svd(Operator([matrix], Engine()), 30, 0), 1e-8)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("shape", [(700, 900), (900, 700)])
def test_lanczos_agrees_with_the_dense_svd_on_every_engine(iterating, engine, shape):
    matrix = zipf_counts(*shape)
    assert_is_svd(matrix, *svd.truncated_svd(Operator([matrix], ENGINES[engine]), 60, 0), 0.005)


def test_lanczos_grows_its_basis_for_a_flat_spectrum(iterating):
    matrix = sparse.random_array((1200, 1300), density=0.01, dtype=np.float32, rng=0).tocsr()
    values = svd.truncated_svd(Operator([matrix], Engine()), 100, 0)[1]
    np.testing.assert_allclose(values, np.linalg.svd(matrix.toarray(), compute_uv=False)[:100], rtol=0.01)


def test_lanczos_keeps_small_values_beside_huge_ones(iterating):
    counts = zipf_counts(900, 900)
    counts[0, 0] = 2e6
    exact = np.linalg.svd(counts.toarray().astype(np.float64), compute_uv=False)[:100]
    np.testing.assert_allclose(svd.truncated_svd(Operator([counts], Engine()), 100, 0)[1], exact, rtol=0.005)


@pytest.mark.parametrize("rank", [5, 50])
def test_lanczos_passes_an_exhausted_range_and_names_the_rank(iterating, rank):
    distinct = zipf_counts(rank, 800)
    matrix = distinct[np.arange(600) % rank]
    assert_is_svd(matrix, *svd.truncated_svd(Operator([matrix], Engine()), rank, 0), 1e-3)
    with pytest.raises(UserError, match=f"of rank {rank}. Set `dimensions` to {rank} or fewer"):
        svd.truncated_svd(Operator([matrix], Engine()), rank + 3, 0)


def test_words_cut_off_from_the_rest_get_zero_vectors(iterating):
    strong = sparse.csr_array(np.float32([[5000.0]]))
    matrix = sparse.block_diag([zipf_counts(700, 700), sparse.eye_array(3), strong], "csr", np.float32)
    left, _ = svd.truncated_svd(Operator([matrix], Engine()), 40, 0)
    assert not left[700:703].any()
    assert left[703, 0] == pytest.approx(1)


def test_more_dimensions_than_the_matrix_has_are_refused():
    with pytest.raises(UserError, match=r"of 20 rows and 30 columns. Set `dimensions` to 20"):
        svd.truncated_svd(Operator([zipf_counts(20, 30)], Engine()), 21, 0)


def test_an_svd_that_cannot_fit_is_refused_beforehand():
    with pytest.raises(UserError, match=r"GB of memory.*Lower `dimensions`"):
        svd.truncated_svd(
            Operator([sparse.eye_array(10**7, dtype=np.float32, format="csr")], Engine()), 20_000, 0
        )


@pytest.mark.parametrize("largest", [8, 20])
@pytest.mark.parametrize("exponent", [0, 0.5, 1])
@pytest.mark.parametrize("as_cooccurrence", [False, True])
def test_a_space_is_a_slice_of_the_one_factorisation(tmp_path, largest, exponent, as_cooccurrence):
    matrix = zipf_counts(40, 70, tokens=900)
    dense = matrix.toarray().astype(np.float64)
    left, values, _ = np.linalg.svd((dense > 0) @ dense.T if as_cooccurrence else dense)
    source = stored(tmp_path / "matrix", matrix)
    factors = run(factorise, tmp_path / "factors", source, as_cooccurrence, "svd", largest, 0, "cpu")
    found = read_rows(run(cut_space, tmp_path / "space", factors, 8, exponent))
    expected = left[:, :8] * values[:8] ** exponent
    np.testing.assert_allclose(
        found * np.sign((found * expected).sum(axis=0)), expected, rtol=1e-4, atol=1e-5
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_random_indexing_is_the_matrix_times_standard_normal_columns(engine):
    matrix, identity = zipf_counts(30, 400), sparse.eye_array(400, dtype=np.float32, format="csr")
    columns = random_projection(Operator([identity], Engine()), 150, 7)
    assert (columns.mean(), columns.std(), (columns**4).mean()) == pytest.approx((0, 1, 3), abs=0.1)
    found = random_projection(Operator([matrix], ENGINES[engine]), 70, 7)
    np.testing.assert_allclose(found, matrix.toarray() @ columns[:, :70], atol=0.01)
    assert not np.allclose(found, random_projection(Operator([matrix], Engine()), 70, 8))


def test_a_word_adds_in_full_to_each_of_its_classes_and_to_none_without_one(tmp_path):
    counts = np.float32([[1, 2, 4], [8, 0, 16], [0, 0, 32]])
    write_json(tmp_path / "entries.json", [["w0", "a"], ["w0", "b"], ["w1", "b"], ["absent", "c"]])
    space = run(sum_by_class, tmp_path / "space", stored(tmp_path / "m", sparse.csr_array(counts)), tmp_path)
    assert read_rows(space).toarray().tolist() == [[1, 3], [8, 8], [0, 0]]
