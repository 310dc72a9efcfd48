"""Compiles a MeCab user dictionary from its CSV source, with every entry normalised like the text."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from imispace.errors import UserError
from imispace.inputs.decode import read_lines
from imispace.inputs.listing import one_file
from imispace.inputs.text import normalise
from imispace.tokens import mecab

_DEFAULT_COST = "1000"
# The wheel has no mecab-dict-index program, but its library has the function. It exits on any error.
_COMPILER = """
import ctypes, os, sys, MeCab
arguments = (ctypes.c_char_p * len(sys.argv))(*map(os.fsencode, sys.argv))
sys.exit(ctypes.CDLL(MeCab._MeCab.__file__).mecab_dict_index(len(sys.argv), arguments))
"""


class UserDictionary(NamedTuple):
    compiled: Path
    words: list[str]
    """The entries' dictionary forms, where the source is at hand."""


def _is_between(text: str, low: int, high: int) -> bool:
    return text.isascii() and text.removeprefix("-").isdigit() and len(text) < 7 and low <= int(text) < high


def _entries(source: Path, tokenizer: str) -> list[list[str]]:
    tagger = mecab.Tagger(tokenizer)
    noun_ids, info = tagger.keys("言葉")[0].split()[1:], tagger.model.dictionary_info()
    entries = []
    for number, line in enumerate(read_lines(source), 1):
        entry = [normalise(cell) for cell in next(csv.reader([line[:4000]]), [])]
        if not any(entry):
            continue
        if len(entry) < 5 or not entry[0] or not entry[4]:
            raise UserError(
                "an entry must be: surface, left id, right id, cost, part of speech, … "
                "For a plain list of words, use `forced_terms`.",
                source,
                number,
            )
        if entry[4] == "名詞" and {entry[1], entry[2]} <= {"", "-1", "*"}:
            entry[1:3] = noun_ids
        entry[3] = entry[3] or _DEFAULT_COST
        ranges = [(0, min(info.lsize, info.rsize))] * 2 + [(-(2**15), 2**15)]
        if not all(_is_between(cell, *bounds) for cell, bounds in zip(entry[1:4], ranges, strict=True)):
            raise UserError(
                f"this entry's ids or cost don't fit the dictionary of `tokenizer: {tokenizer}`. "
                "Only a noun may leave its ids empty.",
                source,
                number,
            )
        entries.append([cell or "*" for cell in entry])
    if not entries:
        raise UserError("this user dictionary has no entries", source)
    return entries


def load(path: str, tokenizer: str, scratch: Path) -> UserDictionary:
    source, compiled = one_file(path), scratch / "user.dic"
    if source.suffix.lower() == ".dic":
        if "," not in str(source):
            return UserDictionary(source, [])
        # MeCab would read the comma as the start of a second path.
        return UserDictionary(shutil.copyfile(source, scratch / source.name.replace(",", "_")), [])
    entries = _entries(source, tokenizer)
    with (scratch / "user.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(entries)
    arguments = [
        "-d",
        mecab.dictionary_folder(tokenizer),
        "-u",
        compiled,
        "-f",
        "utf-8",
        "-t",
        "utf-8",
        file.name,
    ]
    done = subprocess.run([sys.executable, "-P", "-c", _COMPILER, *map(str, arguments)], capture_output=True)
    if done.returncode:
        raise UserError(
            f"MeCab can't compile this: {done.stderr.decode(errors='replace')[-300:].strip()}", source
        )
    place = 4 + mecab.DICTIONARIES[tokenizer].base_field
    return UserDictionary(compiled, [e[place] if e[place:] and e[place] != "*" else e[0] for e in entries])
