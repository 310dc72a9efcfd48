"""Bracketed trees, such as `(positive (neutral とても) (positive 良い))`: reading and writing."""

import re
from collections.abc import Iterable, Iterator, Sequence

from imispace.errors import UserError
from imispace.treebanks.tree import MAX_WORDS, Tree

NO_LABEL = "_"

OPENING = re.compile(r"\s*+\([\s(]*+(?:[^\s()]++\s*+)?(?:$|(?<=\s)\([\s(]*+[^\s()]++(?:\s|$))")
"""How a tree starts, and a sentence with an aside in brackets does not."""

# ASCII white space only: SST has words with a no-break space inside.
_ATOM = r"(?:[^\s()\\]++|\\[()\\]?+)++"
_TOKEN = re.compile(rf"\(\s*+({_ATOM})\s++(?:({_ATOM})\s*+\)|(?=\())|([()]|{_ATOM})", re.ASCII)
# As typed with a Japanese keyboard: after a label, or between brackets. Inside a word it stays.
_WIDE_SPACE = re.compile(r"(^|\)|\([^\s()]++)\u3000[\u3000 ]*+|(?<![\u3000 ])[\u3000 ]++(?=\()")
_ESCAPE = re.compile(r"-[LR]RB-|\\[()\\/*]")
_UNCLOSED = "the tree that starts here is never closed: it lacks a ')'."
_BRACKETS = {"-LRB-": "(", "-RRB-": ")"}
_ESCAPES = str.maketrans(
    {"(": "-LRB-", ")": "-RRB-", "\\": "\\\\"} | dict.fromkeys(" \t\n\r\f\v", "\N{NO-BREAK SPACE}")
)


def _unescape(atom: str) -> str:
    if "\\" in atom or "RB-" in atom:
        return _ESCAPE.sub(lambda match: _BRACKETS.get(match[0], match[0][-1]), atom)
    return atom


def _label(atom: str) -> str | None:
    return None if atom == NO_LABEL else _unescape(atom)


def _tokens(line: str) -> Iterable[tuple[str, ...]]:
    """`label, word, ""` for a whole leaf, `label, "", ""` for a phrase's start, else `"", "", token`."""
    if "\u3000" in line:
        line = _WIDE_SPACE.sub(r"\1 ", line)
    # findall is the quicker, but would hold all of a line that is far past the limit.
    if len(line) < 100_000:
        return _TOKEN.findall(line)
    return (match.groups("") for match in _TOKEN.finditer(line))


def parse_lines(lines: Iterable[str], file: object = None, first: int = 1) -> Iterator[tuple[int, Tree]]:
    """Each tree, made binary, with the number of the line where it starts.

    What follows an opening bracket is its label, unless it is alone there. More than two children join from
    the right. A chain of single children becomes one node with the outermost label.
    """
    tree, start = Tree(), 0
    # For each open bracket: its label's atom, if any, and its children so far.
    heads: list[str] = []
    families: list[list[int]] = []
    one_line_trees, longer_trees = 0, 0
    for number, line in enumerate(lines, first):
        # Or a ')' too many further down would close this tree around all those between.
        if families and line.startswith("(") and one_line_trees >= 3 and not longer_trees:
            raise UserError(f"{_UNCLOSED} If it goes on to the next line, indent that line.", file, start)
        ended = False
        for head, word, token in _tokens(line):
            if not families:
                if ended or not (head or token == "("):
                    raise UserError(_stray(token, ended), file, number)
                tree, start = Tree(), number
            if word:
                node = tree.add_leaf(_unescape(word), _label(head))
            elif token == ")":
                head, children = heads.pop(), families.pop()
                if not (head or children):
                    raise UserError("a pair of brackets is empty. Write the word ( as -LRB-.", file, number)
                node = _close(tree, head, children)
            elif head or token == "(":
                heads.append(head)
                families.append([])
                if len(heads) > MAX_WORDS:
                    raise UserError(f"brackets nest deeper than the limit of {MAX_WORDS:,}.", file, start)
                continue
            elif heads[-1] or families[-1]:
                node = tree.add_leaf(_unescape(token))
            else:
                heads[-1] = token
                continue
            if len(tree.words) > MAX_WORDS:
                raise UserError(
                    f"the tree that starts here lacks a ')', or is over the limit of {MAX_WORDS:,} words.",
                    file,
                    start,
                )
            if families:
                families[-1].append(node)
            else:
                ended = True
        if ended:
            one_line_trees += start == number
            longer_trees += start < number
            yield start, tree
    if families:
        raise UserError(_UNCLOSED, file, start)


def _close(tree: Tree, head: str, children: list[int]) -> int:
    if not children:
        return tree.add_leaf(_unescape(head))
    node = children.pop()
    while children:
        node = tree.add_node(children.pop(), node)
    if head and head != NO_LABEL:
        tree.labels[node] = _unescape(head)
    return node


def _stray(token: str, after_tree: bool) -> str:
    if after_tree or token == ")":
        return "the tree ends before the line does: there is a ')' too many, or a '(' too few."
    return f"a tree starts with '(', but this line starts with '{token[:30]}'."


def parse(text: str) -> Tree:
    """The one tree in `text`."""
    trees = [tree for _, tree in parse_lines(text.split("\n"))]
    if len(trees) != 1:
        raise UserError(f"expected one bracketed tree, and found {len(trees)}.")
    return trees[0]


def write(tree: Tree, labels: Sequence[str | None] | None = None) -> str:
    """The tree on one line, with its own labels or with `labels`, one for each node."""
    labels = tree.labels if labels is None else labels
    names = {label: NO_LABEL if label is None else label.translate(_ESCAPES) for label in set(labels)}
    words = iter(tree.words)
    parts: list[str] = []
    waiting = [len(labels) - 1]
    while waiting:
        node = waiting.pop()
        if node < 0:
            parts.append(")")
        elif tree.left[node] < 0:
            parts.append(f" ({names[labels[node]]} {next(words).translate(_ESCAPES)})")
        else:
            parts.append(f" ({names[labels[node]]}")
            waiting += (-1, tree.right[node], tree.left[node])
    return "".join(parts)[1:]
