"""Life Style's board: the question, whatever lies on the table, and the track."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.game.parts import Cards
from gamenight.engine.life_style.screen import parts
from gamenight.engine.life_style.screen.presenter import LifeStylePresenter
from gamenight.engine.words.message import NameOf, joined, say
from gamenight.tui.dialogs.reader import Reader
from gamenight.tui.dialogs.slides import Slides
from gamenight.tui.frame.theme import WARM
from gamenight.tui.life_style import how_to
from gamenight.tui.life_style.draft import DraftRow
from gamenight.tui.life_style.earlier_rounds import EarlierRounds
from gamenight.tui.life_style.ending import EndingView
from gamenight.tui.life_style.featured import FeaturedView, OnShow
from gamenight.tui.life_style.guessers import GuessersView
from gamenight.tui.life_style.guesses import GuessesView
from gamenight.tui.life_style.piles import PilesView
from gamenight.tui.life_style.poll import PollView
from gamenight.tui.life_style.question import QuestionView
from gamenight.tui.life_style.reveal import RevealView
from gamenight.tui.life_style.track import OnTrack, TrackView
from gamenight.tui.parts.cards import CardsView
from gamenight.tui.widgets.board import Board, Drawn
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.transcript import Paragraph


class LifeStyleBoard(Board[parts.Parts]):
    PALETTE, HOW_TO_PLAY = WARM, how_to.HOW_TO_PLAY
    BINDINGS: ClassVar = [
        Binding("z", "zoom", key_label("zoom")),
        Binding("l", "look_back", key_label("look back")),
        Binding("e", "reasons", key_label("every reason")),
    ]

    presenter: LifeStylePresenter

    def make_widgets(self) -> None:
        self._question, self._piles, self._cards = QuestionView(), PilesView(), CardsView()
        self._slots, self._reveal, self._track = DraftRow(), RevealView(), TrackView()
        self._featured, self._guesses = FeaturedView(), GuessesView()
        self._poll, self._guessers, self._ending = PollView(), GuessersView(), EndingView()

    def compose(self) -> ComposeResult:
        yield from (self._question, self._piles, self._cards, self._featured, self._slots)
        yield from (
            self._guessers,
            self._guesses,
            self._reveal,
            self._poll,
            self._track,
            self._ending,
        )

    def present(self, shown: parts.Parts) -> None:
        table, reveal = shown.table, shown.reveal
        ending = (table, shown.track) if isinstance(table, parts.Ending) else None
        self._question.show(self.drawn(shown.asked))
        self._piles.show(self.drawn(table if isinstance(table, parts.Piles) else None))
        featured = reveal.featured if reveal else None
        self._cards.show(self.drawn(None if featured else shown.cards, lit=True))
        # While it is empty the row keeps its place, so that the pictures do not move.
        self._slots.show(Drawn(shown.slots, self.roster) if isinstance(table, Cards) else None)
        self._show_the_reveal(shown)
        guessers = table if isinstance(table, parts.Guessers) else None
        self._guessers.show(self.drawn(guessers, lit=True))
        self._track.show(
            self.drawn(None if ending else OnTrack(shown.track, with_standings=not reveal))
        )
        self._ending.show(self.drawn(ending))

    def _show_the_reveal(self, shown: parts.Parts) -> None:
        """The guesses go in one of three widgets: as a poll, as pictures, or as letters."""
        reveal, drawn, on_show = shown.reveal, self.drawn(shown.reveal), None
        fitting: Painted[Drawn[parts.Reveal]] = self._reveal
        if reveal and reveal.poll:
            fitting = self._poll
        elif drawn and self._guesses.layout_of(drawn):
            fitting = self._guesses
        for each in (self._poll, self._guesses, self._reveal):
            each.show(drawn if each is fitting else None)
        if reveal and reveal.featured:
            scoring = shown.table if isinstance(shown.table, parts.Scoring) else None
            with_the_reason = fitting is self._guesses and scoring is not None
            cheer, confetti_seed = scoring.cheer if scoring else None, sum(shown.track.figures)
            on_show = OnShow(reveal.featured, cheer, with_the_reason, confetti_seed)
        self._featured.show(self.drawn(on_show))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        shown = self.scene.parts
        there = {
            "zoom": shown.cards,
            "look_back": shown.rounds_played,
            "reasons": self._reasons() and not self._guesses.display,
        }.get(action, True)
        return bool(there) and super().check_action(action, parameters)

    def _reasons(self) -> list[parts.Row]:
        reveal = self.scene.parts.reveal
        return [row for row in reveal.rows if row.why] if reveal else []

    def action_reasons(self) -> None:
        def paragraphs() -> list[Paragraph]:
            said = (joined(": ", (NameOf(row.seat), row.why)) for row in self._reasons())
            return [Paragraph(tuple(self.roster.spans(each, WARM.text))) for each in said]

        self.app.open(Reader(say("Every reason"), paragraphs))

    def action_look_back(self) -> None:
        self.app.open(EarlierRounds(lambda: (self.presenter, self.roster)))

    def action_zoom(self) -> None:
        cards = self.scene.parts.cards.each if self.scene.parts.cards else ()
        slides = [
            (x.art, f"{x.symbol} {x.label}  {self.roster.text(x.caption)}") for x in cards if x.art
        ]
        at = next((n for n, card in enumerate(cards) if self.lit and card.control == self.lit), 0)
        self.app.open(Slides(say("Life Style"), slides, at))
