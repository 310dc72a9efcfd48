"""How a treebank turns plain text into a tree."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, Self

from imispace.errors import UserError
from imispace.inputs.text import normalise
from imispace.treebanks import english, japanese
from imispace.treebanks.joining import Gap, join
from imispace.treebanks.tree import MAX_WORDS, Tree, refuse_too_long

MAX_CHARACTERS = 20 * MAX_WORDS

_JAPANESE = re.compile("[ぁ-ヿ一-鿿ｦ-ﾟ]")
_LONGEST_COMPOUND = 8

Cut = tuple[list[str], list[Gap]]


def _spaced(tokenise: Callable[[str], list[str]], text: str) -> Cut:
    words = tokenise(text)
    return words, english.gaps(words)


_CUTTERS: dict[str, Callable[[str], Cut]] = {
    "mecab": partial(japanese.cut, "mecab"),
    "unidic": partial(japanese.cut, "unidic"),
    "english": partial(_spaced, english.tokenise),
    "whitespace": partial(_spaced, str.split),
}


def tokenizer_for(texts: Sequence[str]) -> str:
    japanese_texts = sum(bool(_JAPANESE.search(text)) for text in texts)
    return "mecab" if 5 * japanese_texts >= len(texts) else "english"


@dataclass(frozen=True)
class TextRule:
    tokenizer: str
    compounds: frozenset[str] = frozenset()
    """Words of the treebank's own trees that MeCab would cut up."""

    @classmethod
    def load(cls, stored: Mapping[str, Any]) -> Self:
        return cls(stored.get("tokenizer", "whitespace"), frozenset(stored.get("compounds", ())))

    def stored(self) -> dict[str, Any]:
        return {"tokenizer": self.tokenizer, "compounds": sorted(self.compounds)}

    def fitted_to(self, sentences: Iterable[Sequence[str]]) -> Self:
        """Learn where these sentences' words are longer than MeCab's, so that new text is cut like them."""
        if self.tokenizer not in ("mecab", "unidic"):
            return self
        whole: Counter[str] = Counter()
        apart: Counter[str] = Counter()
        for words in sentences:
            text = "".join(words)[:MAX_CHARACTERS].replace(" ", "")
            cuts = [0, *accumulate(map(len, _CUTTERS[self.tokenizer](text)[0]))]
            ends = [0, *accumulate(len(word.replace(" ", "")) for word in words)]
            spans, bounds = set(pairwise(ends)), set(ends)
            for first, start in enumerate(cuts):
                for stop in cuts[first + 2 : first + _LONGEST_COMPOUND + 1] if start in bounds else ():
                    if (start, stop) in spans:
                        whole[text[start:stop]] += 1
                    elif text[start:stop] in whole:
                        apart[text[start:stop]] += 1
        return replace(self, compounds=frozenset(word for word in whole if whole[word] > apart[word]))

    def _with_compounds(self, words: list[str], gaps: list[Gap]) -> Cut:
        stops = [0]
        while (start := stops[-1]) < len(words):
            longer = range(min(start + _LONGEST_COMPOUND, len(words)), start + 1, -1)
            stops.append(next((s for s in longer if "".join(words[start:s]) in self.compounds), start + 1))
        return ["".join(words[a:b]) for a, b in pairwise(stops)], [gaps[stop - 1] for stop in stops[1:-1]]

    def tree(self, text: str, file: object = None, line: int | None = None) -> Tree:
        if len(text) > MAX_CHARACTERS:
            raise UserError(f"this sentence is over the limit of {MAX_CHARACTERS:,} characters.", file, line)
        words, gaps = _CUTTERS[self.tokenizer](normalise(text))
        if not words:
            raise UserError("this sentence has no words.", file, line)
        refuse_too_long(len(words), file, line)
        return join(*(self._with_compounds(words, gaps) if self.compounds else (words, gaps)))
