"""Plans the jobs from tokens to spaces."""

from collections.abc import Iterator
from importlib.util import find_spec

from imispace.errors import UserError
from imispace.pipeline.job import Job
from imispace.pipeline.stages.datasets import locate
from imispace.study.model import Study
from imispace.study.spaces import MATRICES, family
from imispace.study.specs import SIZED, Blend, Counted, Imported, Matrix, Spec, Spread, Word2Vec, with_parts

_THESAURUS = "matrices/thesaurus"


def _folder(matrix: Matrix) -> str:
    return f"matrices/{matrix.name}"


def _thesaurus_job(study: Study) -> Job:
    assert study.thesaurus
    found = locate(study, study.thesaurus, "thesaurus")
    return Job("read_thesaurus", _THESAURUS, found.inputs, found.settings, found.reads)


def _matrix_jobs(study: Study, matrix: Matrix) -> Iterator[Job]:
    corpus, raw, kind = study.corpora[matrix.corpus], _folder(matrix.raw), {"kind": matrix.kind}
    tokens = {"tokens": f"tokens/{matrix.corpus}"}
    if matrix.kind == "class":
        yield _thesaurus_job(study)
        yield Job("class_matrix", raw, {**tokens, "thesaurus": _THESAURUS})
    elif corpus.shard_count() == 1 or not MATRICES[family(matrix.kind)].adds_up:
        yield Job("count_matrix", raw, tokens, kind)
    else:
        parts = [f"counts/{matrix.raw.name}-{shard}" for shard in range(corpus.shard_count())]
        for shard, part in enumerate(parts):
            yield Job("count_shard", part, tokens, {**kind, "shard": shard})
        yield Job("gather_matrix", raw, {"parts": parts}, kind)
    if matrix != matrix.raw:
        options = {"smoothing": matrix.smoothing, "shift": matrix.shift} if matrix.weighting == "ppmi" else {}
        settings = {**kind, "weighting": matrix.weighting, "options": options}
        yield Job("weight_matrix", _folder(matrix), {"matrix": raw}, settings)


def _factorisation_jobs(study: Study, matrix: Matrix, method: str, dimensions: int) -> Iterator[Job]:
    factored = matrix == Matrix(matrix.corpus, "co")
    source = Matrix(matrix.corpus, "tf") if factored else matrix
    yield from _matrix_jobs(study, source)
    settings = {
        "as_cooccurrence": factored,
        "method": method,
        "dimensions": dimensions,
        "seed": study.seed,
        "device": study.device,
    }
    output = f"factors/{matrix.name}-{method}"
    yield Job("factorise", output, {"matrix": _folder(source)}, settings, weight=dimensions / 1000)


def _counted_jobs(study: Study, space: Counted, output: str) -> Iterator[Job]:
    yield from _matrix_jobs(study, space.matrix)
    matrix = {"matrix": _folder(space.matrix)}
    if space.compression in SIZED:
        factors = {"factors": f"factors/{space.matrix.name}-{space.compression}"}
        yield Job("cut_space", output, factors, {"dimensions": space.dimensions, "exponent": space.exponent})
    elif space.compression == "tr":
        yield _thesaurus_job(study)
        yield Job("sum_by_class", output, {**matrix, "thesaurus": _THESAURUS})
    else:
        yield Job("copy_matrix", output, matrix)


def _space_jobs(study: Study, space: Spec) -> Iterator[Job]:
    output = f"spaces/{space.name}"
    match space:
        case Counted():
            yield from _counted_jobs(study, space, output)
        case Word2Vec():
            if not find_spec("gensim"):
                raise UserError("`word2vec` is trained by gensim, which is not installed: pip install gensim")
            settings = {"dimensions": space.dimensions, "seed": study.seed}
            yield Job("train_word2vec", output, {"tokens": f"tokens/{space.corpus}"}, settings)
        case Imported():
            found = locate(study, space.source)
            yield Job("import_vectors", output, settings=found.settings, reads=found.reads)
        case Spread():
            sources = {"space": f"spaces/{space.source.name}", "dictionary": f"tokens/{space.dictionary}"}
            yield Job("spread_space", output, sources)
        case Blend(focus=None):
            parts = [f"spaces/{part.name}" for part in space.parts]
            yield Job(
                "blend_spaces", output, {"parts": parts}, {"weights": space.weights, "centre": space.centre}
            )
        case Blend():
            inputs = {
                "parts": [f"spaces/{part.name}" for part in space.parts],
                "benchmarks": [f"evaluation/benchmarks/{name}" for name in space.learn_from],
            }
            learning = {
                "weights": space.weights,
                "centre": space.centre,
                "focus": space.focus,
                "groups": study.groups,
                "seed": study.seed,
            }
            yield Job("focus_space", output, inputs, learning)


def jobs(study: Study) -> Iterator[Job]:
    largest: dict[tuple[Matrix, str], int] = {}
    for space in (part for spec in study.spaces_by_name.values() for part in with_parts(spec)):
        yield from _space_jobs(study, space)
        if isinstance(space, Counted) and space.dimensions:
            key = (space.matrix, space.compression)
            largest[key] = max(largest.get(key, 0), space.dimensions)
    for (matrix, method), dimensions in largest.items():
        yield from _factorisation_jobs(study, matrix, method, dimensions)
