"""Job: the size of each corpus, as a table."""

from pathlib import Path

from imispace.sheets import write_csv
from imispace.storage import read_description


def corpus_table(output: Path, corpora: dict[str, Path]) -> None:
    rows = (read_description(folder, "corpus") | {"corpus": name} for name, folder in corpora.items())
    write_csv(output / "corpora.csv", ["corpus", "kind", "units", "tokens", "types", "vocabulary"], rows)
