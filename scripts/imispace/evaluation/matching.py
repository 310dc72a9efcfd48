"""Job: find the common vocabulary, and each benchmark's pairs in it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from imispace.errors import UserError
from imispace.evaluation.pairs import Pair, load_pairs
from imispace.spaces.vocabulary import Vocabulary, shared_words
from imispace.storage import read_description, write_json
from imispace.tokens.store import read_words


def cover(pairs: Sequence[Pair], entries: Mapping[str, str]) -> tuple[list[Pair], list[tuple[Pair, str]]]:
    """The pairs spelt as the vocabulary spells them, and those left out, each with the reason."""
    merged: dict[tuple[str, str], list[Pair]] = defaultdict(list)
    left_out = []
    for pair in pairs:
        if unknown := [role for role in ("cue", "associate") if getattr(pair, role) not in entries]:
            left_out.append((pair, f"{' and '.join(unknown)} not in the common vocabulary"))
        elif entries[pair.cue] == entries[pair.associate]:
            left_out.append((pair, "cue and associate are one word"))
        else:
            merged[entries[pair.cue], entries[pair.associate]].append(pair)
    covered = []
    for (cue, associate), alike in merged.items():
        scales = sorted({scale for pair in alike for scale in pair.ratings})
        ratings = {scale: fmean(p.ratings[scale] for p in alike if scale in p.ratings) for scale in scales}
        covered.append(Pair(cue, associate, sorted({name for p in alike for name in p.relations}), ratings))
    return covered, left_out


def entries_for(
    pairs: Sequence[Pair],
    common: Vocabulary,
    sources: Sequence[Vocabulary],
    tokenizers: Sequence[Mapping[str, object]],
) -> dict[str, str]:
    """Each of the pairs' words that `common` has, and its spelling there.

    A word that some source knows as written is not taken for an inflection: the noun 悪 is not 悪い.
    """
    words = {word for pair in pairs for word in (pair.cue, pair.associate)}
    wanted = (w for w in sorted(words) if common.row(w) is not None or all(s.row(w) is None for s in sources))
    return {word: common.words[row] for word, row in common.find(wanted, tokenizers).items()}


def match_pairs(output: Path, corpora: list[Path], vectors: list[Path], benchmarks: dict[str, Path]) -> None:
    sources = [Vocabulary(read_words(folder)) for folder in [*corpora, *vectors]]
    tokenizers = [read_description(folder, "corpus")["tokenizer"] for folder in corpora]
    tokenizers += [read_description(folder, "space")["tokenizer"] for folder in vectors if not corpora]
    common = Vocabulary(shared_words(sources))
    if len(common.words) < 2:
        names = ", ".join(folder.name for folder in [*corpora, *vectors])
        raise UserError(
            f"{names} have {len(common.words)} words in common, too few to rank. Score them apart."
        )
    given = {name: load_pairs(folder) for name, folder in benchmarks.items()}
    entries = entries_for(
        [pair for each in given.values() for pair in each.pairs], common, sources, tokenizers
    )
    matched = {name: cover(each.wanted(entries), entries) for name, each in given.items()}
    for name, (covered, left_out) in matched.items():
        if not (covered or left_out):
            raise UserError(f"the benchmark '{name}' has no pair in its {given[name].half} half")
        if not covered:
            pair, reason = left_out[0]
            raise UserError(
                f"no pair of the benchmark '{name}' has both its words among the {len(common.words)} that all "
                f"corpora share (the first is {pair.cue}, {pair.associate}: {reason}). "
                "Check its language and columns; if they are right, add text or lower `min_count`."
            )
    distinct = sorted({(pair.cue, pair.associate) for covered, _ in matched.values() for pair in covered})
    np.save(output / "pairs.npy", common.rows([word for pair in distinct for word in pair]).reshape(-1, 2))
    write_json(output / "words.json", common.words)
    write_json(output / "benchmarks.json", matched)
