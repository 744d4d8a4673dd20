"""A dialog that asks for a line of text."""

import asyncio
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.suggester import Suggester

from gamenight.engine.session.screen import Screen
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.text import Text
from gamenight.tui.widgets.text_field import TextField

FOLDER = "folder"
"""A blank with this field is completed from the folders of this machine."""


class Ask(Dialog):
    """If the answer is refused, what was typed stays."""

    BINDINGS: ClassVar = [Binding("enter", "answer", key_label("done"))]

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        (self._control,) = screen.controls
        assert self._control.blank
        self._blank = blank = self._control.blank
        self._field = TextField(blank.cells, blank.suggestion)
        if blank.field == FOLDER:
            self._field.suggester = _Folders(use_cache=False, case_sensitive=True)

    def body(self) -> ComposeResult:
        text, palette = self.app.text, self.app.palette
        with Vertical(classes="card"):
            yield Text([(text(self._blank.question), palette.strong)], classes="intro")
            yield self._field
        if self._control.help:
            yield Text([(text(self._control.help), palette.dim)], classes="help")

    def keyed_controls(self) -> tuple[()]:
        return ()

    def take_in(self) -> None:
        self.set_focus(self._field)

    def action_answer(self) -> None:
        self.app.use(self._control, self._field.value)


class _Folders(Suggester):
    async def get_suggestion(self, value: str) -> str | None:
        return await asyncio.to_thread(self._complete, value)

    def _complete(self, value: str) -> str | None:
        begun = re.split(r"[/\\]", value)[-1]
        with suppress(OSError, RuntimeError, ValueError):
            for entry in sorted(Path(value.removesuffix(begun)).expanduser().iterdir()):
                if begun and entry.name.startswith(begun) and entry.is_dir():
                    return value + entry.name.removeprefix(begun) + os.sep
        return None
