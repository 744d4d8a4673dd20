"""A dialog that asks for a line of text."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from gamenight.engine.words.message import Words
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.text import Text
from gamenight.tui.widgets.text_field import TextField


class Ask(Dialog[None]):
    """If `do` refuses the answer, what was typed stays."""

    BINDINGS: ClassVar = [Binding("enter", "answer", key_label("done"))]

    def __init__(
        self,
        title: Words,
        question: Words,
        field: TextField,
        do: Callable[[str], object],
        help: Words | None = None,
    ) -> None:
        super().__init__(title)
        self._question, self._field, self._do, self._help = question, field, do, help

    def body(self) -> ComposeResult:
        with Vertical(classes="card"):
            yield Text([(self.app.text(self._question), self.app.palette.strong)], classes="intro")
            yield self._field
        if self._help:
            yield Text([(self.app.text(self._help), self.app.palette.dim)], classes="help")

    def take_in(self) -> None:
        self.set_focus(self._field)

    def action_answer(self) -> None:
        self._do(self._field.value)
        self.dismiss(None)
