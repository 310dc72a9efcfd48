"""Plans the tokenising of each corpus."""

from collections.abc import Iterator
from pathlib import Path

from imispace.errors import UserError
from imispace.inputs.settings import CorpusSource
from imispace.pipeline.job import Job
from imispace.pipeline.stages.datasets import locate
from imispace.study.model import Study
from imispace.tokens.mecab import DICTIONARIES, dictionary_version
from imispace.tokens.settings import Corpus, Tokenizer


def _refuse_unusable(study: Study, name: str, corpus: Corpus, files: list[str]) -> None:
    if files and not any(Path(file).stat().st_size for file in files):
        raise UserError(f"the corpus '{name}' is empty", corpus.path)
    if corpus.path and Path(corpus.path).expanduser().resolve() == Path(study.output).resolve():
        raise UserError(
            f"the corpus '{name}' is also the `output` folder. Give results their own.", corpus.path
        )


def jobs(study: Study) -> Iterator[Job]:
    for name, corpus in study.corpora.items():
        found = locate(study, CorpusSource.taken_from(corpus))
        _refuse_unusable(study, name, corpus, found.reads)
        yield from found.jobs
        reads = [*found.reads, *corpus.files()]
        version = dictionary_version(corpus.tokenizer) if corpus.tokenizer in DICTIONARIES else None
        settings = {
            **found.settings,
            "tokenizer": Tokenizer.taken_from(corpus),
            "dictionary_version": version,
        }
        count = corpus.shard_count()
        shards = [f"shards/{name}-{shard}" for shard in range(count)]
        for shard, output in enumerate(shards):
            share = {"shard": shard, "shards": count}
            yield Job("tokenise_shard", output, found.inputs, settings | share, reads, weight=1 / count)
        yield Job(
            "gather_tokens",
            f"tokens/{name}",
            {"shards": shards},
            {"name": name, "min_count": corpus.min_count},
        )
