"""What a job has to work with: a processor, threads and memory."""

import os
import resource
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, TypeVar

from imispace.errors import UserError

Device = Literal["auto", "cpu", "cuda"]
T = TypeVar("T")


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


def run_each(work: Callable[[T], None], parts: Sequence[T], threads: int) -> None:
    """Share the parts among threads. BLAS's own threads do little for small products, so they stand aside."""
    if min(threads, len(parts)) < 2:
        list(map(work, parts))
        return
    from concurrent.futures import ThreadPoolExecutor

    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, parts))


def require_memory(needed: float, work: str, advice: str) -> None:
    """Refuse work that needs more bytes than the machine, the container or the cluster job has."""
    limits = [
        os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"),
        resource.getrlimit(resource.RLIMIT_AS)[0],
    ]
    container = Path("/sys/fs/cgroup/memory.max")
    if container.exists() and (stated := container.read_text().strip()).isdigit():
        limits.append(int(stated))
    limits.append(int(os.environ.get("SLURM_MEM_PER_NODE", 0)) * 2**20)
    limit = min(limit for limit in limits if limit > 0)
    if needed > limit:
        raise UserError(
            f"{work} needs about {needed / 1e9:.1f} GB of memory, and this job has {limit / 1e9:.1f} GB. {advice}"
        )
