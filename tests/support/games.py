"""A game with no table around it."""

from functools import reduce
from random import Random

from gamenight.engine.game.game import read_options
from gamenight.engine.game.match_view import MatchView, SeatView
from gamenight.engine.life_choice.game import LifeChoice
from gamenight.engine.life_style.game import LifeStyle


class Playing:
    def __init__(self, game, seats, seed=0, before=None, **options):
        self.game, self.rng = game, Random(seed)
        self.state, self.events = None, []
        self.happen(game.open(read_options(game, options), seats, self.rng, before))

    def happen(self, events):
        self.events += events
        self.state = reduce(self.game.evolve, events, self.state)

    def act(self, seat, action):
        self.happen(self.game.decide(self.state, seat, action, self.rng))

    def skip(self, seat):
        self.happen(self.game.skip(self.state, seat, self.rng))

    def actions(self, seat):
        return self.game.actions(self.state, seat)

    def view(self, seat=None):
        return self.game.view(self.state, seat)

    def match_view(self, seat=None, **extras):
        """As a table would give it."""
        seats = range(self.game.players(self.state))
        holders = tuple(SeatView(f"P{each}", False, False, each == 0) for each in seats)
        story, actions = self.state.story, () if seat is None else self.actions(seat)
        known = (self.view(seat), story, self.waiting, self.winners, (None,) * len(seats), actions)
        return MatchView("match", holders, seat, *known, **extras)

    def presenter(self, seat=None):
        return self.game.presenter(self.match_view(seat))

    @property
    def waiting(self):
        return self.game.waiting(self.state)

    @property
    def winners(self):
        return self.game.winners(self.state)

    def at_random(self, seed=0):
        """Play to the end, yielding after each move."""
        rng = Random(seed)
        for _ in range(5000):
            if not self.waiting:
                return
            seat = rng.choice(self.waiting)
            if rng.random() < 0.02:
                self.skip(seat)
            else:
                self.act(seat, rng.choice(self.actions(seat)))
            yield
        raise AssertionError("the game does not end")


def games_with(packs=(), roads=()):
    return {game.key: game for game in (LifeStyle(packs), LifeChoice(roads))}
