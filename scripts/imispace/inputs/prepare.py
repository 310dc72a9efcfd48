"""The job that derives a named data set's plain files from its raw ones."""

import csv
import html
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from imispace.errors import UserError
from imispace.inputs import wordnet
from imispace.inputs.decode import decode
from imispace.inputs.raw import raw_files

Files = dict[str, str]
"""Raw files' text by name, in the order of the names."""

_PAIRS = ["cue", "associate", "relation"]


def _write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",", lineterminator="\n")
        writer.writerow(header)
        writer.writerows(rows)


def _copy(output: Path, files: Files, *names: str) -> None:
    for name in names:
        (output / name).write_text(files[name], encoding="utf-8")


def _livedoor(output: Path, files: Files) -> None:
    with (output / "text.jsonl").open("w", encoding="utf-8") as file:
        for article in files.values():
            _address, _date, text = article.split("\n", 2)
            print(json.dumps({"text": text}, ensure_ascii=False), file=file)


def _kyoto_paragraphs(files: Files) -> Iterator[str]:
    # Some of the files are not well-formed XML.
    for article in files.values():
        for paragraph in re.findall(r"<par\b.*?</par>", article, re.DOTALL):
            yield html.unescape("".join(re.findall(r"<j>(.*?)</j>", paragraph))) + "\n"


def _kyoto_wiki(output: Path, files: Files) -> None:
    text = files.get("kyoto-wiki-ja.txt") or "".join(_kyoto_paragraphs(files))
    (output / "text.txt").write_text(text, encoding="utf-8")


def _english_text(output: Path, files: Files) -> None:
    text = files.get("movie-reviews.txt") or "".join(files.values())
    (output / "text.txt").write_text(text, encoding="utf-8")


def _wordnet_ja(output: Path, files: Files) -> None:
    senses, definitions = wordnet.read_japanese(files["wn-data-jpn.tab"])
    entries = ((word, definitions[synset]) for word, synset in senses if synset in definitions)
    _write_table(output / "dictionary.tsv", ["headword", "definition"], entries)
    parents, names = wordnet.read_hierarchy(files[f"data.{part}"] for part in ("noun", "verb", "adj", "adv"))
    labels = {
        synset: f"{top}:{names.get(top, '')}"
        for synset, top in wordnet.classes(senses, parents, wordnet.CLASS_SIZE).items()
    }
    members = dict.fromkeys((word, labels[synset]) for word, synset in senses if synset in labels)
    _write_table(output / "thesaurus.tsv", ["word", "class"], members)


def _jwsan(output: Path, files: Files) -> None:
    def pair(row: dict[str, str]) -> list[str]:
        relation = "other" if float(row["association"]) >= 3.5 else ""
        return [row["word1"], row["word2"], relation, row["similarity"], row["association"]]

    rows = csv.DictReader(files["jwsan-1400.csv"].splitlines())
    _write_table(output / "pairs.csv", [*_PAIRS, "similarity", "association"], map(pair, rows))


def _wlsp_antonym(output: Path, files: Files) -> None:
    rows = (line.split("\t") for line in files["antonyms.txt"].splitlines()[1:] if line.strip())
    # Column 23 is the share of raters who said that the two are not antonyms.
    pairs = ((row[5], row[6], "antonym") for row in rows if row[5] and row[6] and float(row[22]) < 0.5)
    _write_table(output / "pairs.csv", _PAIRS, dict.fromkeys(pairs))


def _sudachi_synonyms(output: Path, files: Files) -> None:
    groups = defaultdict(list)
    for row in csv.reader(files["synonyms.txt"].splitlines()):
        # Nouns in their main form: no translation, abbreviation or variant spelling.
        if row[1:2] == ["1"] and row[4:7] == ["0", "0", "0"]:
            groups[row[0]].append(row[8])
    pairs = ((first, word, "synonym") for first, *later in groups.values() for word in later if word != first)
    _write_table(output / "pairs.csv", _PAIRS, dict.fromkeys(pairs))


def _chabsa_sentences(files: Files) -> Iterator[tuple[str, str]]:
    for report in files.values():
        for sentence in json.loads(report)["sentences"]:
            polarities = {opinion["polarity"] for opinion in sentence["opinions"]}
            if polarities in ({"positive"}, {"negative"}):
                yield re.sub(r"[\t\n]", " ", sentence["sentence"]).strip(), polarities.pop()


def _chabsa(output: Path, files: Files) -> None:
    if "sentences.tsv" in files:
        _copy(output, files, "sentences.tsv")
    else:
        _write_table(output / "sentences.tsv", ["text", "label"], _chabsa_sentences(files))


RECIPES: dict[str, tuple[str, Callable[[Path, Files], None]]] = {
    "livedoor": (r"[a-z-]+-\d+\.txt", _livedoor),
    "kyoto-wiki": (r"kyoto-wiki-ja\.txt|[A-Z]{3}\d{5}\.xml", _kyoto_wiki),
    "english-text": (r"movie-reviews\.txt|cv\d+_\d+\.txt", _english_text),
    "wordnet-ja": (r"wn-data-jpn\.tab|data\.(noun|verb|adj|adv)", _wordnet_ja),
    "wlsp": (r"thesaurus\.tsv", lambda output, files: _copy(output, files, "thesaurus.tsv")),
    "jwsan": (r"jwsan-1400\.csv", _jwsan),
    "wlsp-antonym": (r"antonyms\.txt", _wlsp_antonym),
    "sudachi-synonyms": (r"synonyms\.txt", _sudachi_synonyms),
    "sst": (
        r"(train|dev|test)\.txt",
        lambda out, files: _copy(out, files, "train.txt", "dev.txt", "test.txt"),
    ),
    "chabsa": (r"sentences\.tsv|e\d+_ann\.json", _chabsa),
}
"""Each set's raw files, as a pattern for their names, and the function that prepares it."""


def prepare_dataset(output: Path, name: str, raw: Path | str) -> None:
    pattern, prepare = RECIPES[name]
    encoding = None if name == "wlsp-antonym" else "utf-8"
    files = {file: decode(data, f"{raw}/{file}", encoding) for file, data in raw_files(Path(raw), pattern)}
    advice = "Add its files, or remove the folder to have them downloaded."
    if not files:
        raise UserError(f"the data set '{name}' is not here: no file is named like {pattern}. {advice}", raw)
    try:
        prepare(output, dict(sorted(files.items())))
    except (LookupError, ValueError) as error:
        raise UserError(f"the data set '{name}' is incomplete or altered ({error}). {advice}", raw) from None
