"""My Game: everyone picks a dish in secret. Those who pick the same one must share it."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gamenight import engine as gn
from gamenight.engine import NameOf, say, say_count

DISHES = {
    "pizza": (say("Pizza"), gn.picture("mint", "🍕")),
    "cake": (say("Cake"), gn.picture("lilac", "🎂")),
    "melon": (say("Melon"), gn.picture("beach", "🍉")),
    "pie": (say("Pie"), gn.picture("meadow", "🥧")),
    "cheese": (say("Cheese"), gn.picture("sky", "🧀")),
}


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: Literal[3, 5, 8] = 5


class Pick(gn.Tagged, frozen=True):  # The one action: what a player can ask for
    dish: str


class Served(gn.Tagged, frozen=True):  # Events: what has happened. They are saved.
    seats: int
    rounds: int
    slices: dict[str, int]


class Picked(gn.Tagged, frozen=True):
    seat: int
    dish: str


class Eaten(gn.Tagged, frozen=True):
    dish: str
    eaters: tuple[int, ...]
    each: int


class State(Struct, frozen=True):
    rounds: int
    round: int
    scores: tuple[int, ...]
    slices: dict[str, int]
    picks: dict[int, str]


class View(Struct, frozen=True):  # All that one seat may know. Nothing else leaves the server.
    rounds: int
    round: int
    scores: tuple[int, ...]
    slices: dict[str, int]
    mine: str | None


Event = Served | Picked | Eaten


class Board(gn.Presenter[View, Pick]):  # What a screen shows of a view
    def parts(self) -> Iterator[gn.Part]:
        yield self.standings(self.view.scores)
        yield gn.Cards(tuple(map(self.card, self.view.slices)))

    def card(self, dish: str) -> gn.Card:
        pick, note = Pick(dish), say("yours") if dish == self.view.mine else None
        return gn.Card(DISHES[dish][1], self.describe(pick), self.control_for(pick), note=note)

    def describe(self, action: Pick) -> gn.Words:
        name, slices = DISHES[action.dish][0], self.view.slices[action.dish]
        return say_count("{dish}, {count} slice", "{dish}, {count} slices", slices, dish=name)

    def instruction(self) -> gn.Words:
        return say("Pick a dish. You share it with whoever picks it too.")

    def heading(self) -> gn.Words:
        return say("Round {round} of {rounds}", round=self.view.round, rounds=self.view.rounds)


def hopeful(view: View, actions: Sequence[Pick], rng: Random) -> Pick:
    return rng.choices(actions, [view.slices[each.dish] for each in actions])[0]


class MyGame(gn.Game[Options, State, Pick, Event, View]):
    key, name, seats, presenter = "my-game", say("My Game"), range(2, 13), Board
    about = say("Pick a dish in secret, and hope that nobody else wants it.")
    rules = say(
        "# My Game\n\nEach round, everyone picks a dish in secret. Its slices are shared out "
        "evenly among all who picked it. Whoever has eaten the most at the end wins."
    )
    cover = gn.picture("meadow", "🧺 >🍉 ^☀")
    characters = (gn.Character("Hope", say("Likes a big dish, most of the time."), hopeful),)

    def settings(self, options: Options, names: Sequence[str]) -> list[gn.Setting]:
        lengths = {n: say_count("{count} round", "{count} rounds", n) for n in (3, 5, 8)}
        return [gn.Setting(say("Length"), gn.one_of("rounds", options.rounds, lengths))]

    def open(self, options: Options, seats: int, rng: Random, before: State | None) -> list[Event]:
        return [self.serve(seats, options.rounds, rng)]

    def serve(self, seats: int, rounds: int, rng: Random) -> Served:
        dishes, sizes = rng.sample(list(DISHES), 4), rng.sample(range(seats, 3 * seats + 3), 4)
        return Served(seats, rounds, dict(zip(dishes, sizes, strict=True)))

    def actions(self, state: State, seat: int) -> list[Pick]:
        return [] if seat in state.picks else [Pick(dish) for dish in state.slices]

    def decide(self, state: State, seat: int, action: Pick, rng: Random) -> list[Event]:
        events: list[Event] = [Picked(seat, action.dish)]
        if len(picks := state.picks | {seat: action.dish}) == len(state.scores):
            for dish, slices in state.slices.items():
                if eaters := tuple(each for each in sorted(picks) if picks[each] == dish):
                    events.append(Eaten(dish, eaters, slices // len(eaters)))
            if state.round < state.rounds:
                events.append(self.serve(len(picks), state.rounds, rng))
        return events

    def evolve(self, state: State | None, event: Event) -> State:
        if state is None:
            assert isinstance(event, Served)
            return State(event.rounds, 1, (0,) * event.seats, event.slices, {})
        match event:
            case Served(slices=slices):
                return replace(state, round=state.round + 1, slices=slices, picks={})
            case Picked(seat, dish):
                return replace(state, picks=state.picks | {seat: dish})
            case Eaten(_, eaters, each):
                scores = (n + each * (seat in eaters) for seat, n in enumerate(state.scores))
                return replace(state, scores=tuple(scores))

    def view(self, state: State, seat: int | None) -> View:
        mine = None if seat is None else state.picks.get(seat)
        return View(state.rounds, state.round, state.scores, state.slices, mine)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def narrate(self, state: State, event: Event) -> Iterator[gn.Words]:
        if isinstance(event, Eaten):
            who, dish = gn.listed(map(NameOf, event.eaters)), DISHES[event.dish][0]
            yield say("{dish}: {each} for {who}.", dish=dish, each=event.each, who=who)
