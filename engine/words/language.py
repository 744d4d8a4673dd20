"""Turning words into text."""

import gettext
import io
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from functools import cache, lru_cache
from string import Formatter
from typing import TYPE_CHECKING, Literal

from gamenight.engine.words import message as m

if TYPE_CHECKING:
    from babel.messages import Catalog

Line = tuple[str | int, ...]
"""Text in one language, with a seat's number wherever its name belongs: `(0, " rolls 4.")`."""


class Language:
    """Whatever its catalogue lacks is said in English."""

    def __init__(self, locale: str, catalogue: "Catalog | None" = None) -> None:
        self.locale, self.code = locale, locale.partition("_")[0]
        self._messages = gettext.NullTranslations()
        self._content: dict[str, str] = {}
        if catalogue:
            self._read(catalogue)
        self.line = lru_cache(maxsize=8192)(self._line)

    def text(self, words: m.Words | None, names: Sequence[str] = ()) -> str:
        return "".join(names[part] if isinstance(part, int) else part for part in self.line(words))

    def _read(self, catalogue: "Catalog") -> None:
        from babel.messages.mofile import write_mo

        write_mo(compiled := io.BytesIO(), catalogue)
        self._messages = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
        # Content has its id as its context, so a stored card is found whatever its wording was.
        self._content = {x.context: str(x.string) for x in catalogue if x.context and x.string}

    def _line(self, words: m.Words | None) -> Line:
        line: list[str | int] = []
        for piece in self._pieces(words or ""):
            if isinstance(piece, str) and line and isinstance(line[-1], str):
                line[-1] += piece
            elif piece != "":
                line.append(piece)
        return tuple(line)

    def _pieces(self, words: m.Argument) -> Iterator[str | int]:
        match words:
            case m.Message():
                yield from self._filled(self._template(words), dict(words.arguments))
            case m.NameOf(seat):
                yield seat
            case m.Verbatim(text):
                yield text
            case m.Printed(id, text, ()):
                yield self._content.get(id, text)
            case m.Printed(id, text, arguments):
                known = {f"{{{name}}}": argument for name, argument in arguments}
                for piece in re.split(r"({\w+})", self._content.get(id, text)):
                    yield from self._pieces(known.get(piece, piece))
            case m.Listed(items, style):
                gaps = {str(number): item for number, item in enumerate(items)}
                yield from self._filled(_list_template(len(items), style, self.locale), gaps)
            case m.Joined(separator, items):
                for number, item in enumerate(items):
                    yield from self._pieces(separator if number else "")
                    yield from self._pieces(item)
            case m.Day(timestamp, with_year):
                from babel.dates import format_date, format_skeleton

                day = date.fromtimestamp(timestamp)
                if with_year:
                    yield format_date(day, "long", self.locale)
                else:
                    yield format_skeleton("MMMd", day, locale=self.locale)
            case m.DayAndTime(timestamp):
                from babel.dates import format_time

                time = datetime.fromtimestamp(timestamp).time()
                yield from self._pieces(m.Day(timestamp))
                yield f" {format_time(time, 'short', locale=self.locale)}"
            case _:
                yield str(words)

    def _template(self, message: m.Message) -> str:
        if message.plural:
            count = dict(message.arguments)["count"]
            assert isinstance(count, int)
            return self._messages.ngettext(message.template, message.plural, count)
        if message.context:
            return self._messages.pgettext(message.context, message.template)
        return self._messages.gettext(message.template)

    def _filled(self, template: str, gaps: dict[str, m.Argument]) -> Iterator[str | int]:
        for text, gap, _, _ in Formatter().parse(template):
            yield text
            if gap:
                yield from self._pieces(gaps[gap])


ENGLISH = Language("en_GB")


@cache
def _list_template(length: int, style: Literal["standard", "or"], locale: str) -> str:
    from babel.lists import format_list

    return format_list([f"{{{number}}}" for number in range(length)], style, locale)
