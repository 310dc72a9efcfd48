import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware import TORCH_DEVICES
from imispace.treebanks.tree import from_gaps
from imispace.trees.arrays import Arrays, TorchArrays
from imispace.trees.forest import Forest
from imispace.trees.models.cell import Architecture
from imispace.trees.network import Network
from imispace.trees.optimiser import FIRST_SQUARES, AdaGrad
from imispace.trees.vocabulary import Vocabulary
from trees.reference import Reference
from trees.samples import LABELS, MODELS, reviews

VOCABULARY = Vocabulary(["a", "film", "great", "dull", "fine", "poor"], 4, True)
BACKENDS = {"numpy": Arrays()} | {device: TorchArrays(device) for device in TORCH_DEVICES}


def scrambled(model, arrays, features=None):
    """Weights far from their start, where identities and zeros would hide mistakes."""
    network = Network(Architecture(model, 4, 3, 1.5), 2, 5, len(LABELS), arrays, features)
    random = np.random.default_rng(1)
    weights = {
        name: random.normal(0, 0.4, w.shape).astype(np.float32) for name, w in network.weights().items()
    }
    if model == "rntn":
        tensor = weights["tensor"].reshape(2, 8, 4, 8)
        weights["tensor"] = (tensor + tensor.swapaxes(1, 3)).reshape(2, 8, 32) / 2
    network.load(weights)
    return network


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("extras", [False, True], ids=["plain", "pretrained-dropout"])
@pytest.mark.parametrize("model", MODELS)
def test_loss_and_gradients_equal_a_node_by_node_pass(model, extras, backend):
    arrays, random = BACKENDS[backend], np.random.default_rng(2)
    features = random.normal(size=(7, 9)).astype(np.float32) if extras else None
    network, trees = scrambled(model, arrays, features), [*reviews(5), *reviews(1, longest=1)]
    forest = Forest(trees, VOCABULARY, LABELS)
    node_weights = random.choice([0, 0.5, 2], len(forest.labels)).astype(np.float32)
    batch = forest.batch(random.permutation(len(trees)))
    leaves = batch.nodes[: batch.levels[0]]
    masks = {}

    def dropout(shape):
        mask = random.choice([0, 2], shape).astype(np.float32)
        masks[shape[-1]] = dict(zip(leaves, torch.tensor(mask).swapaxes(0, 1), strict=True))
        return arrays.put(mask)

    loss, d_words = network.backpropagate(
        batch, forest.labels[batch.nodes], node_weights[batch.nodes], dropout if extras else None
    )

    for replica in range(2):
        reference = Reference(network.architecture, network.weights(), replica)

        def row(node, reference=reference, replica=replica):
            own = reference.p["words"][forest.rows[node]]
            if not extras:
                return own
            kept = torch.tensor(features[forest.words[node]]) * masks[features.shape[1]][node][0]
            mapped = kept.double() @ reference.p["projection"]
            return torch.cat([own[:4] + mapped, own[4:]]) * masks[len(own)][node][replica]

        rows = map(row, np.flatnonzero(forest.heights == 0))
        vectors = [vector for tree in trees for vector in reference.vectors(tree, rows)]
        expected = -sum(
            float(weight) * reference.log_probabilities(vector)[label]
            for vector, label, weight in zip(vectors, forest.labels, node_weights, strict=True)
        )
        (expected + reference.penalty(vectors)).backward()
        assert float(loss[replica]) == pytest.approx(expected.item(), rel=1e-5)
        found = {name: arrays.get(layer.gradient)[replica] for name, layer in network.layers.items()}
        found["words"] = np.zeros(network.words.shape[1:])
        np.add.at(found["words"], batch.rows, arrays.get(d_words)[replica])
        for name, parameter in reference.p.items():
            assert parameter.grad.abs().max() > 1e-3, name
            np.testing.assert_allclose(found[name], parameter.grad, rtol=1e-3, atol=2e-4, err_msg=name)


@pytest.mark.parametrize("model", MODELS)
@settings(max_examples=8, derandomize=True, deadline=None)
@given(shapes=st.lists(st.lists(st.integers(0, 3), max_size=7), min_size=1, max_size=4))
def test_probabilities_equal_a_node_by_node_pass_for_any_shapes(model, shapes):
    trees = [from_gaps([VOCABULARY.words[gap] for gap in [*gaps, 5]], gaps) for gaps in shapes]
    network, forest = scrambled(model, Arrays()), Forest(trees, VOCABULARY)
    reference = Reference(network.architecture, network.weights(), 1)
    rows = iter(reference.p["words"][forest.rows[forest.heights == 0]])
    expected = [reference.log_probabilities(v).exp() for tree in trees for v in reference.vectors(tree, rows)]
    np.testing.assert_allclose(network.probabilities(forest)[1], torch.stack(expected).detach(), atol=1e-5)


def test_a_tree_scores_the_same_in_any_company():
    network, trees = scrambled("mixture", Arrays()), reviews(1500)
    forest = Forest(trees, VOCABULARY)
    assert len(list(network.vectors(forest))) > 1
    np.testing.assert_array_equal(network.probabilities(forest, threads=3), network.probabilities(forest))
    alone = network.probabilities(Forest(trees[-1:], VOCABULARY))
    np.testing.assert_allclose(network.probabilities(forest)[:, forest.starts[-1] :], alone, atol=1e-6)


@pytest.mark.parametrize("backend", BACKENDS)
def test_adagrad_equals_torchs(backend):
    arrays = BACKENDS[backend]
    network, forest = scrambled("rnn", arrays), Forest(reviews(6), VOCABULARY, LABELS)
    optimiser = AdaGrad(network, rate=0.1, word_rate=0.3, l2=0.5)
    dense, words = (torch.tensor(arrays.get(array)) for array in (network.dense, network.words))
    groups = [{"params": [dense], "lr": 0.1}, {"params": [words], "lr": 0.3}]
    expected = torch.optim.Adagrad(groups, initial_accumulator_value=FIRST_SQUARES, eps=0)
    rest = torch.cat([torch.eye(4).repeat(2, 1).ravel() / 2, torch.zeros(4 + 5 * 3)])
    for trees in ([0, 1, 2], [3], [4, 5, 0]):
        batch = forest.batch(np.array(trees))
        _, d_words = network.backpropagate(batch, forest.labels[batch.nodes], np.ones(len(batch.nodes), "f"))
        dense.grad = torch.tensor(arrays.get(network.gradient)) + 0.5 * (dense - rest)
        words.grad = torch.zeros_like(words).index_add(1, torch.tensor(batch.rows), torch.as_tensor(d_words))
        expected.step()
        optimiser.step(batch.rows, d_words)
    np.testing.assert_allclose(arrays.get(network.dense), dense, atol=1e-5)
    np.testing.assert_allclose(arrays.get(network.words), words, atol=1e-5)
