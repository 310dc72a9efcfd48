"""MeCab and its dictionaries."""

import csv
import importlib
import shlex
from collections.abc import Iterator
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


def _open_model(name: str, user_dictionary: Path | None) -> Any:
    import MeCab

    folder = dictionary_folder(name)
    arguments = ["-r", str(folder / "mecabrc"), "-d", str(folder), "-O", ""]
    arguments += ["-F", r"%m\t%phl %phr\n", "-U", r"%m\t%phl\n", "-E", r"\0"]
    try:
        return MeCab.Model(shlex.join(arguments + (["-u", str(user_dictionary)] if user_dictionary else [])))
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


class Tagger:
    """Cuts text into keys: a morpheme's surface, a tab and its context ids.

    Of entries with one surface and the same ids the cheapest always wins, so a key names one entry. Keys are
    much quicker to write and to look up than the entry's features, which are then read once for each key.
    """

    def __init__(self, name: str, user_dictionary: Path | None = None) -> None:
        self.model = _open_model(name, user_dictionary)
        self._tagger, self._lattice = self.model.createTagger(), self.model.createLattice()
        self._base_field = DICTIONARIES[name].base_field
        self._keys: list[str] = []
        self._node: Any = None
        self._place = 0

    def keys(self, text: str) -> list[str]:
        """One key for each morpheme of normalised text no longer than `LONGEST`, and then an empty one."""
        lattice = self._lattice
        lattice.set_sentence(text)
        self._tagger.parse(lattice)
        written: str = lattice.toString()
        self._keys = written.split("\n")
        self._node = None
        return self._keys

    def morpheme(self, key: str) -> Morpheme:
        """What a key of the latest text stands for. Ask in the text's order."""
        if self._node is None:
            self._node, self._place = self._lattice.bos_node().next, 0
        node, place = self._node, self._keys.index(key, self._place)
        for _ in range(place - self._place):
            node = node.next
        self._node, self._place = node, place
        surface, feature = key.partition("\t")[0], node.feature
        fields = next(csv.reader([feature])) if '"' in feature else feature.split(",")
        base = fields[self._base_field] if len(fields) > self._base_field else "*"
        return Morpheme(surface, surface if base == "*" else base, "-".join(fields[:4]).partition("-*")[0])


def fragments(text: str) -> Iterator[str]:
    """Cut long text after a full stop or, failing that, a space or a comma."""
    start = 0
    while len(text) - start > LONGEST:
        ends = (text.rfind(mark, start, start + LONGEST) + 1 for mark in "。 、")
        end = next(filter(None, ends), start + LONGEST)
        yield text[start:end]
        start = end
    yield text[start:]
