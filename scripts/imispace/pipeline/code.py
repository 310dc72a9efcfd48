"""A hash of the code that a job runs, so that an edit reruns the stages it touches and no others."""

import ast
from pathlib import Path

from imispace.pipeline.digests import Digests, digest
from imispace.pipeline.home import PACKAGE


def _source_of(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _outline(node: object) -> object:
    """A syntax tree less its docstrings, and less the empty fields that differ between Python versions."""
    if isinstance(node, list):
        return [_outline(item) for item in node if not _is_docstring(item)]
    if isinstance(node, ast.AST):
        fields = ((name, value) for name, value in ast.iter_fields(node) if value is not None and value != [])
        return [type(node).__name__, {name: _outline(value) for name, value in fields}]
    return repr(node)


def _syntax(source: str) -> tuple[str, list[str]]:
    """A module's hash, blind to comments, docstrings and layout, and what it imports from the package."""
    tree = ast.parse(Path(source).read_bytes())
    imported: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imported |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported |= {f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)}
    ours = (name for name in imported if name.startswith("imispace.") and _source_of(name).is_file())
    return digest(_outline(tree)), sorted(ours)


def code_hash(module: str, digests: Digests) -> str:
    """Covers `module`, the package's modules that it imports, directly or not, and its stage's data files."""
    reached, pending = {}, [module]
    while pending:
        if (name := pending.pop()) not in reached and _source_of(name).is_file():
            reached[name], imported = digests.of(str(_source_of(name)), _syntax)
            pending += imported
    for file in _source_of(module).parent.rglob("[!.]*[!~]"):
        if file.suffix not in (".py", ".pyc") and "__pycache__" not in file.parts and file.is_file():
            reached[str(file.relative_to(PACKAGE))] = digests.of(str(file))
    return digest(reached)
