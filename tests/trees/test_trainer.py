import numpy as np
import pytest

from hardware import TORCH_DEVICES
from imispace.errors import UserError
from imispace.treebanks.brackets import parse
from imispace.treebanks.tree import from_gaps
from imispace.trees.arrays import Arrays, TorchArrays
from imispace.trees.checkpoint import resume, save_checkpoint
from imispace.trees.forest import Forest
from imispace.trees.models.cell import Architecture
from imispace.trees.network import Network
from imispace.trees.scores import accuracies
from imispace.trees.trainer import Trainer, targets
from imispace.trees.vocabulary import Vocabulary
from trees.samples import LABELS, MODELS, reviews, settings_of


def trainer_of(model="mixture", train=None, dev=None, arrays=None, seed=0, **given):
    train, settings = train or reviews(60), settings_of(model, **given)
    vocabulary = Vocabulary.of((word for tree in train for word in tree.words), 1, True)
    architecture = Architecture(model, settings.dimensions, settings.components, settings.sigma)
    network = Network(architecture, settings.replicas, vocabulary.trained + 1, 3, arrays or Arrays())
    forests = (Forest(trees, vocabulary, LABELS) for trees in (train, dev or reviews(30, seed=1)))
    return Trainer(network, *forests, settings, seed)


def finish(trainer):
    while trainer.running():
        trainer.run_epoch()
    trainer.keep_best()
    return trainer


@pytest.mark.parametrize("phrase_labels", [True, False])
@pytest.mark.parametrize("model", MODELS)
def test_every_model_learns_a_small_treebank_with_its_defaults(model, phrase_labels):
    train = reviews(60, phrase_labels=phrase_labels, longest=4)
    trainer = trainer_of(model, train, reviews(30, 1, longest=4), dimensions=None, components=None, epochs=8)
    assert all(point.dev_root >= 0.9 for point in finish(trainer).best_points())


def test_the_matrices_of_mv_rnn_stay_small_up_a_long_sentence():
    trainer = trainer_of("mv-rnn", reviews(60, phrase_labels=False, longest=80), dimensions=None, epochs=2)
    _, vectors = next(finish(trainer).network.vectors(trainer.train))
    assert np.mean(np.abs(vectors) > 0.999) < 0.01


def test_resuming_equals_an_uninterrupted_run(tmp_path):
    whole, first, second = finish(trainer_of()), trainer_of(), trainer_of()
    first.run_epoch()
    first.run_epoch()
    save_checkpoint(tmp_path, first)
    resume(tmp_path, second)
    assert second.epoch == 2
    finish(second)
    assert second.curve == whole.curve
    for resumed, expected in zip(second.state()[0], whole.state()[0], strict=True):
        np.testing.assert_array_equal(resumed, expected)


@pytest.mark.parametrize("device", TORCH_DEVICES)
def test_torch_trains_as_numpy_does(tmp_path, device):
    on_numpy, on_torch = trainer_of(epochs=2), trainer_of(epochs=2, arrays=TorchArrays(device))
    on_numpy.run_epoch()
    save_checkpoint(tmp_path, on_numpy)
    resume(tmp_path, on_torch)
    expected = finish(on_numpy).network.weights()
    for name, block in finish(on_torch).network.weights().items():
        np.testing.assert_allclose(block, expected[name], atol=1e-3)


def test_each_replica_stops_alone_and_keeps_its_best_epoch():
    dev = reviews(30, seed=1)
    for tree, label in zip(dev, np.random.default_rng(0).choice(LABELS, 30), strict=True):
        tree.labels[-1] = str(label)
    trainer = finish(
        trainer_of("rnn", dev=dev, replicas=6, epochs=30, patience=2, averaging=0, word_rate=0.02)
    )
    kept = accuracies(trainer.network.probabilities(trainer.dev), trainer.dev)["root"]
    last_epochs = set()
    for best in trainer.best_points():
        own = [point for point in trainer.curve if point.replica == best.replica]
        assert own[-1].epoch == best.epoch + 2
        assert kept[best.replica] == max(point.dev_root for point in own)
        last_epochs.add(own[-1].epoch)
    assert len(last_epochs) > 1


def test_divergence_is_reported():
    with pytest.raises(UserError, match=r"diverged in epoch 1.*Lower `rate`"):
        trainer_of("mv-rnn", rate=1e6, word_rate=1e6).run_epoch()


@pytest.mark.parametrize("model", MODELS)
def test_a_tree_2000_levels_deep_trains_beside_one_word_trees(model):
    deep = from_gaps(["film"] * 2000 + ["great"], [0] * 2000)
    deep.labels[-1] = "good"
    trees = [deep, *reviews(5, longest=1)]
    trainer = finish(trainer_of(model, trees, trees, epochs=1))
    assert trainer.train.heights.max() == 2000
    assert np.isfinite(trainer.network.dense).all()
    assert trainer.curve[0].train_loss < 3


def test_phrases_inherit_a_label_only_where_the_sentence_alone_has_one():
    trees = [parse("(good (_ a) (_ film))"), parse("(bad (_ a) (plain film))")]
    labels, weights = targets(Forest(trees, Vocabulary([], 0, True), LABELS), 3, 0.25)
    assert labels.tolist() == [1, 1, 1, -1, 2, 0]
    assert weights.tolist() == [0.25, 0.25, 3, 0, 1, 3]
