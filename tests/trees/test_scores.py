import numpy as np
import pytest

from imispace.treebanks.brackets import parse
from imispace.trees.forest import Forest
from imispace.trees.scores import accuracies, as_json
from imispace.trees.vocabulary import Vocabulary

SCALE = list("01234")
PROBABILITIES = np.array(
    [
        [0.4, 0.0, 0.0, 0.3, 0.3],  # gold 3: wrong, but on the right side
        [1.0, 0.0, 0.0, 0.0, 0.0],  # unlabelled
        [0.0, 0.0, 0.0, 0.0, 1.0],  # gold 4, a root
        [0.0, 0.0, 1.0, 0.0, 0.0],  # gold 2, a root
        [0.0, 0.1, 0.0, 0.9, 0.0],  # gold 1, a root
    ]
)[None]


def forest_of(*trees):
    return Forest([parse(tree) for tree in trees], Vocabulary([], 0, True), SCALE)


def test_binary_scores_skip_neutral_nodes_and_sum_each_side():
    scores = accuracies(PROBABILITIES, forest_of("(4 (3 a) (_ b))", "(2 c)", "(1 d)"), SCALE)
    expected = {"root": 2 / 3, "all": 2 / 4, "root_binary": 1 / 2, "all_binary": 2 / 3}
    assert {name: values[0] for name, values in scores.items()} == pytest.approx(expected)


def test_there_is_no_binary_score_without_a_scale_or_without_sides():
    assert set(accuracies(PROBABILITIES[:, :1], forest_of("(1 d)"), list("abcde"))) == {"root", "all"}
    scores = accuracies(PROBABILITIES[:, 3:4], forest_of("(2 c)"), SCALE)
    assert as_json(scores, "dev") == {"dev_root": [1], "dev_all": [1]}
