import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from imispace.inputs.text import normalise, printable


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        (unicodedata.normalize("NFD", "ガラスのばら"), "ガラスのばら"),
        ("ｶﾞｯｺｳのﾊﾟﾝ", "ガッコウのパン"),
        ("ｱ" * 15 + "ｶﾞ", "ア" * 15 + "ガ"),
        ("ＮＨＫ１２３", "NHK123"),
        ("\u3000犬\u3000\t猫\xa0", "犬 猫"),
        ("図書\0館\x07\x1b", "図書館"),
        ("\ufeff葛\U000e0100飾\u200b区", "葛飾区"),
        ("か\0\u3099", "が"),
        ("null", "null"),
    ],
)
def test_forms_of_a_word_become_one(written, normal):
    assert normalise(written) == normal


def test_windows_and_unix_readings_of_the_same_jis_bytes_agree():
    for cell in range(0x40, 0x7F):
        character = bytes([0x81, cell])
        assert normalise(character.decode("cp932")) == normalise(character.decode("shift_jis"))


@settings(derandomize=True, database=None, max_examples=300)
@given(st.text("aeA 　ｶﾊﾞﾟかは\u3099\u309a\u0301\u0323゛①㍿ﬁ漢\uf900ー・\u1100\u1161\u11a8\n", max_size=60))
def test_it_is_nfkc_with_tidy_spaces(text):
    assert normalise(text) == " ".join(unicodedata.normalize("NFKC", text).split())


@settings(derandomize=True, database=None, max_examples=300)
@given(st.text())
def test_a_second_pass_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)


def test_printable_text_cannot_steer_a_terminal():
    assert printable("ｲﾇ\x1b[2J\r猫") == "ｲﾇ[2J 猫"
