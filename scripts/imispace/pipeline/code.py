"""A hash of the code that a job runs, so that an edit reruns the stages it touches and no others."""

import ast
import hashlib
from functools import cache
from pathlib import Path

from imispace.pipeline.home import PACKAGE


def _source_of(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def _read(module: str) -> tuple[bytes, frozenset[str]]:
    """A module's hash, blind to comments, docstrings and layout, and the package's modules it imports."""
    digest = hashlib.sha256()
    imported: set[str] = set()
    pending: list[object] = [ast.parse(_source_of(module).read_bytes())]
    parts: list[str] = []
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            parts.append("[")
            pending += ["]", *node]
        elif not isinstance(node, ast.AST):
            parts.append(repr(node))
        elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            parts.append(type(node).__name__)
            pending += [getattr(node, name, None) for name in node._fields]
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported |= {f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)}
    digest.update(" ".join(parts).encode())
    ours = (name for name in imported if name.startswith("imispace.") and _source_of(name).is_file())
    return digest.digest(), frozenset(ours)


@cache
def code_hash(module: str) -> str:
    """Covers `module` and every module of the package that it imports, directly or not."""
    reached, pending = set(), [module]
    while pending:
        if (name := pending.pop()) not in reached:
            reached.add(name)
            pending += _read(name)[1]
    return hashlib.sha256(b"".join(_read(name)[0] for name in sorted(reached))).hexdigest()[:16]
