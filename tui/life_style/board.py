"""Life Style's board, with its help, and the earlier rounds to look back at."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.game.parts import Cards
from gamenight.engine.life_style.screen import parts
from gamenight.engine.life_style.screen.presenter import LifeStylePresenter
from gamenight.engine.words.message import NameOf, Verbatim, joined, say
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.dialogs.reader import Reader
from gamenight.tui.dialogs.slides import Slides
from gamenight.tui.life_style.dealing import DraftRow, QuestionView
from gamenight.tui.life_style.ending import EndingPane, EndingView
from gamenight.tui.life_style.guessers import GuessersView
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.life_style.piles import OnOffer, PilesView
from gamenight.tui.life_style.reveal import OnShow, RevealView
from gamenight.tui.life_style.track import OnTrack, TrackView
from gamenight.tui.parts.cards import CardsView
from gamenight.tui.widgets.board import Board, Drawn
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.roster import Roster
from gamenight.tui.widgets.transcript import Paragraph, Transcript

_HOW_TO_PLAY = say("""
# The idea
One player is the candidate. They secretly rank four pictures against a question. \
Everyone else guesses that order. Talk about why: it is half the game.
# A round
1. The candidate draws a question, puts back one of five pictures, and may turn up to three over.
2. Everyone types an order, best answer first: a d c b, then Enter. Backspace undoes. \
Arrows and Space work too, and so does the mouse.
3. The guessers reveal one by one, and the candidate last.
4. Each marker in the same place as the candidate's moves you one field.
# Advanced rules
- ♥ Type a fifth letter for your own favourite. Share it with anyone: +1.
- ★ Press 1 to 4 to put the joker on a place. Right: +1. Wrong: -1.
# Winning
The furthest figure wins, once everyone has had their turn or someone finishes. \
Under the track, ✓ is locked in, ○ is thinking and z is away. \
The z key zooms in, l looks back at earlier rounds, and as candidate e says what the pictures mean \
to you. React with : ! < or *.
# Signs
§, Ψ, ● and the like mark a card's category. ° marks a bot.
""")


class LifeStyleBoard(Board[parts.Parts]):
    PALETTE, HOW_TO_PLAY = WARM, _HOW_TO_PLAY
    BINDINGS: ClassVar = [
        Binding("z", "zoom", key_label("zoom")),
        Binding("l", "look_back", key_label("look back")),
        Binding("d", "use('d')", show=False),  # While there is a picture D to rank.
        Binding("d", "reasons", key_label("every reason")),
    ]

    presenter: LifeStylePresenter

    def make_widgets(self) -> None:
        self._question, self._piles, self._cards = QuestionView(), PilesView(), CardsView()
        self._slots, self._reveal, self._track = DraftRow(), RevealView(), TrackView()
        self._guessers, self._ending = GuessersView(), EndingView()
        self.ending_pane = self._pane = EndingPane(self._ending)

    def compose(self) -> ComposeResult:
        yield from (self._question, self._piles, self._cards, self._slots)
        yield from (self._guessers, self._reveal, self._track, self._pane)

    def present(self, shown: parts.Parts) -> None:
        table, reveal = shown.table, shown.reveal
        ending = (table, shown.track) if isinstance(table, parts.Ending) else None
        self._question.show(self.drawn(shown.asked))
        view, on_offer = self.presenter.view, None
        if isinstance(table, parts.Piles):
            is_the_viewer = view.seat == view.candidate
            on_offer = OnOffer(table, view.candidate, is_the_viewer, not shown.rounds_played)
        self._piles.show(self.drawn(on_offer))
        self._cards.show(self.drawn(None if reveal else shown.cards, lit=True))
        # While it is empty the row keeps its place, so that the pictures do not move.
        self._slots.show(Drawn(shown.slots, self.roster) if isinstance(table, Cards) else None)
        cheer = table.cheer if isinstance(table, parts.Scoring) else None
        viewer, seed = view.seat, sum(shown.track.figures)
        self._reveal.show(self.drawn(OnShow(reveal, cheer, viewer, seed) if reveal else None))
        guessers = table if isinstance(table, parts.Guessers) else None
        self._guessers.show(self.drawn(guessers, lit=True))
        self._track.show(
            self.drawn(None if ending else OnTrack(shown.track, with_standings=not reveal))
        )
        self._ending.show(self.drawn(ending))
        self._pane.display = ending is not None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        shown = self.scene.parts
        there = {
            "zoom": shown.cards,
            "look_back": shown.rounds_played and not self._pane.display,
            "reasons": self._reasons(),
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
