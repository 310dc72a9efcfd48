"""Using a stored space: looking words up, blending, importing and exporting."""

import json
import shutil
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from gensim.models import KeyedVectors
from scipy import sparse
from typer.testing import CliRunner

from imispace import load_space
from imispace.cli.main import app
from imispace.errors import UserError
from imispace.inputs.settings import Source
from imispace.spaces.blend import blend_spaces
from imispace.spaces.imported import import_vectors
from imispace.spaces.store import write_rows

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format1"
WORDS = ["走る", "歩く", "悪", "悪い", "New York", "New_York", "[bold]", "空"]
VECTORS = np.random.default_rng(0).standard_normal((8, 5)).astype(np.float32) * (np.arange(8) < 7)[:, None]


def store(folder, words, rows):
    folder.mkdir(parents=True)
    write_rows(folder, "space", words, rows, tokenizer={"tokenizer": "mecab"})
    return folder


def cosine(a, b):
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b))


def command(results, *arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--results", str(results)], catch_exceptions=False)


@pytest.fixture(params=[np.asarray, sparse.csr_array])
def results(request, tmp_path):
    store(tmp_path / "spaces" / "mine", WORDS, request.param(VECTORS))
    return tmp_path


def test_neighbours_and_similarity_are_cosines(results):
    space = load_space(results / "spaces" / "mine")
    expected = sorted(((cosine(VECTORS[0], VECTORS[i]), WORDS[i]) for i in range(1, 7)), reverse=True)
    assert space.neighbours("走る", 3) == [
        (word, pytest.approx(value, abs=1e-6)) for value, word in expected[:3]
    ]
    assert space.similarity("走る", "歩く") == pytest.approx(cosine(VECTORS[0], VECTORS[1]))
    assert (space.similarity("走る", "空"), space.neighbours("空")) == (0, [])


def test_a_word_is_taken_as_written_before_its_base_form(results):
    space = load_space(results / "spaces" / "mine")
    assert [space.index(word) for word in ("走った", "悪", "悪かった", "Ｎｅｗ　Ｙｏｒｋ")] == [0, 2, 3, 4]
    assert "走る人" not in space
    with pytest.raises(KeyError, match=r"^'走る人' is not in mine. Did you mean 走る"):
        space["走る人"]


def test_spaces_stand_side_by_side_and_markup_stays_text(results):
    store(results / "spaces" / "other", WORDS, VECTORS[:, :2])
    shown = command(results, "neighbours", "mine,other", "走った").output
    assert "mine" in shown and "other" in shown and shown.count("[bold]") == 2
    found = json.loads(command(results, "neighbours", "mine", "走った", "-n", "2", "--json").output)
    assert (found[0]["word"], len(found[0]["neighbours"])) == ("走る", 2)
    with pytest.raises(UserError, match="Did you mean 'mine'"):
        command(results, "neighbours", "mien", "走る")


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.vec.gz"])
def test_gensim_and_the_importer_load_an_export_unchanged(results, name):
    command(results, "export", "mine", results / name)
    loaded = KeyedVectors.load_word2vec_format(results / name, binary=name.endswith("bin"))
    assert loaded.index_to_key == [*WORDS[:4], "New_York_", *WORDS[5:]]
    assert np.array_equal(loaded.vectors, VECTORS)
    (again := results / "again").mkdir()
    import_vectors(again, Source(path=str(results / name)))
    assert np.array_equal(load_space(again).vectors, VECTORS)


def test_parquet_and_projector_exports(results):
    command(results, "export", "mine", results / "v.parquet")
    assert pq.read_table(results / "v.parquet").to_pydict() == {"word": WORDS, "vector": VECTORS.tolist()}
    command(results, "export", "mine", results / "v.tsv")
    assert np.array_equal(np.loadtxt(results / "v.tsv", np.float32, delimiter="\t"), VECTORS)
    assert (results / "v.metadata.tsv").read_text(encoding="utf-8").splitlines() == WORDS


def test_an_export_replaces_a_file_only_when_told_to(results):
    (notes := results / "notes.txt").write_text("mine")
    with pytest.raises(UserError, match="--force"):
        command(results, "export", "mine", notes)
    assert notes.read_text() == "mine"
    command(results, "export", "mine", notes, "--force")
    assert notes.read_text(encoding="utf-8").startswith("8 5\n")


def test_a_wide_export_is_refused_with_a_space_to_use_instead(tmp_path):
    store(tmp_path / "spaces" / "a-tf-raw-none", WORDS, sparse.eye_array(8, 50_000, format="csr"))
    store(tmp_path / "spaces" / "a-tf-raw-svd5", WORDS, VECTORS)
    with pytest.raises(UserError, match="Export a-tf-raw-svd5 instead"):
        command(tmp_path, "export", "a-tf-raw-none", tmp_path / "v.txt")


def test_a_blend_s_cosine_is_the_weighted_mean_over_shared_words(results):
    other = np.float32([[1, 2], [5, 5], [30, -10]])
    second = store(results / "other", ["歩く", "他", "走る"], other)
    (results / "blend").mkdir()
    blend_spaces(results / "blend", [results / "spaces" / "mine", second], [3, 1])
    blend = load_space(results / "blend")
    assert blend.words == ["走る", "歩く"]
    expected = 0.75 * cosine(VECTORS[0], VECTORS[1]) + 0.25 * cosine(other[0], other[2])
    assert blend.similarity("走る", "歩く") == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("name", ["dense-space", "sparse-space"])
def test_spaces_of_format_1_open(name):
    space = load_space(FORMAT_1 / name)
    assert space.words == ["犬", "猫", "走る"]
    assert [space[word].tolist() for word in ("犬", "猫", "走った")] == [[3, 4], [4, 3], [0, 2]]
    assert space.neighbours("犬", 1) == [("猫", pytest.approx(0.96))]


def test_a_space_of_a_newer_format_is_refused(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "dense-space", tmp_path / "space")
    (folder / "space.json").write_text('{"format": 99}')
    with pytest.raises(UserError, match=r"format 99.*Upgrade imispace"):
        load_space(folder)
