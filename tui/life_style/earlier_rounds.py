"""Looking back at the rounds so far, with every guess and every reason."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.life_style.view import View
from gamenight.engine.life_style.wording import look_back
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.frame.theme import WARM
from gamenight.tui.life_style.cards import Cards
from gamenight.tui.life_style.question import Asked, QuestionView
from gamenight.tui.life_style.reveal import DONE, Reveal
from gamenight.tui.widgets.roster import Roster
from gamenight.tui.widgets.transcript import Paragraph, Transcript


class EarlierRounds(Dialog[None]):
    BINDINGS: ClassVar = [
        Binding("left", "go(-1)", "other rounds"),
        Binding("right", "go(1)", "other rounds"),
        Binding("up", "scroll(-1)", "scroll"),
        Binding("down", "scroll(1)", "scroll"),
        Binding("l,enter", "close", show=False),
    ]

    def __init__(self, now: Callable[[], tuple[View, Roster]]) -> None:
        super().__init__("Earlier rounds")
        self._now, self._at = now, len(now()[0].results) - 1
        self._question, self._cards = QuestionView(), Cards()
        self._told = Transcript(following=False)

    def body(self) -> ComposeResult:
        yield from (self._question, self._cards, self._told)

    def take_in(self) -> None:
        view, roster = self._now()
        if self._at >= len(view.results):  # A new game has begun.
            self.app.call_later(self.app.press, "escape")
            return
        result = view.results[self._at]
        self.heading = f"Round {result.round}, for {roster.names[result.answer.seat]}"
        self._question.show(Asked(result.question))
        self._cards.show(Reveal.of(result, roster, view.advanced, DONE).cards())
        lines = look_back(view)[self._at].lines
        self._told.show([Paragraph(tuple(roster.say(line, WARM.text))) for line in lines])

    def action_go(self, by: int) -> None:
        self._at = (self._at + by) % max(1, len(self._now()[0].results))

    def action_scroll(self, lines: int) -> None:
        self._told.scroll_by(lines)
