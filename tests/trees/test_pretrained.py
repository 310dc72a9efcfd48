import numpy as np
import pytest
from scipy.sparse import csr_array

from imispace import load_model
from imispace.errors import UserError
from imispace.trees import select_vectors as selection
from imispace.trees.pretrained import extend, read_pretrained
from imispace.trees.vocabulary import Vocabulary
from trees.samples import LABELS, train

SYNONYMS = [
    ["awful", "dull", "poor", "Dreadful"],
    ["fine", "great", "lovely", "superb"],
    ["a", "film", "the"],
]


def selected(treebank, folder, groups=SYNONYMS):
    """The words of a group point one way, in eight dimensions."""
    lines = [
        " ".join([word, *map(str, np.eye(8)[axis] * 50)])
        for axis, group in enumerate(groups)
        for word in group
    ]
    (folder / "vectors.txt").write_text("\n".join(lines))
    selection.select_vectors(folder, treebank, 0, path=str(folder / "vectors.txt"))
    return folder


def test_a_word_never_seen_in_training_is_understood_through_its_vector(treebank, tmp_path):
    model = load_model(train(treebank, tmp_path / "model", "rnn", pretrained=selected(treebank, tmp_path)))
    assert [each.label for each in model.predict(["dreadful", "superb"])] == LABELS[:2]
    assert model.predict("a superb zebra").unknown_words == ["zebra"]


def test_training_words_are_kept_however_late_in_the_file(treebank, tmp_path, monkeypatch):
    monkeypatch.setattr(selection, "FIRST_WORDS", 4)
    words, _ = read_pretrained(selected(treebank, tmp_path))
    assert words == [word for group in SYNONYMS for word in group if word != "superb"]


def test_vectors_of_another_language_are_refused(treebank, tmp_path):
    with pytest.raises(UserError, match="none of these words occurs in the treebank 'reviews'"):
        selected(treebank, tmp_path, [["犬"], ["猫"]])


def test_features_follow_the_word_ids():
    vocabulary, features = extend(
        Vocabulary(["b", "x"], 1, True), ["A", "a", "b"], np.array([[1.0], [2], [3]])
    )
    assert features[vocabulary.ids(["a", "B", "x", "y"]), 0].tolist() == [1, 3, 0, 0]


def test_a_sparse_space_keeps_its_cosines_and_its_zero_rows():
    vectors = np.random.default_rng(0).poisson(0.2, (20, 400)).astype(np.float32)
    vectors[3] = 0
    reduced, whole = selection.standardise(csr_array(vectors), 0), selection.standardise(vectors, 0)
    assert reduced.shape == (20, 20)
    assert not reduced[3].any()
    np.testing.assert_allclose(reduced @ reduced.T, whole @ whole.T, atol=1e-4)
