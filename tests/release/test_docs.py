"""The manual's commands and links.

A page's `sh` and `python` blocks run in order, in a folder that has the files it speaks of; a `yaml` block that
opens with a file's name is saved first. `console` blocks need a cluster or real data, so their runs are dry.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from imispace.cli.init import init
from imispace.pipeline.workflow import plan_study
from imispace.sheets import read_csv
from imispace.study.load import load_study
from imispace.study.reference import reference_page
from workflow.helpers import CHECKOUT, DEMO

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def text_of(page):
    return page.read_text(encoding="utf-8")


def script_of(page):
    for language, block in BLOCK.findall(text_of(page)):
        if language == "sh":
            yield block
        elif language == "yaml" and (name := re.match(r"# (\S+\.yaml)\n", block)):
            yield f"printf %s {shlex.quote(block)} > {name[1]}"
        # A Snakefile is run by tests/workflow/test_module.py, and spaCy is no dependency.
        elif language == "python" and not re.search("use rule|import spacy", block):
            yield f"python -c {shlex.quote(block)}"
        elif language == "console":
            for command in re.findall(r"^\$ (imispace .*?) *(?:#.*)?$", block, re.MULTILINE):
                # Even a dry run asks for conda, which is no dependency.
                if "--sdm conda" in command and not shutil.which("conda"):
                    continue
                yield f"{command} -n" if command.startswith("imispace run") else command


@pytest.fixture
def desk(tmp_path):
    """A new study, and beside it the tutorials' files as people save them."""
    init(tmp_path)
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "新聞.txt").write_text(text_of(DEMO / "news.txt"), "cp932", newline="\r\n")
    (tmp_path / "reviews.csv").write_text(text_of(DEMO / "reviews.csv"), "cp932")
    book = openpyxl.Workbook()
    book.active.append(["刺激語", "連想語", "関係"])
    for row in read_csv(DEMO / "pairs.csv"):
        book.active.append([cell.replace("antonym", "反意語") for cell in row.values()])
    book.save(tmp_path / "pairs.xlsx")
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if any(script_of(page))], ids=lambda page: page.stem)
def test_the_commands_of_a_page_work(page, desk):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    script = "\n".join(["set -ex -o pipefail", *script_of(page)])
    done = subprocess.run(
        ["bash", "-c", script], cwd=desk, env=environment, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr[-2000:]


@pytest.mark.parametrize(
    "example", sorted((CHECKOUT / "docs/examples").glob("*.yaml")), ids=lambda file: file.stem
)
def test_an_example_study_is_planned(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path in map(Path, re.findall(r"path: ([^,}\s]+)", text_of(example))):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("words")
    assert plan_study(load_study(example)).targets("write_report")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", BLOCK.sub("", text_of(page))):
        file = page.parent / target if target else page
        assert file.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(file), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []


def test_the_reference_is_that_of_the_schema():
    assert text_of(CHECKOUT / "docs/reference.md") == reference_page()
