"""English, cut into words as the Penn Treebank and SST are, and the gaps between the words of spaced text."""

import re
from collections.abc import Sequence
from itertools import pairwise

from imispace.treebanks.joining import CLOSERS, OPENERS, Gap

_CLITIC = r"(?:n't|'(?:s|re|ve|ll|d|m))(?!\w)"
_LETTER = r"(?:(?!n't(?!\w))\w)"
_WORD = re.compile(
    rf"""
    -[LR]RB- | {_CLITIC} | '(?:em|til|\d0s)(?!\w) | 'n'
    | (?:[a-z]\.){{2,8}}(?!\w) | (?:mrs?|ms|dr|jr|sr|st|vs|etc|inc|co|bros|prof)\. | (?-i:[A-HJ-Z])\.(?=\ \w)
    | can(?=not\b) | (?:gon|wan)(?=na\b) | got(?=ta\b)
    | {_LETTER}++ (?: (?: [-/&] | (?<=\d)[.,:](?=\d) | (?!{_CLITIC})' ) {_LETTER}++ )*+
    | \.{{2,}} | -{{2,}} | [?!]+ | `` | '' | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OPENING_QUOTE = re.compile(
    r"""(?<![^\s(\[])(?:"(?=\S)|'(?!'|(?:s|re|ve|ll|d|m|em|til|n|\d0s)\b)(?=\w))""", re.I
)
_TYPOGRAPHY = str.maketrans({"“": " `` ", "”": " '' ", "‘": " ` ", "’": "'", "—": " -- ", "–": " -- "})
_BRACKETS = {"-LRB-": "(", "-RRB-": ")"}

_JOIN_THE_LAST = frozenset(["n't", "'s", "'re", "'ve", "'ll", "'d", "'m", "'", "''", "%", *CLOSERS])
_END_A_CLAUSE = frozenset([",", ";", ":", "--", "..."])
_START_A_CLAUSE = frozenset(
    "but yet although though because while whereas unless if when which who whose".split()  # noqa: SIM905
)
_JOIN_THE_NEXT = (
    _START_A_CLAUSE
    | frozenset(
        """a an the this that these those its his her their our your my some any no every and or nor than as of in on
    at to for with without from by about into over through like between is are was were be been being am has have
    had do does did can ca could will wo would should may might must not never very too so quite more most less
    `` ` $""".split()  # noqa: SIM905
    )
    | frozenset(OPENERS)
)


def tokenise(text: str) -> list[str]:
    """
    >>> tokenise('It isn\\'t "great", Mr. Lee.')
    ['It', 'is', "n't", '``', 'great', "''", ',', 'Mr.', 'Lee', '.']
    """
    text = _OPENING_QUOTE.sub(lambda quote: " `` " if quote[0] == '"' else " ` ", text)
    text = text.translate(_TYPOGRAPHY).replace('"', " '' ").replace("\\/", "/").replace("\\*", "*")
    return [_BRACKETS.get(word, word) for word in _WORD.findall(text)]


def _ends_a_sentence(word: str) -> bool:
    return word == "." or word[0] in "?!"


def _gap(before: str, after: str) -> Gap:
    if after in _JOIN_THE_LAST:
        return Gap.FUNCTION_WORD_AFTER
    # SST hangs the full stop on the predicate, not on the whole sentence.
    if _ends_a_sentence(after):
        return Gap.PHRASE
    if _ends_a_sentence(before):
        return Gap.SENTENCE
    if before in _END_A_CLAUSE or after in _END_A_CLAUSE or after in _START_A_CLAUSE:
        return Gap.CLAUSE
    if before in _JOIN_THE_NEXT or before == "n't":
        return Gap.FUNCTION_WORD_BEFORE
    return Gap.PHRASE if after in _JOIN_THE_NEXT else Gap.COMPOUND


def gaps(words: Sequence[str]) -> list[Gap]:
    """In another language only the punctuation is recognised, and the words between it join in pairs."""
    return [_gap(before, after) for before, after in pairwise(map(str.lower, words))]
