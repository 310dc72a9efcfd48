"""Settles a treebank's labels, and refuses those that are slips."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from imispace.errors import UserError, suggest
from imispace.inputs.text import normalise
from imispace.treebanks.tree import Tree

MAX_LABELS = 100
"""More than this, unless they are listed, means that the wrong column was read."""

_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(\.[0-9]{1,15})?")
_PLACEHOLDERS = {"x", "-", "?", "*", "none", "null", "na", "nan"}
_IF_MEANT = "If it is meant, list all the labels under `labels:`."


class Placed(NamedTuple):
    """A tree, and where it came from."""

    file: str
    line: int
    tree: Tree


@cache
def _key(label: str) -> str:
    """The same for `Positive` and `positive`, and for `1`, `+1` and `1.0`."""
    label = normalise(label)
    return f"{float(label):.15g}" if _NUMBER.fullmatch(label) else label.casefold()


def _counts(sentences: Sequence[Placed]) -> Counter[str]:
    return Counter(label for placed in sentences for label in placed.tree.labels if label is not None)


def _refusal(sentences: Sequence[Placed], label: str, message: str) -> UserError:
    file, line, _ = next(placed for placed in sentences if label in placed.tree.labels)
    return UserError(message, file, line)


def _respell(sentences: Sequence[Placed], listed: Sequence[str]) -> None:
    """Give each label its listed spelling, or else its commonest. Placeholders on phrases are no labels."""
    counts = _counts(sentences)
    spellings = {_key(label): label for label in listed}
    meant = {*spellings, *(_key(str(placed.tree.label)) for placed in sentences)}
    for label, _ in counts.most_common():
        key = _key(label)
        if key and (key in meant or key not in _PLACEHOLDERS):
            spellings.setdefault(key, key if _NUMBER.fullmatch(key) else normalise(label))
    spelt: dict[str | None, str | None] = {label: spellings.get(_key(label)) for label in counts}
    for placed in sentences:
        placed.tree.labels[:] = map(spelt.get, placed.tree.labels)


def _is_slip(label: str, counts: Counter[str]) -> bool:
    total = counts.total()
    if 2000 * counts[label] <= total:
        return True
    # The end of a scale of numbers may well be rare in a small treebank.
    on_scale = _NUMBER.fullmatch(label) and any(f"{float(label) + step:.15g}" in counts for step in (-1, 1))
    return counts[label] == 1 and total >= 20 and not on_scale


def _inferred(training: Sequence[Placed]) -> list[str]:
    counts = _counts(training)
    on_sentences = {placed.tree.label for placed in training}
    on_phrases_only = [
        label for label in counts if label not in on_sentences and not _NUMBER.fullmatch(label)
    ]
    if len(on_phrases_only) > 2:
        raise _refusal(
            training,
            on_phrases_only[0],
            f"labels such as {', '.join(map(repr, on_phrases_only[:3]))} are on phrases but on no sentence. "
            "If they are parts of speech, set `phrase_labels: false`. If they are words, put a label or _ "
            "after each '('. If they are meant, list all the labels under `labels:`.",
        )
    if len(counts) > MAX_LABELS:
        raise UserError(
            f"there are {len(counts):,} different labels, such as '{next(iter(counts))[:30]}'. "
            "Check which column holds them or, if they are meant, list them under `labels:`.",
            training[0].file,
        )
    for label, count in reversed(counts.most_common()):
        if _is_slip(label, counts):
            advice = suggest(label, (other for other in counts if other != label))
            message = f"unknown label '{label}': it occurs {count} of {counts.total():,} times."
            raise _refusal(training, label, f"{message} {advice} {_IF_MEANT}")
    if all(map(_NUMBER.fullmatch, counts)):
        return sorted(counts, key=float)
    return sorted(counts)


def settle_labels(files: Mapping[str, Sequence[Placed]], listed: Sequence[str] | None) -> list[str]:
    """The labels in order: those listed, or else those of `files["train"]`. Respells the trees' labels."""
    sentences = [placed for file in files.values() for placed in file]
    _respell(sentences, listed or [])
    for file, line, tree in sentences:
        if tree.label is None:
            raise UserError(
                "this sentence has no label. In brackets it follows the first '('; "
                "in CoNLL-U it is a comment above the words, `# label = …`.",
                file,
                line,
            )
    labels = list(listed or _inferred(files["train"]))
    for label in _counts(sentences):
        if label not in labels:
            cause = "is not in `labels`" if listed else "is not in the training file"
            raise _refusal(sentences, label, f"unknown label '{label}': it {cause}. {suggest(label, labels)}")
    if len(seen := _counts(files["train"])) < 2:
        raise UserError(
            f"every label is '{next(iter(seen))}', so there is nothing to learn.", sentences[0].file
        )
    return labels
