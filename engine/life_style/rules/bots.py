"""Life Style's bots: steady tastes as candidate, and a good memory as guesser."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.rules.cards import Picture, Trait
from gamenight.engine.life_style.rules.taste import Taste, appeal, learn, order_by
from gamenight.engine.life_style.story import reasons
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Message, say, sentences

_MOOD = 0.6
"""The spread of a bot's mood on the day, so that knowing it well is still not certainty."""
_SURE = 1.0
"""How far ahead a guess at place 1 must be before a bot risks its joker."""


@dataclass(frozen=True)
class Personality:
    name: str
    about: Message
    taste: Taste

    def choose(self, view: v.View, actions: Sequence[m.Action], rng: Random) -> m.Action:
        match view.phase:
            case v.Placing() as placing if view.seat == view.candidate:
                return m.Place(self._rank(placing, rng))
            case v.Placing() as placing:
                return self.guess(view, placing, learn(view.results, view.candidate), rng)
            case v.Revealing(mine=m.Place() as mine) as revealing if view.seat == view.candidate:
                return m.Reveal(self._explain(revealing, mine.order, rng))
            case v.Turning():
                return m.Ready()
            case _:
                return without_passing(view, actions, rng)

    def guess(self, view: v.View, spread: v.Spread, theirs: Taste, rng: Random) -> m.Place:
        appeals = [
            appeal(theirs, spread.question, picture) + rng.random() / 100
            for picture in spread.pictures
        ]
        if not view.advanced:
            return m.Place(order_by(appeals))
        best, second = sorted(appeals, reverse=True)[:2]
        joker = 1 if best - second > _SURE else None
        return m.Place(order_by(appeals), self._rank(spread, rng)[0], joker)

    def _rank(self, spread: v.Spread, rng: Random) -> str:
        appeals = (appeal(self.taste, spread.question, picture) for picture in spread.pictures)
        return order_by([each + rng.gauss(0, _MOOD) for each in appeals])

    def _explain(self, spread: v.Spread, order: str, rng: Random) -> str:
        """A reason that is true of the first or else the last picture, or no reason at all."""
        first, last = (spread.pictures[m.LETTERS.index(x)] for x in (order[0], order[-1]))
        liked_first = not spread.question.reversed
        for picture, liked in ((first, liked_first), (last, not liked_first)):
            if trait := self._strongest(picture, liked):
                reason = rng.choice((reasons.FOR if liked else reasons.AGAINST)[trait])
                opening = reasons.placing(picture, first=picture is first)
                return ENGLISH.text(sentences(opening, reason))
        return ""

    def _strongest(self, picture: Picture, liked: bool) -> Trait | None:
        felt = {trait: self.taste.get(trait, 0) * (1 if liked else -1) for trait in picture.traits}
        return max((trait for trait in felt if felt[trait] > 0), key=felt.__getitem__, default=None)


def without_passing(_: v.View, actions: Sequence[m.Action], rng: Random) -> m.Action:
    """Any move at random, but for passing on a question and calling on a guesser."""
    return rng.choice([x for x in actions if not isinstance(x, m.PassQuestion | m.CallOn)])


def _taste(likes: Sequence[Trait], dislikes: Sequence[Trait]) -> Taste:
    """Weights for four likes and three dislikes, each given strongest first."""
    return dict(zip((*likes, *dislikes), (3, 2, 1, 0.5, -3, -2, -1), strict=True))


PERSONALITIES = (
    Personality(
        "Blaze",
        say("Chases thrills and hates sitting still."),
        _taste(
            likes=("daring", "active", "outdoors", "silly"), dislikes=("calm", "cosy", "clever")
        ),
    ),
    Personality(
        "Muffin",
        say("A homebody who likes it snug and safe."),
        _taste(
            likes=("cosy", "calm", "creative", "social"), dislikes=("daring", "active", "outdoors")
        ),
    ),
    Personality(
        "Duchess",
        say("Loves luxury, and never gets muddy."),
        _taste(
            likes=("costly", "creative", "social", "calm"), dislikes=("silly", "outdoors", "active")
        ),
    ),
    Personality(
        "Fern",
        say("Happiest outdoors, far from shops and crowds."),
        _taste(
            likes=("outdoors", "calm", "active", "clever"), dislikes=("costly", "social", "silly")
        ),
    ),
    Personality(
        "Quill",
        say("A bookworm who avoids parties."),
        _taste(
            likes=("clever", "calm", "creative", "cosy"), dislikes=("social", "silly", "active")
        ),
    ),
    Personality(
        "Fizz",
        say("The life of every party."),
        _taste(
            likes=("social", "silly", "costly", "active"), dislikes=("calm", "clever", "outdoors")
        ),
    ),
    Personality(
        "Indigo",
        say("An artist with no use for money or sport."),
        _taste(
            likes=("creative", "daring", "silly", "calm"), dislikes=("active", "costly", "cosy")
        ),
    ),
    Personality(
        "Dash",
        say("A team player who is always in training."),
        _taste(
            likes=("active", "social", "outdoors", "daring"),
            dislikes=("cosy", "creative", "costly"),
        ),
    ),
    Personality(
        "Noodle",
        say("A clown who takes nothing seriously."),
        _taste(
            likes=("silly", "cosy", "daring", "creative"), dislikes=("clever", "costly", "calm")
        ),
    ),
)
