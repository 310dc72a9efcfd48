"""The forms that running text comes in. Each reader gives a file's texts, and each text is a run of lines."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

from imispace.errors import UserError
from imispace.inputs import aozora
from imispace.inputs.decode import Text, lines_of
from imispace.inputs.grids import is_workbook
from imispace.inputs.settings import CorpusSource
from imispace.inputs.tables import OTHER_NAMES, open_table
from imispace.inputs.unpack import Document

Texts = Iterable[Iterable[str]]

_NOT_TEXT = re.compile(r"\.(pdf|docx?|pptx?|odt|rtf|epub|x?html?|xml|7z|rar|zst|lzh|dic|npy)")
_WIKI_TAG = re.compile(r'<doc id="[^>]*>|</doc>')


class Reading(NamedTuple):
    texts: Texts
    describe: Callable[[], str]


def _split(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _records(lines: Iterator[str], name: str, source: CorpusSource) -> Texts:
    keys = [str(source.columns["text"])] if "text" in source.columns else ["text", *OTHER_NAMES["text"]]
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise UserError("this is not JSON Lines: each line must be one whole {…} object", name, number)
        fields = {key.strip().casefold(): value for key, value in record.items()}
        text = next((fields[key.casefold()] or "" for key in keys if key.casefold() in fields), None)
        if not isinstance(text, str):
            raise UserError(
                f"this record has no text under '{keys[0]}'; its keys are {', '.join(list(record)[:12])}. "
                "Say which it is with `columns: {text: its key}`.",
                name,
                number,
            )
        yield _split(text)


def _wiki_articles(lines: Iterator[str], name: str, source: CorpusSource) -> Texts:
    return (
        article for is_tag, article in groupby(lines, lambda line: bool(_WIKI_TAG.match(line))) if not is_tag
    )


_READERS: dict[str, Callable[[Iterator[str], str, CorpusSource], Texts]] = {
    "text": lambda lines, name, source: [lines],
    "jsonl": _records,
    "aozora": lambda lines, name, source: [aozora.work_lines(lines)],
    "wikiextractor": _wiki_articles,
}


def _format_shown(ending: str, beginning: str) -> str:
    if ending in (".jsonl", ".ndjson", ".json") or re.match(r'\s*\{\s*"[^"\n]+"\s*:', beginning):
        return "jsonl"
    if _WIKI_TAG.match(beginning):
        return "wikiextractor"
    return "aozora" if aozora.is_aozora(beginning) else "text"


def read_texts(document: Document, source: CorpusSource) -> Reading:
    if _NOT_TEXT.fullmatch(document.ending):
        raise UserError(
            f"a {document.ending} file can't be read as a corpus. Save it as plain text, "
            "or leave it out with a glob such as `path: folder/**/*.txt`.",
            document.name,
        )
    is_table = is_workbook(document) or document.ending in (".csv", ".tsv", ".parquet")
    if source.format != "table" and not (is_table and source.format == "text"):
        text = Text(document.stream, document.name, source.encoding)
        blocks = text.blocks()
        beginning = next(blocks, "\n")
        lines = lines_of(chain([beginning], blocks))
        form = _format_shown(document.ending, beginning) if source.format == "text" else source.format
        if source.columns and form != "jsonl":
            raise UserError(
                "`columns` is set, but this file's name doesn't say that it is a table. Add `format: table`.",
                document.name,
            )
        return Reading(
            _READERS[form](lines, document.name, source), lambda: f"{text.encoding or 'ascii'}, {form}"
        )
    table = open_table(document, source, ["text"])
    return Reading((_split(row.cells["text"]) for row in table.rows()), table.describe)
