"""Aozora Bunko's text files: the work alone, without header, ruby, notes or colophon."""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile

_LEGEND = "テキスト中に現れる記号について"
_COLOPHON = re.compile(r"底本[：:]|［＃本文終わり］")
_RULE = re.compile(r"-{20,}\s*")
_NOTE = "［＃(?:[^［］]|［[^［］]*］)*+］"
_MARKUP = re.compile(f"(※)?{_NOTE}|《[^《》]*》|｜")
_JIS_CODE = re.compile(r"(?<!\d)([12])-(\d\d?)-(\d\d?)(?![\d-])")
_CODE_POINT = re.compile(r"U\+([0-9A-F]{4,5})")


def is_aozora(beginning: str) -> bool:
    return f"【{_LEGEND}】\n" in beginning[:2000] or "\n青空文庫作成ファイル：" in beginning


def _replacement(markup: re.Match[str]) -> str:
    """Nothing, except for a note that stands for a character outside Shift_JIS."""
    if not markup[1]:
        return ""
    if point := _CODE_POINT.search(markup[0]):
        return chr(int(point[1], 16))
    if code := _JIS_CODE.search(markup[0]):
        plane, row, cell = map(int, code.groups())
        place = b"\x8f" * (plane - 1) + bytes([0xA0 + min(row, 95), 0xA0 + min(cell, 95)])
        return place.decode("euc_jis_2004", "replace")
    return "〓"


def work_lines(lines: Iterator[str]) -> Iterator[str]:
    head = list(islice(lines, 100))
    rules = [number for number, line in enumerate(head) if _RULE.fullmatch(line)]
    if len(rules) > 1 and _LEGEND in "".join(head[rules[0] : rules[1]]):
        start = rules[1] + 1
    else:
        # Title, author and translator stand above the first blank line.
        start = next((number for number, line in enumerate(head[:8]) if not line.strip()), 0)
    for line in takewhile(lambda line: not _COLOPHON.match(line), chain(head[start:], lines)):
        text = _MARKUP.sub(_replacement, line)
        # A line that was only a note doesn't end a block.
        if text.strip() or not line.strip():
            yield text
