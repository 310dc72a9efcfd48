"""The peer of training.py: the same models in DyNet with autobatching. Runs in DyNet's own environment.

Usage: training_dynet.py TASK.json. Prints the CPU seconds of training and the development accuracy.
"""

import json
import random
import sys
import time
from pathlib import Path

import dynet_config
import numpy as np

dynet_config.set(mem=1024, random_seed=1, autobatch=1)
import dynet as dy  # noqa: E402


def uniform(model, shape, noise=1.0, rest=0.0):
    return model.parameters_from_numpy(
        rest + np.random.default_rng(random.getrandbits(32)).uniform(-1, 1, shape) * noise / shape[1] ** 0.5
    )


def zeros(model, size):
    return model.add_parameters(size, init=0)


def rnn(model, d):
    weight, bias = uniform(model, (d, 2 * d), 0.1, np.tile(np.eye(d), 2) / 2), zeros(model, d)

    def compose(left, right):
        return (dy.tanh(dy.affine_transform([bias, weight, dy.concatenate([left[0], right[0]])])),)

    return lambda: (lambda word: (word,), compose)


def rntn(model, d, tensor_rate):
    weight, bias = uniform(model, (d, 2 * d), 0.1, np.tile(np.eye(d), 2) / 2), zeros(model, d)
    tensor = uniform(model, (2 * d * d, 2 * d), 0.01 / tensor_rate)

    def for_graph():
        scaled = tensor * tensor_rate  # Under AdaGrad, the same as a rate of its own.

        def compose(left, right):
            pair = dy.concatenate([left[0], right[0]])
            form = dy.reshape(scaled * pair, (d, 2 * d)) * pair
            return (dy.tanh(form + dy.affine_transform([bias, weight, pair])),)

        return lambda word: (word,), compose

    return for_graph


def tree_lstm(model, d):
    memory_weight, gate_weight = uniform(model, (d, d)), uniform(model, (d, d))
    update_weight, gates_weight = uniform(model, (d, 2 * d)), uniform(model, (4 * d, 2 * d))
    memory_bias, gate_bias, update_bias, gates_bias = (zeros(model, size) for size in (d, d, d, 4 * d))

    def leaf(word):
        memory = dy.affine_transform([memory_bias, memory_weight, word])
        return dy.cmult(
            dy.logistic(dy.affine_transform([gate_bias, gate_weight, word])), dy.tanh(memory)
        ), memory

    def compose(left, right):
        pair = dy.concatenate([left[0], right[0]])
        update = dy.tanh(dy.affine_transform([update_bias, update_weight, pair]))
        gates = dy.logistic(dy.affine_transform([gates_bias, gates_weight, pair]))
        admit, keep_left, keep_right, output = (dy.pick_range(gates, i * d, (i + 1) * d) for i in range(4))
        memory = dy.esum(
            [dy.cmult(admit, update), dy.cmult(keep_left, left[1]), dy.cmult(keep_right, right[1])]
        )
        return dy.cmult(output, dy.tanh(memory)), memory

    return lambda: (leaf, compose)


def train_one(task):
    d, model = task["dimensions"], dy.ParameterCollection()
    words = model.add_lookup_parameters((task["rows"], d), init="uniform", scale=0.01)
    weight, bias = uniform(model, (5, d)), zeros(model, 5)
    cell = {"rnn": rnn, "rntn": rntn, "tree-lstm": tree_lstm}[task["model"]](model, d, **task["cell"])
    trainer = dy.AdagradTrainer(model, task["rate"], task["first_squares"])
    trainer.set_clip_threshold(0)

    def forward(trees):
        """The logits of every node as one batched expression, and their labels."""
        dy.renew_cg()
        leaf, compose = cell()
        vectors, labels = [], []
        for tree in trees:
            states = []
            for row, left, right, label in tree:
                states.append(leaf(words[row]) if left < 0 else compose(states[left], states[right]))
                vectors.append(states[-1][0])
                labels.append(label)
        return dy.affine_transform([bias, weight, dy.concatenate_to_batch(vectors)]), labels

    trees, size, start = task["train"], task["batch_size"], time.process_time()
    for _ in range(task["epochs"]):
        random.shuffle(trees)
        for first in range(0, len(trees), size):
            loss = dy.mean_batches(dy.pickneglogsoftmax_batch(*forward(trees[first : first + size])))
            loss.value()
            loss.backward()
            trainer.update()
    seconds, right = time.process_time() - start, []
    for first in range(0, len(task["dev"]), size):
        logits, labels = forward(task["dev"][first : first + size])
        right += list(logits.npvalue().argmax(0) == labels)
    return seconds, np.mean(right)


if __name__ == "__main__":
    random.seed(0)
    given = json.loads(Path(sys.argv[1]).read_text())
    times, scores = zip(*(train_one(given) for _ in range(given["replicas"])), strict=True)
    print(json.dumps({"seconds": sum(times), "dev_all": float(np.mean(scores))}))
