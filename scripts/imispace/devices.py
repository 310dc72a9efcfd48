"""Which processor and how many threads a job has."""

import os
import shutil
from typing import Literal

from imispace.errors import UserError

Device = Literal["auto", "cpu", "cuda"]


def choose_device(wanted: Device) -> Literal["cpu", "cuda"]:
    """Resolve `auto`. torch takes seconds to import, so it is asked only where a GPU driver exists."""
    if wanted == "cpu" or (wanted == "auto" and not shutil.which("nvidia-smi")):
        return "cpu"
    import torch

    if torch.cuda.is_available():
        return "cuda"
    if wanted == "cuda":
        raise UserError("the study says `device: cuda`, but torch finds no GPU here. Use `device: auto`.")
    return "cpu"


def job_threads() -> int:
    """The threads that Snakemake gave this job; BLAS and torch read the same variable."""
    return int(os.environ.get("OMP_NUM_THREADS") or os.cpu_count() or 1)
