"""Turning words into text."""

import gettext
import io
import re
from collections.abc import Iterator, Sequence
from copy import copy
from datetime import date, datetime
from functools import cache, cached_property, lru_cache
from string import Formatter
from typing import TYPE_CHECKING, Literal

from gamenight.engine.words import message as m

if TYPE_CHECKING:
    from babel.messages import Catalog

Line = tuple[str | int, ...]
"""Text in one language, with a seat's number wherever its name belongs: `(0, " rolls 4.")`."""


_KEPT_LINES = 8192
_ASCII_SPELLINGS = m.say_in("how to spell in ASCII, or a hyphen if it cannot be", "æ=ae œ=oe ß=ss")


class Language:
    """Whatever its catalogue lacks is said in English.

    A message's translation may hold several forms, as in `Tage|Tagen`. A gap such as `{days:2}`
    takes the second, and any other gap the first.
    """

    def __init__(self, locale: str, catalogue: "Catalog | None" = None) -> None:
        self.locale, self.code = locale, locale.partition("_")[0]
        self._messages = gettext.NullTranslations()
        self._content: dict[str, str] = {}
        self._spellings: dict[int, str] = {}
        if catalogue:
            self._read(catalogue)
        self.line = lru_cache(maxsize=_KEPT_LINES)(self._line)

    def text(self, words: m.Words | None, names: Sequence[str] = ()) -> str:
        return "".join(names[part] if isinstance(part, int) else part for part in self.line(words))

    @cached_property
    def in_ascii(self) -> "Language":
        """For a terminal that has nothing else. Letters that only lose an accent are left to it."""
        if (spellings := self.text(_ASCII_SPELLINGS)) == "-":
            return ENGLISH
        respelt = copy(self)
        respelt._spellings = {ord(old): new for old, new in re.findall(r"(\S)=(\S*)", spellings)}
        respelt.line = lru_cache(maxsize=_KEPT_LINES)(respelt._line)
        return respelt

    def _read(self, catalogue: "Catalog") -> None:
        from babel.messages.mofile import write_mo

        write_mo(compiled := io.BytesIO(), catalogue)
        self._messages = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
        # Content has its id as its context, so a stored card is found whatever its wording was.
        done = (each for each in catalogue if each.string and not each.fuzzy)
        self._content = {each.context: str(each.string) for each in done if each.context}

    def _line(self, words: m.Words | None) -> Line:
        line: list[str | int] = []
        for piece in self._pieces(words or ""):
            if isinstance(piece, str) and line and isinstance(line[-1], str):
                line[-1] += piece
            elif piece != "":
                line.append(piece)
        return tuple(x.translate(self._spellings) if isinstance(x, str) else x for x in line)

    def _pieces(self, words: m.Argument, form: int = 1) -> Iterator[str | int]:
        match words:
            case m.Message():
                forms = self._template(words).split("|")
                template = forms[form - 1] if form <= len(forms) else forms[0]
                yield from self._filled(template, dict(words.arguments))
            case m.NameOf(seat):
                yield seat
            case m.Verbatim(text):
                yield text
            case m.Printed(gaps=()):
                yield self._printed(words)
            case m.Printed():
                known = {f"{{{name}}}": argument for name, argument in words.gaps}
                for piece in re.split(r"({\w+})", self._printed(words)):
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

    def _printed(self, printed: m.Printed) -> str:
        for each in printed.translations:
            if each.language in (self.code, self.locale) and each.original == printed.text:
                return each.text
        return self._content.get(printed.id, printed.text)

    def _template(self, message: m.Message) -> str:
        if message.plural:
            count = dict(message.arguments)["count"]
            assert isinstance(count, int)
            return self._messages.ngettext(message.template, message.plural, count)
        if message.context:
            return self._messages.pgettext(message.context, message.template)
        return self._messages.gettext(message.template)

    def _filled(self, template: str, gaps: dict[str, m.Argument]) -> Iterator[str | int]:
        for text, gap, form, _ in Formatter().parse(template):
            yield text
            if gap:
                yield from self._pieces(gaps.get(gap, f"{{{gap}}}"), int(form or 1))


ENGLISH = Language("en_GB")


@cache
def _list_template(length: int, style: Literal["standard", "or"], locale: str) -> str:
    from babel.lists import format_list

    return format_list([f"{{{number}}}" for number in range(length)], style, locale)
