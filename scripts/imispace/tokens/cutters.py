"""Tokenizers behind one face.

A cutter turns a line into keys, as cheaply as it can, and says what word a key stands for. A corpus has few
distinct keys, so the second step may be slow.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from imispace.inputs.decode import read_lines
from imispace.inputs.text import normalise
from imispace.tokens import mecab, plain, user_dictionary
from imispace.tokens.settings import Tokenizer

END = ""
"""The key that ends each line."""

# A rare kanji, which MeCab takes for a noun and can't split, stands in for a forced term.
_STAND_IN = "\u3400"


def word_list(given: list[str] | str, as_word: Callable[[str], str]) -> list[str]:
    return list(
        dict.fromkeys(filter(None, map(as_word, read_lines(given) if isinstance(given, str) else given)))
    )


class Cutter(Protocol):
    wanted: dict[str, list[str]]
    """What the user listed, by setting."""
    met: dict[str, set[str]]
    """What the text has had so far, by setting."""

    def as_word(self, text: str) -> str:
        """A headword or listed word, spelt as the tokens are."""

    def keys(self, line: str) -> Iterable[str]: ...

    def word(self, key: str) -> str | None:
        """None for a token that is dropped. To be asked as the keys are drawn, before the next line is cut."""


class Spaced:
    """Every token, normalised."""

    as_word = staticmethod(normalise)
    split = staticmethod(plain.split_on_spaces)

    def __init__(self, settings: Tokenizer) -> None:
        terms = word_list(settings.forced_terms, self.as_word)
        self.wanted = {"forced_terms": terms}
        self.met: dict[str, set[str]] = defaultdict(set)
        self._terms = set(terms)
        self._phrases = plain.Phrases((tuple(self.split(term)), term) for term in terms)

    def keys(self, line: str) -> list[str]:
        tokens = self.split(line)
        return [
            *(self._phrases.join(list(filter(None, map(self.as_word, tokens)))) if self._terms else tokens),
            END,
        ]

    def word(self, key: str) -> str | None:
        if (word := self.as_word(key)) in self._terms:
            self.met["forced_terms"].add(word)
        return word or None


class English(Spaced):
    as_word = staticmethod(plain.as_english)
    split = staticmethod(plain.split_english)

    def word(self, key: str) -> str | None:
        word = super().word(key)
        return word if word and (word in self._terms or plain.is_english_content(word)) else None


class Terms:
    """Finds terms in text, the longest first. Latin letters and digits match only as whole words."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._terms = set(terms)
        self._lengths = sorted(set(map(len, self._terms)), reverse=True)
        self._first = re.compile("[" + "".join({re.escape(term[0]) for term in self._terms}) + "]")

    def replace(self, text: str, by: str) -> tuple[str, list[str]]:
        """The text with each term replaced, and the terms in order."""

        def is_border(place: int) -> bool:
            pair = text[max(place - 1, 0) : place + 1]
            return not (len(pair) == 2 and pair.isascii() and pair.isalnum())

        between, found, done = [], [], 0
        for start in (match.start() for match in self._first.finditer(text)):
            if start >= done and is_border(start):
                for term in (text[start : start + length] for length in self._lengths):
                    if term in self._terms and is_border(start + len(term)):
                        between.append(text[done:start])
                        found.append(term)
                        done = start + len(term)
                        break
        return by.join([*between, text[done:]]), found


class Morphological:
    """MeCab's morphemes of the wanted parts of speech, in their dictionary form."""

    as_word = staticmethod(normalise)

    def __init__(self, settings: Tokenizer) -> None:
        name = settings.tokenizer
        parts = [re.sub("[,/ ]+", "-", normalise(part)) for part in settings.parts_of_speech or []]
        terms = word_list(settings.forced_terms, normalise)
        self.wanted = {"parts_of_speech": parts, "forced_terms": terms}
        self.met: dict[str, set[str]] = defaultdict(set)
        self._parts = parts or mecab.DICTIONARIES[name].content
        self._terms = Terms([*terms, _STAND_IN]) if terms else None
        self._kept: dict[str, bool] = {}
        if settings.user_dictionary:
            with TemporaryDirectory() as scratch:
                user = user_dictionary.load(settings.user_dictionary, name, Path(scratch))
                self._tagger = mecab.Tagger(name, user.compiled)
            self.wanted["user_dictionary"] = user.words
        else:
            self._tagger = mecab.Tagger(name)
        self._user_words = set(self.wanted.get("user_dictionary", []))

    def keys(self, line: str) -> Iterable[str]:
        text = normalise(line)
        if len(text) <= mecab.LONGEST and not self._terms:
            return self._tagger.keys(text)
        return chain(self._keys_by_fragment(text), [END])

    def _keys_by_fragment(self, text: str) -> Iterator[str]:
        text, found = self._terms.replace(text, f" {_STAND_IN} ") if self._terms else (text, [])
        terms = iter(found)
        for fragment in mecab.fragments(text):
            for key in self._tagger.keys(fragment)[:-1]:
                yield f"\t{next(terms)}" if found and key.startswith(f"{_STAND_IN}\t") else key

    def word(self, key: str) -> str | None:
        if key.startswith("\t"):
            self.met["forced_terms"].add(key[1:])
            return key[1:]
        _, base, part = self._tagger.morpheme(key)
        if (kept := self._kept.get(part)) is None:
            matched = [wanted for wanted in self._parts if f"{part}-".startswith(f"{wanted}-")]
            self.met["parts_of_speech"].update(matched)
            kept = self._kept[part] = bool(matched)
        if base in self._user_words:
            self.met["user_dictionary"].add(base)
        # MeCab takes unknown symbols for nouns.
        if not kept or not (any(map(str.isalnum, base)) or part.startswith(("記号", "補助記号"))):
            return None
        return normalise(base)


CUTTERS: dict[str, Callable[[Tokenizer], Cutter]] = {
    "mecab": Morphological,
    "unidic": Morphological,
    "whitespace": Spaced,
    "english": English,
}
