"""Tokenizers that need no dictionary."""

import re
from collections.abc import Iterable

from imispace.inputs.text import normalise

# A no-break space stays inside its token.
_TOKEN = re.compile(r"[^ \t\n\r\f\v\u3000]+")
_ENGLISH_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")

FUNCTION_WORDS = frozenset(
    """a an the this that these those some any each every either neither both such
    i me my myself we us our ourselves you your yours yourself he him his himself she her hers herself
    it its itself they them their theirs themselves who whom whose which what when where why how there here
    am is are was were be been being have has had having do does did cannot
    can could may might must shall should will would not no nor
    and or but if because as than so while although though whether
    of in on at by for with from to into onto upon about through during between among within also very too
    """.split()  # noqa: SIM905
)
_CONTRACTED = ("n't", "'m", "'re", "'ve", "'ll", "'d")


def split_on_spaces(line: str) -> list[str]:
    return _TOKEN.findall(line)


def as_english(text: str) -> str:
    return normalise(text).lower().replace("’", "'").removesuffix("'s")


def split_english(line: str) -> list[str]:
    return _ENGLISH_WORD.findall(as_english(line))


def is_english_content(word: str) -> bool:
    return word not in FUNCTION_WORDS and not word.endswith(_CONTRACTED) and not word[0].isdigit()


class Phrases:
    """Joins the runs of tokens that spell a term, the longest first."""

    def __init__(self, terms: Iterable[tuple[tuple[str, ...], str]]) -> None:
        self.terms = {tokens: term for tokens, term in terms if tokens}
        self.firsts = {tokens[0] for tokens in self.terms}
        self.lengths = sorted(set(map(len, self.terms)), reverse=True)

    def join(self, tokens: list[str]) -> list[str]:
        joined, place = [], 0
        while place < len(tokens):
            runs = (tuple(tokens[place : place + n]) for n in self.lengths if tokens[place] in self.firsts)
            run = next((run for run in runs if run in self.terms), None)
            joined.append(self.terms[run] if run else tokens[place])
            place += len(run) if run else 1
        return joined
