import pytest

from workflow.helpers import Folder, word_study


@pytest.fixture(scope="session")
def _scored(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("scored") / "work", word_study())
    folder.run("evaluate", "--cores", "1")
    return folder


@pytest.fixture
def scored(_scored, tmp_path):
    """A copy of a working folder in which `word_study` has run as far as its tables."""
    return Folder(tmp_path / "work", like=_scored)
