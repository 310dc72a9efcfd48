"""The job that cuts one shard of a corpus into words."""

import logging
from pathlib import Path

import numpy as np

from imispace.inputs.corpus import dictionary_pieces, text_pieces
from imispace.inputs.settings import CorpusSource
from imispace.storage import write_description, write_json
from imispace.tokens.encoder import Encoder
from imispace.tokens.settings import Tokenizer
from imispace.tokens.shards import write_pieces


def tokenise_shard(
    output: Path,
    source: CorpusSource,
    tokenizer: Tokenizer,
    shard: int,
    shards: int,
    dictionary_version: str | None = None,
    prepared: Path | None = None,
) -> None:
    source, encoder = source.within(prepared), Encoder(tokenizer)
    if source.is_dictionary:
        pieces = dictionary_pieces(source, shard, shards, encoder.headword)
    else:
        pieces = text_pieces(source, shard, shards)
    number, counts = write_pieces(output, map(encoder.encode, pieces))
    np.save(output / "counts.npy", counts)
    write_json(output / "words.json", list(encoder.words))
    write_description(
        output,
        "shard",
        pieces=number,
        is_dictionary=source.is_dictionary,
        tokenizer=tokenizer.model_dump() | {"dictionary_version": dictionary_version},
        unmatched=encoder.unmatched(),
    )
    logging.info("%d tokens of %d words", counts.sum(), len(counts))
