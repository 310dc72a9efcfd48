"""What counts as a word, and the user's control over it."""

import random
import sys
import unicodedata

import ipadic
import MeCab
import pytest
from pydantic import ValidationError

from imispace.errors import UserError
from imispace.inputs.text import normalise
from imispace.tokens import mecab, user_dictionary
from imispace.tokens.analyser import base_forms, morphemes
from imispace.tokens.settings import Corpus

TEXT = "彼は3匹の犬と公園を走っていた。\nガラスのコップが美しかった。\n"
WORDS = [["犬", "公園", "走る"], ["ガラス", "コップ", "美しい"]]


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace("ガラスのコップ", "ｶﾞﾗｽのｺｯﾌﾟ").encode("cp932"),
        "　" + TEXT.replace("\n", "　\r\n　\r\n"),
        TEXT.replace("犬と公園", "犬と\0公\x01園") + "\x1a",
        TEXT + "★※→ :-) 😀\nです。\n",
    ],
)
def test_content_words_in_their_dictionary_form(tokenise, text):
    assert tokenise(text).units == WORDS


def test_unknown_words_keep_their_spelling(tokenise):
    assert tokenise("ＮＨＫとNHKとnullとモフモフリン").units == [["NHK", "NHK", "null", "モフモフリン"]]


def test_unidic_keeps_the_written_base_form(tokenise):
    assert tokenise("静かな東京へ帰った。", tokenizer="unidic").units == [["静か", "東京", "帰る"]]


def test_keys_give_what_mecabs_own_features_give(tokenise):
    """Homographs in random company, against a plain loop over nodes."""
    parts = "行っ た て い ない 来 し なっ あっ 東京 都 きれい かけ から を は に 犬 よ さ れ モフ abc 、 。 生".split()  # noqa: SIM905
    generator = random.Random(0)
    lines = ["".join(generator.choices(parts, k=12)) for _ in range(2000)]
    tagger, expected = MeCab.Tagger(ipadic.MECAB_ARGS), []
    for line in lines:
        node, words = tagger.parseToNode(normalise(line)), []
        while node := node.next:
            fields = node.feature.split(",")
            if "-".join(fields[:2]) in mecab.DICTIONARIES["mecab"].content:
                words.append(node.surface if fields[6] == "*" else fields[6])
        expected += [words] if words else []
    assert tokenise("\n".join(lines)).units == expected


def test_two_million_characters_with_no_full_stop(tokenise):
    [unit] = tokenise("犬が走り猫が眠り" * 250_000).units
    assert (unit.count("犬"), unit.count("猫")) == (250_000, 250_000)


def test_a_long_line_is_cut_between_sentences(tokenise):
    assert tokenise("自動車が図書館に着く。" * 1000).units == [["自動車", "図書館", "着く"] * 1000]


def test_whitespace_keeps_every_token_spelt_as_benchmarks_are(tokenise):
    units = tokenise("The は　。 007\tnull 8\xa01/2 ｲﾇ =1 \0\n", tokenizer="whitespace").units
    assert units == [["The", "は", "。", "007", "null", "8 1/2", "イヌ", "=1"]]


def test_english(tokenise):
    units = tokenise("The dog’s well-known café isn't in 1990s Paris, it's here.", tokenizer="english").units
    assert units == [["dog", "well-known", "café", "paris"]]


def test_parts_of_speech(tokenise):
    assert tokenise(TEXT, parts_of_speech=["動詞-自立", "形容詞", "名詞,代名詞"]).units == [
        ["彼", "走る"],
        ["美しい"],
    ]


def test_stop_words_pass_through_the_normaliser(tokenise, tmp_path):
    (tmp_path / "stop.txt").write_bytes("ｶﾞﾗｽ\r\n\r\n走る　\r\n".encode("cp932"))
    expected = [["犬", "公園"], ["コップ", "美しい"]]
    assert tokenise(TEXT, stop_words=["ｶﾞﾗｽ", "走る"]).units == expected
    assert tokenise(TEXT, stop_words=str(tmp_path / "stop.txt")).units == expected
    assert tokenise("Dogs bark", tokenizer="english", stop_words=["DOGS"]).units == [["bark"]]


@pytest.mark.parametrize("tokenizer", ["mecab", "unidic"])
def test_forced_terms_are_one_word_the_longest_first(tokenise, tokenizer):
    terms = ["自然言語", "自然言語処理", "ＡＩ", "君の名は", "C++"]
    text = "自然言語処理とAIのMAILで君の名はを見た\n自然言語\n㐀とC++\n"
    expected = [["自然言語処理", "AI", "MAIL", "君の名は", "見る"], ["自然言語"], ["㐀", "C++"]]
    assert tokenise(text, tokenizer=tokenizer, forced_terms=terms).units == expected


