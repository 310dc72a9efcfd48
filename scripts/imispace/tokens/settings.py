"""How a corpus is cut into words."""

import math
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, model_validator

from imispace.errors import UserError
from imispace.inputs.listing import list_files, one_file
from imispace.inputs.settings import CorpusSource
from imispace.settings import Many, Settings

_SHARD_BYTES = 100_000_000
_MOST_SHARDS = 256
_PACKED = (".gz", ".tgz", ".bz2", ".xz", ".zip", ".parquet", ".xlsx")


def _only_text(words: Any) -> Any:
    for word in words if isinstance(words, list) else [words]:
        if not isinstance(word, str):
            raise ValueError(
                f"YAML read one of these words as {word!r}, not as text. "
                "Put words such as 'no', 'on', 'null' and '007' in quotes."
            )
    return words


Words = Annotated[list[str] | str, BeforeValidator(_only_text)]


class Tokenizer(Settings):
    """What counts as a word."""

    tokenizer: Literal["mecab", "unidic", "whitespace", "english"] = "mecab"
    """`mecab` is MeCab with IPADIC, and `unidic` MeCab with UniDic. `whitespace` keeps every token of text that
    is already split. `english` keeps lower-cased words, less function words."""
    parts_of_speech: Annotated[Many[str], Field(min_length=1)] | None = None
    """The parts of speech to keep, in the dictionary's own terms, such as `[名詞-一般, 動詞-自立]`. By default,
    nouns, verbs and adjectives that carry meaning."""
    stop_words: Words = Field([])
    """Words to drop, in their dictionary form: a list, or a file with one on each line."""
    forced_terms: Words = Field([])
    """Terms that are one word wherever they stand: a list, or a file with one on each line."""
    user_dictionary: str | None = None
    """A MeCab user dictionary: a compiled `.dic` file, or its CSV source."""

    @model_validator(mode="after")
    def _needs_mecab(self) -> Self:
        for name in ("parts_of_speech", "user_dictionary"):
            if getattr(self, name) and not self.uses_mecab:
                raise ValueError(f"`{name}` needs MeCab, and the tokenizer is `{self.tokenizer}`")
        return self

    @property
    def uses_mecab(self) -> bool:
        return self.tokenizer in ("mecab", "unidic")

    def files(self) -> list[str]:
        """The word lists and the user dictionary that these settings name. A missing one is refused."""
        for words in (self.stop_words, self.forced_terms):
            if isinstance(words, str) and not Path(words).expanduser().is_file():
                raise UserError(
                    f"there is no such file. If it is a word, write it as a list: [{words}]", words
                )
        named = (self.stop_words, self.forced_terms, self.user_dictionary)
        return [str(one_file(path)) for path in named if isinstance(path, str)]


class Corpus(Tokenizer, CorpusSource):
    """A corpus: where it is, what its units are, and what counts as a word."""

    min_count: PositiveInt = 5
    """The vocabulary is the words that occur this often, and every headword."""
    shards: Annotated[int, Field(ge=1, le=_MOST_SHARDS)] | None = None
    """Jobs over which tokenising and counting are spread; the result is the same. By default one for each
    100 MB of text."""

    def shard_count(self) -> int:
        return self.shards or self._shards_by_size

    @cached_property
    def _shards_by_size(self) -> int:
        files = list_files(self.path) if self.path else []
        # Text packs to about a third of its size.
        size = sum(Path(file).stat().st_size * (3 if file.lower().endswith(_PACKED) else 1) for file in files)
        return min(max(1, math.ceil(size / _SHARD_BYTES)), _MOST_SHARDS)
