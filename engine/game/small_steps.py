"""A move made by a series of small choices, so that hundreds of actions fit in short menus."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from msgspec import Struct

from gamenight.engine.game.controls import Control, Play
from gamenight.engine.game.match_view import AnyMatchView
from gamenight.engine.words.message import Words, joined, say

Steps = tuple[Words, ...]


class NarrowDown(Struct, frozen=True):
    """Make these choices, which do not yet settle the move."""

    steps: Steps


class ChangeTheMove(Struct, frozen=True): ...


class SmallSteps:
    def __init__(self) -> None:
        self._taken: Steps = ()
        self._changing = False
        """Whether they have asked to replace a move that they have already made."""

    @property
    def question(self) -> Words | None:
        """What to ask in place of the game's own prompt, if anything."""
        if self._taken:
            return say("So far: {choices}. Next?", choices=joined("; ", self._taken))
        return say("Your earlier move stands until you make a new one.") if self._changing else None

    def back(self, step: Hashable) -> tuple[Control, ...]:
        """While a move is half made."""
        back = Control(say("Back"), NarrowDown(self._taken[:-1]), step, keys=("backspace",))
        return (back,) if self._taken else ()

    def controls(
        self, match: AnyMatchView, describe: Callable[[object], Steps], step: Hashable
    ) -> tuple[Control, ...]:
        if not match.actions or match.seat in match.waiting:
            self._changing = False
        elif not self._changing:
            return (Control(say("Change your move"), ChangeTheMove(), step),)
        described = [(describe(action), action) for action in match.actions]
        if not any(self._lead_to(steps) for steps, _ in described):
            self._taken = ()  # The game has moved on under a half-made choice.
        branches = defaultdict(list)
        for steps, action in described:
            if self._lead_to(steps):
                branches[steps[len(self._taken)]].append((steps, action))
        found = []
        for label, ((steps, action), *others) in branches.items():
            settled = all(other == steps for other, _ in others)
            request = Play(action) if settled else NarrowDown((*self._taken, label))
            found.append(Control(label, request, step, weight="main"))
        return tuple(found)

    def use(self, request: NarrowDown | ChangeTheMove) -> None:
        if isinstance(request, NarrowDown):
            self._taken = request.steps
        else:
            self._changing = True

    def go_back(self) -> None:
        self._changing = self._changing and bool(self._taken)
        self._taken = self._taken[:-1]

    def _lead_to(self, steps: Steps) -> bool:
        return steps[: len(self._taken)] == self._taken and steps != self._taken
