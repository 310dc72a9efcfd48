"""Plans the job that reads each treebank."""

from collections.abc import Iterator

from imispace.inputs.datasets import catalogue
from imispace.inputs.listing import one_file
from imispace.pipeline.job import Job
from imispace.pipeline.stages.datasets import locate
from imispace.study.model import Study
from imispace.treebanks.settings import SPLITS, Treebank


def _with_files(treebank: Treebank, files: dict[str, str]) -> Treebank:
    return treebank.model_copy(update=dict.fromkeys(["dataset", "path", *SPLITS]) | files)


def _treebank_jobs(study: Study, name: str, treebank: Treebank) -> Iterator[Job]:
    settings: dict[str, object] = {}
    inputs, reads = {}, []
    if treebank.dataset:
        located = locate(study, treebank, "treebank")
        yield from located.jobs
        dataset, inputs, train = catalogue()[treebank.dataset], located.inputs, str(located.source.path)
        # A data set that has splits of its own offers its training file.
        files = {
            split: train.replace("train", split) for split in (SPLITS if "train" in train else ["train"])
        }
        settings["credit"] = f"{dataset.credit} ({dataset.licence})"
    else:
        paths = {split: one_file(path) for split, path in treebank.files().items()}
        # The training file, named again, stands for that split too: nothing is scored on what it learnt from.
        files = {
            s: str(path) for s, path in paths.items() if s == "train" or not path.samefile(paths["train"])
        }
        reads = list(files.values())
    if len(files) < len(SPLITS):
        settings["seed"] = study.seed
    settings["source"] = _with_files(treebank, files)
    yield Job("read_treebank", f"treebanks/{name}", inputs, settings, reads)


def jobs(study: Study) -> Iterator[Job]:
    for name, treebank in study.treebanks.items():
        yield from _treebank_jobs(study, name, treebank)
