import pytest

from imispace.pipeline import code
from imispace.pipeline.digests import Digests

FILES = {
    "stage/job.py": '"""A job."""\nfrom imispace.stage import maths\n\ndef run():\n    import imispace.shared\n',
    "stage/maths.py": "SCALE = 1\n",
    "stage/unused.py": "",
    "stage/templates/page.html": "<p>",
    "shared.py": "",
    "other/data.toml": "",
}


@pytest.mark.parametrize(
    ("file", "content", "matters"),
    [
        ("stage/maths.py", "SCALE = 1.0\n", True),
        ("stage/maths.py", "SCALE = None\n", True),
        ("shared.py", "EDITED = True\n", True),
        ("stage/templates/page.html", "<b>", True),
        ("stage/templates/new.css", "", True),
        ("stage/maths.py", '"""Explained."""\n\nSCALE = (\n    1  # why\n)\n', False),
        ("stage/unused.py", "EDITED = True\n", False),
        ("stage/templates/.page.html.swp", "", False),
        ("stage/maths.py~", "", False),
        ("other/data.toml", "edited = true", False),
    ],
)
def test_the_hash_follows_what_a_job_uses(tmp_path, monkeypatch, file, content, matters):
    monkeypatch.setattr(code, "PACKAGE", tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    digests = Digests(tmp_path / "digests.json")
    before = code.code_hash("imispace.stage.job", digests)
    (tmp_path / file).write_text(content)
    assert (code.code_hash("imispace.stage.job", digests) != before) == matters
