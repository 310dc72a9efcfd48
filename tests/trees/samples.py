"""Small made-up treebanks, and a model trained on one."""

import random

from imispace.treebanks.store import write_treebank
from imispace.treebanks.tree import from_gaps
from imispace.trees.settings import TreeGrid
from imispace.trees.train import train_trees

MODELS = ["rnn", "mv-rnn", "rntn", "adamc", "mixture", "tree-lstm"]
LABELS = ["bad", "good", "plain"]
WORDS = {"bad": ["awful", "dull", "poor"], "good": ["fine", "great", "lovely"], "plain": ["a", "film", "the"]}


def review(chance, label, phrase_labels=True, longest=6):
    """Plain words and one of the label's, in a random shape. A phrase has the label if it has that word."""
    words = chance.choices(WORDS["plain"], k=chance.randint(1, longest))
    place = chance.randrange(len(words))
    words[place] = chance.choice(WORDS[label])
    tree = from_gaps(words, [chance.random() for _ in words[1:]])
    if phrase_labels:
        tree.labels[:] = [label if start <= place < stop else "plain" for start, stop in tree.spans()]
    tree.labels[-1] = label
    return tree


def reviews(count, seed=0, **options):
    chance = random.Random(seed)
    return [review(chance, LABELS[number % 3], **options) for number in range(count)]


def make_treebank(folder, **options):
    folder.mkdir()
    sizes = {"train": 60, "dev": 15, "test": 21}
    splits = {split: reviews(size, seed=size, **options) for split, size in sizes.items()}
    write_treebank(folder, splits, LABELS, {"tokenizer": "english"})
    return folder


def settings_of(model="mixture", **given):
    small = {"dimensions": 6, "components": 3, "replicas": 2, "epochs": 4}
    return TreeGrid(treebank="reviews", model=model, **small | given).expand()[0]


def train(treebank, output, model="mixture", seed=0, pretrained=None, **given):
    checkpoint = output.with_name(f"{output.name}-checkpoint")
    for folder in (output, checkpoint):
        folder.mkdir(exist_ok=True)
    train_trees(output, treebank, settings_of(model, **given), seed, "cpu", checkpoint, pretrained)
    return output
