"""MeCab and its dictionaries."""

import csv
import importlib
import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from imispace.errors import UserError

LONGEST = 2000
"""Characters analysed at once. MeCab gives up on very long input, and slows on long runs of one script."""


@dataclass(frozen=True)
class Dictionary:
    module: str
    package: str
    base_field: int
    content: tuple[str, ...]
    """The parts of speech kept by default."""


_IPADIC_NOUNS = ("一般", "固有名詞", "サ変接続", "形容動詞語幹", "ナイ形容詞語幹", "副詞可能")
DICTIONARIES = {
    "mecab": Dictionary(
        "ipadic", "ipadic", 6, (*(f"名詞-{n}" for n in _IPADIC_NOUNS), "動詞-自立", "形容詞-自立")
    ),
    # Field 10 is the base form as written; UniDic's lemma would turn 東京 into トウキョウ and 帰る into 返る.
    "unidic": Dictionary(
        "unidic_lite",
        "unidic-lite",
        10,
        ("名詞-普通名詞", "名詞-固有名詞", "動詞", "形容詞", "形状詞-一般", "形状詞-タリ"),
    ),
}


class Morpheme(NamedTuple):
    surface: str
    base: str
    part_of_speech: str
    """Its levels joined by hyphens, such as 名詞-固有名詞-地域-一般."""


def dictionary_folder(name: str) -> Path:
    dictionary = DICTIONARIES[name]
    try:
        return Path(importlib.import_module(dictionary.module).DICDIR)
    except ImportError:
        raise UserError(
            f"the tokenizer `{name}` needs a dictionary that isn't installed: pip install {dictionary.package}"
        ) from None


def dictionary_version(name: str) -> str:
    """Changes when another build of the dictionary is installed, and not when the same one is installed again."""
    folder = dictionary_folder(name)
    return f"{(folder / 'version').read_text().strip()} ({(folder / 'sys.dic').stat().st_size} bytes)"


def open_tagger(name: str, known: str, unknown: str, user_dictionary: Path | None = None) -> Any:
    """A tagger that writes one line for each morpheme, in MeCab's format for known or for unknown words."""
    import MeCab

    folder = dictionary_folder(name)
    arguments = ["-r", str(folder / "mecabrc"), "-d", str(folder), "-O", ""]
    arguments += ["-F", f"{known}\\n", "-U", f"{unknown}\\n", "-E", "\\0"]
    try:
        return MeCab.Tagger(shlex.join(arguments + (["-u", str(user_dictionary)] if user_dictionary else [])))
    except RuntimeError:
        package = DICTIONARIES[name].package
        if user_dictionary:
            raise UserError(
                f"this is not a user dictionary compiled in UTF-8 for {package}. "
                "Give its CSV source instead, or set the `tokenizer` that it was built for.",
                user_dictionary,
            ) from None
        raise UserError(
            f"MeCab can't open its dictionary: pip install --force-reinstall {package}", folder
        ) from None


def full_tagger(name: str, user_dictionary: Path | None = None) -> Any:
    return open_tagger(name, "%m\\t%H", "%m\\t%H", user_dictionary)


def morpheme_reader(name: str) -> Callable[[str], Morpheme]:
    """Reads one line of the full tagger's output."""
    place = DICTIONARIES[name].base_field

    def read(line: str) -> Morpheme:
        surface, _, feature = line.partition("\t")
        fields = next(csv.reader([feature])) if '"' in feature else feature.split(",")
        base = fields[place] if len(fields) > place and fields[place] not in ("*", "") else surface
        return Morpheme(surface, base, "-".join(level for level in fields[:4] if level != "*"))

    return read


def fragments(text: str) -> Iterator[str]:
    """Cut long text after a full stop or, failing that, a space or a comma."""
    start = 0
    while len(text) - start > LONGEST:
        ends = (text.rfind(mark, start, start + LONGEST) + 1 for mark in "。 、")
        end = next(filter(None, ends), start + LONGEST)
        yield text[start:end]
        start = end
    yield text[start:]
