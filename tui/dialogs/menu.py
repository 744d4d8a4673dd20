"""Dialogs that offer a list."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

from textual.app import ComposeResult
from textual.containers import Vertical

from gamenight.engine.play.entries import Caution
from gamenight.engine.words.message import Words, say
from gamenight.tui.dialogs.page import Answer, Dialog
from gamenight.tui.widgets.menu import Item, Menu
from gamenight.tui.widgets.text import Text


class MenuScreen(Dialog[Answer], Generic[Answer]):
    """Its items are made afresh at each change. If `once`, it closes when one has been done."""

    def __init__(
        self,
        title: Words,
        items: Callable[[], Sequence[Item]],
        intro: Words | None = None,
        *,
        once: bool = False,
        lasts_while: Callable[[], object] = lambda: True,
    ) -> None:
        super().__init__(title)
        self.intro, self._items, self._once = intro or title, items, once
        self._lasts = lasts_while
        self._intro, self._menu, self._help = Text(classes="intro"), Menu(), Text(classes="help")

    def body(self) -> ComposeResult:
        with Vertical(classes="card"):
            yield self._intro
            yield self._menu
        yield self._help

    def take_in(self) -> None:
        if self.is_active and not self._lasts():
            self.dismiss(None)
            return
        palette = self.app.palette
        lines = self.app.text(self.intro).split("\n")
        self._intro.show_lines([(line, palette.strong)] for line in lines)
        self._menu.show(self._items())
        self._help.show([(self.app.text(self._menu.help), palette.dim)])
        self.set_focus(self._menu)

    def on_menu_picked(self) -> None:
        if self._once and self.is_active:
            self.dismiss(None)


class Confirm(MenuScreen[bool]):
    def __init__(self, caution: Caution) -> None:
        items = [
            Item(caution.no, partial(self.dismiss, False), "n"),
            Item(caution.yes, partial(self.dismiss, True), "y"),
        ]
        super().__init__(say("Are you sure?"), lambda: items, caution.question)
