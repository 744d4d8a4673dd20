"""Lists of questions as people paste them from a document or a chat."""

import re
from collections.abc import Iterator

from gamenight.engine.life_style.content.packs import names
from gamenight.engine.life_style.content.packs.sheet import Row, tidy
from gamenight.engine.words.text import quoted

ASKS = re.compile(r"[?？؟]")
SENTENCE_END = (".", "!", "…", "。", "！", "?", "？", "؟")

_TIME = r"\[[\d/., :\u202f-]{5,30}([AP]M)?\]"
_SENDER = re.compile(
    rf"^\u200e?({_TIME}|[\d/.]{{6,10}},? [\d:]{{4,8}}(\s[AP]M)? -) [^:]{{1,80}}: "
    rf"|^.{{1,80}}, {_TIME}:?$"
)
"""What a chat puts before a message: `[4/6/26, 17:28] Ann: `, or the line `Ann, [4.6.26 17:28]`."""
_WORD_BULLET = re.compile(r"^([o§Øüv]\t|[\uf020-\uf0ff])")
"""Word draws its bullets with letters of a symbol font."""
_MARK = re.compile(
    r"^(\*\*)?(\(?\d{1,4}(\.?\)|[.、．）](?!\d)|:(?=[ *])| [-–] |\ufe0f?\u20e3)|[a-z]\) |#\d{1,4} "
    r"|(Q|Question |Frage |Pregunta |Pytanie |问题)\d{1,4} ?[.:：)]"
    r"|[-*+–—>](?= )|-(?=[^\W\d])|[•◦‣▪●○·・☐■➢➤→➡▶✓✔✅👉🔹🔸]\ufe0f?)(?(1)\*\*) ?(\[[ x]\] )?"
)
_EMPHASIS = re.compile(r"^(\*\*?|_)([^*_]+)\1$")


def unmarked(text: str) -> str:
    """Without its number or bullet."""
    return _MARK.sub("", text)


def listed(lines: list[str], place: str, notes: list[str]) -> Iterator[Row]:
    """One on each line, with no number or bullet. A title is not one."""
    items = _items(lines)
    marked = sum(bool(_MARK.match(line)) for line in items.values())
    # One line that starts like "1. Mai" does not make a numbered list.
    has_marks = marked >= min(2, len(items) - 1)
    most_ask = 2 * sum(bool(ASKS.search(line)) for line in items.values()) >= len(items)
    section = ""
    for at, (number, line) in enumerate(items.items()):
        where = f"{place}, line {number}"
        line = tidy(line, where)
        bare = unmarked(line) if has_marks else line
        text, is_sent = _EMPHASIS.sub(r"\2", bare), _SENDER.match(lines[number - 1].strip())
        if ASKS.search(text):
            is_title = not at and not is_sent and marked == len(items) - 1 > 1
        else:
            is_unfinished = (not at or bool(is_sent)) and not text.endswith(SENTENCE_END)
            is_title = (
                (has_marks and 3 * marked >= len(items))
                or text.startswith("#")
                or bool(names.category_called(text))
                or (most_ask and (text.endswith((":", "：")) or is_unfinished))
            )
        if not text or (bare == line and is_title):
            section = section if is_sent else text.strip("#:： ")
            kind = "chat" if is_sent else "a title"
            notes.append(f"{where}: {quoted(line)} is taken for {kind}, and is not asked.")
        else:
            yield Row(where, (("question", text),), section)


def _items(lines: list[str]) -> dict[int, str]:
    """By the number of their first line, with no senders. One that was wrapped is whole again."""
    items: dict[int, str] = {}
    start = 0
    for number, written in enumerate(lines, 1):
        line = _EMPHASIS.sub(r"\2", _WORD_BULLET.sub("•", _SENDER.sub("", written.strip())))
        if not line:
            start = 0
        elif start and not _SENDER.match(written) and _goes_on(items[start], line):
            items[start] += f" {line}"
        else:
            items[start := number] = line
    return items


def _goes_on(item: str, line: str) -> bool:
    if not _MARK.match(item) or _MARK.match(line) or item.endswith((*SENTENCE_END, ":", "*")):
        return False
    # A short item may be a heading, and a line that asks nothing may be the next one.
    return len(item) < 1000 and (line[0].islower() or (len(item) > 30 and bool(ASKS.search(line))))
