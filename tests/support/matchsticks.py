"""A game with no secret, written with the public names: whoever takes the last match wins."""

from msgspec import Struct

from gamenight import engine as gn
from gamenight.engine import NameOf, say


class Options(Struct, frozen=True):
    matches: int = 7


class Take(gn.Tagged, frozen=True):
    count: int


class Laid(gn.Tagged, frozen=True):
    matches: int
    seats: int


class Took(gn.Tagged, frozen=True):
    seat: int
    count: int


class Heap(Struct, frozen=True):
    """The state. It has no secret, so it is the view too."""

    matches: int
    taken: tuple[int, ...]
    turn: int = 0


class MatchsticksPresenter(gn.Presenter):
    def describe(self, action):
        return say("Take {matches}", matches=action.count)

    def instruction(self):
        return say("Take 1 or 2.")

    def parts(self):
        yield self.standings(self.view.taken)
        if left := self.view.matches:
            yield say("{matches} left.", matches=left)
            yield gn.Cards((gn.Card(gn.picture("dusk", "🔥"), say("A match")),) * left)
        else:
            yield gn.Spotlight(gn.picture("embers", "🔥"), say("None left."))


class Matchsticks(gn.Game[Options, Heap, Take, Laid | Took, Heap]):
    key, seats, presenter = "matchsticks", range(2, 5), MatchsticksPresenter
    name, about = say("Matchsticks"), say("Take the last one.")
    rules = say("# Matchsticks\nTake one or two.")
    cover = gn.picture("embers", "🔥")

    def open(self, options, seats, rng, before):
        return [Laid(options.matches, seats)]

    def evolve(self, state, event):
        if isinstance(event, Laid):
            return Heap(event.matches, (0,) * event.seats)
        left = state.matches - event.count
        turn = (state.turn + 1) % len(state.taken) if left else state.turn
        taken = tuple(n + event.count * (seat == state.turn) for seat, n in enumerate(state.taken))
        return Heap(left, taken, turn)

    def actions(self, state, seat):
        return [Take(n) for n in (1, 2) if n <= state.matches and seat == state.turn]

    def decide(self, state, seat, action, rng):
        return [Took(seat, action.count)]

    def view(self, state, seat):
        return state

    def scores(self, state):
        return state.taken

    def winners(self, state):
        return () if state.matches else (state.turn,)

    def narrate(self, state, event):
        if isinstance(event, Took):
            yield say("{who} takes {matches}.", who=NameOf(event.seat), matches=event.count)

    def needs_a_cover(self, view):
        return False
