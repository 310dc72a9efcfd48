"""What `imispace check` says about each kind of input. Each is read by the code that a run would use."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from imispace.errors import UserError
from imispace.evaluation.benchmark import columns_of, read_pairs
from imispace.evaluation.settings import Benchmark
from imispace.inputs import corpus as corpora
from imispace.inputs.datasets import catalogue
from imispace.inputs.formats import read_texts
from imispace.inputs.prepare import prepare_dataset
from imispace.inputs.settings import Source, TableSource
from imispace.inputs.tables import open_table, read_table
from imispace.inputs.unpack import Document, only_document
from imispace.inputs.vectors import read_vectors
from imispace.pipeline.stages import treebanks
from imispace.pipeline.stages.datasets import S, dataset_jobs, locate
from imispace.study.model import Study
from imispace.study.specs import Imported, with_parts
from imispace.tokens.encoder import Encoder
from imispace.tokens.settings import Corpus, Tokenizer
from imispace.treebanks import brackets
from imispace.treebanks.files import Sentence, read_file, tell_format

Lines = Iterator[str]

_SHOWN = 3
_SAMPLED_FILES = 200
_SAMPLED_UNITS = 500
_WIDTH = 100


def _short(text: str) -> str:
    return text if len(text) <= _WIDTH else f"{text[:_WIDTH]}…"


def _tally(things: Iterable[str]) -> str:
    counts = Counter(things).most_common()
    return ", ".join(f"{thing} ({count:,})" for thing, count in counts[:20]) + ", …" * (len(counts) > 20)


def _table(source: TableSource, required: Sequence[str], optional: Sequence[str] = ()) -> str:
    with only_document(str(source.path)) as document:
        return open_table(document, source, required, optional).describe()


def _first_units(document: Document, corpus: Corpus) -> tuple[str, list[tuple[str, list[str]]]]:
    """How a file is read, and its first units, each with its headword or with none."""
    if corpus.is_dictionary:
        table, every_row = corpora.open_dictionary(document, corpus)
        rows = islice(every_row, _SAMPLED_UNITS)
        return table.describe(), [(f"{cells['headword']}: ", [cells["definition"]]) for _, cells in rows]
    reading = read_texts(document, corpus)
    units = list(islice(corpora.units_of(reading.texts, corpus.unit, document.name), _SAMPLED_UNITS))
    return reading.describe(), [("", unit) for unit in units]


def _corpus(corpus: Corpus) -> Lines:
    encoder = Encoder(Tokenizer.taken_from(corpus))
    files = defaultdict(list)
    sample: list[tuple[str, list[str]]] = []
    for document in islice(corpora.documents(corpus), _SAMPLED_FILES):
        form, units = _first_units(document, corpus)
        files[form].append(document.name)
        sample += units[: _SAMPLED_UNITS - len(sample)]
    for form, names in files.items():
        yield f"{names[0]}{f' and {len(names) - 1} more' if names[1:] else ''}: {form}"
    unit = "dictionary entry" if corpus.is_dictionary else corpus.unit
    yield f"unit: {unit}; tokenizer: {corpus.tokenizer}; shards: {corpus.shard_count()}"
    encoded = [
        encoder.encode(corpora.Piece([[line[:10_000] for line in lines[:100]]])).ids for _, lines in sample
    ]
    words = list(encoder.words)
    found = [
        (headword + " ".join(lines[:100]), ids)
        for (headword, lines), ids in zip(sample, encoded, strict=True)
    ]
    if not (found := [(text, ids) for text, ids in found if len(ids) or corpus.is_dictionary]):
        raise UserError("the sample has no words: it is empty, or the tokenizer's settings keep none")
    for text, ids in found[:_SHOWN]:
        yield f"> {_short(text.strip())}"
        yield f"  {_short(' / '.join(words[number] for number in ids[:_WIDTH]))}"
    yield f"commonest in the sample: {_tally(words[number] for ids in encoded for number in ids)}"
    for setting, missed in encoder.unmatched().items():
        if missed:
            yield f"`{setting}` not met in the sample: {_short(', '.join(missed))}"


def _thesaurus(source: TableSource) -> Lines:
    yield f"{source.path}: {_table(source, ['word', 'class'])}"
    entries = [(cells["word"], cells["class"]) for _, cells in read_table(source, ["word", "class"])]
    yield f"{len({word for word, _ in entries}):,} words in {len({name for _, name in entries}):,} classes"
    yield from (f"> {_short(f'{word}: {name}')}" for word, name in entries[:_SHOWN])


def _benchmark(benchmark: Benchmark) -> Lines:
    yield f"{benchmark.path}: {_table(benchmark, *columns_of(benchmark))}"
    pairs = read_pairs(benchmark, benchmark)
    halved = f", before taking the {benchmark.half} half" if benchmark.half else ""
    yield f"{len(pairs):,} pairs{halved}: {_tally(name for pair in pairs for name in [*pair.relations, *pair.ratings])}"
    for cue, associate, relations, ratings in pairs[:_SHOWN]:
        notes = [*relations, *(f"{scale} {value:g}" for scale, value in ratings.items())]
        yield f"> {_short(f'{cue} → {associate}')}: {', '.join(notes)}"


def _vectors(source: Source) -> Lines:
    words, vectors = read_vectors(str(source.path), source.encoding, most=1000)
    yield f"{source.path}: {vectors.shape[1]} dimensions"
    yield f"> {_short(' / '.join(words[:20]))}"


def _treebank(study: Study, name: str, prepared: Path | None) -> Lines:
    *_, job = treebanks.jobs(study.model_copy(update={"treebanks": {name: study.treebanks[name]}}))
    treebank = study.treebanks[name].model_validate(job.settings["source"])
    for split, file in treebank.files().items():
        path = str((prepared or Path()) / file)
        form: str = treebank.format or tell_format(path, treebank.encoding)
        if form == "table":
            form = _table(treebank.model_copy(update={"path": path}), ["text", "label"])
        rows = [row for _, row in islice(read_file(path, treebank), _SAMPLED_UNITS)]
        yield f"{path} ({split}): {form}"
        yield f"labels of the first {len(rows):,} sentences: {_tally(str(row.label) for row in rows)}"
        for row in rows[: _SHOWN if split == "train" else 0]:
            yield f"> {_short(f'{row.label}: {row.text}' if isinstance(row, Sentence) else brackets.write(row))}"


def _with_data(
    study: Study, source: Source, scratch: Path, describe: Callable[[Path | None], Lines]
) -> Lines:
    """A named set is prepared in `scratch`, and nothing is downloaded."""
    if source.dataset is None or catalogue()[source.dataset].shipped:
        yield from describe(None)
        return
    name, prepared = source.dataset, scratch / source.dataset
    yield f"{catalogue()[name].credit} ({catalogue()[name].licence})"
    job = dataset_jobs(study, name)[-1]
    raw = Path(study.output, str(job.inputs["raw"])) if job.inputs else Path(str(job.settings["raw"]))
    if not raw.is_dir():
        yield f"not in {Path(study.data, name)}, so a run will download it"
        return
    if not prepared.is_dir():
        prepared.mkdir()
        prepare_dataset(prepared, name, raw)
    yield from (line.replace(f"{scratch}/", "") for line in describe(prepared))


def samples(study: Study) -> Iterator[tuple[str, Lines]]:
    """Each input's title, and lines whose drawing reads it. Draw them before asking for the next input."""
    with TemporaryDirectory() as scratch:

        def sample(source: S, use: str | None, describe: Callable[[S], Lines]) -> Lines:
            found = locate(study, source, use).source
            yield from _with_data(study, source, Path(scratch), lambda folder: describe(found.within(folder)))

        for name, corpus in study.corpora.items():
            yield f"corpus {name}", sample(corpus, None, _corpus)
        if study.thesaurus:
            yield "thesaurus", sample(study.thesaurus, "thesaurus", _thesaurus)
        sources = (leaf for space in study.spaces_by_name.values() for leaf in with_parts(space))
        for name, source in {
            leaf.name: leaf.source for leaf in sources if isinstance(leaf, Imported)
        }.items():
            yield f"vectors {name}", sample(source, None, _vectors)
        for name, benchmark in study.benchmarks.items():
            yield f"benchmark {name}", sample(benchmark, "benchmark", _benchmark)
        for name, treebank in study.treebanks.items():
            yield (
                f"treebank {name}",
                _with_data(study, treebank, Path(scratch), partial(_treebank, study, name)),
            )
