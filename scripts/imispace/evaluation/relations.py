"""The first paper's relations and groups, and the other names they go by."""

import re
from collections.abc import Iterable, Mapping, Sequence

from imispace.inputs.text import normalise

OVERALL = "overall"
OTHER = "other"
GROUPS = {
    "proximity": ("idiom", "accompaniment", "syntactic"),
    "hierarchical": ("whole-part", "category-instance"),
    "semantic": ("synonym", "antonym", "co-instance"),
}
_OTHER_NAMES = {
    "idiom": "熟語",
    "accompaniment": "随伴",
    "syntactic": "統語",
    "whole-part": "全体-部分",
    "category-instance": "カテゴリ-事例",
    "synonym": "類義語 類義 同義語 同義 類語 synonyms",
    "antonym": "反意語 反意 対義語 対義 反対語 反対 反義語 反義 antonyms",
    "co-instance": "事例-事例",
    "proximity": "近接的 近接",
    "hierarchical": "上位-下位",
    "semantic": "語義的",
    OTHER: "その他",
    OVERALL: "全体",
}


def _key(name: str) -> str:
    """Blind to case, to the many dashes that people type, and to a closing 関係."""
    return re.sub(r"[\s\-_‐-―ー・]|関係$", "", name.casefold())


_KNOWN = {
    _key(spelling): name for name, others in _OTHER_NAMES.items() for spelling in (name, *others.split())
}


def relations_in(cell: str) -> list[str]:
    """A cell is one relation under its own name, unless it lists only relations of the paper."""
    text = normalise(cell)
    listed = [_KNOWN.get(_key(part)) for part in re.split(r"[,;、/|]", text) if part.strip()]
    return [name for name in listed if name] if all(listed) else [text]


def classes(relations: Iterable[str], groups: Mapping[str, Sequence[str]]) -> dict[str, set[str]]:
    """Every line of the tables, in the paper's order, with the relations that count towards it."""
    lines: dict[str, set[str]] = {}
    for group, members in {**GROUPS, **groups}.items():
        names = [name for member in members for name in relations_in(member)]
        lines[group] = {group, *names}
        lines |= {name: {name} for name in names if name not in lines}
    own = sorted(set(relations) - {*lines, OTHER, OVERALL})
    return lines | {name: {name} for name in [*own, OTHER]} | {OVERALL: {OVERALL}}
