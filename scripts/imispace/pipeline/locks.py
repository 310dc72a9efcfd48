"""Locks that the system lets go of however their process ends."""

import errno
import fcntl
import os
from pathlib import Path

_NO_LOCKS_HERE = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)


def lock(folder: Path, wait: bool) -> int | None:
    """A descriptor that holds `folder` until it is closed, or None on a file system that has no locks.

    Raises BlockingIOError if another process holds it and `wait` is false.
    """
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder / "lock", os.O_CREAT | os.O_WRONLY, 0o666)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except OSError as error:
        os.close(descriptor)
        if error.errno not in _NO_LOCKS_HERE:
            raise
        return None
    return descriptor
