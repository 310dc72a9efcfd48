import gzip
import random
from collections import Counter

import pyarrow.parquet as pq
import pytest

from imispace.errors import UserError
from imispace.inputs import corpus
from imispace.tokens import gather


def test_rare_words_keep_their_places_and_ties_go_by_word(tokenise):
    tokens = tokenise("b x a c\n\nc a b c\ny\n", tokenizer="whitespace", min_count=2)
    assert tokens.words == ["c", "a", "b"]
    assert tokens.units == [["b", None, "a", "c"], ["c", "a", "b", "c"], [None]]
    assert pq.read_table(tokens.folder / "vocabulary.parquet").to_pydict() == {
        "word": tokens.words,
        "count": [3, 2, 2],
    }
    sizes = {"kind": "text", "units": 3, "tokens": 9, "types": 5, "vocabulary": 3}
    assert sizes.items() <= tokens.description.items()


DICTIONARY = (
    "headword\tdefinition\n子供部屋\t子供が遊ぶ部屋\n犬\t走る動物\n猫\t眠る動物\n犬\t猫を追う\n空\t\n"
)


@pytest.mark.parametrize("shards", [1, 3, 6])
def test_a_dictionary_has_one_unit_for_each_headword(tokenise, shards):
    tokens = tokenise(DICTIONARY, format="dictionary", min_count=2, shards=shards)
    assert tokens.words == ["動物", "猫", "子供部屋", "犬", "空"]
    assert tokens.headwords == ["子供部屋", "犬", "猫", "空"]
    assert tokens.units == [[None] * 3, [None, "動物", "猫", None], [None, "動物"], []]
    assert tokens.description["tokens"] == 13


def test_a_stop_word_loses_its_entry_too(tokenise):
    tokens = tokenise(DICTIONARY, format="dictionary", stop_words=["猫"])
    assert tokens.headwords == ["子供部屋", "犬", "空"]
    assert "猫" not in tokens.words


@pytest.mark.parametrize("shards", [1, 2, 7, 200])
@pytest.mark.parametrize("seed", [0, 1])
def test_any_number_of_shards_gives_the_plain_count(tokenise, tmp_path, monkeypatch, shards, seed):
    monkeypatch.setattr(corpus, "PIECE", 60)
    monkeypatch.setattr(gather, "_BATCH_TOKENS", 50)
    generator, units = random.Random(seed), []
    (tmp_path / "texts").mkdir()
    for number in range(30):
        sizes = [generator.randrange(6) for _ in range(generator.choice([0, 1, 2, 40]))]
        lines = [[f"w{int(generator.paretovariate(0.5))}" for _ in range(size)] for size in sizes]
        data = "\n".join(map(" ".join, lines)).encode()
        (tmp_path / f"texts/{number:02}").write_bytes(data if number % 5 else gzip.compress(data))
        units += filter(None, lines)
    counts = Counter(word for unit in units for word in unit)

    tokens = tokenise(path=str(tmp_path / "texts"), tokenizer="whitespace", min_count=3, shards=shards)
    assert tokens.words == sorted((w for w in counts if counts[w] >= 3), key=lambda w: (-counts[w], w))
    assert tokens.units == [[word if counts[word] >= 3 else None for word in unit] for unit in units]
    parts = [tokens.shard(number) for number in range(shards)]
    assert [unit for part in parts for unit in part] == tokens.units
    assert all(parts[:7])


def test_a_corpus_with_no_words(tokenise):
    with pytest.raises(UserError, match="the corpus 'mine' has no words"):
        tokenise("\n。\n")
    with pytest.raises(UserError, match="the corpus 'mine' has no words"):
        tokenise("headword,definition\n", format="dictionary")


def test_a_min_count_that_leaves_nothing(tokenise):
    with pytest.raises(UserError, match=r"`min_count: 5` leaves .* '犬', has a count of 2"):
        tokenise("犬と犬と猫", min_count=5)
