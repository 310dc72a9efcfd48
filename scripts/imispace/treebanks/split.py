"""Splits one file's sentences by seed."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

from imispace.treebanks.tree import Tree


def sentence_key(tree: Tree) -> str:
    """The same for two copies of a sentence, whatever their case, word breaks or final punctuation."""
    text = "".join(tree.words).casefold()
    return text.rstrip("。.!?") or text


def hold_out(trees: Sequence[Tree], names: Sequence[str], share: float, seed: int) -> dict[str, list[Tree]]:
    """Give each named split `share` of every label's sentences, and `train` the rest.

    Exact repeats are dropped, and other copies of a sentence stay together. The order of `trees` has no effect.
    """
    copies: dict[bytes, dict[str, Tree]] = defaultdict(dict)
    for tree in trees:
        lot = hashlib.sha256(f"{seed} {sentence_key(tree)}".encode()).digest()
        copies[lot][repr(tree)] = tree
    drawn = [[tree for _, tree in sorted(group.items())] for _, group in sorted(copies.items())]
    by_label: dict[str | None, list[int]] = defaultdict(list)
    for place, group in enumerate(drawn):
        by_label[group[0].label].append(place)
    homes = ["train"] * len(drawn)
    for places in by_label.values():
        # At least one each, so long as one is left to train on.
        size = min(max(1, round(share * len(places))), (len(places) - 1) // len(names))
        for index, place in enumerate(places[: size * len(names)]):
            homes[place] = names[index // size]
    splits: dict[str, list[Tree]] = {name: [] for name in ("train", *names)}
    for home, group in zip(homes, drawn, strict=True):
        splits[home] += group
    return splits
