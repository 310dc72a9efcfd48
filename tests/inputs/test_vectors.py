import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from imispace.errors import UserError
from imispace.inputs.vectors import read_vectors

WORDS = ["日本語", "1990", "null"]
VECTORS = [[1.0, -0.5], [0.25, 2.0], [0.0, 300.0]]
BODY = "日本語 1 -0.5\n1990 .25 2\nnull 0 3e2\n"


@pytest.fixture
def read(tmp_path):
    def read(content, name="vectors.txt", encoding=None):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        words, vectors = read_vectors(tmp_path / name, encoding)
        assert vectors.dtype == np.float32
        return words, vectors.tolist()

    return read


def binary(words, vectors, end=b"\n"):
    rows = (
        word + b" " + np.array(row, "<f4").tobytes() + end for word, row in zip(words, vectors, strict=True)
    )
    return f"{len(words)} {len(vectors[0])}\n".encode() + b"".join(rows)


FORMS = {
    "header": "3 2\n" + BODY,
    "no header": BODY,
    "count too low": "1 2\n" + BODY,
    "count too high": "999999999999 2\n" + BODY,
    "dimensions wrong": "3 300\n" + BODY,
    "trailing spaces and crlf": ("3 2\n" + BODY + "\n").replace("\n", " \r\n"),
    "tabs": BODY.replace(" ", "\t"),
    "double spaces": BODY.replace(" ", "  "),
    "repeated word": BODY + "1990 9 9\n",
    "bom": ("3 2\n" + BODY).encode("utf-8-sig"),
    "utf-16": ("3 2\n" + BODY).encode("utf-16"),
    "cp932": BODY.encode("cp932"),
    "euc-jp": BODY.encode("euc-jp"),
    "gzip": gzip.compress(BODY.encode()),
    "binary": binary([word.encode() for word in WORDS], VECTORS),
    "binary without newlines": binary([word.encode() for word in WORDS], VECTORS, b""),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_vectors(read, form):
    assert read(FORMS[form]) == (WORDS, VECTORS)


def test_a_given_encoding(read):
    assert read(BODY.encode("utf-16-le"), encoding="utf-16-le") == (WORDS, VECTORS)
    assert read("ｶｷ 1 2\n".encode("cp932"), encoding="cp932")[0] == ["ｶｷ"]


def test_spaces_inside_words(read):
    words = ["8\xa01/2", "東京\u3000駅", "\u3000", ". . .", "だ", "#", "\x85"]
    assert read("".join(f"{word} {n} 1\n" for n, word in enumerate(words))) == (
        words,
        [[n, 1] for n in range(7)],
    )


@pytest.mark.parametrize("cut", [1, 2])
def test_a_word_cut_inside_a_character_does_not_replace_a_whole_one(read, cut):
    words = ["日本語".encode()[:-cut], "日本".encode()]
    expected = (["日本\ufffd", "日本"], VECTORS[:2])
    assert read(words[0] + b" 1 -0.5\n" + words[1] + b" .25 2\n") == expected
    assert read(binary(words, VECTORS[:2]), "vectors.bin") == expected


def test_one_dimension_whose_first_word_is_a_number(read):
    assert read("1990 5\n犬 2\n") == (["1990", "犬"], [[5], [2]])
    assert read("1 1\n犬 2\n") == (["犬"], [[2]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BODY + "猫 1\n", "line 4: this line ends in 1 numbers, and the vectors have 2"),
        (BODY + "猫 1 2 3\n", "line 4: this line ends in 3 numbers"),
        (BODY + "猫\n", "line 4: this line ends in 0 numbers"),
        (BODY + "猫 nan 1\n", "line 4: .* not a finite number"),
        (BODY + "猫 1e99 1\n", "line 4: .* not a finite number"),
        (binary([b"a"], [[np.nan, 0]]), "not a finite number"),
        (FORMS["binary"][:-5], "cut short"),
        (b"\x80\x04\x95\0\0\0", "another program's own kind of file"),
        ("犬,1,2\n", "no vectors"),
        ("0 300\n", "no vectors"),
        ("", "no vectors"),
    ],
)
def test_broken_files_are_named(read, content, message):
    with pytest.raises(UserError, match=f"vectors.txt.*{message}"):
        read(content)


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.text('a1.犬だ\xa0\u3000#"', min_size=1, max_size=4), min_size=3, max_size=3, unique=True),
    arrays(np.float32, (3, 4), elements=st.floats(-1e3, 1e3, width=32)),
    st.booleans(),
)
def test_written_vectors_come_back_exactly(tmp_path_factory, words, vectors, is_binary):
    path = tmp_path_factory.getbasetemp() / ("v.bin" if is_binary else "v.txt")
    text = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, vectors, strict=True))
    path.write_bytes(binary([word.encode() for word in words], vectors) if is_binary else text.encode())
    found, read_back = read_vectors(path)
    assert found == words
    np.testing.assert_array_equal(read_back, vectors)
