"""The footer: the bindings that work now, each of which can be clicked.

Textual's `Footer` has one row, which a phone's width cannot do with, and mounts a widget for each
key whenever one changes, which here is at every move.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from rich.cells import cell_len
from textual.actions import parse
from textual.binding import Binding
from textual.dom import DOMNode
from textual.geometry import Region
from textual.keys import key_to_character
from textual.widgets import Input

from gamenight.engine.words.language import Language
from gamenight.engine.words.message import Message, Words, say_in
from gamenight.tui.terminal.canvas import Canvas
from gamenight.tui.widgets.painted import Painted

ANY_KEY = "any key"
_NAMES: dict[str, Words] = {
    "enter": say_in("key name", "Enter"),
    "space": say_in("key name", "Space"),
    "escape": say_in("key name", "Esc"),
    "tab": say_in("key name", "Tab"),
    "backspace": say_in("key name", "Bksp"),
    "home": say_in("key name", "Home"),
    "end": say_in("key name", "End"),
    ANY_KEY: say_in("key name", "Any key"),
}
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_GAP = 2


class Key(NamedTuple):
    name: str
    label: Words
    action: str = ""
    shown_as: str | None = None


SEARCH = Key("ctrl+p", say_in("key", "search"), shown_as="^p")


def key_label(english: str) -> str:
    """Marks a binding's description for translators. The footer translates it."""
    return english


class Keyed:
    """A screen or widget whose `BINDINGS` go in the footer."""

    def footer_keys(self) -> list[Key]:
        """Those that work now. Neighbours with one label share it."""
        assert isinstance(self, DOMNode)
        listed = _listed(type(self))
        return [key for key, parameters in listed if self.check_action(key.action, parameters)]


@cache
def _listed(kind: type) -> list[tuple[Key, tuple[object, ...]]]:
    ours = (base for base in kind.__mro__ if issubclass(base, Keyed))
    declared = [binding for base in ours for binding in vars(base).get("BINDINGS", ())]
    found = []
    for each in filter(attrgetter("show"), Binding.make_bindings(declared)):
        _, action, parameters = parse(each.action)
        label = Message(each.description, context="key")
        found.append((Key(each.key, label, action, each.key_display), parameters))
    return found


class _Written(NamedTuple):
    """A key in one language."""

    name: str
    shown: str
    label: str


class KeyBar(Painted[tuple[Key, ...]]):
    def follow(self) -> None:
        self.show(tuple(self._keys()))

    def paint(self, canvas: Canvas, box: Region, keys: tuple[Key, ...]) -> None:
        palette = self.app.palette
        canvas.fill(box, palette.panel)
        for y, row in enumerate(_rows(keys, self.app.language, box.width - 2, box.height)):
            x = 1
            for text, name, is_key in row:
                start, x = x, canvas.text(x, y, text, palette.accent if is_key else palette.text)
                canvas.clickable(Region(start, y, x - start, 1), name)

    def _keys(self) -> Iterator[Key]:
        screen = self.screen
        typing = screen.focused if isinstance(screen.focused, Input) else None
        for node in (screen.focused or screen).ancestors_with_self:
            for key in node.footer_keys() if isinstance(node, Keyed) else ():
                if not (typing and typing.check_consume_key(key.name, key_to_character(key.name))):
                    yield key


def sign_of(key: str) -> str:
    return _ARROWS.get(key) or key_to_character(key) or key


def _written(key: Key, language: Language) -> _Written:
    name = key.shown_as or key.name
    shown = language.text(_NAMES[name]) if name in _NAMES else sign_of(name)
    return _Written(key.name, shown, language.text(key.label))


_Piece = tuple[str, str, bool]
"""Some text, the key that a click on it presses, and whether it is that key's name."""


@lru_cache(maxsize=512)
def _rows(keys: tuple[Key, ...], language: Language, width: int, most: int) -> list[list[_Piece]]:
    """If they do not all fit, a group's keys close up. Then the first and the last two stay."""
    written = (_written(key, language) for key in keys)
    groups, tight = [list(group) for _, group in groupby(written, attrgetter("label"))], False
    while len(rows := _filled([_pieces(group, tight) for group in groups], width)) > most:
        if tight:
            del groups[max(0, len(groups) - 3)]
        tight = True
    return rows


def _pieces(group: Sequence[_Written], tight: bool) -> list[_Piece]:
    """Digits never close up, since they would read as one number. A run of them is a range."""
    run = "".join(key.shown for key in group)
    if tight and len(group) > 2 and run in "123456789":
        first, *_, last = group
        ends = (f"{first.shown}-", first.name, True), (f"{last.shown} ", last.name, True)
        return [*ends, (first.label, "", False)]
    close = all(len(key.shown) == 1 and (tight or not key.shown.isalnum()) for key in group)
    close = close and not any(key.shown.isdigit() for key in group)
    names = [
        (x.shown if close and x is not group[-1] else f"{x.shown} ", x.name, True) for x in group
    ]
    return [*names, (group[0].label, group[0].name if len(group) == 1 else "", False)]


def _filled(groups: Sequence[list[_Piece]], width: int) -> list[list[_Piece]]:
    rows: list[list[_Piece]] = []
    for pieces in groups:
        joined = [*rows[-1], (" " * _GAP, "", False), *pieces] if rows else []
        if joined and sum(cell_len(text) for text, _, _ in joined) <= width:
            rows[-1] = joined
        else:
            rows.append(pieces)
    return rows
