"""The workflow inside a user's own Snakefile, written as docs/reruns.md shows it."""

import fcntl
import re

import pytest

from workflow.helpers import CHECKOUT, SNAKEMAKE, word_study


@pytest.fixture
def host(scored):
    page = (CHECKOUT / "docs/reruns.md").read_text(encoding="utf-8")
    (scored / "Snakefile").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    scored.write({"title": "mine", "imispace": word_study() | {"cutoffs": [5, 10]}}, "config.yaml")
    return scored


def test_a_users_rule_builds_on_the_tables(host):
    said = host.run("--cores", "1", command=SNAKEMAKE)
    assert set(re.findall(r"\(Rule: (\w+)\)", said)) == {"imispace_space_tables", "antonyms"}
    assert "news-sw5-raw-svd10" in (host / "antonyms.csv").read_text(encoding="utf-8")


def test_the_lock_and_the_guard_hold(host):
    with (host / "results/.imispace/lock").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another run holds the lock" in host.run("--cores", "1", command=SNAKEMAKE, fails=True)
    with (host / "results/tables/spaces.csv").open("a") as table:
        print("my own row", file=table)
    assert "spaces.csv: imispace did not write" in host.run("--cores", "1", command=SNAKEMAKE, fails=True)
