"""Every matrix against loops that follow its definition."""

import numpy as np
import pytest
from scipy import sparse

from imispace.errors import UserError
from imispace.spaces import matrices
from imispace.spaces.links import gloss
from imispace.spaces.spread import spread_space
from imispace.spaces.store import read_rows, write_rows
from imispace.spaces.weighting import log_entropy
from imispace.storage import write_description, write_json
from imispace.tokens.store import Units, write_units

WORDS = 9
SEEDS = range(8)


def random_units(seed, count=14):
    random = np.random.default_rng(seed)
    return [random.integers(-1, WORDS, random.integers(0, 15)).tolist() for _ in range(count)]


def batches(units, headwords=None, size=4):
    for first in range(0, len(units), size):
        part = units[first : first + size]
        heads = None if headwords is None else np.array(headwords[first : first + size], np.int32)
        ids = np.array([word for unit in part for word in unit], np.int32)
        yield Units(ids, np.cumsum([0, *map(len, part)]), heads)


def entries(seed):
    return random_units(seed, 6), np.random.default_rng(seed).permutation(WORDS)[:6].tolist()


def plain_tf(units):
    return [[unit.count(word) for unit in units] for word in range(WORDS)]


def plain_co(units):
    return [[sum(unit.count(j) for unit in units if i in unit) for j in range(WORDS)] for i in range(WORDS)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("count", "plain"), [(matrices.term_frequency, plain_tf), (matrices.cooccurrence, plain_co)]
)
def test_tf_and_co(seed, count, plain):
    units = random_units(seed)
    assert count(batches(units), WORDS).toarray().tolist() == plain(units)
    definitions, headwords = entries(seed)
    whole = [[head, *words] for head, words in zip(headwords, definitions, strict=True)]
    assert count(batches(definitions, headwords), WORDS).toarray().tolist() == plain(whole)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("width", [1, 5, 9, 10**9])
def test_a_window_stays_in_its_unit_and_rare_words_keep_their_places(seed, width):
    units, expected = random_units(seed), np.zeros((WORDS, WORDS))
    for unit in units:
        for here, i in enumerate(unit):
            for there, j in enumerate(unit):
                if i >= 0 and j >= 0 and 0 < abs(here - there) <= width:
                    expected[i, j] += 1
    assert np.array_equal(matrices.sliding_window(batches(units), WORDS, width).toarray(), expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_concept_base(seed):
    definitions, headwords = entries(seed)
    m = np.zeros((WORDS, WORDS))
    for head, words in zip(headwords, definitions, strict=True):
        m[head] = [words.count(word) for word in range(WORDS)]
    found = matrices.concept_base(batches(definitions, headwords), WORDS).toarray()
    np.testing.assert_allclose(found, m + 0.2 * np.sqrt(m @ m) + 0.2 * m.T, rtol=1e-6)


def test_characters_counts_each_word_s_spelling():
    words = ["日曜日", "日本", "𠮷"]
    letters = sorted(set("".join(words)))
    assert matrices.characters(words).toarray().tolist() == [[w.count(c) for c in letters] for w in words]


def test_kanji_leaves_out_kana_and_letters():
    assert matrices.kanji(["山々", "やま", "山A山"]).toarray().tolist() == [[1], [0], [2]]


def plain_links(definitions, headwords):
    def unit(rows):
        return np.array([row / (np.linalg.norm(row) or 1) for row in rows])

    counts = np.zeros((WORDS, WORDS), np.float32)
    for head, words in zip(headwords, definitions, strict=True):
        counts[head] = [words.count(word) for word in range(WORDS)]
    weighted = log_entropy(sparse.csr_array(counts)).toarray()
    defining = unit(unit(weighted) + 0.5 * np.eye(WORDS))
    return unit, defining, defining + 0.4 * unit(weighted.T)


@pytest.mark.parametrize("seed", SEEDS)
def test_gloss(seed):
    _, defining, linked = plain_links(*entries(seed))
    np.testing.assert_allclose(gloss(batches(*entries(seed)), WORDS).toarray(), linked @ defining, atol=1e-6)


def test_spreading_gives_every_word_of_the_dictionary_the_sum_over_its_links(tmp_path):
    for name in ("dictionary", "space", "spread"):
        (tmp_path / name).mkdir()
    write_units(tmp_path / "dictionary", 0, batches(*entries(0)), True)
    write_json(tmp_path / "dictionary" / "words.json", list("abcdefghi"))
    write_description(tmp_path / "dictionary", "corpus", shards=1, tokenizer={})
    vectors = np.random.default_rng(0).standard_normal((4, 3)).astype(np.float32)
    write_rows(tmp_path / "space", "space", list("hzbc"), vectors, tokenizer={})
    spread_space(tmp_path / "spread", tmp_path / "space", tmp_path / "dictionary")
    unit, _, linked = plain_links(*entries(0))
    shared = unit(vectors[[0, 2, 3]])
    expected = linked[:, [7, 1, 2]] @ unit(shared - shared.mean(axis=0))
    np.testing.assert_allclose(read_rows(tmp_path / "spread"), expected, atol=1e-6)


def test_a_shard_with_no_units_counts_nothing():
    assert matrices.sliding_window([], WORDS, 2).nnz == 0
    assert matrices.term_frequency([], WORDS).shape == (WORDS, 0)
    assert matrices.cooccurrence([], WORDS).shape == (WORDS, WORDS)


def test_a_product_too_large_for_memory_is_refused_before_it_is_formed():
    one_long_unit = sparse.csr_array(np.ones((2_000_000, 1), np.float32))
    with pytest.raises(UserError, match="Raise `min_count`"):
        matrices.product(one_long_unit, one_long_unit.T.tocsr())
