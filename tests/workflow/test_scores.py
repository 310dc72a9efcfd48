"""From raw files to `tables/spaces.csv`, against loops written straight from the definitions."""

from collections import Counter

import numpy as np
import pytest

from imispace.sheets import read_csv
from workflow.helpers import Folder

WORDS = [f"w{number}" for number in range(40)]
MIN_COUNT, CUTOFFS, WIDTH, DIMENSIONS = 8, [1, 3, 8], 2, 6
STUDY = {
    "corpora": {
        "text": {"path": "text.txt", "tokenizer": "whitespace", "min_count": MIN_COUNT},
        "book": {"path": "book.csv", "format": "dictionary", "tokenizer": "whitespace", "min_count": 1},
    },
    "thesaurus": {"path": "classes.csv"},
    "spaces": {
        "corpus": ["text", "book"],
        "matrix": ["tf", "co", f"sw{WIDTH}", "cb"],
        "compression": ["none", "tr", "svd"],
        "dimensions": DIMENSIONS,
    },
    "benchmarks": {"pairs": {"path": "pairs.csv"}},
    "cutoffs": CUTOFFS,
}


def by_unit(units, words):
    tf = np.array([[unit.count(word) for unit in units] for word in words], float)
    return {"tf": tf, "co": np.array([tf[:, row > 0].sum(axis=1) for row in tf])}


def window(units, words):
    counts = Counter(
        (one, other)
        for unit in units
        for i, one in enumerate(unit)
        for j, other in enumerate(unit)
        if 0 < abs(i - j) <= WIDTH
    )
    return np.array([[counts[one, other] for other in words] for one in words], float)


def concept_base(entries, words):
    defining = np.array([[entries.get(head, []).count(word) for word in words] for head in words], float)
    return defining + 0.2 * np.sqrt(defining @ defining) + 0.2 * defining.T


def r_ave(vectors, pairs, common):
    def cosine(one, other):
        return (
            vectors[one]
            @ vectors[other]
            / (np.linalg.norm(vectors[one]) * np.linalg.norm(vectors[other]) or 1)
        )

    shares = []
    for cue, associate in pairs:
        gaps = [cosine(cue, word) - cosine(cue, associate) for word in common if word != cue]
        closer, tied = sum(gap > 1e-6 for gap in gaps), sum(abs(gap) <= 1e-6 for gap in gaps)
        shares += [min(max((cutoff - closer) / tied, 0), 1) for cutoff in CUTOFFS]
    return np.mean(shares)


def test_every_score_is_the_plain_one(tmp_path):
    random, odds = np.random.default_rng(0), 1 / np.arange(3, len(WORDS) + 3)

    def some_words(most):
        return random.choice(WORDS, random.integers(2, most), p=odds / odds.sum()).tolist()

    paragraphs, entries = [some_words(12) for _ in range(90)], {word: some_words(7) for word in WORDS[3:]}
    classes = sorted({(word, f"c{random.integers(7)}") for word in random.choice(WORDS, 50).tolist()})
    pairs = sorted({tuple(random.choice(WORDS, 2, replace=False).tolist()) for _ in range(150)})
    folder = Folder(tmp_path / "work", STUDY)
    files = {
        "text.txt": map(" ".join, paragraphs),
        "book.csv": [
            "headword,definition",
            *(f"{head},{' '.join(words)}" for head, words in entries.items()),
        ],
        "classes.csv": ["word,class", *map(",".join, classes)],
        "pairs.csv": ["cue,associate", *map(",".join, pairs)],
    }
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines))
    folder.run("evaluate")

    frequent = [word for word in WORDS if sum(unit.count(word) for unit in paragraphs) >= MIN_COUNT]
    defined = [[head, *words] for head, words in entries.items()]
    listed = [word for word in WORDS if any(word in unit for unit in defined)]
    corpora = {
        "text": (frequent, by_unit(paragraphs, frequent) | {f"sw{WIDTH}": window(paragraphs, frequent)}),
        "book": (listed, by_unit(defined, listed) | {"cb": concept_base(entries, listed)}),
    }
    common = set(frequent) & set(listed)
    covered, expected = [pair for pair in pairs if common.issuperset(pair)], {}
    for corpus, (words, matrices) in corpora.items():
        members = np.array([[(word, f"c{number}") in classes for number in range(7)] for word in words])
        for kind, matrix in matrices.items():
            spaces = {"none": matrix, f"svd{DIMENSIONS}": np.linalg.svd(matrix)[0][:, :DIMENSIONS]}
            for name, rows in (spaces if kind == "tf" else spaces | {"tr": matrix @ members}).items():
                vectors = dict(zip(words, rows, strict=True))
                expected[f"{corpus}-{kind}-raw-{name}"] = r_ave(vectors, covered, common)

    rows = [row for row in read_csv(folder / "results/tables/spaces.csv") if row["relation"] == "overall"]
    assert 30 < len(covered) < len(pairs) and {int(row["pairs"]) for row in rows} == {len(covered)}
    assert {row["space"]: float(row["r_ave"]) for row in rows} == pytest.approx(expected, abs=1e-4)
