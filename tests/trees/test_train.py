"""The jobs, from a stored treebank to the tables."""

import numpy as np
import pytest

from imispace import load_model
from imispace.errors import UserError
from imispace.sheets import read_csv
from imispace.storage import read_json
from imispace.treebanks.store import read_split, write_treebank
from imispace.trees.baseline import score_baseline
from imispace.trees.tables import tree_tables
from imispace.trees.trainer import Trainer
from trees.samples import LABELS, make_treebank, train


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_seed_fixes_every_file(treebank, mixture, tmp_path):
    assert contents(train(treebank, tmp_path / "same")) == contents(mixture)
    other = train(treebank, tmp_path / "other", seed=1)
    assert contents(other)["weights.safetensors"] != contents(mixture)["weights.safetensors"]


def test_an_interrupted_job_carries_on_from_its_last_epoch(treebank, mixture, tmp_path, monkeypatch):
    learn, epochs = Trainer.learn, []

    def interrupted_once(self, epoch, on_step):
        epochs.append(epoch)
        losses = learn(self, epoch, on_step)
        if epochs == [1, 2, 3]:
            raise KeyboardInterrupt
        return losses

    monkeypatch.setattr(Trainer, "learn", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        train(treebank, tmp_path / "model")
    assert contents(train(treebank, tmp_path / "model")) == contents(mixture)
    assert epochs == [1, 2, 3, 3, 4]


def test_the_test_trees_have_no_say_in_the_weights(treebank, mixture, tmp_path):
    splits = {split: read_split(treebank, split) for split in ("train", "dev", "test")}
    for tree in splits["test"]:
        tree.labels[:], tree.words[0] = ["bad"] * len(tree.labels), "unseen"
    write_treebank(tmp_path, splits, LABELS, {"tokenizer": "english"})
    model = train(tmp_path, tmp_path / "model")
    assert contents(model)["weights.safetensors"] == contents(mixture)["weights.safetensors"]


def test_a_diverging_job_writes_no_model(treebank, tmp_path):
    with pytest.raises(UserError, match="diverged"):
        train(treebank, tmp_path / "model", rate=1e6)
    assert not contents(tmp_path / "model")


def test_stored_scores_are_those_of_the_stored_model(treebank, tmp_path):
    model = train(treebank, tmp_path / "model", epochs=1, rate=0.002, word_rate=0.01)
    test, predictor = read_split(treebank, "test"), load_model(model)
    pairs = [(tree.label, each.label) for tree, each in zip(test, predictor.predict(test), strict=True)]
    counts = [[pairs.count((gold, predicted)) for predicted in LABELS] for gold in LABELS]
    assert read_json(model / "confusion.json") == {"labels": LABELS, "counts": counts}
    assert read_json(model / "metrics.json")["ensemble"]["test_root"] == [np.trace(counts) / len(test)]
    assert 0 < np.trace(counts) < len(test)


def test_the_report_finds_examples_curves_and_typical_phrases(mixture):
    examples = read_json(mixture / "examples.json")
    assert [example["gold"][-1] for example in examples] == LABELS * 2
    assert all(len(each["predicted"]) == len(each["left"]) == 2 * len(each["words"]) - 1 for each in examples)
    assert [(row["epoch"], row["replica"]) for row in read_csv(mixture / "curves.csv")][:3] == [
        ("1", "0"),
        ("1", "1"),
        ("2", "0"),
    ]
    assert [len(component["phrases"]) for component in read_json(mixture / "components.json")] == [10] * 3


@pytest.mark.parametrize("phrase_labels", [True, False])
def test_the_baseline_learns_telling_words(tmp_path, phrase_labels):
    score_baseline(tmp_path, make_treebank(tmp_path / "reviews", phrase_labels=phrase_labels), 0)
    scores = read_json(tmp_path / "metrics.json")["replicas"]
    assert scores["test_root"][0] > 0.9
    assert scores["test_all"][0] > 0.7


def test_tables_hold_means_ensembles_the_baseline_and_thresholds(treebank, tmp_path):
    weak = {"epochs": 1, "replicas": 3, "word_rate": 0.01}
    models = [train(treebank, tmp_path / f"min{count}", "rnn", min_count=count, **weak) for count in (30, 1)]
    models.append(train(treebank, tmp_path / "single", "adamc", replicas=1, epochs=1))
    score_baseline(tmp_path, treebank, 0)
    tree_tables(tmp_path, models, {"reviews": tmp_path})

    rows = read_csv(tmp_path / "trees.csv")
    kinds = [("ngram", "false"), *[("rnn", "false"), ("rnn", "true")] * 2, ("adamc", "false")]
    assert [(row["model"], row["ensemble"]) for row in rows] == kinds
    scores = read_json(models[1] / "metrics.json")["replicas"]["test_all"]
    assert float(rows[3]["test_all"]) == pytest.approx(np.mean(scores), rel=1e-5)
    assert float(rows[3]["test_all_sd"]) == pytest.approx(np.std(scores, ddof=1), rel=1e-5)
    parameters = 10 * 6 + 13 * 6 + 7 * 3  # nine words and the unknown one, W and b, the classifier
    assert [row["parameters"] for row in rows[3:5]] == [str(parameters), str(3 * parameters)]
    assert (rows[3]["init"], rows[3]["components"], rows[5]["test_root_sd"]) == ("random", "", "")
    thresholds = read_csv(tmp_path / "tree-thresholds.csv")
    assert [(row["min_count"], row["words_replaced"]) for row in thresholds] == [("1", "0"), ("30", "6")]
