"""Job: learn a blend's weights so that it favours some relations and suppresses others."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from imispace.errors import UserError, suggest
from imispace.evaluation.folds import FOLDS, folds_of, may_learn_from
from imispace.evaluation.matching import cover, entries_for
from imispace.evaluation.pairs import Pair, by_relation, load_pairs
from imispace.evaluation.relations import relations_in
from imispace.evaluation.settings import Focus
from imispace.spaces.arrays import Floats, Rows
from imispace.spaces.blend import Parts
from imispace.spaces.vocabulary import Vocabulary

FEWEST_PAIRS = 20
_RIVALS = 512
_MOST_PAIRS = 20_000
_SHARPNESS = 30.0  # of the starting blend's cosines
_PULL = 2.0  # towards the starting weights, in pairs
_MISS = 0.05  # the share of rivals ahead at which a pair counts as half missed

Doubles = NDArray[np.float64]


def _dense(product: Rows) -> Floats:
    return product if isinstance(product, np.ndarray) else product.toarray()


def pair_cosines(blocks: Sequence[Rows], pairs: NDArray[np.intp]) -> Floats:
    """(pairs, parts)."""
    return np.stack([(block[pairs[:, 0]] * block[pairs[:, 1]]).sum(axis=1) for block in blocks], axis=1)


def learn_weights(margins: Floats, favoured: Floats, suppressed: Floats, start: Doubles) -> Doubles:
    """(parts,) positive weights that sum to 1 and leave few rivals ahead of each favoured pair.

    Args:
        margins: (favoured pairs, rivals, parts) a rival's cosine to the cue, less the associate's.
        favoured: (favoured pairs, parts) cosines.
        suppressed: (suppressed pairs, parts) cosines; as many favoured pairs as possible are to be above them.
        start: (parts,) weights to stay near while the evidence is thin.
    """
    origin = np.log(start / start.sum())
    apart = suppressed[None, :_RIVALS] - favoured[:, None]

    def loss(logs: Doubles) -> tuple[float, Doubles]:
        weights = np.exp(logs - logs.max())
        weights /= weights.sum()
        sharpened = (_SHARPNESS * weights).astype(np.float32)
        value, slope = 0.0, np.zeros(len(start))
        for gaps, half in ((margins, _MISS), (apart, 0.5)):
            if gaps.size:
                ahead = (1 + np.tanh(gaps @ sharpened)) / 2  # (pairs, rivals), a soft count
                share = ahead.mean(axis=1, dtype=np.float64)
                value += (share / (share + half)).sum()
                steepness = ahead * (1 - ahead) * (half / (share + half) ** 2).astype(np.float32)[:, None]
                slope += 2 * _SHARPNESS / gaps.shape[1] * np.tensordot(steepness, gaps, 2)
        drift = logs - origin
        return value + _PULL / 2 * (drift**2).mean(), weights * (
            slope - weights @ slope
        ) + _PULL * drift / len(start)

    bounds = [(log - 6, log + 6) for log in origin]
    weights = np.exp(
        minimize(loss, origin, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-6}).x
    )
    return np.asarray(weights / weights.sum())


def fold_weights(
    blocks: Sequence[Rows],
    folds: NDArray[np.int64],
    favoured: NDArray[np.intp],
    suppressed: NDArray[np.intp],
    start: Doubles,
    seed: int,
) -> Doubles:
    """(FOLDS + 1, parts): weights learned without each fold's words, and last from all the (pairs, 2) rows."""
    random = np.random.default_rng(seed)
    rivals = random.permutation(len(folds))[:_RIVALS]
    favoured, suppressed = random.permutation(favoured)[:_MOST_PAIRS], random.permutation(suppressed)
    near, far = pair_cosines(blocks, favoured), pair_cosines(blocks, suppressed)
    margins = np.stack([_dense(b[favoured[:, 0]] @ b[rivals].T) for b in blocks], axis=2) - near[:, None]
    margins[(favoured[:, :, None] == rivals).any(axis=1)] = -1  # a pair's own words are not its rivals
    weights = []
    for fold in range(FOLDS + 1):
        seen = may_learn_from(folds[favoured], fold)
        weights.append(
            learn_weights(margins[seen], near[seen], far[may_learn_from(folds[suppressed], fold)], start)
        )
    return np.array(weights)


def _places(pairs: Sequence[Pair], names: Sequence[str], groups: Mapping[str, Sequence[str]]) -> set[int]:
    known = by_relation(pairs, groups)
    wanted = [name for given in names for name in relations_in(given)]
    for name in wanted:
        if name not in known:
            raise UserError(
                f"`learn_from` has no covered pair of the relation '{name}'. {suggest(name, known)}"
            )
    return {place for name in wanted for place in known[name]}


def focus_space(
    output: Path,
    parts: list[Path],
    benchmarks: list[Path],
    weights: list[float],
    focus: Focus,
    groups: dict[str, list[str]],
    seed: int,
    centre: bool = False,
) -> None:
    blend = Parts.read(parts, centre)
    vocabulary, given = Vocabulary(blend.words), list(map(load_pairs, benchmarks))
    entries = entries_for([pair for each in given for pair in each.pairs], vocabulary, [], [blend.tokenizer])
    pairs = cover([pair for each in given for pair in each.wanted(entries)], entries)[0]
    rows = vocabulary.rows([word for pair in pairs for word in (pair.cue, pair.associate)]).reshape(-1, 2)
    suppressed = _places(pairs, focus.suppress, groups)
    favoured = _places(pairs, focus.focus, groups) - suppressed
    if len(favoured) < FEWEST_PAIRS:
        raise UserError(f"`focus` has {len(favoured)} covered pairs to learn from, and needs {FEWEST_PAIRS}")
    chosen = rows[sorted(favoured)], rows[sorted(suppressed)]
    *held_out, final = fold_weights(blend.blocks, folds_of(blend.words), *chosen, np.array(weights), seed)
    blend.write(output, final, held_out_weights=np.array(held_out).tolist())
