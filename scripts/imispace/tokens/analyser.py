"""Short texts and single words, cut as a corpus would be."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from imispace.inputs.text import normalise
from imispace.tokens import mecab, plain
from imispace.tokens.mecab import Morpheme

__all__ = ["Morpheme", "base_forms", "morphemes"]

_ENDINGS = ("助動詞", "助詞-接続助詞", "動詞-接尾")
_tagger = cache(mecab.Tagger)


def morphemes(text: str, tokenizer: str = "mecab") -> list[Morpheme]:
    """Every morpheme of the normalised text, by `mecab` (IPADIC) or `unidic`."""
    tagger = _tagger(tokenizer)
    fragments = mecab.fragments(normalise(text))
    return [tagger.morpheme(key) for fragment in fragments for key in tagger.keys(fragment)[:-1]]


def _mecab_base(word: str, tokenizer: str) -> str | None:
    found = morphemes(word, tokenizer)
    if not found or not found[0].part_of_speech.startswith(mecab.DICTIONARIES[tokenizer].content):
        return None
    first, *rest = found
    # 勉強する and 静かな stand in a corpus as 勉強 and 静か.
    is_ending = (later.part_of_speech.startswith(_ENDINGS) or later.base == "する" for later in rest)
    is_negated = any(later.base in ("ない", "ぬ", "ん", "ず", "まい") for later in rest)
    return normalise(first.base) if all(is_ending) and not is_negated else None


def base_forms(words: Iterable[str], tokenizer: Mapping[str, Any]) -> list[str | None]:
    """The dictionary form of each word that is one content word and its endings, else None.

    `tokenizer` is the mapping of that name in `corpus.json`. Look a word up as written before trying this:
    悪 would become 悪い.
    """
    name = tokenizer.get("tokenizer", "mecab")
    if name in mecab.DICTIONARIES:
        return [_mecab_base(word, name) for word in words]
    return [plain.as_english(word) if name == "english" else None for word in words]
