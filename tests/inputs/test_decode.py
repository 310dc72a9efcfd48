import bz2
import gzip
import lzma

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from imispace.errors import UserError
from imispace.inputs import decode as decoding
from imispace.inputs.decode import decode, read_lines

TEXT = "犬が公園を走る。\n表の能力は十分だ。\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp932", "euc-jp", "iso-2022-jp"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("repeats", [1, 9000])
def test_every_usual_encoding_and_line_ending_gives_the_same_text(encoding, newline, repeats):
    assert decode((TEXT * repeats).replace("\n", newline).encode(encoding), "f") == TEXT * repeats


def test_big_endian_utf16():
    assert decode(("\ufeff" + TEXT).encode("utf-16-be"), "f") == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc-jp"])
@pytest.mark.parametrize("text", ["犬", "ねこ", "犬,猫,類義語", "ｶﾞｯｺｳのﾃﾚﾋﾞ", "★☆♪♪(^o^)♪", "犬\0\0\x01猫"])
def test_very_short_and_untidy_files(text, encoding):
    assert decode(text.encode(encoding), "f") == text + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "text", ["The café serves crème brûlée.\nA naïve “idea”.\n", "It’s fine.\nShe didn’t go.\n"]
)
def test_english_with_a_few_accents(encoding, text):
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp", "utf-8", "iso-2022-jp"])
@pytest.mark.parametrize("shift", [-2, -1, 0, 1])
def test_japanese_that_starts_after_much_ascii(encoding, shift):
    text = "a" * (3 * 65536 + shift) + TEXT
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp"])
def test_a_few_japanese_words_amid_markup(encoding):
    text = "1\tこの\t_\tDET\t_\t_\t2\tdet\t_\tSpaceAfter=No\n(3 (2 映画) (2 は))\n"
    assert decode(text.encode(encoding), "f") == text


def test_a_given_encoding_overrides_detection():
    data = "ｶｷｸｹ".encode("cp932")
    assert decode(data, "f") != "ｶｷｸｹ\n"
    assert decode(data, "f", "cp932") == "ｶｷｸｹ\n"
    assert decode(TEXT.encode("utf-8-sig"), "f", "utf-8") == TEXT


def test_a_wrong_encoding_or_a_damaged_byte_names_the_line():
    with pytest.raises(UserError, match="f, line 2: this line is not utf-8"):
        decode(("one\n" + TEXT).encode("cp932"), "f", "utf-8")
    with pytest.raises(UserError, match="f, line 20001: this line is not utf_8"):
        decode(TEXT.encode() * 10_000 + b"\xff\n", "f")


def test_two_encodings_in_one_file_are_refused():
    with pytest.raises(UserError, match="encoding"):
        decode(TEXT.encode() + TEXT.encode("cp932"), "f")


def test_binary_data_is_refused():
    with pytest.raises(UserError, match="not text"):
        decode(bytes(range(256)) * 4, "f")


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_compression_is_told_from_the_content(tmp_path, module):
    (tmp_path / "text").write_bytes(module.compress(TEXT.encode("cp932")))
    assert list(read_lines(tmp_path / "text")) == TEXT.splitlines()


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.text("a犬𠮷 \u2028\x85\x0c", max_size=6)),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.integers(1, 9),
)
def test_lines_do_not_depend_on_where_blocks_end(lines, newline, block):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "_BLOCK", block)
        text = decode("".join(line + newline for line in lines).encode(), "f", "utf-8")
    assert text == "".join(line + "\n" for line in lines)
