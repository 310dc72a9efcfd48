"""The `general` blend's parts and weights, chosen on the development halves of the open benchmarks."""

from collections.abc import Mapping

from imispace.study.specs import Counted, Matrix, Spec, Spread
from imispace.tokens.settings import Corpus

# A matrix, its weighting and its compression; its weight as it is, and when spread along a dictionary.
_OF_TEXT = [("sw2", "ppmi", "svd", 14, 8), ("sw5", "ppmi", "svd", 22, 0), ("co", "ppmi", "svd", 10, 0)]
_OF_DICTIONARY = [("gloss", "raw", "svd", 0, 25), ("cb", "ppmi", "svd", 4, 0)]
_OF_SPELLING = [("char", "tfidf", "ri", 4, 0), ("kanji", "tfidf", "ri", 7, 16)]
_OF_THESAURUS = [("class", "tfidf", "ri", 7, 0)]


def general(corpora: Mapping[str, Corpus], has_thesaurus: bool, dimensions: int) -> dict[Spec, float]:
    """Several corpora of a kind share that kind's weight; what the study lacks is left out."""
    names = sorted(corpora)
    dictionaries = [name for name in names if corpora[name].is_dictionary]
    texts = [name for name in names if name not in dictionaries]
    # Spelling and classes need only a list of words, and a dictionary's is the one that can be spread.
    listing = (dictionaries + texts)[:1]
    kinds = [
        (_OF_TEXT, texts),
        (_OF_DICTIONARY, dictionaries),
        (_OF_SPELLING, [name for name in listing if corpora[name].uses_mecab]),
        (_OF_THESAURUS, listing if has_thesaurus else []),
    ]
    parts: dict[Spec, float] = {}
    for views, sources in kinds:
        for matrix, weighting, compression, plain, spread in views:
            for corpus in sources:
                exponent = 0.5 if compression == "svd" else 0.0
                space = Counted(Matrix(corpus, matrix, weighting), compression, dimensions, exponent)
                along = [corpus] if corpus in dictionaries else dictionaries
                parts[space] = plain / len(sources)
                parts |= {Spread(space, name): spread / len(sources) / len(along) for name in along}
    return {part: weight for part, weight in parts.items() if weight}
