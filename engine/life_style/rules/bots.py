"""Life Style's bots: steady tastes as candidate, and a good memory as guesser."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from msgspec import Struct

from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.rules.cards import Picture, Trait
from gamenight.engine.life_style.rules.taste import Taste, appeal, learn, order_by
from gamenight.engine.life_style.story.reasons import Reasons, opening_for
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Message, sentences

_WEIGHTS = (3, 2, 1, 0.5, -3, -2, -1)
"""Of a bot's four likes and three dislikes."""
_MOOD = 0.6
"""The spread of a bot's mood on the day, so that knowing it well is still not certainty."""
_SURE = 1.0
"""How far ahead a guess at place 1 must be before a bot risks its joker."""


@dataclass(frozen=True)
class Personality:
    name: str
    about: Message
    taste: Taste
    reasons: Reasons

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
                reason = rng.choice(
                    (self.reasons.liking if liked else self.reasons.disliking)[trait]
                )
                opening = opening_for(picture, first=picture is first)
                return ENGLISH.text(sentences(opening, reason))
        return ""

    def _strongest(self, picture: Picture, liked: bool) -> Trait | None:
        felt = {trait: self.taste.get(trait, 0) * (1 if liked else -1) for trait in picture.traits}
        return max((trait for trait in felt if felt[trait] > 0), key=felt.__getitem__, default=None)


def without_passing(_: v.View, actions: Sequence[m.Action], rng: Random) -> m.Action:
    """Any move at random, but for passing on a question and calling on a guesser."""
    return rng.choice([x for x in actions if not isinstance(x, m.PassQuestion | m.CallOn)])


class _Written(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    about: str
    likes: tuple[Trait, Trait, Trait, Trait]
    dislikes: tuple[Trait, Trait, Trait]


class Cast(Struct, frozen=True, forbid_unknown_fields=True):
    """What `bots.toml` holds."""

    bot: tuple[_Written, ...]
    reasons: Reasons

    def personalities(self) -> list[Personality]:
        def taste(bot: _Written) -> Taste:
            return dict(zip((*bot.likes, *bot.dislikes), _WEIGHTS, strict=True))

        return [Personality(x.name, Message(x.about), taste(x), self.reasons) for x in self.bot]
