"""A model's example sentences, nested so that a template can draw them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from imispace.report.charts import COLOURS

_LONGEST = 40
_POLAR = ["negative", "neutral", "positive"]
_LOW, _MIDDLE, _HIGH = "#f0a05a", "#eef0f3", "#6fb1e6"


class Node(NamedTuple):
    word: str | None
    children: list["Node"]
    gold: str | None
    predicted: str


class Look(NamedTuple):
    colour: str
    short: str
    """Written on a node, so that colour is not the only sign."""


def nested(examples: Sequence[dict[str, Any]]) -> list[Node]:
    """The root of each example that is short enough to draw."""
    roots = []
    for example in (each for each in examples if len(each["words"]) <= _LONGEST):
        words, nodes = iter(example["words"]), list[Node]()
        columns = (example[key] for key in ("left", "right", "gold", "predicted"))
        for left, right, gold, predicted in zip(*columns, strict=True):
            word, children = (next(words), []) if left < 0 else (None, [nodes[left], nodes[right]])
            nodes.append(Node(word, children, gold, predicted))
        roots.append(nodes[-1])
    return roots


def looks(labels: Sequence[str]) -> dict[str, Look]:
    """Labels on a scale run from orange to blue; others get unrelated colours."""
    on_a_scale = all(label.lstrip("+-").isdigit() for label in labels) or set(labels) <= set(_POLAR)
    found = {}
    for place, label in enumerate(labels):
        lean = 2 * place / max(1, len(labels) - 1) - 1
        end, share = (
            (_HIGH if lean > 0 else _LOW, abs(lean)) if on_a_scale else (COLOURS[place % len(COLOURS)], 0.4)
        )
        unique = sum(other[:3] == label[:3] for other in labels) == 1
        found[label] = Look(
            f"color-mix(in srgb, {end} {share:.0%}, {_MIDDLE})", label[:3] if unique else label
        )
    return found
