"""One match on one page. As it stands, it shows any game in that game's own sentences."""

from collections import defaultdict
from typing import Any, ClassVar

from gamenight.engine.clock import Clock
from gamenight.engine.game import Action, View
from gamenight.engine.play.shown import ShownMatch
from gamenight.engine.play.view import MatchView
from gamenight.engine.story import Line, next_beat


class Board(ShownMatch[View, Action]):
    template: ClassVar[str] = "any_game.html"
    recap_template: ClassVar[str] = "any_game_recap.html"

    def __init__(self, match: MatchView[View, Action], clock: Clock) -> None:
        self.match, self._clock = match, clock
        self._chosen: tuple[Line, ...] = ()

    @property
    def step(self) -> object:
        """The decision at hand. It must not change while others make theirs beside it."""
        return self.match.id, self.match.seat, next_beat(self.view.story)

    # Following the game

    def advance(self) -> float | None:
        """Catch up with the clock, and return how soon there is more to show."""
        return None

    def skip(self) -> None:
        """Stop lingering."""

    def moved(self, action: Action) -> None:
        self._chosen = ()

    @property
    def draft_to_keep(self) -> str:
        return ""

    def restore_draft(self, draft: str) -> None:
        """It comes from a browser, so it can be anything."""

    # A move, a small choice at a time

    def choose(self, chosen: tuple[Line, ...]) -> None:
        self._chosen = chosen

    def choices(self) -> list[tuple[tuple[Line, ...], Action | None]]:
        """Each next choice with those before it, and its action if it settles one."""
        made, branches = self._chosen, defaultdict(list)
        for action in self.match.actions:
            steps = self.match.game.describe(self.view, action)
            if steps[: len(made)] == made and steps != made:
                branches[steps[: len(made) + 1]].append(action)
        if made and not branches:
            self._chosen = ()
            return self.choices()
        return [(steps, None if more else first) for steps, (first, *more) in branches.items()]


AnyBoard = Board[Any, Any]
