"""Tokenising livedoor to parquet on one core, beside a fugashi node loop with the same filter."""

import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import fugashi
import ipadic
import pyarrow as pa
import pyarrow.parquet as pq

from imispace.inputs.corpus import text_pieces
from imispace.inputs.prepare import prepare_dataset
from imispace.inputs.settings import CorpusSource
from imispace.inputs.text import normalise
from imispace.tokens import mecab, store
from imispace.tokens.gather import gather_tokens
from imispace.tokens.settings import Tokenizer
from imispace.tokens.tokenise import tokenise_shard

MIN_COUNT = 5
ROUNDS = 2


def folder(path):
    path.mkdir(parents=True, exist_ok=True)
    return path


def ours(text, work):
    tokenise_shard(folder(work / "shard"), CorpusSource(path=str(text)), Tokenizer(), 0, 1)
    gather_tokens(folder(work / "tokens"), [work / "shard"], "news", MIN_COUNT)


def peer(text, work):
    """It borrows the normaliser, which is quicker than plain NFKC, so that the tokens can be equal."""
    tagger = fugashi.GenericTagger(ipadic.MECAB_ARGS)
    content = {tuple(part.split("-")) for part in mecab.DICTIONARIES["mecab"].content}
    units, counts = [], Counter()
    with text.open(encoding="utf-8") as lines:
        for line in lines:
            words = []
            for fragment in mecab.fragments(normalise(line)):
                for node in tagger(fragment):
                    feature = node.feature
                    if feature[:2] in content:
                        word = node.surface if feature[6] == "*" else feature[6]
                        if word.isalnum() or any(map(str.isalnum, word)):
                            words.append(word)
            if words:
                units.append(words)
                counts.update(words)
    vocabulary = [word for word, count in counts.most_common() if count >= MIN_COUNT]
    pq.write_table(pa.table({"words": units}), work / "peer-units.parquet")
    pq.write_table(pa.table({"word": vocabulary}), work / "peer-vocabulary.parquet")


def agreement(work):
    words = [*store.read_words(work / "tokens"), None]
    our_units = [
        [words[number] for number in batch.ids[start:end]]
        for batch in store.read_units(work / "tokens")
        for start, end in pairwise(batch.offsets)
    ]
    kept = {
        word: normalise(word) for word in pq.read_table(work / "peer-vocabulary.parquet")["word"].to_pylist()
    }
    peer_units = [
        list(map(kept.get, unit)) for unit in pq.read_table(work / "peer-units.parquet")["words"].to_pylist()
    ]
    equal = sum(mine == theirs for mine, theirs in zip(our_units, peer_units, strict=True))
    return f"{equal:,} of {len(peer_units):,} paragraphs have equal tokens"


def run(data: Path, work: Path) -> list[dict]:
    work = folder(work / "tokenising")
    prepare_dataset(work, "livedoor", data / "livedoor")
    pieces = text_pieces(CorpusSource(path=str(work / "text.jsonl")), 0, 1)
    text = work / "text.txt"
    text.write_text("".join(f"{line}\n" for piece in pieces for [line] in piece.units), encoding="utf-8")
    seconds = {ours: [], peer: []}
    for side in [ours, peer] * ROUNDS:
        start = time.process_time()
        side(text, work)
        seconds[side].append(time.process_time() - start)
    return [
        {
            "work": "tokenising livedoor to parquet, one core",
            "peer": "a fugashi node loop",
            "ours_s": min(seconds[ours]),
            "peer_s": min(seconds[peer]),
            "goal": 2,
            "quality": agreement(work),
        }
    ]
