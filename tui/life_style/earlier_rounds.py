"""Looking back at the rounds so far, with every guess and every reason."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.life_style.screen.presenter import LifeStylePresenter
from gamenight.engine.words.message import Verbatim, say
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.frame.theme import WARM
from gamenight.tui.life_style.question import QuestionView
from gamenight.tui.parts.cards import CardsView
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.roster import Roster
from gamenight.tui.widgets.transcript import Paragraph, Transcript


class EarlierRounds(Dialog):
    BINDINGS: ClassVar = [
        Binding("left", "go(-1)", key_label("other rounds")),
        Binding("right", "go(1)", key_label("other rounds")),
        Binding("up", "scroll(-1)", key_label("scroll")),
        Binding("down", "scroll(1)", key_label("scroll")),
        Binding("l,enter", "close", show=False),
    ]

    def __init__(self, now: Callable[[], tuple[LifeStylePresenter, Roster]]) -> None:
        super().__init__(say("Earlier rounds"))
        self._now, self._at = now, now()[0].rounds_played - 1
        self._question, self._cards = QuestionView(), CardsView()
        self._told = Transcript(following=False)

    def body(self) -> ComposeResult:
        yield from (self._question, self._cards, self._told)

    def take_in(self) -> None:
        presenter, roster = self._now()
        if self._at >= presenter.rounds_played:  # A new game has begun.
            self.app.call_later(self.app.press, "escape")
            return
        shown = presenter.earlier_round(self._at)
        self.heading = Verbatim(roster.text(shown.title))
        self._question.show(Drawn(shown.asked, roster))
        self._cards.show(Drawn(shown.scoring.reveal.cards, roster))
        self._told.show([Paragraph(tuple(roster.spans(line, WARM.text))) for line in shown.lines])

    def action_go(self, by: int) -> None:
        self._at = (self._at + by) % max(1, self._now()[0].rounds_played)

    def action_scroll(self, lines: int) -> None:
        self._told.scroll_by(lines)
