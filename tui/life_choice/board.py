"""Life Choice's board: the road above, the tallies, a stage for the moment at hand, and the log."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.life_choice.rules.model import StoryLine
from gamenight.engine.life_choice.screen.parts import Parts
from gamenight.engine.life_choice.screen.presenter import LifeChoicePresenter
from gamenight.engine.words.message import say
from gamenight.tui.dialogs.reader import Reader
from gamenight.tui.frame.sizes import CRAMPED
from gamenight.tui.life_choice.ending import EndingView
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.life_choice.road import MapScreen, RoadView
from gamenight.tui.life_choice.stage import OnStage, StageView
from gamenight.tui.life_choice.tallies import ChangesView, TalliesView
from gamenight.tui.parts.log import LogView
from gamenight.tui.widgets.board import Board, Drawn
from gamenight.tui.widgets.group import Group
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.transcript import Paragraph

_HOW_TO_PLAY = say("""
# The idea
Walk to the end of the road. When all have arrived, the most Life Points ♥ wins. It is not a race.
# A turn
1. Eat a Food card. A double feeds you twice. Tainted food costs 1♥.
2. With no food, others may donate. If nobody does, lose 1♥ and walk slowly.
3. Roll and walk. At a fork, the long road has more food. The short one has more danger, \
but fewer days to feed.
4. ♦ is food. ☻ is a human encounter and ⌂ a location: each shows its odds.
5. Within 2 steps of someone, you may challenge them for food or 1♥.
# Earning Life Points
Donate a single (+1♥) or a double (+2♥) to a hungry traveller. Share with the old guy (+1♥). \
Feed the dog (+2♥).
# On screen
Beside each name are Life Points ♥ and Food cards ♦, with ½ for half-eaten food. \
Number keys choose, Space rolls or passes, m shows the whole map, and l the log. \
At the end, v shows each story whole, and who chose what. \
While others move, a number gets your next turn ready, or takes it back. \
React with : ! < or *.
""")


class LifeChoiceBoard(Board[Parts]):
    PALETTE, HOW_TO_PLAY = ASH, _HOW_TO_PLAY
    BINDINGS: ClassVar = [
        Binding("m", "map", key_label("map")),
        Binding("l", "log", key_label("log")),
        Binding("pageup", "turn_log(-1)", show=False),
        Binding("pagedown", "turn_log(1)", show=False),
    ]

    presenter: LifeChoicePresenter

    def make_widgets(self) -> None:
        self._road, self._tallies, self._ending = RoadView(), TalliesView(), EndingView()
        self._changes, self._stage, self._log = ChangesView(), StageView(), LogView(id="log")
        self._below = Group(self._stage, self._log, id="below")

    def compose(self) -> ComposeResult:
        yield from (self._road, self._tallies, self._changes, self._below, self._ending)

    def present(self, parts: Parts) -> None:
        on_stage, size, walking = OnStage(parts.stage, parts.hand), self.app.size, not parts.ending
        with_the_road = walking and on_stage.leaves_room_for_the_road(size)
        self._road.show(self.drawn(parts.walkers if with_the_road else None))
        self._tallies.show(self.drawn(parts.tallies if walking else None))
        # While it is empty the row keeps its place, unless there is none to spare.
        wanted = size.height >= CRAMPED or (parts.changes and parts.changes.each)
        self._changes.show(Drawn(parts.changes, self.roster) if walking and wanted else None)
        self._below.display = walking
        self._stage.show(self.drawn(on_stage, lit=True))
        self._log.display = on_stage.leaves_room_for_the_log(size)
        self._log.write_up(parts.log, self.roster)
        self._ending.show(self.drawn(parts.ending))

    def action_map(self) -> None:
        self.app.open(MapScreen(lambda: Drawn(self.scene.parts.walkers, self.roster)))

    def action_log(self) -> None:
        def paragraph(line: StoryLine) -> Paragraph:
            ink, indent = (ASH.accent, "") if line.new_turn else (ASH.text, "  ")
            words = self.presenter.match.for_seat(line.seat, line.words)
            return Paragraph(tuple(self.roster.spans(words, ink)), (indent, ink))

        title = say("The journey so far")
        self.app.open(Reader(title, lambda: list(map(paragraph, self.presenter.told))))

    def action_turn_log(self, pages: int) -> None:
        if self._log.display:
            self._log.turn(pages)
        elif pages < 0:
            self.action_log()