def test_forced_terms_join_tokens(tokenise):
    assert tokenise(
        "The Who in New York", tokenizer="english", forced_terms=["new york", "The Who"]
    ).units == [["the who", "new york"]]
    assert tokenise("a b a ｃ", tokenizer="whitespace", forced_terms=["a c"]).units == [["a", "b", "a c"]]


def test_terms_that_match_nothing_are_reported(tokenise, capsys):
    listed = {
        "stop_words": ["犬", "走っ"],
        "forced_terms": ["公園", "宇宙船"],
        "parts_of_speech": ["名詞", "名刺"],
    }
    unmatched = tokenise(TEXT, shards=2, **listed).description["unmatched"]
    assert unmatched == {"stop_words": ["走っ"], "forced_terms": ["宇宙船"], "parts_of_speech": ["名刺"]}
    assert "nothing matches these `forced_terms`: 宇宙船" in capsys.readouterr().err


ENTRIES = "ＮＨＫ教育,,,,名詞,固有名詞,組織,*,*,*,ＮＨＫ教育\n意味空間,1285,1285,100,名詞,一般\n未出現,,,,名詞,一般\n"


def test_a_user_dictionary_from_its_source_or_compiled(tokenise, tmp_path):
    text, expected = "ＮＨＫ教育の意味空間を見た", [["NHK教育", "意味空間", "見る"]]
    (folder := tmp_path / "私の 辞書's, new").mkdir()
    (folder / "mine.csv").write_bytes(ENTRIES.encode("cp932"))
    tokens = tokenise(text, user_dictionary=str(folder / "mine.csv"))
    assert (tokens.units, tokens.description["unmatched"]) == (expected, {"user_dictionary": ["未出現"]})
    compiled = user_dictionary.load(str(folder / "mine.csv"), "mecab", tmp_path).compiled.rename(
        folder / "mine.dic"
    )
    assert tokenise(text, user_dictionary=str(compiled)).units == expected
    with pytest.raises(
        UserError, match=r"mine\.dic: .*not a user dictionary compiled in UTF-8 for unidic-lite"
    ):
        tokenise(text, user_dictionary=str(compiled), tokenizer="unidic")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("mine.csv", "意味空間\n", "line 1: an entry must be.*forced_terms"),
        ("mine.csv", ENTRIES + "語,5146,5146,1,名詞\n", "line 4: .*don't fit"),
        ("mine.csv", "ググる,,,,動詞\n", "line 1: .*Only a noun"),
        ("mine.dic", "not a dictionary" * 20, "not a user dictionary"),
    ],
)
def test_a_faulty_user_dictionary_is_named(tokenise, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content.encode())
    with pytest.raises(UserError, match=message):
        tokenise(TEXT, user_dictionary=str(tmp_path / name))


def test_a_missing_dictionary_says_what_to_install(tokenise, monkeypatch):
    monkeypatch.setitem(sys.modules, "unidic_lite", None)
    with pytest.raises(UserError, match="pip install unidic-lite"):
        tokenise(TEXT, tokenizer="unidic")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"stop_words": ["a", False]}, "in quotes"),
        ({"stop_words": [None]}, "in quotes"),
        ({"forced_terms": [7]}, "in quotes"),
        ({"tokenizer": "english", "parts_of_speech": "名詞"}, "needs MeCab"),
        ({"encoding": "sjiss"}, "unknown encoding"),
        ({"dataset": "livedor", "path": None}, "Did you mean 'livedoor'"),
        ({"dataset": "livedoor"}, "either `path` or `dataset`"),
        ({"format": "dictionary", "unit": "file"}, "always the entry"),
        ({"columns": {"headword": 1, "definition": "語義"}}, "every column"),
    ],
)
def test_slips_in_the_settings(settings, message):
    with pytest.raises(ValidationError, match=message):
        Corpus(**{"path": "a.txt", **settings})


def test_morphemes():
    assert morphemes("ｲﾇが走った") == [
        ("イヌ", "イヌ", "名詞-一般"),
        ("が", "が", "助詞-格助詞-一般"),
        ("走っ", "走る", "動詞-自立"),
        ("た", "た", "助動詞"),
    ]
    assert [morpheme.surface for morpheme in morphemes("犬と犬と犬")] == list("犬と犬と犬")
    assert morphemes("") == []


def test_base_forms_of_one_inflected_word():
    words = ["走った", "美しかった", "勉強する", "静かな", "走らない", "動物病院", "です", ""]
    assert base_forms(words, {"tokenizer": "mecab"}) == [
        "走る",
        "美しい",
        "勉強",
        "静か",
        None,
        None,
        None,
        None,
    ]
    assert base_forms(["Dog"], {"tokenizer": "english"}) == ["dog"]
    assert base_forms(["走った"], {"tokenizer": "whitespace"}) == [None]
