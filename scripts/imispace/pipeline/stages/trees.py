"""Plans the training of each tree model, the baseline of each treebank, and their tables."""

from collections.abc import Iterator

from imispace.inputs.listing import one_file
from imispace.pipeline.job import Job
from imispace.study.model import Study
from imispace.trees.settings import RANDOM, TreeSettings, VectorFile
from imispace.trees.tables import THRESHOLDS, TREES


def _vectors_job(study: Study, model: TreeSettings) -> Job:
    output = f"pretrained/{model.treebank}-{model.init_name}"
    inputs = {"treebank": f"treebanks/{model.treebank}"}
    if isinstance(model.init, VectorFile):
        path = str(one_file(model.init.path))
        settings = {"seed": study.seed, "path": path, "encoding": model.init.encoding}
        return Job("select_vectors", output, inputs, settings, reads=[path])
    return Job("select_vectors", output, inputs | {"space": f"spaces/{model.init}"}, {"seed": study.seed})


def _weight(model: TreeSettings) -> float:
    """The work on one node, next to that of one `rnn` with 25 dimensions."""
    width = model.dimensions if model.model in ("rntn", "mv-rnn") else model.components or 1
    return model.replicas * max(1.0, model.dimensions**2 * width / 2500)


def jobs(study: Study) -> Iterator[Job]:
    models = list(dict.fromkeys(model for grid in study.trees for model in grid.expand()))
    for model in models:
        inputs = {"treebank": f"treebanks/{model.treebank}"}
        if model.init != RANDOM:
            yield (vectors := _vectors_job(study, model))
            inputs["pretrained"] = vectors.output
        settings = {"settings": model, "seed": study.seed, "device": study.device}
        yield Job("train_trees", f"trees/{model.name}", inputs, settings, weight=_weight(model))
    baselines = {model.treebank: f"baselines/{model.treebank}" for model in models}
    for name, output in baselines.items():
        yield Job("score_baseline", output, {"treebank": f"treebanks/{name}"}, {"seed": study.seed})
    if models:
        trained = [f"trees/{model.name}" for model in models]
        yield Job(
            "tree_tables", "tables", {"models": trained, "baselines": baselines}, files=[TREES, THRESHOLDS]
        )
