"""A third game, written by following docs/architecture.md: whoever takes the last match wins.

Its scene is made of shared parts, so it has no widget, template or stylesheet.
"""

from msgspec import Struct

from gamenight.engine.art.art import picture
from gamenight.engine.game.codec import Tagged
from gamenight.engine.game.controls import Control, Play
from gamenight.engine.game.game import Character, Game
from gamenight.engine.game.parts import (
    Card,
    Cards,
    Choice,
    ChoiceList,
    Spotlight,
    Standing,
    Standings,
)
from gamenight.engine.game.playout import at_random
from gamenight.engine.game.presenter import Presenter
from gamenight.engine.game.story import Chapter, StoryLine, next_line
from gamenight.engine.words.message import NameOf, say
from gamenight.engine.words.refusal import Refusal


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
    taken: tuple[int, ...]
    turn: int = 0
    story: tuple[StoryLine, ...] = ()


class MatchsticksPresenter(Presenter):
    def describe(self, action):
        return (say("Take {matches}", matches=action.count),)

    def question(self):
        return say("Take 1 or 2.") if self.match.actions else super().question()

    def recap(self):
        return [Chapter(say("{who} took the last.", who=NameOf(self.view.turn)), ())]

    def scene(self, *, ending=False):
        heap, waiting = self.view, self.match.waiting
        standings = Standings(
            tuple(
                Standing(seat, taken, "thinking" if seat in waiting else None)
                for seat, taken in enumerate(heap.taken)
            )
        )
        if ending:
            burnt = Spotlight(picture("embers", "🔥"), say("None left."), self.recap()[0].title)
            return self.scene_from(self.winners(), standings, burnt, self.log())
        left = say("{matches} left.", matches=heap.matches)
        matches = Cards((Card(picture("dusk", "🔥"), say("A match")),) * heap.matches)
        choices = ChoiceList(tuple(map(self._choice, self.match.actions)))
        return self.scene_from(standings, left, matches, choices, self.log())

    def _choice(self, take):
        (label,) = self.describe(take)
        control = Control(label, Play(take), self.step, (str(take.count),), say("take"))
        return Choice(label, control, say("leaves {left}", left=self.view.matches - take.count))


class Matchsticks(Game):
    key, seats, presenter = "matchsticks", range(2, 5), MatchsticksPresenter
    name, about = say("Matchsticks"), say("Take the last one.")
    options_type, action_type, event_type = Options, Take, Laid | Took
    cover = picture("embers", "🔥")
    characters = (Character("Sparky", say("Takes what comes."), at_random),)

    def open(self, options, seats, rng, before):
        return [Laid(options.matches, seats)]

    def evolve(self, state, event):
        if isinstance(event, Laid):
            return Heap(event.matches, (0,) * event.seats)
        left = state.matches - event.count
        words = say("{who} takes {matches}.", who=NameOf(state.turn), matches=event.count)
        line = StoryLine(next_line(state.story), words)
        turn = (state.turn + 1) % len(state.taken) if left else state.turn
        taken = tuple(n + event.count * (seat == state.turn) for seat, n in enumerate(state.taken))
        return Heap(left, taken, turn, (*state.story, line))

    def actions(self, state, seat):
        return [Take(n) for n in (1, 2) if n <= state.matches and seat == state.turn]

    def decide(self, state, seat, action, rng):
        if action not in self.actions(state, seat):
            raise Refusal(say("You cannot take that."))
        return [Took(action.count)]

    def skip(self, state, seat, rng):
        return [Took(1)]

    def players(self, state):
        return len(state.taken)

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
