"""A dictionary and a thesaurus from the Japanese WordNet and WordNet 3.0's hierarchy."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

CLASS_SIZE = 85
"""Senses that a synset needs at or below it to be a class. This gives about a thousand classes."""

# Both files begin with comments. A line feed is found much faster than the start of a line.
_JAPANESE = re.compile(r"\n(\d{8}-.)\tjpn:(lemma|def)\t(?:\d+\t)?(.*)")
_SYNSET = re.compile(r"\n(\d{8}) \d\d ([nvasr]) \w\w (\S+) ([^|]*)")
# Adjectives have no hypernyms: they hang from the noun that they describe or derive from, or their head.
_UPWARD = {
    "n": re.compile(r" @i? (\d{8}) (n)"),
    "v": re.compile(r" @ (\d{8}) (v)"),
    "a": re.compile(r" [=+\\] (\d{8}) (n)"),
    "s": re.compile(r" & (\d{8}) (a)"),
    "r": re.compile(r" \\ (\d{8}) (a)"),
}

Senses = list[tuple[str, str]]
"""Words with their synsets."""


def read_japanese(text: str) -> tuple[Senses, dict[str, str]]:
    """The senses, and each synset's definition."""
    senses: dict[tuple[str, str], None] = {}
    parts = defaultdict(list)
    for synset, kind, value in _JAPANESE.findall(text):
        if kind == "lemma":
            senses[value.strip().removesuffix("+する"), synset] = None
        else:
            parts[synset].append(value.strip())
    return list(senses), {synset: "; ".join(definition) for synset, definition in parts.items()}


def read_hierarchy(texts: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Each synset's first parent, and its first English word."""
    parents, names = {}, {}
    for text in texts:
        for offset, kind, name, pointers in _SYNSET.findall(text):
            synset = f"{offset}-{kind.replace('s', 'a')}"
            names[synset] = name
            if parent := _UPWARD[kind].search(pointers):
                parents[synset] = f"{parent[1]}-{parent[2]}"
    return parents, names


def _lineage(synset: str | None, parents: Mapping[str, str]) -> Iterator[str]:
    # WordNet 3.0's verbs have a cycle.
    seen = set()
    while synset and synset not in seen:
        seen.add(synset)
        yield synset
        synset = parents.get(synset)


def classes(senses: Senses, parents: Mapping[str, str], least: int) -> dict[str, str]:
    """Each synset's nearest ancestor, itself included, with `least` senses at or below it, if there is one."""
    sizes = Counter(synset for _, synset in senses)
    lineages = {synset: list(_lineage(synset, parents)) for synset in sizes}
    below: dict[str, int] = defaultdict(int)
    for synset, size in sizes.items():
        for ancestor in lineages[synset]:
            below[ancestor] += size
    nearest = {s: next((a for a in lineage if below[a] >= least), None) for s, lineage in lineages.items()}
    return {synset: ancestor for synset, ancestor in nearest.items() if ancestor}
