"""What happened in a game of Life Choice, worked out from its events alone."""

from collections import Counter
from typing import NamedTuple

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.road import tiles


class Call(NamedTuple):
    """Someone had nothing to eat."""

    seat: int
    asked: set
    offering: set
    donor: int | None
    at: int


class Meeting(NamedTuple):
    seat: int
    key: str
    outcome: str
    tale: str
    cards: int
    life: int
    at: int


class Fight(NamedTuple):
    challenger: int
    winner: int
    loser: int


class Chronicle:
    def __init__(self, events):
        started = events[0]
        self.seats = range(len(started.hands))
        self.cards, self.life = [len(hand) for hand in started.hands], [3 for _ in self.seats]
        self.days, self.arrivals, self.ever_spent = Counter(), [], set()
        self.calls, self.meetings, self.fights = [], [], []
        coast = len(tiles(started.road)) - 1
        for at, event in enumerate(events):
            match event:
                case m.TurnBegan(turn):
                    self.days[turn] += 1
                    asked, offering = set(), set()
                case m.Walked(path) if path[-1] == coast:
                    self.arrivals.append(turn)
                case m.Answered(seat, offer):
                    asked.add(seat)
                    offering |= {seat} if offer else set()
                case m.Donated(donor):
                    self.calls.append(Call(turn, asked, offering, donor, at))
                    self._pass_a_card(donor, turn)
                case m.WentHungry():
                    self.calls.append(Call(turn, asked, offering, None, at))
                case m.Met(_, tale):
                    pass
                case m.Resolved(key, outcome):
                    means = self.cards[turn], self.life[turn]
                    self.meetings.append(Meeting(turn, key, outcome, tale, *means, at))
                case m.RolledOff("challenge", rolls) if rolls[0][1] != rolls[1][1]:
                    (loser, _), (winner, _) = sorted(rolls, key=lambda roll: roll[1])
                    self.fights.append(Fight(turn, winner, loser))
                case m.Stole(victim):
                    self._pass_a_card(victim, turn)
                case m.Ate(finished=True) | m.GaveUp():
                    self.cards[turn] -= 1
                case m.Drew(cards):
                    self.cards[turn] += len(cards)
                case m.KeptDog():
                    self.cards[turn] += 1
                case m.LifeChanged(seat, by):
                    self.life[seat] += by
                    self.ever_spent |= set() if self.life[seat] else {seat}

    def _pass_a_card(self, giver, taker):
        self.cards[giver] -= 1
        self.cards[taker] += 1

    def met(self, seat, key, outcome=None):
        theirs = (x for x in self.meetings if (x.seat, x.key) == (seat, key))
        return [x for x in theirs if outcome in (None, x.outcome)]

    def gifts_to(self, seat):
        return [x for x in self.calls if x.seat == seat and x.donor is not None]

    def hungry_days(self, seat):
        return [x for x in self.calls if x.seat == seat and x.donor is None]

    @property
    def robberies(self):
        return [x for x in self.fights if x.winner == x.challenger]

    def wins(self, winners, losers):
        return len([x for x in self.fights if x.winner in winners and x.loser in losers])
