import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file
from scipy.stats import entropy

from imispace import load_model
from imispace.errors import UserError
from imispace.storage import read_json, write_json
from imispace.treebanks.brackets import parse
from imispace.treebanks.store import read_split
from imispace.trees.models.cell import Architecture
from trees.reference import Reference
from trees.samples import LABELS, train

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format1" / "model"


@pytest.fixture
def copy(mixture, tmp_path):
    return Path(shutil.copytree(mixture, tmp_path / "copy"))


def test_text_and_trees_get_labels(copy):
    model = load_model(copy)
    plain, bracketed = model.predict(["a GREAT film", "(_ (_ the) (_ (_ dull) (_ film)))"])
    assert (plain.label, plain.words) == ("good", ["a", "GREAT", "film"])
    assert bracketed.tree == "(bad (plain the) (bad (bad dull) (plain film)))"
    assert list(plain.probabilities) == LABELS
    assert sum(plain.probabilities.values()) == pytest.approx(1)
    assert model.predict("poor").label == "bad"
    assert model.predict([]) == []


def test_a_model_of_format_1_still_predicts_the_same():
    model = load_model(FORMAT_1)
    for sentence, probabilities in read_json(FORMAT_1 / "expected.json").items():
        assert model.predict(sentence).probabilities == pytest.approx(probabilities, abs=1e-5)
    assert len(model.phrases("great film", 3)) == 3


def test_a_newer_format_is_refused(copy):
    write_json(copy / "model.json", read_json(copy / "model.json") | {"format": 99})
    with pytest.raises(UserError, match=r"format 99.*Upgrade"):
        load_model(copy)


def test_weights_cut_short_are_reported(copy):
    (copy / "weights.safetensors").write_bytes((copy / "weights.safetensors").read_bytes()[:-9])
    with pytest.raises(UserError, match=r"weights\.safetensors: this file is damaged"):
        load_model(copy)


def test_only_phrases_need_the_training_trees(copy):
    (copy / "train.parquet").unlink()
    assert load_model(copy).predict("great").label == "good"
    with pytest.raises(UserError, match=r"train\.parquet is gone"):
        load_model(copy).phrases("great")


def test_predicting_loads_no_heavy_library(mixture):
    code = "import sys, json, imispace; imispace.load_model(sys.argv[1]).predict('a film')"
    code += "; print(json.dumps([*sys.modules]))"
    loaded = json.loads(
        subprocess.run([sys.executable, "-c", code, mixture], capture_output=True, check=True).stdout
    )
    assert not {"torch", "sklearn", "scipy", "pyarrow"} & set(loaded)


def by_hand(folder, trees):
    """Each phrase of the trees as text and vector, and the best replica node by node."""
    description, words = read_json(folder / "model.json"), read_json(folder / "words.json")
    weights = load_file(folder / "weights.safetensors")
    reference = Reference(Architecture(**description["architecture"]), weights, description["best_replica"])
    found = {}
    with torch.no_grad():
        for tree in trees:
            vectors = reference.vectors(
                tree, [reference.p["words"][words.index(word) + 1] for word in tree.words]
            )
            found |= {
                " ".join(tree.words[start:stop]): v
                for (start, stop), v in zip(tree.spans(), vectors, strict=True)
            }
    return found, reference


def two_word_phrases(folder):
    found, reference = by_hand(folder, [*read_split(folder, "train"), parse("(_ (_ great) (_ film))")])
    return {text: vector for text, vector in found.items() if text.count(" ") == 1}, reference


def test_phrases_are_ranked_by_symmetric_divergence(mixture):
    vectors, reference = two_word_phrases(mixture)
    shares = {text: reference.shares(vector).detach().numpy() for text, vector in vectors.items()}
    query = shares.pop("great film")
    expected = {text: (entropy(query, p) + entropy(p, query)) / 2 for text, p in shares.items()}
    matches = load_model(mixture).phrases("Great film", 5, 2, 2)
    assert [match.phrase for match in matches] == sorted(expected, key=expected.get)[:5]
    for phrase, words, divergence, cosine in matches:
        assert (words, divergence) == (2, pytest.approx(expected[phrase], rel=1e-2, abs=1e-7))
        assert cosine == pytest.approx(
            torch.cosine_similarity(vectors[phrase], vectors["great film"], 0).item(), abs=1e-5
        )


def test_typical_phrases_give_their_matrix_the_largest_share(mixture):
    found, reference = by_hand(mixture, read_split(mixture, "train"))
    shares = np.array([reference.shares(v).tolist() for text, v in found.items() if text.count(" ") == 1])
    components = load_model(mixture).typical_phrases(1, 2, 2)
    assert [each.phrases[0].share for each in components] == pytest.approx(shares.max(0), abs=1e-5)


def test_without_latent_matrices_the_cosine_ranks(treebank, tmp_path):
    folder = train(treebank, tmp_path / "rnn", "rnn")
    vectors, _ = two_word_phrases(folder)
    query, model = vectors.pop("great film"), load_model(folder)
    nearest = sorted(vectors, key=lambda text: -torch.cosine_similarity(vectors[text], query, 0))
    assert [(m.phrase, m.divergence) for m in model.phrases("great film", 4, 2, 2)] == [
        (t, None) for t in nearest[:4]
    ]
    with pytest.raises(UserError, match="no latent matrices"):
        model.typical_phrases()
