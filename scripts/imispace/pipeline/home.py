"""Where the workflow's own files are: in a checkout beside `scripts`, in a wheel inside the package."""

from pathlib import Path

from imispace.errors import UserError, suggest

PACKAGE = Path(__file__).parents[1]
HOME = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
WORKFLOW = HOME / "workflow"
DEMO = HOME / "config.yaml"


def shipped_studies() -> dict[str, Path]:
    return {"demo": DEMO} | {path.stem: path for path in sorted((WORKFLOW / "studies").glob("*.yaml"))}


def find_study(name_or_path: str) -> Path:
    """A study file, or the name of a shipped study."""
    path, shipped = Path(name_or_path), shipped_studies()
    if path.is_file():
        return path
    if name_or_path in shipped:
        return shipped[name_or_path]
    nearby = [str(file) for file in sorted(path.parent.glob("*.yaml"))]
    raise UserError(f"there is no study '{name_or_path}'. {suggest(name_or_path, [*nearby, *shipped])}")
