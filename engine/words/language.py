"""Turning words into text."""

import gettext
import io
import re
from collections.abc import Iterator, Sequence
from copy import copy
from datetime import date, datetime, timedelta
from functools import cached_property, lru_cache
from string import Formatter
from typing import TYPE_CHECKING, Literal

from gamenight.engine.faults import log
from gamenight.engine.words import message as m

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

Line = tuple[str | int, ...]
"""Text in one language, with a seat's number wherever its name belongs: `(0, " rolls 4.")`."""


_KEPT_LINES = 8192
_ASCII_SPELLINGS = m.say_in("how to spell in ASCII, or a hyphen if it cannot be", "æ=ae œ=oe ß=ss")
# Spanish says "e" for "y" before an i sound, and "u" for "o" before an o sound.
_SPANISH_CONJUNCTIONS = (
    (" y ", " e ", re.compile(r"(?i)\W*h?[ií](?![aeoáéó])")),
    (" o ", " u ", re.compile(r"(?i)\W*(h?[oó]|8|11\b)")),
)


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
        return "".join(names[x] if isinstance(x, int) else x for x in self.line_for(words, names))

    def line_for(self, words: m.Words | None, names: Sequence[str]) -> Line:
        """A line whose words suit the names that will be put into it."""
        line = self.line(words)
        if self.code != "es":
            return line
        return tuple(
            _in_spanish_before(names[next_one], part)
            if isinstance(part, str) and isinstance(next_one, int)
            else part
            for part, next_one in zip(line, (*line[1:], ""), strict=False)
        )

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

        for faulty in [each for each in catalogue if not _can_be_filled(each)]:
            warning = "%s.po: a brace is out of place, so this is said in English: %r"
            log.warning(warning, self.locale, faulty.id)
            catalogue.delete(faulty.id, faulty.context)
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
                text = self._template(words)
                forms = [text] if "|" in words.template else text.split("|")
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
            case m.ReadBy(inner, languages):
                readers = (each.in_ascii if self._spellings else each for each in languages)
                for number, line in enumerate(dict.fromkeys(x.line(inner) for x in readers)):
                    yield from (" / " if number else "", *line)
            case m.Day(timestamp, with_year):
                from babel.dates import format_date, format_skeleton

                day = date.fromtimestamp(timestamp)
                if with_year:
                    yield format_date(day, "long", self.locale)
                else:
                    yield format_skeleton("MMMd", day, locale=self.locale)
            case m.DayAndTime(timestamp):
                from babel.dates import format_time

                moment = datetime.fromtimestamp(timestamp).astimezone()
                yield from self._pieces(m.Day(timestamp))
                yield f" {format_time(moment.time(), 'short', locale=self.locale)} {_zone(moment)}"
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
            filling = list(self._pieces(gaps.get(gap, f"{{{gap}}}"), int(form or 1))) if gap else []
            first = next((each for each in filling if each != ""), None)
            if self.code == "es" and isinstance(first, str):
                text = _in_spanish_before(first, text)
            yield text
            yield from filling


ENGLISH = Language("en_GB")


def _can_be_filled(message: "Message") -> bool:
    """On a card, whose context is its id, a brace is only text."""
    if "/" in (message.context or ""):
        return True
    texts = [message.string] if isinstance(message.string, str) else message.string or ()
    return not any(re.search("[{}]", re.sub(r"{\w+(:[1-9])?}", "", each)) for each in texts)


def _zone(moment: datetime) -> str:
    """The server's, since a reader's own is not known."""
    minutes = (moment.utcoffset() or timedelta()) // timedelta(minutes=1)
    hours, rest = divmod(abs(minutes), 60)
    offset = f"{'-' if minutes < 0 else '+'}{hours}" + (f":{rest:02}" if rest else "")
    return f"UTC{offset if minutes else ''}"


def _list_template(length: int, style: Literal["standard", "or"], locale: str) -> str:
    from babel.lists import format_list

    return format_list([f"{{{number}}}" for number in range(length)], style, locale)


def _in_spanish_before(following: str, text: str) -> str:
    """`text`, with any conjunction at its end made to suit the word that follows."""
    for usual, other, sound in _SPANISH_CONJUNCTIONS:
        if text.endswith(usual) and sound.match(following):
            return text.removesuffix(usual) + other
    return text
