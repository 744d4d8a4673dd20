"""A turn of Life Choice, from top to bottom. The rules page says it in words.

Each step runs on into the next until somebody has a choice to make. A step with one possible
choice is taken for them, unless taking it would give away what is in a hand.
"""

from bisect import bisect
from collections.abc import Sequence
from random import Random

from gamenight.engine.life_choice.rules import dealing, for_everyone
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.choices import (
    actions,
    affordable,
    challenges,
    still_walking,
    waiting,
)
from gamenight.engine.life_choice.rules.encounters import RISKY_FACES, Encounter
from gamenight.engine.life_choice.rules.evolve import apply
from gamenight.engine.life_choice.rules.food import Food
from gamenight.engine.life_choice.rules.road import tiles

_SPARE_DAYS = 100
"""After a day for each tile and this many more, nobody is sent back. So any road's game ends."""


class Journey:
    """Collects the events that follow from one action."""

    def __init__(self, state: m.State, cards: dealing.Cards, rng: Random) -> None:
        self.state, self._cards, self._rng = state, cards, rng
        self.events: list[m.Event] = []

    def happen(self, event: m.Event) -> None:
        self.events.append(event)
        self.state = apply(self.state, event)

    def set_out(self) -> None:
        self._begin_turn(self._roll_off("first", range(len(self.state.travellers))))

    def do(self, seat: int, action: m.Action) -> None:
        """Carry out a player's action, which is known to be allowed."""
        self._do(seat, action, by_choice=True)
        self.move_those_who_walk_alone()

    def do_the_plain_thing(self, seat: int) -> None:
        self._do(seat, actions(self.state, seat)[0], by_choice=False)

    def move_those_who_walk_alone(self) -> None:
        while due := [seat for seat in self.state.alone if seat in waiting(self.state)]:
            self.do_the_plain_thing(due[0])

    def _do(self, seat: int, action: m.Action, *, by_choice: bool) -> None:
        state, phase = self.state, self.state.phase
        match action:
            case m.Roll() if isinstance(phase, m.Facing):
                self._roll_for(state.card)
            case m.Roll() if isinstance(phase, m.Defending):
                self._fight(phase.seat, phase.stake, phase.face, self._die())
            case m.Roll():
                self._roll_to_move()
            case m.Pass() if isinstance(phase, m.Asking):
                self._answer(phase, seat, None)
            case m.Pass():
                self._end_turn()
            case m.Eat(card):
                self._eat(self._held(seat, card))
                self._roll_to_move()
            case m.Choose(outcome) if isinstance(phase, m.Facing) and phase.other is not None:
                self._pick(m.Picked(seat, state.card.outcomes[outcome].key, by_choice))
            case m.Choose(outcome):
                self._resolve(state.card, outcome, None, by_choice=by_choice)
            case m.Offer(card) if isinstance(phase, m.Asking):
                self._answer(phase, seat, self._held(seat, card))
            case m.Take(way) if isinstance(phase, m.Forking):
                self._walk(phase.steps, way)
            case m.GiveUp(card) if isinstance(phase, m.Paying):
                self.happen(m.GaveUp(self._held(seat, card)))
                self._pay(m.Paying(phase.encounter, phase.cards - 1, phase.reward), has_given=True)
            case m.Challenge(rival, stake):
                self.happen(m.Challenged(rival, stake))
                self._await(m.Defending(rival, stake, self._die()))

    def _held(self, seat: int, id: int) -> Food:
        return {card.id: card for card in self.state.travellers[seat].cards}[id]

    # 1. Eat

    def _begin_turn(self, seat: int) -> None:
        self.happen(m.TurnBegan(seat))
        walker = self.state.walker
        if walker.diary.turns == 1:
            self._await(m.Rolling())
        elif not walker.cards:
            self._ask_for_food()
        elif walker.half_eaten or len(walker.hand) == 1:
            self._eat(walker.cards[0])
            self._await(m.Rolling())
        else:
            self._await(m.Eating())

    def _eat(self, card: Food) -> None:
        self.happen(m.Ate(card, finished=card.meals == 1 or card == self.state.walker.half_eaten))
        if card.kind == "tainted":
            self._life(self.state.turn, -1, "tainted")

    # 2. With no food at all

    def _ask_for_food(self) -> None:
        travellers = self.state.travellers
        if asked := tuple(seat for seat in still_walking(self.state) if travellers[seat].hand):
            self._await(m.Asking(asked))
        else:
            self._go_hungry()

    def _answer(self, asking: m.Asking, seat: int, offer: Food | None) -> None:
        self.happen(m.Answered(seat, offer))
        if len(self.state.answers) < len(asking.asked):
            return
        offers = dict(sorted((each.seat, each.offer) for each in self.state.answers if each.offer))
        self.happen(m.OffersShown(tuple(offers.items())))
        if not offers:
            self._go_hungry()
            return
        donor = self._roll_off("donation", list(offers))
        self.happen(m.Donated(donor, offers[donor]))
        self._life(donor, offers[donor].meals, "kindness")
        self._eat(offers[donor])
        self._await(m.Rolling())

    def _go_hungry(self) -> None:
        self.happen(m.WentHungry())
        self._life(self.state.turn, -1, "hunger")
        self._await(m.Rolling())

    # 3. Roll and move

    def _roll_to_move(self) -> None:
        face = self._die()
        steps = (face + 1) // 2 if self.state.hungry else face
        self.happen(m.Rolled(face, steps))
        self._walk(for_everyone.steps_allowed(self.state, steps), None)

    def _walk(self, steps: int, chosen: m.Way | None) -> None:
        road = tiles(self.state.road)
        while steps and (here := road[self.state.walker.tile]).ahead:
            path = [here.ahead[0]]
            if here.fork:
                way = chosen or dict(self.state.walker.forced).get(self.state.walker.tile)
                if way is None:
                    self._await(m.Forking(steps))
                    return
                self.happen(m.Took(way, forced=chosen is None))
                path, chosen = [here.ahead[m.WAYS.index(way)]], None
            while len(path) < steps and len(road[path[-1]].ahead) == 1:
                path += road[path[-1]].ahead
            self.happen(m.Walked(tuple(path)))
            steps -= len(path)
        self._land()

    # 4. Resolve the tile

    def _land(self) -> None:
        match tiles(self.state.road)[self.state.walker.tile].kind:
            case "human" | "location":
                self._meet_someone()
            case "food":
                self._draw(self.state.turn, 1)
                self._leave_the_tile()
            case _:
                self._end_turn()

    def _meet_someone(self) -> None:
        """A card for everyone that is due takes the place of the tile's own."""
        due = for_everyone.card_due(self.state)
        if encounter := due or dealing.next_card(self.state, self._cards, self._rng):
            self._meet(encounter)
        else:
            self._offer_a_challenge()

    def _leave_the_tile(self) -> None:
        if due := for_everyone.card_due(self.state):
            self._meet(due)
        else:
            self._offer_a_challenge()

    def _meet(self, encounter: Encounter) -> None:
        if self.state.gentle and encounter.gentle:
            encounter = encounter.gentle
        tale_id, tale = self._rng.choice(dealing.tales_to_tell(self.state, self._cards, encounter))
        other = dealing.nearest_other(self.state) if encounter.for_two else None
        self.happen(m.Met(encounter.key, tale, tale_id, encounter.as_met(), other))
        if not encounter.by_die and len(only := affordable(self.state, encounter)) == 1:
            self._resolve(encounter, only[0], None)
        else:
            self._await(m.Facing(encounter.key, tale, tale_id, other))

    def _roll_for(self, encounter: Encounter) -> None:
        face = self._die()
        outcome = next(n for n, each in enumerate(encounter.outcomes) if face in each.faces)
        self._resolve(encounter, outcome, face)

    def _resolve(
        self, encounter: Encounter, number: int, face: int | None, *, by_choice: bool = False
    ) -> None:
        outcome, turn = encounter.outcomes[number], self.state.turn
        self.happen(m.Resolved(encounter.key, outcome.key, face, was_a_choice=by_choice))
        if outcome.keep_dog:
            self.happen(m.KeptDog())
        if count := outcome.cards_drawn(len(self.state.walker.cards)):
            self._draw(turn, count)
        if outcome.risk:
            self.happen(risked := m.Risked(self._die()))
            self._life(turn, -outcome.risk if risked.face in RISKY_FACES else 0, "encounter")
        walker = self.state.walker
        is_overdue = walker.diary.turns > len(tiles(self.state.road)) + _SPARE_DAYS
        if outcome.back and walker.walked and not is_overdue:
            self.happen(m.WentBack(min(outcome.back, walker.walked)))
        self._pay(m.Paying(encounter.key, outcome.lose, outcome.life), has_given=outcome.lose > 0)

    def _pick(self, pick: m.Picked) -> None:
        """On a card for two, nothing is shown until both have chosen."""
        self.happen(pick)
        if waiting(self.state):
            return
        card, picks = self.state.card, sorted(self.state.picks, key=lambda each: each.seat)
        for each in picks:
            self.happen(m.Resolved(card.key, each.outcome, None, each.seat, each.was_a_choice))
        for each in picks:
            outcome = card.outcomes[card.number_of(each.outcome)]
            effects = outcome.both if picks[0].outcome == picks[1].outcome else outcome
            assert effects
            if count := effects.cards_drawn(len(self.state.travellers[each.seat].cards)):
                self._draw(each.seat, count)
            self._life(each.seat, effects.life, "encounter")
        self._leave_the_tile()

    def _pay(self, debt: m.Paying, *, has_given: bool) -> None:
        cards = self.state.walker.cards
        if 0 < debt.cards < len(cards):
            self._await(debt)
            return
        for card in cards[: debt.cards]:
            self.happen(m.GaveUp(card))
        if debt.cards > len(cards):
            self._life(self.state.turn, len(cards) - debt.cards, "no-food")
        is_kind = has_given and debt.reward > 0
        self._life(self.state.turn, debt.reward, "kindness" if is_kind else "encounter")
        self._leave_the_tile()

    def _draw(self, seat: int, count: int) -> None:
        if len(self.state.deck) < count and self.state.discards:
            count -= len(last := self.state.deck)
            if last:
                self.happen(m.Drew(last, seat))
            self.happen(m.Reshuffled())
        deck = self.state.deck
        self.happen(m.Drew(tuple(self._rng.sample(deck, min(count, len(deck)))), seat))

    # 5. Challenge

    def _offer_a_challenge(self) -> None:
        if challenges(self.state):
            self._await(m.Challenging())
        else:
            self._end_turn()

    def _fight(self, rival: int, stake: m.Stake, attack: int, defence: int) -> None:
        challenger = self.state.turn
        self.happen(m.RolledOff("challenge", ((challenger, attack), (rival, defence))))
        if attack == defence:
            self._await(m.Defending(rival, stake, self._die()))
            return
        if defence > attack:
            self._life(challenger, -1, "fight")
            self._life(rival, 1, "fight")
        elif stake == "life":
            self._life(rival, -1, "fight")
            self._life(challenger, 1, "fight")
        else:
            self.happen(m.Stole(rival, self._rng.choice(self.state.travellers[rival].hand)))
        self._end_turn()

    def _end_turn(self) -> None:
        travellers, walking = self.state.travellers, still_walking(self.state)
        if walking:
            self._begin_turn(walking[bisect(walking, self.state.turn) % len(walking)])
            return
        most = max(traveller.life for traveller in travellers)
        self._await(m.Over(tuple(seat for seat, t in enumerate(travellers) if t.life == most)))

    # Shared by several steps

    def _await(self, phase: m.Phase) -> None:
        self.happen(m.Awaited(phase))

    def _die(self) -> int:
        return self._rng.randint(1, 6)

    def _roll_off(self, prize: m.Prize, seats: Sequence[int]) -> int:
        while len(seats) > 1:
            rolls = tuple((seat, self._die()) for seat in seats)
            self.happen(m.RolledOff(prize, rolls))
            highest = max(face for _, face in rolls)
            seats = [seat for seat, face in rolls if face == highest]
        return seats[0]

    def _life(self, seat: int, by: int, reason: m.Reason) -> None:
        if by := max(by, -self.state.travellers[seat].life):
            self.happen(m.LifeChanged(seat, by, reason))
