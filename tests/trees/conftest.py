import pytest

from trees.samples import make_treebank, train


@pytest.fixture(scope="session")
def treebank(tmp_path_factory):
    return make_treebank(tmp_path_factory.mktemp("treebanks") / "reviews")


@pytest.fixture(scope="session")
def mixture(treebank, tmp_path_factory):
    return train(treebank, tmp_path_factory.mktemp("trees") / "mixture")
