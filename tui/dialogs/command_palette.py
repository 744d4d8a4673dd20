"""Textual's command palette, over the controls of the session's screens.

The terminal's own controls, some of which act on the host's machine, are not among them.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from textual import getters
from textual.command import CommandInput, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from gamenight.engine.game.controls import Choices, Control, Entry, Open, Submenu, known_by
from gamenight.engine.session import preferences
from gamenight.engine.session.screen import LobbyScreen, TableScreen
from gamenight.engine.session.screens import Screens
from gamenight.engine.words.message import Words, joined, say
from gamenight.engine.words.text import drawable, printable
from gamenight.tui.dialogs.menu import open_list
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.widgets.roster import roster_of

_LONGEST_SEARCH = 40


class Command(NamedTuple):
    name: Words
    control: Control


def commands(app: PlayerApp) -> Iterator[Command]:
    """A row that leads to a list comes before what is in that list."""
    entries = partial(_entries, app.session_screens)
    for entry in entries():
        if isinstance(entry, Submenu) and not entry.quick:
            opening = partial(open_list, app, entries, known_by(entry))
            yield Command(entry.label, Control(entry.label, opening))
        yield from _flattened([entry], None)


def _entries(screens: Screens) -> list[Entry]:
    """The likeliest first: the game's moves, the screen's own, and then its menu's and settings."""
    top = screens.shown[-1]
    entries: list[Entry] = [*top.controls, *top.menu, *top.shortcuts]
    if isinstance(top, LobbyScreen):
        games = (each for box in top.boxes for each in (box.quick_start, box.new_table))
        entries = [*top.own_tables, *games, *entries, *top.listed_tables]
    if isinstance(top, TableScreen):
        moves = top.scene.controls if top.scene and not (top.covered or top.table.paused) else ()
        entries = [*moves, *entries, *screens.dialog_over(Open("menu"), top).menu]
    return [*entries, *preferences.of_the_terminal(screens.session)]


def _flattened(entries: Iterable[Entry], heading: Words | None) -> Iterator[Command]:
    for entry in entries:
        name = joined(": ", (heading, entry.label))
        match entry:
            case Control(why_not=None):
                yield Command(name, entry)
            case Choices(fixed=False, many=True):
                for each in entry.controls:
                    becomes = say("✗ out") if each.chosen else say("✓ in")
                    yield Command(joined("", (entry.label, ": ", each.label, " → ", becomes)), each)
            case Choices(fixed=False):
                others = (each for each in entry.controls if not each.chosen)
                yield from _flattened(others, entry.label)
            case Submenu():
                yield from [Command(name, entry.quick)] if entry.quick else []
                yield from _flattened(entry.entries, name)


def _folded(text: str) -> str:
    """With no capitals and no accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


class _Controls(Provider):
    """Nothing is highlighted, since Textual would read a player's name as markup to do that."""

    async def discover(self) -> Hits:
        for name, control in self._named().items():
            yield DiscoveryHit(Content(drawable(name)), partial(self._use, control), text=name)

    async def search(self, query: str) -> Hits:
        """Whole words count for more than scattered letters. The footer's words count too."""
        matcher, words, found = self.matcher(query), _folded(query).split(), False
        for name, control in self._named().items():
            known_as = _folded(f"{name} {self._app.text(control.verb)}")
            has_the_words = all(word in known_as for word in words)
            if score := 1 if has_the_words else min(0.5, matcher.match(name) / 1000):
                found = True
                yield Hit(score, Content(drawable(name)), partial(self._use, control), text=name)
        if not found:  # Else Textual says so, in English.
            nothing = self._app.text(say("Nothing here is called that."))
            yield Hit(0, Content(nothing), lambda: None, text=nothing)

    @property
    def _app(self) -> PlayerApp:
        assert isinstance(self.app, PlayerApp)
        return self.app

    def _named(self) -> dict[str, Control]:
        app, found = self._app, dict[str, Control]()
        table = app.session_screens.table
        roster = roster_of(table.table.seats if table else (), app.language)
        for name, control in commands(app):
            found.setdefault(printable(roster.text(name)), control)
        return found

    def _use(self, control: Control) -> None:
        with self._app.attempt():
            self._app.use(control)


class Commands(CommandPalette):
    app = getters.app(PlayerApp)

    def __init__(self, app: PlayerApp) -> None:
        super().__init__([_Controls], placeholder=app.text(say("Type what you want to do")))

    def on_mount(self) -> None:
        field = self.query_one(CommandInput)
        field.cursor_blink, field.max_length = False, _LONGEST_SEARCH
