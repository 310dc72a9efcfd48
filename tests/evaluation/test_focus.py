"""A focused space gains from real labels, and from nothing else."""

import numpy as np
import pytest

from imispace.evaluation.focus import focus_space, fold_weights
from imispace.evaluation.folds import FOLDS, folds_of
from imispace.evaluation.pairs import Pair, write_pairs
from imispace.evaluation.rank import rank_pairs
from imispace.evaluation.settings import Focus
from imispace.evaluation.statistics import auto_cutoffs, chance_within
from imispace.spaces.blend import blend_spaces
from imispace.spaces.norms import unit_rows
from imispace.spaces.store import write_rows
from imispace.storage import write_json

WORDS = [f"w{n}" for n in range(1200)]
SYNONYMS, ANTONYMS = np.arange(1200).reshape(2, 300, 2)


def planted(random, *related):
    rows = random.standard_normal((len(WORDS), 12)).astype(np.float32)
    for pairs in related:
        rows[pairs[:, 1]] += 1.2 * rows[pairs[:, 0]]
    return rows


def gain(folder, parts, labelled, scored, **focus):
    """`R_ave` of each set of `scored` pairs in the focused space, less that in the even blend."""

    def made(name):
        (folder / name).mkdir()
        return folder / name

    folders = [made(f"part{n}") for n in range(len(parts))]
    for part, rows in zip(folders, parts, strict=True):
        write_rows(part, "space", WORDS, rows, tokenizer={"tokenizer": "whitespace"})
    pairs = [Pair(WORDS[a], WORDS[b], [name], {}) for name, rows in labelled.items() for a, b in rows]
    write_pairs(made("benchmark"), pairs)
    even = [1.0] * len(parts)
    focus_space(made("focused"), folders, [folder / "benchmark"], even, Focus(**focus), {}, 0)
    blend_spaces(made("even"), folders, even)
    write_json(folder / "words.json", WORDS)
    np.save(folder / "pairs.npy", np.concatenate(scored))
    r_ave = []
    for name in ("focused", "even"):
        rank_pairs(made(f"{name}-ranks"), folder / name, folder, "cpu")
        ranks = np.load(folder / f"{name}-ranks" / "ranks.npz")
        chance = chance_within(ranks["closer"], ranks["tied"], auto_cutoffs(len(WORDS)))
        r_ave.append(chance.mean(axis=0).reshape(len(scored), -1).mean(axis=1))
    return r_ave[0] - r_ave[1]


def test_real_labels_give_a_gain(tmp_path):
    random = np.random.default_rng(0)
    parts = [planted(random, SYNONYMS), *(planted(random) for _ in range(4))]
    assert gain(tmp_path, parts, {"synonym": SYNONYMS}, [SYNONYMS], focus="類義語")[0] > 0.3


def test_a_suppressed_relation_falls_while_the_favoured_one_stays(tmp_path):
    random = np.random.default_rng(0)
    parts = [planted(random, SYNONYMS), planted(random, SYNONYMS, ANTONYMS)]
    labelled = {"synonym": SYNONYMS, "antonym": ANTONYMS}
    synonyms, antonyms = gain(
        tmp_path, parts, labelled, [SYNONYMS, ANTONYMS], focus="synonym", suppress="antonym"
    )
    assert antonyms < -0.15 and synonyms > -0.08


@pytest.mark.parametrize("leaking", [False, True])
def test_shuffled_labels_give_no_gain_unless_they_leak(tmp_path, monkeypatch, leaking):
    """Twenty weights on sixty pairs, listed both ways round, fit any labels that reach them."""
    if leaking:
        monkeypatch.setattr(
            "imispace.evaluation.focus.may_learn_from", lambda folds, fold: folds[:, 0] != fold
        )
    gains = []
    for seed in range(4):
        random = np.random.default_rng(seed)
        shuffled = np.column_stack([SYNONYMS[:60, 0], random.permutation(SYNONYMS[:, 1])[:60]])
        both_ways = np.concatenate([shuffled, shuffled[:, ::-1]])
        parts = [planted(random, SYNONYMS)[:, :3] for _ in range(20)]
        (folder := tmp_path / str(seed)).mkdir()
        gains.append(gain(folder, parts, {"synonym": both_ways}, [both_ways], focus="synonym")[0])
    assert (np.mean(gains) > 0.01) == leaking


@pytest.mark.parametrize("side", [0, 1])
def test_a_fold_s_weights_ignore_every_pair_that_holds_one_of_its_words(side):
    random = np.random.default_rng(0)
    blocks, folds = [unit_rows(planted(random, SYNONYMS)), unit_rows(planted(random))], folds_of(WORDS)
    changed = SYNONYMS.copy()
    held = folds[changed[:, side]] == 3
    changed[held, 1 - side] = random.integers(len(WORDS), size=held.sum())
    before, after = (fold_weights(blocks, folds, p, ANTONYMS, np.ones(2), 0) for p in (SYNONYMS, changed))
    assert [np.array_equal(a, b) for a, b in zip(before, after, strict=True)] == [
        f == 3 for f in range(FOLDS + 1)
    ]
