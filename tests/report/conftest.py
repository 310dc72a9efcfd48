"""Small studies, each run once through the real workflow, and a browser to open their reports."""

import csv
import random
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
import yaml

IMAGE = "<img/src=x/onerror=alert`1`>"
SCRIPT = "</script><script>alert`2`</script>"
RELATIONS = ['<b>"a" & b</b>', "色の仲間", "constructor", "100%_$x^{2}\\"]
LABELS = ["<i>悪い</i>", "__proto__"]
TOPICS = [
    [IMAGE, SCRIPT, "<!--", "&amp;", "__proto__", "constructor"],
    ["赤", "青", "緑", "黄", "白", "黒"],
    ["犬", "猫", "馬", "牛", "鳥", "魚"],
    ["one", "two", "three", "four", "five", "six"],
]

TEXT = {"text": {"path": "text.txt", "tokenizer": "whitespace", "min_count": 1}}
TREES = {
    "treebanks": {"mine": {"path": "trees.txt", "tokenizer": "whitespace"}},
    "trees": {"treebank": "mine", "model": "mixture", "dimensions": 4, "components": 2, "epochs": 2},
}
STUDIES = {
    "both halves": {
        "corpora": TEXT,
        "spaces": [
            {"corpus": "text", "matrix": ["tf", "sw2"]},
            {"corpus": "text", "matrix": "sw2", "compression": "ri", "dimensions": [2, 8]},
            {"name": "tuned", "blend": ["text-tf-raw-none", "text-sw2-raw-ri2"], "focus": RELATIONS[:3]}
            | {"learn_from": "own"},
        ],
        "benchmarks": {
            "own": {"path": "own.csv", "model_labelled": True},
            "own-dev": {"path": "own.csv", "model_labelled": True, "half": "dev"},
            "rated": {"path": "rated.csv"},
        },
        "cutoffs": [1, 3, 5],
        "treebanks": TREES["treebanks"],
        "trees": TREES["trees"] | {"model": ["rnn", "mixture"], "replicas": 2},
    },
    "trees only": TREES | {"trees": TREES["trees"] | {"model": "rnn", "replicas": 1, "epochs": 1}},
    "no benchmark": {"corpora": TEXT, "spaces": {"corpus": "text", "matrix": "tf"}},
    "one imported space, only rated": {
        "spaces": {"name": "outside", "path": "vectors.txt"},
        "benchmarks": {"rated": {"path": "rated.csv"}},
    },
    "a corpus only": {"corpora": TEXT},
}


def _write_table(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def _write_inputs(folder):
    chance, words = random.Random(0), [word for topic in TOPICS for word in topic]
    lines = [" ".join([*chance.sample(topic, 4), chance.choice(words)]) for topic in TOPICS * 30]
    (folder / "text.txt").write_text("\n".join(lines), encoding="utf-8")
    pairs = [
        (cue, topic[(place + step) % 6], relation)
        for topic, relation in zip(TOPICS, RELATIONS, strict=True)
        for place, cue in enumerate(topic)
        for step in (1, 2)
    ]
    _write_table(
        folder / "own.csv", ["cue", "associate", "relation"], [*pairs, ("赤", "<u>紫</u>", RELATIONS[1])]
    )
    rated = [(cue, associate, chance.randint(1, 6)) for cue, associate, _ in pairs]
    _write_table(folder / "rated.csv", ["cue", "associate", "similarity"], rated)
    vectors = [f"{word} {chance.random():.3f} {chance.random():.3f} {chance.random():.3f}" for word in words]
    (folder / "vectors.txt").write_text("\n".join([f"{len(words)} 3", *vectors]), encoding="utf-8")
    trees = [
        "({0} ({0} {1}) ({0} ({0} {2}) ({0} {3})))".format(label, *chance.sample(topic, 3))
        for label, topic in list(zip(LABELS, TOPICS, strict=False)) * 30
    ]
    (folder / "trees.txt").write_text("\n".join(trees), encoding="utf-8")


@pytest.fixture(scope="session")
def markup():
    return {"words": TOPICS[0], "relations": RELATIONS, "labels": LABELS}


@pytest.fixture(scope="session")
def results_of(tmp_path_factory):
    @cache
    def run(study):
        folder = tmp_path_factory.mktemp("study")
        _write_inputs(folder)
        (folder / "study.yaml").write_text(yaml.safe_dump(STUDIES[study], sort_keys=False), encoding="utf-8")
        command = [Path(sys.executable).with_name("imispace"), "run", "study.yaml", "--cores", "1"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return folder / "results"

    return run


@pytest.fixture(scope="session")
def opened():
    """Opens a report, and on leaving it asserts that it raised no error and asked for no other file."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("the report's browser tests need `chromium` on the PATH")
    from playwright.sync_api import sync_playwright

    @contextmanager
    def open_report(results, width=1280):
        page, faults = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
        address = (results / "report.html").as_uri()
        page.on("console", lambda message: faults.append(f"console: {message.text}"))
        page.on("pageerror", lambda error: faults.append(f"error: {error}"))
        page.on("dialog", lambda dialog: faults.append(f"dialog: {dialog.message}") or dialog.dismiss())
        page.on("request", lambda asked: asked.url.startswith((address, "data:")) or faults.append(asked.url))
        page.goto(address)
        yield page
        page.close()
        assert faults == []

    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield open_report
        browser.close()
