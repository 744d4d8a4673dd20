"""Games of Life Choice that are set up at one moment, and played on with fixed dice."""

from random import Random

from msgspec.structs import replace

from gamenight.engine import games
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import Encounter
from gamenight.engine.life_choice.rules.food import Food
from gamenight.engine.life_choice.rules.road import Deck, Fork, Road, Stretch
from tests.support.games import Playing

GAME = games()["life-choice"]
APPLE, PEAR, EGG = (Food(101 + n, "single", "Apple", "🍎") for n in range(3))
LOAF, RAT = Food(111, "double", "Loaf", "🍞"), Food(121, "tainted", "Rat", "🐀")
STOCK = tuple(Food(200 + n, "single", "Pear", "🍐") for n in range(6))


class Loaded(Random):
    """Fixed dice and a fixed encounter card. All else is chance."""

    def __init__(self, *faces, card=None):
        super().__init__(0)
        self.faces, self.card, self.offered = list(faces), card, None

    def __new__(cls, *_, **__):
        return super().__new__(cls)

    def randint(self, low, high):
        return self.faces.pop(0)

    def choice(self, options):
        if not isinstance(options[0], Encounter):
            return super().choice(options)
        self.offered = [each.key for each in options]
        return next(each for each in options if self.card in (None, each.key))


def road(*parts):
    def stretch(tiles):
        return Stretch("Somewhere", "ash", tiles)

    built = (Fork(*map(stretch, p.split("|"))) if "|" in p else stretch(p) for p in parts)
    return Road("Test", tuple(built), Deck(20, 0, 0))


def traveller(*hand, tile=0, **more):
    more.setdefault("trail", tuple(range(tile + 1)))
    return m.Traveller(hand, diary=m.Diary(turns=1), **more)


def situation(*travellers, on=("F" * 30,), challenges=False, **more):
    """Seat 0 is about to roll. With no company given, a well-fed traveller waits at the start."""
    game = Playing(GAME, 2)
    if len(travellers) == 1:
        travellers += (traveller(*(replace(card, id=card.id + 50) for card in STOCK)),)
    game.state = m.State(
        game.state.menu, challenges, road(*on), more.pop("deck", STOCK), travellers, **more
    )
    return game


def do(game, action, *faces, seat=None, card=None):
    game.rng = Loaded(*faces, card=card)
    game.act(game.waiting[0] if seat is None else seat, action)
    assert not game.rng.faces
    return game


def next_turn_of(*travellers):
    """The last seat ends its turn, so that seat 0's begins."""
    return do(situation(*travellers, turn=len(travellers) - 1, phase=m.Challenging()), m.Pass())


def meet(card, walker, **more):
    kind = "H" if card in ("thief", "cannibals", "old-guy", "army", "dog") else "L"
    return do(situation(walker, on=(kind * 30,), **more), m.Roll(), 1, card=card)


def first(game):
    return game.state.travellers[0]


def lives(game):
    return [each.life for each in game.state.travellers]
