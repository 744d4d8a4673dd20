"""Life Style's board: the question, whatever lies on the table, and the track."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.life_style import parts
from gamenight.engine.life_style.presenter import LifeStylePresenter
from gamenight.engine.words.message import say
from gamenight.tui.dialogs.slides import Slides
from gamenight.tui.frame.theme import WARM
from gamenight.tui.life_style import how_to
from gamenight.tui.life_style.cards import CardsView
from gamenight.tui.life_style.draft import DraftRow
from gamenight.tui.life_style.earlier_rounds import EarlierRounds
from gamenight.tui.life_style.ending import EndingView
from gamenight.tui.life_style.guessers import GuessersView
from gamenight.tui.life_style.piles import PilesView
from gamenight.tui.life_style.poll import PollView
from gamenight.tui.life_style.question import QuestionView
from gamenight.tui.life_style.reveal import RevealView
from gamenight.tui.life_style.track import OnTrack, TrackView
from gamenight.tui.widgets.board import Board, Drawn
from gamenight.tui.widgets.key_bar import key_label


class LifeStyleBoard(Board[parts.Parts]):
    PALETTE, HOW_TO_PLAY = WARM, how_to.HOW_TO_PLAY
    BINDINGS: ClassVar = [
        Binding("z", "zoom", key_label("zoom")),
        Binding("l", "look_back", key_label("look back")),
    ]

    presenter: LifeStylePresenter

    def make_widgets(self) -> None:
        self._question, self._piles, self._cards = QuestionView(), PilesView(), CardsView()
        self._slots, self._reveal, self._track = DraftRow(), RevealView(), TrackView()
        self._poll, self._guessers, self._ending = PollView(), GuessersView(), EndingView()

    def compose(self) -> ComposeResult:
        yield from (self._question, self._piles, self._cards, self._slots)
        yield from (self._guessers, self._reveal, self._poll, self._track, self._ending)

    def present(self, shown: parts.Parts) -> None:
        table, reveal = shown.table, shown.reveal
        ending = (table, shown.track) if isinstance(table, parts.Ending) else None
        self._question.show(self.drawn(shown.asked))
        self._piles.show(self.drawn(table if isinstance(table, parts.Piles) else None))
        self._cards.show(self.drawn(shown.cards, lit=True))
        # While it is empty the row keeps its place, so that the pictures do not move.
        self._slots.show(
            Drawn(shown.slots, self.roster) if isinstance(table, parts.Cards) else None
        )
        polled = reveal is not None and reveal.poll is not None
        self._reveal.show(self.drawn(None if polled else reveal))
        self._poll.show(self.drawn(reveal if polled else None))
        guessers = table if isinstance(table, parts.Guessers) else None
        self._guessers.show(self.drawn(guessers, lit=True))
        self._track.show(self.drawn(None if ending else OnTrack(shown.track, with_roll=not reveal)))
        self._ending.show(self.drawn(ending))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        shown = self.scene.parts
        there = {"zoom": shown.cards, "look_back": shown.rounds_played}.get(action, True)
        return bool(there) and super().check_action(action, parameters)

    def action_look_back(self) -> None:
        self.app.open(EarlierRounds(lambda: (self.presenter, self.roster)))

    def action_zoom(self) -> None:
        cards = self.scene.parts.cards.each if self.scene.parts.cards else ()
        slides = [(x.art, f"{x.symbol} {x.label}  {self.roster.text(x.caption)}") for x in cards]
        at = next((n for n, card in enumerate(cards) if self.lit and card.control == self.lit), 0)
        self.app.open(Slides(say("Life Style"), slides, at))
