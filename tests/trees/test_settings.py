from typing import get_args

import pytest
from pydantic import ValidationError

from imispace.trees.models.table import CELLS
from imispace.trees.settings import ModelName, TreeGrid, TreeSettings


def names(**grid):
    return [model.name for model in TreeGrid(treebank="sst", **grid).expand()]


def test_every_model_has_a_cell_and_every_setting_an_axis():
    assert set(get_args(ModelName)) == set(CELLS)
    assert set(TreeGrid.model_fields) == set(TreeSettings.model_fields)


def test_lists_expand_and_components_only_where_they_exist():
    assert names(model=["rnn", "mixture"], dimensions=5, components=[2, 3], min_count=[1, 2]) == [
        "sst-rnn-d5",
        "sst-rnn-d5-min_count2",
        "sst-mixture-d5-k2",
        "sst-mixture-d5-k2-min_count2",
        "sst-mixture-d5-k3",
        "sst-mixture-d5-k3-min_count2",
    ]


def test_a_change_in_any_setting_changes_the_name():
    base = TreeGrid(treebank="sst", model="mixture").expand()[0]
    changes = [
        {key: value + 1 if isinstance(value, int) else value + 1e-9}
        for key, value in base
        if type(value) in (int, float)
    ]
    changes += [{"lowercase": False}, {"recipe": "paper"}, {"init": "news-tf-raw-svd200"}]
    changes += [{"init": {"path": path}} for path in ("a/vectors.txt", "b/vectors.txt")]
    found = [name for change in changes for name in names(model="mixture", **change)]
    assert len({base.name, *found}) == len(changes) + 1


def test_short_vectors_get_less_dropout_by_default():
    models = TreeGrid(treebank="t", model="rnn", dimensions=[5, 25]).expand()
    assert [(model.name, model.dropout) for model in models] == [("t-rnn-d5", 0.1), ("t-rnn-d25", 0.4)]


def test_spelling_out_a_default_keeps_the_name():
    assert names(model="rnn", min_count=1, init="random", recipe="tuned") == names(model="rnn")


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({"model": "rnn", "epoch": 3}, "Did you mean 'epochs'"),
        ({"model": "rnn", "init": {"paht": "x"}}, "Did you mean 'path'"),
        ({"model": "rnn", "dropout": 1}, "less than 1"),
        ({"model": ["rnn", "rntn"], "dimensions": 500}, "rntn with 500 dimensions"),
    ],
)
def test_mistakes_are_refused(grid, message):
    with pytest.raises(ValidationError, match=message):
        names(**grid)
