"""The one normaliser, through which corpus, headwords, thesaurus, benchmarks and queries all pass."""

import re
import unicodedata

# Controls, soft hyphens, zero-width and direction marks, variation selectors, stray surrogates, BOMs.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ud800-\udfff"
    "\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
)
# Windows reads these four JIS characters as other code points than a Mac or EUC-JP does.
_VENDOR_FORMS = {"\u301c": "~", "\u2212": "-", "\u2225": "\u2016", "\u2015": "\u2014"}


def normalise(text: str) -> str:
    """NFKC, with invisible characters dropped, white space reduced to single spaces and the ends trimmed.

    >>> normalise(" ｶﾞｯｺｳ　ＮＨＫ\\0 ")
    'ガッコウ NHK'
    """
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    for form, usual in _VENDOR_FORMS.items():
        text = text.replace(form, usual)
    return " ".join(text.split())
