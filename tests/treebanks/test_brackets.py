import tracemalloc
from itertools import repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from imispace.errors import UserError
from imispace.treebanks.brackets import parse, parse_lines, write
from imispace.treebanks.tree import MAX_WORDS, Tree, from_gaps

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def trees_of(text):
    return [(line, write(tree)) for line, tree in parse_lines(text.split("\n"), "t.txt")]


def test_nodes_are_in_post_order():
    tree = parse("(3 (2 a) (4 (1 b) (0 c)))")
    assert tree == Tree(["a", "b", "c"], [-1, -1, -1, 1, 0], [-1, -1, -1, 2, 3], ["2", "1", "0", "4", "3"])
    assert tree.spans() == [(0, 1), (1, 2), (2, 3), (1, 3), (0, 3)]


@pytest.mark.parametrize(
    ("given_as", "read_as"),
    [
        ("(pos 良い)", "(pos 良い)"),
        ("(3 (2 a) (2 b) (2 c) (2 d))", "(3 (2 a) (_ (2 b) (_ (2 c) (2 d))))"),
        ("(4 (3 (2 a)))", "(4 a)"),
        ("( (3 (2 a) (2 b)) )", "(3 (2 a) (2 b))"),
        ("(_ (3 a))", "(3 a)"),
        ("(3 ((2 a) (2 b)) (_ c))", "(3 (_ (2 a) (2 b)) (_ c))"),
        ("(pos not (_ very good))", "(pos (_ not) (_ (_ very) (_ good)))"),
        ("(pos (very) (good))", "(pos (_ very) (_ good))"),
        ("(3(2 a)(2\tb))", "(3 (2 a) (2 b))"),
        ("(\n  3\n  (2\n a)\n\n  (2 b)\n)\n", "(3 (2 a) (2 b))"),
        ("　(正　(中　とても)　 (正 良い)　)", "(正 (中 とても) (正 良い))"),
        ("(正 (中 　) (中 山田　太郎))", "(正 (中 　) (中 山田　太郎))"),
    ],
)
def test_ordinary_forms(given_as, read_as):
    assert write(parse(given_as)) == read_as


def test_escapes_and_no_break_spaces():
    tree = parse("(1 (2 -LRB-) (2 2\xa01\\/2) (2 :\\)) (2 \\() (2 a\\b) (2 _) (2 -RRB-))")
    assert tree.words == ["(", "2\xa01/2", ":)", "(", "a\\b", "_", ")"]


def test_each_tree_has_the_line_where_it_starts():
    assert trees_of("\n(1 a)\n(2\n  (1 b)\n(1 c))\n\n(0 d)") == [
        (2, "(1 a)"),
        (3, "(2 (1 b) (1 c))"),
        (7, "(0 d)"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(1 a)\n(2 (1 b) (1 c)\n(1 d)", "line 2: .*lacks a"),
        ("(1 a)\n(2 (1 b) (1 c)))", "line 2: .*too many"),
        ("(1 a)\n(2 (1 b)) (1 c)", "line 2: .*too many"),
        ("(1 a)\n2 (1 b) (1 c))", "line 2: .*starts with '2'"),
        ("(1 a)\n(2 (1 b) ())", "line 2: .*empty"),
        ("(1 a)\n" * 3 + "(2 (1 b) (1 c)\n(1 d)\n(1 e))", "line 4: .*lacks a"),
    ],
)
def test_a_broken_tree_names_its_line(text, message):
    with pytest.raises(UserError, match=f"t.txt, {message}"):
        trees_of(text)


@pytest.mark.parametrize(
    "text", ["(1 (0 a) " * 2000 + "(0 b)" + ")" * 2000, "(1 " * 2000 + "(0 a)" + " (0 b))" * 2000]
)
def test_two_thousand_levels(text):
    tree = parse(text)
    assert len(tree.words) == 2001
    assert write(tree) == text


@pytest.mark.parametrize("piece", ["(", "(1 a) ", "word "])
@pytest.mark.parametrize("on_one_line", [True, False])
def test_a_tree_past_the_limit_is_refused_before_it_is_read(piece, on_one_line):
    lines = ["(1 " + piece * 1_000_000] if on_one_line else repeat("(1 " + piece * 10)
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match=f"limit of {MAX_WORDS:,}"):
            list(parse_lines(lines))
        assert tracemalloc.get_traced_memory()[1] < 5e6
    finally:
        tracemalloc.stop()


LABELS = st.sampled_from(["0", "4", "positive", "否定", "_"])
NESTED = st.recursive(
    st.tuples(LABELS, st.text("aあ'-_\xa0", min_size=1, max_size=3)),
    lambda inner: st.tuples(LABELS, st.lists(inner, min_size=1, max_size=4)),
    max_leaves=15,
)


def spell(nested, space):
    label, content = nested
    inside = content if isinstance(content, str) else space.join(spell(child, space) for child in content)
    return f"({label}{space}{inside})"


def binary(nested):
    label, content = nested
    if isinstance(content, str):
        return nested
    first, *rest = content
    if not rest:
        inner_label, inner = binary(first)
        return (inner_label if label == "_" else label, inner)
    return (label, [binary(first), binary(("_", rest))])


@seeded
@given(NESTED, st.sampled_from([" ", "\t", "  ", "\n  "]))
def test_any_tree_is_made_binary_as_by_recursion(nested, space):
    assert write(parse(spell(nested, space))) == spell(binary(nested), " ")


@seeded
@given(st.lists(st.tuples(st.text("()\\/*a語-", min_size=1), st.integers(0, 5)), min_size=1))
def test_what_is_written_is_read_back(pairs):
    tree = from_gaps([word for word, _ in pairs], [gap for _, gap in pairs[1:]])
    assert parse(write(tree)) == tree


@seeded
@given(st.text("(() )\n\\_a1　", max_size=30))
def test_any_text_gives_whole_trees_or_a_message(text):
    try:
        trees = [tree for _, tree in parse_lines(text.split("\n"))]
    except UserError:
        return
    for tree in trees:
        children = sorted(child for child in tree.left + tree.right if child >= 0)
        assert children == list(range(2 * len(tree.words) - 2))
        assert tree.spans()[-1] == (0, len(tree.words))
