"""A third game, written by following docs/architecture.md: whoever takes the last match wins."""

from msgspec import Struct

from gamenight.engine.art.art import scene
from gamenight.engine.game.codec import Tagged
from gamenight.engine.game.controls import Control, Play
from gamenight.engine.game.game import Character, Game
from gamenight.engine.game.playout import at_random
from gamenight.engine.game.presenter import Presenter
from gamenight.engine.game.story import Chapter, StoryLine, next_line
from gamenight.engine.words.message import NameOf, Verbatim, say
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
    story: tuple[StoryLine, ...] = ()


class MatchsticksPresenter(Presenter):
    def situation(self):
        return [say("{matches} left.", matches=self.view.matches)]

    def describe(self, action):
        return (say("Take {matches}", matches=action.count),)

    def question(self):
        return say("Take 1 or 2.") if self.match.actions else super().question()

    def recap(self):
        return [Chapter(say("{who} took the last.", who=NameOf(self.view.turn)), ())]

    def scene(self, *, ending=False):
        controls = tuple(
            Control(*self.describe(each), Play(each), self.step, (str(each.count),), say("take"))
            for each in self.match.actions
        )
        heap = say("None left.") if ending else Verbatim("! " * self.view.matches)
        return self.scene_of(heap, controls)


class Matchsticks(Game):
    terminal_board = "tests.support.matchsticks:MatchsticksBoard"
    key, seats, presenter = "matchsticks", range(2, 5), MatchsticksPresenter
    name, about = say("Matchsticks"), say("Take the last one.")
    options_type, action_type, event_type = Options, Take, Laid | Took
    cover = scene("embers", "🔥")
    characters = (Character("Sparky", say("Takes what comes."), at_random),)

    def open(self, options, seats, rng, before):
        return [Laid(options.matches, seats)]

    def evolve(self, state, event):
        if isinstance(event, Laid):
            return Heap(event.matches, event.seats)
        left = state.matches - event.count
        words = say("{who} takes {matches}.", who=NameOf(state.turn), matches=event.count)
        line = StoryLine(next_line(state.story), words)
        turn = (state.turn + 1) % state.seats if left else state.turn
        return Heap(left, state.seats, turn, (*state.story, line))

    def actions(self, state, seat):
        return [Take(n) for n in (1, 2) if n <= state.matches and seat == state.turn]

    def decide(self, state, seat, action, rng):
        if action not in self.actions(state, seat):
            raise Refusal(say("You cannot take that."))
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

    def story(self, state):
        return state.story

    def rules(self):
        return "# Matchsticks\nTake one or two."


# This would be the folder in tui/.


class MatchsticksBoard(Board):
    HOW_TO_PLAY = say("Take one or two.")

    def make_widgets(self):
        self.heap = Text()

    def compose(self):
        yield self.heap

    def present(self, heap):
        self.heap.show(self.roster.spans(heap, self.PALETTE.accent))
