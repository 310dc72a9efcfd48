import os

from imispace.pipeline import digests
from imispace.pipeline.digests import Digests


def test_a_file_is_read_once_until_it_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(digests, "_SETTLED_NS", -(10**12))
    file, cache, reads = tmp_path / "text", tmp_path / "cache/digests.json", []

    def read(path):
        reads.append(file.read_text())
        return reads[-1]

    for content in ("one", None, "other"):
        if content:
            file.write_text(content)
        known = Digests(cache)
        assert known.of(str(file), read) == file.read_text()
        known.save()
    assert reads == ["one", "other"]


def test_a_broken_cache_is_ignored(tmp_path):
    (file := tmp_path / "digests.json").write_text('{"half')
    assert Digests(file).of(str(file)) == digests.content_digest(str(file))


def test_a_huge_file_is_known_by_size_and_time(tmp_path):
    (file := tmp_path / "huge").touch()
    os.truncate(file, 10**11)
    before = digests.content_digest(str(file))
    os.utime(file, (0, 0))
    assert digests.content_digest(str(file)) != before
