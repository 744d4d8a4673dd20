"""Life Choice's bots. Each puts a price on food, and takes the action worth most to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.dealing import STEPS_UNTIL_MET_AGAIN
from gamenight.engine.life_choice.rules.encounters import Effects
from gamenight.engine.life_choice.rules.food import Food
from gamenight.engine.life_choice.rules.view import View
from gamenight.engine.life_choice.rules.view_facts import (
    AVERAGE_ROLL,
    meals_held,
    own_cards,
    prospects,
    turns_left,
)
from gamenight.engine.words.message import Message, say

Route = Callable[[View, Random], m.Way]

WELL_FED = 2
"""With this many meals a traveller can afford the long road's extra days."""
_FRAIL = 6

# What things are worth among hard choices, in Life Points.
_THE_LAST_MEAL, _LESS_FOR_EACH_MORE, _A_SPARE_MEAL = 0.61, 0.05, 0.2
_A_DAYS_FINDS, _A_FRIEND, _AN_ENEMY = 1.0, 1.5, -1.9


def by_food(view: View, _: Random) -> m.Way:
    """The fed go long, and find food to give away. The hungry dash, and gamble on locations."""
    return "long" if meals_held(view) >= WELL_FED else "short"


def by_landing(view: View, rng: Random) -> m.Way:
    """Weigh where this very roll would land, and let food settle a tie."""
    assert isinstance(view.phase, m.Forking)
    preferred = by_food(view, rng)
    worth = {"human": 0.6, "food": 0.3} if preferred == "long" else {"food": 1, "location": 0.9}
    roads = prospects(view, view.phase.steps)
    return max(
        roads, key=lambda p: worth.get(p.lands_on, 0) + (0.5 if p.way == preferred else 0)
    ).way


@dataclass(frozen=True)
class Temperament:
    """Values are in Life Points."""

    name: str
    about: Message
    route: Route = by_food
    reserve: int = 2
    """The meals that it likes to keep in hand."""
    warmth: float = 0
    """What a good deed is worth to it, beyond the reward."""
    nerve: float = -0.3
    """What a fight is worth to it, beyond the stakes."""
    gambles_when_behind: bool = False

    def choose(self, view: View, actions: Sequence[m.Action], rng: Random) -> m.Action:
        if isinstance(view.phase, m.Forking):
            return m.Take(self.route(view, rng))
        if len(actions) == 1:
            return actions[0]
        return max(actions, key=_Prices(self, view).of_action)


class _Prices:
    """What things are worth to one bot at one decision, in Life Points."""

    def __init__(self, bot: Temperament, view: View) -> None:
        assert view.seat is not None
        self._bot, self._view, self._life = bot, view, view.travellers[view.seat].life
        self._cards = {card.id: card for card in own_cards(view)}
        self._meals, self._turns_left = meals_held(view), turns_left(view, view.seat)
        # Among hard choices, even the ruthless are civil while they are close to ruin.
        self._warmth = 0 if view.hard_choices and self._life <= _FRAIL else bot.warmth
        self._meals_in_a_card = 1.0 if view.hard_choices else 1.3
        """On average. Hard choices has fewer doubles."""

    def of_action(self, action: m.Action) -> float:
        match action:
            case m.Eat():
                # Doubles earn more as gifts, but a single is the cheaper card to lose.
                if (card := self._cards[action.card]).kind == "tainted":
                    return -1 if self._life else 1
                return -0.1 * card.meals * (1 if self._meals > 4 else -1)
            case m.Challenge():
                return self._of_a_fight(action.seat, action.stake)
            case m.Offer():
                card = self._cards[action.card]
                return card.meals + self._warmth - self._of_a_card(card) - 0.2
            case m.Choose():
                assert self._view.encounter
                outcome = self._view.encounter.outcomes[action.outcome]
                if outcome.both:  # The other traveller is as likely to choose the same as not.
                    return fmean(map(self._of_effects, (outcome, outcome.both)))
                return self._of_effects(outcome)
            case m.GiveUp():
                return -self._of_a_card(self._cards[action.card])
            case _:
                return 0

    def _of_effects(self, effects: Effects) -> float:
        life, warmth = self._life, self._warmth
        worth = max(effects.life, -life) - min(effects.risk, life) * (0.5 - self._bot.nerve / 10)
        if effects.lose:
            worth += warmth - self._of_losing(effects.lose)
        if effects.keep_dog:
            worth += 2 * self._of_a_meal(1) - 2 * warmth
        if drawn := effects.cards_drawn(len(self._cards)):
            found = sum(map(self._of_a_meal, range(1, drawn + 1)))
            worth += self._meals_in_a_card * found - warmth / 2
        if effects.back:
            worth += effects.back / AVERAGE_ROLL * (_A_DAYS_FINDS - self._of_a_meal(0))
        if self._turns_left * AVERAGE_ROLL > STEPS_UNTIL_MET_AGAIN + AVERAGE_ROLL:
            if effects.friend:
                worth += _A_FRIEND
            if effects.enemy:
                worth += _AN_ENEMY
        return worth

    def _of_losing(self, count: int) -> float:
        """The cheapest cards go first, and a Life Point for each that is missing."""
        cards = sorted(self._cards.values(), key=self._of_a_card)[:count]
        return self._of_the_last(sum(map(self._meals_in, cards))) + count - len(cards)

    def _of_a_fight(self, rival: int, stake: m.Stake) -> float:
        prize = 1 if stake == "life" else self._meals_in_a_card * self._of_a_meal(1)
        worth = (prize - 1) / 2 + self._bot.nerve
        if self._bot.gambles_when_behind and stake == "life" and self._turns_left < 6:
            lives = [each.life for each in self._view.travellers]
            if self._life < lives[rival] == max(lives):
                worth += 0.5
        return worth

    def _of_a_card(self, card: Food) -> float:
        return self._of_the_last(self._meals_in(card))

    def _of_the_last(self, meals: int) -> float:
        return sum(map(self._of_a_meal, range(0, -meals, -1)))

    def _meals_in(self, card: Food) -> int:
        if card.kind == "tainted":
            return 0
        return card.meals if card in self._view.hand else 1

    def _of_a_meal(self, offset: int) -> float:
        """The last in hand is at offset 0, and the next to be found at 1."""
        number, hard_choices = self._meals + offset, self._view.hard_choices
        if number > self._turns_left + 0.5:
            return _A_SPARE_MEAL if hard_choices else 0.1
        if hard_choices:  # There are more ways to find food, and to spend it.
            beyond = max(0, number - self._bot.reserve)
            return max(_A_SPARE_MEAL, _THE_LAST_MEAL - _LESS_FOR_EACH_MORE * beyond)
        return 1.1 if number <= self._bot.reserve else 0.5


SENSIBLE = Temperament("Sensible", say("The yardstick by which roads are tuned."))

TEMPERAMENTS = (
    Temperament(
        "Flint", say("Careful. Keeps a full pack and avoids trouble."), reserve=4, nerve=-2
    ),
    Temperament(
        "Clover", say("Kind. Shares the last crust, and never fights."), warmth=1.5, nerve=-2
    ),
    Temperament(
        "Jackal", say("Ruthless. Challenges often, and shares with nobody."), warmth=-1.6, nerve=0.4
    ),
    Temperament(
        "Compass",
        say("An expert. Kind when it pays, bold when behind."),
        route=by_landing,
        reserve=1,
        gambles_when_behind=True,
    ),
)
