"""Japanese, cut by MeCab, and the gaps between its words. Parts of speech are IPADIC's and UniDic's."""

from string import digits

from imispace.tokens.analyser import Morpheme, morphemes
from imispace.treebanks.joining import CLOSERS, OPENERS, Gap

_FUNCTION_WORDS = (
    "助詞",
    "助動詞",
    "名詞-非自立",
    "動詞-接尾",
    "形容詞-接尾",
    "接尾辞-形容詞的",
    "接尾辞-動詞的",
    "形状詞-助動詞語幹",
)
_HELPERS = ("動詞-非自立", "形容詞-非自立")
_NOUNS = ("名詞", "代名詞", "形状詞", "接頭", "接尾辞", "記号", "補助記号")
_ADJECTIVES = ("形容詞", "名詞-形容動詞語幹", "形状詞")
_STOPS, _COMMAS = "。.!?", "、,;"


def _is(word: Morpheme, kinds: str | tuple[str, ...]) -> bool:
    return word.part_of_speech.startswith(kinds)


def _consists_of(word: Morpheme, marks: str) -> bool:
    """IPADIC takes unknown punctuation for nouns, so it is told by its characters."""
    return not word.surface.strip(marks)


def _is_function_word(before: Morpheme, word: Morpheme) -> bool:
    if _is(word, _FUNCTION_WORDS) or _consists_of(word, _STOPS + _COMMAS + CLOSERS):
        return True
    if word.base in ("する", "できる", "いたす") and _is(before, "名詞"):
        return True
    return _is(word, _HELPERS) and _is(before, ("動詞", "形容詞", "助詞-接続助詞"))


def _modifies(before: Morpheme, word: Morpheme) -> bool:
    if _is(before, "副詞"):
        return _is(word, _ADJECTIVES)
    is_adnominal = _is(before, ("連体詞", "形容詞")) and before.surface == before.base
    return (is_adnominal or before.surface in ("の", "な")) and _is(word, (*_NOUNS, *_ADJECTIVES))


def _gap(before: Morpheme, word: Morpheme) -> Gap:
    if _is_function_word(before, word):
        return Gap.FUNCTION_WORD_AFTER
    if before.surface[-1] in _STOPS:
        return Gap.SENTENCE
    if before.surface[-1] in _COMMAS or _is(before, "助詞-接続助詞"):
        return Gap.CLAUSE
    if before.surface == ")":
        return Gap.PHRASE
    if _is(before, "接頭") or _consists_of(before, OPENERS) or (_is(before, _NOUNS) and _is(word, _NOUNS)):
        return Gap.COMPOUND
    return Gap.MODIFIER if _modifies(before, word) else Gap.PHRASE


def _marks_apart(word: Morpheme) -> list[Morpheme]:
    """MeCab runs unknown punctuation together, as in `%)`, which would hide a bracket."""
    if len(word.surface) > 1 and not any(map(str.isalnum, word.surface)) and len(set(word.surface)) > 1:
        return [Morpheme(mark, mark, "記号") for mark in word.surface]
    return [word]


def _whole_numbers(words: list[Morpheme]) -> list[Morpheme]:
    """MeCab cuts 3.5 and 1,000 in three, which would look like the end of a sentence or clause."""
    joined: list[Morpheme] = []
    for word in words:
        follows_mark = len(joined) > 1 and joined[-1].surface in (".", ",")
        if follows_mark and joined[-2].surface[-1] in digits and word.surface[0] in digits:
            mark, start = joined.pop(), joined.pop()
            number = start.surface + mark.surface + word.surface
            joined.append(Morpheme(number, number, word.part_of_speech))
        else:
            joined.append(word)
    return joined


def cut(tokenizer: str, text: str) -> tuple[list[str], list[Gap]]:
    words = _whole_numbers([part for word in morphemes(text, tokenizer) for part in _marks_apart(word)])
    return [word.surface for word in words], list(map(_gap, words, words[1:]))
