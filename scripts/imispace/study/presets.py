"""Ready blends: each maps the corpora at hand to parts and their weights."""

from collections.abc import Callable, Mapping

from imispace.study.specs import Counted, Matrix, Spec

_GENERAL = {"text": {"sw5": 1.0}, "dictionary": {"cb": 1.0}}


def general(kinds: Mapping[str, str], dimensions: int) -> dict[Spec, float]:
    return {
        Counted(Matrix(corpus, matrix, "ppmi"), "svd", dimensions, 0.5): weight
        for corpus, kind in kinds.items()
        for matrix, weight in _GENERAL[kind].items()
    }


PRESETS: dict[str, Callable[[Mapping[str, str], int], dict[Spec, float]]] = {"general": general}
