"""Job: a thesaurus's table → its distinct (word, class) entries."""

from pathlib import Path

from imispace.errors import UserError
from imispace.inputs.settings import TableSource
from imispace.inputs.tables import read_table
from imispace.inputs.text import normalise
from imispace.storage import write_json


def read_thesaurus(output: Path, source: TableSource, prepared: Path | None = None) -> None:
    rows = read_table(source.within(prepared), ["word", "class"])
    entries = {(normalise(cells["word"]), normalise(cells["class"])) for _, cells in rows}
    if not entries:
        raise UserError("this thesaurus has a header and no rows", source.path)
    write_json(output / "entries.json", sorted(entries))
