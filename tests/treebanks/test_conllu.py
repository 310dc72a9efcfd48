import random

import pytest

from imispace.errors import UserError
from imispace.treebanks.brackets import write
from imispace.treebanks.conllu import binarise, parse_lines
from imispace.treebanks.tree import MAX_WORDS


def rows(words):
    cells = (word.split("|") for word in words.split("; "))
    return [f"{n}\t{form}\t_\t_\t_\t_\t{head}\t{relation}\t_\t_" for n, form, head, relation in cells]


def read(lines):
    return [(line, write(tree).replace("(_ ", "(")) for line, tree in parse_lines(lines, "t.conllu")]


def test_japanese_as_ginza_writes_it():
    words = "1|この|3|det; 2|温泉|3|compound; 3|旅館|6|nsubj; 4|は|3|case; 5|とても|6|advmod; 6|良い|0|root"
    assert read(["# text = この温泉旅館はとても良い", "# label = pos", *rows(words), ""]) == [
        (2, "(pos ((この) (((温泉) (旅館)) (は))) ((とても) (良い)))")
    ]


def test_ranges_and_empty_nodes_are_no_words():
    first = rows("1-2|don't|_|_; 1|do|3|aux; 2|n't|3|advmod; 3|go|0|root; 3.1|went|_|_; 4|New York|3|obj")
    assert read(["# newdoc", "# sentiment = 1", *first, "", "", *rows("1|#|0|root")]) == [
        (2, "(1 (do) ((n't) ((go) (New\xa0York))))"),
        (11, "(#)"),
    ]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (rows("1|a|2|x; 2|b|1|x"), "line 1: .*cycle"),
        (rows("1|a|0|x; 2|b|2|x"), "line 1: .*cycle"),
        (rows("1|a|0|x; 2|b|3|x"), "line 2: .*HEAD is '3'"),
        (rows("1|a|_|x"), "line 1: .*HEAD is '_'"),
        (rows("1|a|0|x; 1|b|0|x"), "line 2: .*blank line"),
        (["# label = a", "1 a _ _ _ _ 0 root _ _"], "line 2: .*tabs"),
        (["# label = a", "# label = b"], "line 2: .*already has a label"),
        ([*rows("1|a|0|x"), "", "# label = b"], "line 3: no sentence"),
        (rows("1|a|0|x") * (MAX_WORDS + 1), "line 1: .*limit"),
    ],
)
def test_a_broken_sentence_names_its_line(lines, message):
    with pytest.raises(UserError, match=f"t.conllu, {message}"):
        read(lines)


def test_two_thousand_levels():
    tree = binarise(["a"] * 2001, [*range(1, 2001), -1], ["dep"] * 2001)
    assert [span for span in tree.spans() if span[1] - span[0] > 1] == [(0, n) for n in range(2, 2002)]


@pytest.mark.parametrize("seed", range(20))
def test_without_crossing_arcs_every_subtree_is_a_phrase(seed):
    rng = random.Random(seed)
    heads, subtrees = [0] * 25, set()

    def grow(start, stop, parent):
        subtrees.add((start, stop))
        head = rng.randrange(start, stop)
        heads[head] = parent
        for low, high in ((start, head), (head + 1, stop)):
            while low < high:
                grow(low, low := rng.randint(low + 1, high), head)

    grow(0, 25, -1)
    assert subtrees <= set(binarise(["a"] * 25, heads, rng.choices(["compound", "obj"], k=25)).spans())


@pytest.mark.parametrize("seed", range(20))
def test_crossing_arcs_and_several_roots_keep_the_words_in_order(seed):
    rng = random.Random(seed)
    order, heads = rng.sample(range(15), 15), [0] * 15
    for place, word in enumerate(order):
        heads[word] = rng.choice([-1, *order[:place]])
    words = list(map(str, range(15)))
    tree = binarise(words, heads, ["dep"] * 15)
    assert [part.strip(")") for part in write(tree).split() if part != "(_"] == words
