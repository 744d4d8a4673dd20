"""Life Style's bots: steady tastes as candidate, and a good memory as guesser."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import ceil
from random import Random

from msgspec import Struct

from gamenight.engine.game.abilities import Sample
from gamenight.engine.game.game import AnyGame, Strategy
from gamenight.engine.game.playout import play_out
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.rules.cards import TRAITS, Picture, Question, Trait
from gamenight.engine.life_style.story.narration import Reasons, stored_opening_for
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Message, sentences

# Tastes: ranking by one, and learning one from revealed rounds

Taste = Mapping[Trait, float]

_FOCUS = 1.5
"""How much more a trait weighs when the question draws on it."""
_REMEMBERED_ROUNDS = 8
"""Enough to learn from, and few enough to keep a decision quick in a long game."""
_PASSES = 6
_STEP = 0.12


def features(question: Question, picture: Picture) -> dict[Trait, float]:
    sign = -1 if question.reversed else 1
    return {trait: sign * (_FOCUS if trait in question.traits else 1) for trait in picture.traits}


def appeal(taste: Taste, question: Question, picture: Picture) -> float:
    return sum(taste.get(trait, 0) * size for trait, size in features(question, picture).items())


def order_by(appeals: Sequence[float]) -> str:
    return "".join(sorted(m.LETTERS, key=lambda letter: -appeals[m.LETTERS.index(letter)]))


def learn(results: Sequence[m.Result], seat: int) -> Taste:
    """Fit weights to every "this before that" which the seat has revealed."""
    evidence = [
        difference
        for result in results[-_REMEMBERED_ROUNDS * 10 :]
        for difference in _preferences(result, seat)
    ][-_REMEMBERED_ROUNDS * 6 :]
    taste = dict.fromkeys(TRAITS, 0.0)
    for _ in range(_PASSES):
        for difference in evidence:
            margin = sum(taste[trait] * size for trait, size in difference)
            doubt = 1 / (1 + 2**margin)
            for trait, size in difference:
                taste[trait] += _STEP * doubt * size
    return taste


def _preferences(result: m.Result, seat: int) -> Iterable[list[tuple[Trait, float]]]:
    pairs: list[tuple[str, str]] = []
    if result.answer.seat == seat:
        pairs += combinations(result.answer.placement.order, 2)
    for guess in result.guesses:
        if guess.seat == seat and (best := guess.placement.favourite):
            pairs += [(best, other) for other in m.LETTERS if other != best]
    for letters in pairs:
        more, less = (
            features(result.question, result.pictures[m.LETTERS.index(x)]) for x in letters
        )
        yield [*more.items(), *((trait, -size) for trait, size in less.items())]


# The bots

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
                by_trait = self.reasons.liking if liked else self.reasons.disliking
                opening = stored_opening_for(picture, first=picture is first)
                return ENGLISH.text(sentences(opening, rng.choice(by_trait[trait])))
        return ""

    def _strongest(self, picture: Picture, liked: bool) -> Trait | None:
        felt = {trait: self.taste.get(trait, 0) * (1 if liked else -1) for trait in picture.traits}
        return max((trait for trait in felt if felt[trait] > 0), key=felt.__getitem__, default=None)


def without_passing(_: v.View, actions: Sequence[m.Action], rng: Random) -> m.Action:
    """Any move at random, but for passing on a question and calling on a guesser."""
    return rng.choice([x for x in actions if not isinstance(x, m.PassQuestion | m.CallOn)])


class _BotInTheFile(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    about: str
    likes: tuple[Trait, Trait, Trait, Trait]
    dislikes: tuple[Trait, Trait, Trait]


class Cast(Struct, frozen=True, forbid_unknown_fields=True):
    """What `bots.toml` holds."""

    bot: tuple[_BotInTheFile, ...]
    reasons: Reasons

    def personalities(self) -> list[Personality]:
        def taste(bot: _BotInTheFile) -> Taste:
            return dict(zip((*bot.likes, *bot.dislikes), _WEIGHTS, strict=True))

        return [Personality(x.name, Message(x.about), taste(x), self.reasons) for x in self.bot]


# How well the bots can be read, and how well they learn

_TURNS_EACH = 4


def trial(game: AnyGame, bots: list[Personality], players: int, seed: int) -> Iterator[Sample]:
    """Matches a round, in one game played at random, by old friends, and by learning bots."""
    cast = Random(seed).sample(bots * ceil(players / len(bots)), players)
    options = {"rounds": _TURNS_EACH * players, "finish": 60}
    casts: dict[str, list[Strategy[v.View, m.Action]]] = {
        "matches_at_random": [without_passing] * players,
        "matches_knowing_the_character": [_knowing(bot, cast) for bot in cast],
        "matches_learning_after_{}_rounds": [bot.choose for bot in cast],
    }
    for name, strategies in casts.items():
        seen: Counter[int] = Counter()
        for result in play_out(game, strategies, seed, options).results:
            candidate = result.answer.seat
            matches = [len(score.matches) for score in result.scores if score.seat != candidate]
            yield Sample(name.format(seen[candidate]), sum(matches), len(matches))
            seen[candidate] += 1


def _knowing(bot: Personality, cast: Sequence[Personality]) -> Strategy[v.View, m.Action]:
    """A guesser who knows each candidate's taste, though not their mood."""

    def choose(view: v.View, actions: Sequence[m.Action], rng: Random) -> m.Action:
        if isinstance(view.phase, v.Placing) and view.seat != view.candidate:
            return bot.guess(view, view.phase, cast[view.candidate].taste, rng)
        return bot.choose(view, actions, rng)

    return choose
