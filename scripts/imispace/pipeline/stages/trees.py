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


def jobs(study: Study) -> Iterator[Job]:
    models = list(dict.fromkeys(model for grid in study.trees for model in grid.expand()))
    for model in models:
        inputs = {"treebank": f"treebanks/{model.treebank}"}
        if model.init != RANDOM:
            yield (vectors := _vectors_job(study, model))
            inputs["pretrained"] = vectors.output
        settings = {"settings": model, "seed": study.seed, "device": study.device}
        weight = model.replicas * (1 + model.products / 20_000)
        yield Job("train_trees", f"trees/{model.name}", inputs, settings, weight=weight)
    baselines = {model.treebank: f"baselines/{model.treebank}" for model in models}
    for name, output in baselines.items():
        yield Job("score_baseline", output, {"treebank": f"treebanks/{name}"}, {"seed": study.seed})
    if models:
        trained = [f"trees/{model.name}" for model in models]
        yield Job(
            "tree_tables", "tables", {"models": trained, "baselines": baselines}, files=[TREES, THRESHOLDS]
        )
