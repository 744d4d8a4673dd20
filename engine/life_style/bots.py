"""Life Style's bots: steady tastes as candidate, and a good memory as guesser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from gamenight.engine.life_style import model as m
from gamenight.engine.life_style import view as v
from gamenight.engine.life_style.cards import Picture, Trait
from gamenight.engine.life_style.taste import Taste, appeal, learn, order_by

_MOOD = 0.6
"""The spread of a bot's mood on the day, so that knowing it well is still not certainty."""
_SURE = 1.0
"""How far ahead a guess at place 1 must be before a bot risks its joker."""

_FOR: Mapping[Trait, tuple[str, ...]] = {
    "active": ("I can't sit still.", "It gets the blood moving.", "I like to earn my dinner."),
    "calm": ("Peace and quiet, at last.", "Nobody is in a hurry.", "I can hear myself think."),
    "clever": ("I might learn something.", "It gives my brain a job.", "I have read all about it."),
    "cosy": ("It feels like home.", "Comfort comes first.", "It warms me right through."),
    "costly": ("Only the best will do.", "Worth every coin.", "I was made for luxury."),
    "creative": ("It gives me ideas.", "There's art in that.", "I can make it my own."),
    "daring": ("A little danger suits me.", "What could go wrong?", "It makes a good story."),
    "outdoors": ("Give me fresh air.", "No ceiling, no worries.", "I belong outside."),
    "silly": ("It makes me laugh.", "The dafter the better.", "Who wants to be sensible?"),
    "social": ("The more the merrier.", "It's the company I'm after.", "I'd meet people."),
}
_AGAINST: Mapping[Trait, tuple[str, ...]] = {
    "active": ("Far too much effort.", "I'm tired just looking at it."),
    "calm": ("I would doze off.", "Nothing ever happens."),
    "clever": ("It feels like homework.", "Too much thinking."),
    "cosy": ("Too snug for me.", "I'd feel wrapped in wool."),
    "costly": ("Have you seen the price?", "All that money, for that?"),
    "creative": ("Too arty for me.", "I like things plain."),
    "daring": ("I'd like to stay in one piece.", "My nerves couldn't take it."),
    "outdoors": ("There's weather out there.", "I prefer a roof."),
    "silly": ("I have my dignity.", "It's simply absurd."),
    "social": ("Too many people.", "I'd have to make small talk."),
}


@dataclass(frozen=True)
class Personality:
    name: str
    blurb: str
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
                return rng.choice(actions)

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
        for picture, liked, place in (
            (first, liked_first, "first"),
            (last, not liked_first, "last"),
        ):
            if trait := self._strongest(picture, liked):
                reason = rng.choice((_FOR if liked else _AGAINST)[trait])
                return f"“{picture.caption or 'That photo'}” comes {place}. {reason}"
        return ""

    def _strongest(self, picture: Picture, liked: bool) -> Trait | None:
        felt = {trait: self.taste.get(trait, 0) * (1 if liked else -1) for trait in picture.traits}
        return max((trait for trait in felt if felt[trait] > 0), key=felt.__getitem__, default=None)


def _taste(likes: Sequence[Trait], dislikes: Sequence[Trait]) -> Taste:
    """Weights for four likes and three dislikes, each given strongest first."""
    return dict(zip((*likes, *dislikes), (3, 2, 1, 0.5, -3, -2, -1), strict=True))


PERSONALITIES = (
    Personality(
        "Blaze",
        "Chases thrills and hates sitting still.",
        _taste(
            likes=("daring", "active", "outdoors", "silly"), dislikes=("calm", "cosy", "clever")
        ),
    ),
    Personality(
        "Muffin",
        "A homebody who likes it snug and safe.",
        _taste(
            likes=("cosy", "calm", "creative", "social"), dislikes=("daring", "active", "outdoors")
        ),
    ),
    Personality(
        "Duchess",
        "Loves luxury, and never gets muddy.",
        _taste(
            likes=("costly", "creative", "social", "calm"), dislikes=("silly", "outdoors", "active")
        ),
    ),
    Personality(
        "Fern",
        "Happiest outdoors, far from shops and crowds.",
        _taste(
            likes=("outdoors", "calm", "active", "clever"), dislikes=("costly", "social", "silly")
        ),
    ),
    Personality(
        "Quill",
        "A bookworm who avoids parties.",
        _taste(
            likes=("clever", "calm", "creative", "cosy"), dislikes=("social", "silly", "active")
        ),
    ),
    Personality(
        "Fizz",
        "The life of every party.",
        _taste(
            likes=("social", "silly", "costly", "active"), dislikes=("calm", "clever", "outdoors")
        ),
    ),
    Personality(
        "Indigo",
        "An artist with no use for money or sport.",
        _taste(
            likes=("creative", "daring", "silly", "calm"), dislikes=("active", "costly", "cosy")
        ),
    ),
    Personality(
        "Dash",
        "A team player who is always in training.",
        _taste(
            likes=("active", "social", "outdoors", "daring"),
            dislikes=("cosy", "creative", "costly"),
        ),
    ),
    Personality(
        "Noodle",
        "A clown who takes nothing seriously.",
        _taste(
            likes=("silly", "cosy", "daring", "creative"), dislikes=("clever", "costly", "calm")
        ),
    ),
)
