"""A group's results as CSV: a row for each player and game, and one for each dilemma."""

import csv
import io
import re
from datetime import datetime

from babel.numbers import get_decimal_symbol

from gamenight.engine.group.facts import Decided, Person, Played
from gamenight.engine.group.group import Group
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import say, say_in

_HEADINGS = (
    say_in("column", "Date"),
    say_in("column", "Season"),
    say("Game"),
    say_in("column", "Game id"),
    say_in("column", "Table"),
    say_in("column", "Player"),
    say_in("column", "Score"),
    say_in("column", "Place"),
    say("Players"),
    say_in("column", "Dilemma"),
    say_in("column", "Choice"),
)
_MONTHS = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_NOT_TAKEN_AS_TEXT = re.compile(
    rf"(?i)^(?=[\W\d]|(true|false)$|({_MONTHS})[a-z]*[ ./-]?\d+$)|(?<=[,;\t])(?=\s*[=+@-])"
)
"""Where an apostrophe keeps a spreadsheet from seeing a formula, a number or a date. That is after
a separator too, since it may split the line by the other one."""


def results_as_csv(group: Group, language: Language) -> str:
    """It begins with a byte order mark, without which Excel would not read it as UTF-8."""
    # Where a comma is the decimal sign, a spreadsheet expects semicolons.
    separator = ";" if get_decimal_symbol(language.locale) == "," else ","
    writer = csv.writer(text := io.StringIO(), delimiter=separator)
    writer.writerow(map(language.text, _HEADINGS))
    games: dict[tuple[str, Person], tuple[object, ...]] = {}
    for entry in group.results.entries:
        match entry.fact:
            case Played() as played:
                game = group.services.games.get(played.game)
                games[entry.match, entry.person] = setting = (
                    f"{datetime.fromtimestamp(played.ended):%Y-%m-%d %H:%M}",
                    played.season,
                    as_text(language.text(game.name) if game else played.game),
                    f"#{entry.match}",
                    played.table or "",
                    as_text(group.name_of(entry.person)),
                )
                writer.writerow((*setting, played.score, played.place, played.players, "", ""))
            case Decided(dilemma, answer):
                texts = (language.text(x.words) for x in (dilemma.title, dilemma.answers[answer]))
                writer.writerow(
                    (*games[entry.match, entry.person], "", "", "", *map(as_text, texts))
                )
    return "\ufeff" + text.getvalue()


def as_text(text: str) -> str:
    return _NOT_TAKEN_AS_TEXT.sub("'", text)
