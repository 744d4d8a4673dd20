"""A third game, written by following docs/architecture.md: whoever takes the last match wins."""

from typing import ClassVar

from msgspec import Struct
from textual.binding import Binding

from gamenight.engine.art import scene
from gamenight.engine.codec import Tagged
from gamenight.engine.game import Character, Game
from gamenight.engine.playout import at_random
from gamenight.engine.story import Beat, Chapter, next_beat
from gamenight.engine.words.refusal import Refusal
from gamenight.tui.widgets.board import Board
from gamenight.tui.widgets.text import Text

# This would be the folder in engine/.


class Options(Struct, frozen=True):
    matches: int = 7


class Take(Tagged, frozen=True):
    count: int


class Laid(Tagged, frozen=True):
    matches: int
    seats: int


class Took(Tagged, frozen=True):
    count: int


class Heap(Struct, frozen=True):
    """The state. It has no secret, so it is the view too."""

    matches: int
    seats: int
    turn: int = 0
    story: tuple[Beat, ...] = ()


class Matchsticks(Game):
    key, title, blurb, seats = "matchsticks", "Matchsticks", "Take the last one.", range(2, 5)
    options_type, action_type, event_type = Options, Take, Laid | Took
    cover = scene("embers", "🔥")
    characters = (Character("Sparky", "Takes what comes.", at_random),)

    def open(self, options, seats, rng, before):
        return [Laid(options.matches, seats)]

    def evolve(self, state, event):
        if isinstance(event, Laid):
            return Heap(event.matches, event.seats)
        left = state.matches - event.count
        beat = Beat(next_beat(state.story), (state.turn, f" takes {event.count}."))
        turn = (state.turn + bool(left)) % state.seats
        return Heap(left, state.seats, turn, (*state.story, beat))

    def actions(self, state, seat):
        return [Take(n) for n in (1, 2) if n <= state.matches and seat == state.turn]

    def decide(self, state, seat, action, rng):
        if action not in self.actions(state, seat):
            raise Refusal("You cannot take that.")
        return [Took(action.count)]

    def skip(self, state, seat, rng):
        return [Took(1)]

    def players(self, state):
        return state.seats

    def waiting(self, state):
        return (state.turn,) if state.matches else ()

    def winners(self, state):
        return () if state.matches else (state.turn,)

    def view(self, state, seat):
        return state

    def rules(self):
        return "# Matchsticks\nTake one or two."

    def situation(self, view):
        return [(f"{view.matches} left.",)]

    def describe(self, view, action):
        return ((f"Take {action.count}",),)

    def prompt(self, turn):
        return ("Take 1 or 2.",) if turn.actions else super().prompt(turn)

    def recap(self, view):
        return [Chapter((view.turn, " took the last."), ())]


# This would be the folder in tui/.


class MatchsticksBoard(Board):
    HELP = "Take one or two."
    BINDINGS: ClassVar = [Binding(str(count), f"take({count})", "take") for count in (1, 2)]

    def __init__(self, match, act):
        super().__init__(match, act)
        self.heap = Text()

    def compose(self):
        yield self.heap

    def present(self, *, ending):
        words = "None left." if ending else "! " * self.view.matches
        self.heap.show([(words, self.PALETTE.accent)])

    def check_action(self, action, parameters):
        return Take(*parameters) in self.match.actions

    def action_take(self, count):
        self.act(Take(count))
