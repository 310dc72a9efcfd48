"""The one normaliser, through which corpus, headwords, thesaurus, benchmarks and queries all pass."""

import re
import unicodedata
from functools import lru_cache

# Controls, soft hyphens, zero-width and direction marks, variation selectors, stray surrogates, BOMs.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ud800-\udfff"
    "\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
)
# Windows reads these four JIS characters as other code points than a Mac or EUC-JP does.
_VENDOR_FORMS = str.maketrans("\u301c\u2212\u2225\u2015", "~-\u2016\u2014")
# Everything but ASCII, kana, kanji and the usual punctuation, which stay as they are.
_UNUSUAL = re.compile("[^ -~、。々「-』ぁ-ゖァ-ー一-\u9fff]{1,16}")


@lru_cache(maxsize=1 << 16)
def _usual_form(run: str) -> str:
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", run)).translate(_VENDOR_FORMS)


def normalise(text: str) -> str:
    """NFKC, with invisible characters dropped, white space reduced to single spaces and the ends trimmed.

    >>> normalise(" ｶﾞｯｺｳ　ＮＨＫ\\0 ")
    'ガッコウ NHK'
    """
    # Run by run, then NFC, which has seldom anything left to do: NFKC of a whole line is several times slower.
    text = unicodedata.normalize("NFC", _UNUSUAL.sub(lambda run: _usual_form(run[0]), text))
    return " ".join(text.split())


def printable(text: str) -> str:
    """The text as it was written, less what would move a terminal's cursor or break the line."""
    return re.sub(r"[^\S \u3000]", " ", _INVISIBLE.sub("", text))
