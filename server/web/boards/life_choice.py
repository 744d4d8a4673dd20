"""Life Choice on a page: its story is acted out a moment at a time."""

from dataclasses import replace
from itertools import islice
from typing import ClassVar

from gamenight.engine.clock import Clock
from gamenight.engine.life_choice import guide, outlook, sights, wording
from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.encounters import ENCOUNTERS
from gamenight.engine.life_choice.epilogues import epilogues
from gamenight.engine.life_choice.playback import Frame, Playback, seconds_for
from gamenight.engine.life_choice.road import KINDS, Stretch, steps_left, tiles
from gamenight.engine.life_choice.view import View
from gamenight.engine.play.table_menus import ready
from gamenight.engine.play.view import MatchView
from gamenight.engine.presenting.animation import Animation
from gamenight.engine.story import Line, next_beat
from gamenight.server.web.boards.board import Board
from gamenight.server.web.boards.road_map import RoadMap, road_map

Match = MatchView[View, m.Action]

_ROLLING, _A_STEP = 0.5, 0.16
"""Seconds, as the stylesheet and the script take them."""
_LOG_LINES = 6


class LifeChoiceBoard(Board[View, m.Action]):
    template: ClassVar[str] = "life_choice.html"
    recap_template: ClassVar[str] = "life_choice_recap.html"
    epilogues, ready = staticmethod(epilogues), staticmethod(ready)
    m, outlook, sights, wording = m, outlook, sights, wording
    encounters, kinds = ENCOUNTERS, KINDS
    signs: ClassVar = {"F": "♦", "H": "☻", "L": "⌂"}

    def __init__(self, match: Match, clock: Clock) -> None:
        super().__init__(match, clock)
        self._animation: Animation[Frame] = Animation(clock)
        self.now = Playback(self.view, None)

    def move_to(self, match: Match) -> None:
        first = next_beat(self.view.story)
        super().move_to(match)
        for moment in [each for each in self.view.story if each.number >= first]:
            acting = _ROLLING * bool(moment.dice) + _A_STEP * len(moment.path)
            resting = 0 if moment is self.view.story[-1] else seconds_for(moment)
            if match.slowness and acting + resting:
                self._animation.add(Frame(moment.number), acting + resting * match.slowness)
        if not match.slowness:
            self.skip()

    def advance(self) -> float | None:
        soon = self._animation.advance()
        self.now = Playback(self.view, self._animation.frame)
        return soon

    @property
    def lingering(self) -> bool:
        return self._animation.frame is not None

    def skip(self) -> None:
        self._animation.skip()

    @property
    def actions(self) -> tuple[m.Action, ...]:
        return () if self.lingering or self.match.is_moving_by_itself else tuple(self.match.actions)

    @property
    def shows_a_hand(self) -> bool:
        return outlook.shows_a_hand(
            self.view, shared=self.match.shared, deciding=bool(self.actions)
        )

    def action_for(self, card: int) -> m.Action | None:
        return next((each for each in self.actions if outlook.card_of(each) == card), None)

    @property
    def action_for_any_card(self) -> bool:
        return any(outlook.card_of(each) is not None for each in self.actions)

    def map(self, shape: float = 0) -> RoadMap:
        return road_map(self.view.road, shape)

    @property
    def walks(self) -> tuple[tuple[int, ...], ...]:
        """For each figure, the tiles that it has just come by, to where it now stands."""
        walked = {each.seat: each.path for each in self.now.told[-1:]}
        return tuple(walked.get(seat) or (tile,) for seat, tile in enumerate(self.now.tiles))

    @property
    def latest(self) -> tuple[m.Moment, ...]:
        return tuple(islice((x for x in reversed(self.now.told) if not x.new_turn), _LOG_LINES))

    def whereabouts(self, seat: int) -> tuple[Stretch, int]:
        tile, road = self.now.tiles[seat], self.view.road
        return tiles(road)[tile].stretch, steps_left(road)[tile]

    @property
    def hint(self) -> Line:
        return guide.hint(replace(self.match.turn, actions=self.actions))

    @property
    def spotlight(self) -> Line:
        return guide.spotlight(self.view, self.now.turn)

    @property
    def prompt(self) -> Line:
        if not self.lingering:
            return super().prompt
        return wording.in_brief(self.now.told[-1]) if self.now.told else ()
