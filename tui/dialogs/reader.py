"""A dialog for something long to read."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.session.screen import Screen
from gamenight.engine.words.message import Words, say
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.frame.theme import Palette
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.transcript import Paragraph, Transcript


def typeset(text: str, palette: Palette) -> Iterator[Paragraph]:
    """A text of our own, in the little Markdown that the rules use: headings and lists.

    Textual's `Markdown` would mount a widget for each line of it while every table waits, and
    would open its links on the host's machine.
    """
    for line in text.strip().splitlines():
        if line.startswith("#"):
            yield Paragraph(((line.lstrip("# "), palette.accent),))
        else:
            bullet = found[0] if (found := re.match(r"(-|\d\.) ", line)) else ""
            yield Paragraph(((line[len(bullet) :], palette.text),), (bullet, palette.accent))


class Reader(Dialog):
    BINDINGS: ClassVar = [
        Binding("up", "scroll(-1)", key_label("scroll")),
        Binding("down", "scroll(1)", key_label("scroll")),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown,space", "page(1)", show=False),
        Binding("home", "page(-999)", show=False),
        Binding("end", "page(999)", show=False),
        Binding("d", "rules", key_label("full rules")),
        Binding("enter,question_mark,q", "close", show=False),
    ]

    def __init__(
        self,
        subject: Screen | Words,
        text: Words | list[Paragraph] | Callable[[], Sequence[Paragraph]],
        rules: Words | None = None,
    ) -> None:
        """A text is read from its top. Paragraphs that grow are followed to their end."""
        super().__init__(subject)
        self.text, self._rules = text, rules
        self._transcript = Transcript(following=callable(text))

    def body(self) -> ComposeResult:
        yield self._transcript

    def take_in(self) -> None:
        text = self.text
        if isinstance(text, Words):
            text = list(typeset(self.app.text(text), self.app.palette))
        self._transcript.show(text() if callable(text) else text)

    def status(self) -> list[Words]:
        at_the_end = self._transcript.scroll_y >= self._transcript.max_scroll_y
        return [] if at_the_end else [say("more below ↓")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "scroll":
            return self._transcript.max_scroll_y > 0
        if action == "rules":
            return self._rules is not None
        return super().check_action(action, parameters)

    def action_scroll(self, lines: int) -> None:
        self._transcript.scroll_by(lines)

    def action_page(self, pages: int) -> None:
        self._transcript.turn(pages)

    def action_rules(self) -> None:
        assert self._rules
        self.app.open(Reader(say("Rules"), self._rules))
