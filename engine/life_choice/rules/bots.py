"""Life Choice's bots. Each puts a price on food, and takes the action worth most to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.dealing import STEPS_UNTIL_MET_AGAIN
from gamenight.engine.life_choice.rules.encounters import Effects
from gamenight.engine.life_choice.rules.food import Food
from gamenight.engine.life_choice.rules.outlook import (
    AVERAGE_ROLL,
    meals_held,
    own_cards,
    prospects,
    turns_left,
)
from gamenight.engine.life_choice.rules.view import View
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


def _meals_in_a_card(view: View) -> float:
    """On average. Hard choices has fewer doubles."""
    return 1.0 if view.hard_choices else 1.3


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
        return max(actions, key=lambda action: self._worth(view, action))

    def _worth(self, view: View, action: m.Action) -> float:
        assert view.seat is not None
        me = view.travellers[view.seat]
        cards = {card.id: card for card in own_cards(view)}
        match action:
            case m.Eat(card):
                # Doubles earn more as gifts, but a single is the cheaper card to lose.
                if cards[card].kind == "tainted":
                    return -1 if me.life else 1
                return -0.1 * cards[card].meals * (1 if meals_held(view) > 4 else -1)
            case m.GiveUp(card):
                return -self._cost(view, cards[card])
            case m.Offer(card):
                return cards[card].meals + self._warmth(view) - self._cost(view, cards[card]) - 0.2
            case m.Choose(number):
                assert view.encounter
                outcome = view.encounter.outcomes[number]
                if outcome.both:  # The other traveller is as likely to choose the same as not.
                    return fmean(self._worth_of(view, each) for each in (outcome, outcome.both))
                return self._worth_of(view, outcome)
            case m.Challenge(seat, stake):
                return self._worth_of_a_fight(view, seat, stake)
            case _:
                return 0

    def _worth_of(self, view: View, effects: Effects) -> float:
        assert view.seat is not None
        life, warmth = view.travellers[view.seat].life, self._warmth(view)
        worth = max(effects.life, -life) - min(effects.risk, life) * (0.5 - self.nerve / 10)
        if effects.lose:
            worth += warmth - self._cost_of_losing(view, effects.lose)
        if effects.keep_dog:
            worth += 2 * self._meal(view, 1) - 2 * warmth
        if drawn := effects.cards_drawn(len(own_cards(view))):
            found = sum(self._meal(view, 1 + n) for n in range(drawn))
            worth += _meals_in_a_card(view) * found - warmth / 2
        worth += effects.back / AVERAGE_ROLL * (_A_DAYS_FINDS - self._meal(view, 0))
        if turns_left(view, view.seat) * AVERAGE_ROLL > STEPS_UNTIL_MET_AGAIN + AVERAGE_ROLL:
            if effects.friend:
                worth += _A_FRIEND
            if effects.enemy:
                worth += _AN_ENEMY
        return worth

    def _warmth(self, view: View) -> float:
        """Among hard choices, even the ruthless are civil while they are close to ruin."""
        assert view.seat is not None
        is_frail = view.hard_choices and view.travellers[view.seat].life <= _FRAIL
        return 0 if is_frail else self.warmth

    def _cost_of_losing(self, view: View, count: int) -> float:
        """The cheapest cards go first, and a Life Point for each that is missing."""
        cards = sorted(own_cards(view), key=lambda card: self._cost(view, card))[:count]
        meals = sum(self._meals_in(view, card) for card in cards)
        return sum(self._meal(view, -n) for n in range(meals)) + count - len(cards)

    def _worth_of_a_fight(self, view: View, rival: int, stake: m.Stake) -> float:
        assert view.seat is not None
        prize = 1 if stake == "life" else _meals_in_a_card(view) * self._meal(view, 1)
        worth = (prize - 1) / 2 + self.nerve
        best = max(t.life for seat, t in enumerate(view.travellers) if seat != view.seat)
        behind = best > view.travellers[view.seat].life
        against_the_leader = behind and view.travellers[rival].life == best
        late = turns_left(view, view.seat) < 6
        if self.gambles_when_behind and against_the_leader and late and stake == "life":
            worth += 0.5
        return worth

    def _cost(self, view: View, card: Food) -> float:
        return sum(self._meal(view, -n) for n in range(self._meals_in(view, card)))

    def _meals_in(self, view: View, card: Food) -> int:
        if card.kind == "tainted":
            return 0
        return card.meals if card in view.hand else 1

    def _meal(self, view: View, offset: int) -> float:
        """What a meal is worth: the last in hand at offset 0, the next to be found at 1."""
        assert view.seat is not None
        number = meals_held(view) + offset
        if number > turns_left(view, view.seat) + 0.5:
            return _A_SPARE_MEAL if view.hard_choices else 0.1
        if view.hard_choices:  # There are more ways to find food, and to spend it.
            beyond = max(0, number - self.reserve)
            return max(_A_SPARE_MEAL, _THE_LAST_MEAL - _LESS_FOR_EACH_MORE * beyond)
        return 1.1 if number <= self.reserve else 0.5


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
