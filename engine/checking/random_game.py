"""One game, played at random, with the rules of the contract checked at every move."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from gamenight.engine.checking.faults import Fault, blaming
from gamenight.engine.checking.screens import check_screens
from gamenight.engine.game.codec import Explained, encode, encode_naming_photos, with_named_fields
from gamenight.engine.game.game import AnyGame, check_options, read_options
from gamenight.engine.game.match_view import AnyMatchView, MatchView, SeatView
from gamenight.engine.table.match import Match, read_move
from gamenight.engine.words.refusal import Refusal

MOST_MOVES = 10_000
_SKIPS, _BY_BOTS, _OUT_OF_TURN = 0.03, 0.3, 0.1
"""The share of moves that are of each of these kinds."""
_ACTIONS_TRIED, _SEATS_COMPARED = 8, 4
"""At one move."""
_ALWAYS_DRAWN = 40
"""After so many moves, one in ten has its screens made."""


class RandomGame:
    def __init__(self, kind: type[AnyGame], seed: int) -> None:
        self.seed, self._kind, self.game = seed, kind, kind()
        self._rng, seats = Random(seed), kind.seats
        self.seats = (seats[0], seats[-1], self._rng.choice(seats))[seed % 3]
        self.options: dict[str, object] = {}
        self.match = Match(self.game)
        self.moves: list[list[Any]] = []
        """The events of each."""
        self.move_at_fault: int | None = None
        self._stored: list[bytes] = []
        self._seen: list[bytes] = []

    @property
    def whereabouts(self) -> str:
        move = self.match.moves if self.move_at_fault is None else self.move_at_fault
        options = msgspec.json.encode(self.options).decode()
        return f"Seed {self.seed}, at move {move}, with {self.seats} seats and options {options}."

    def play(self) -> None:
        game = self.game
        with blaming("A setting that is offered cannot be chosen"):
            self._choose_options()
        with blaming("It cannot be opened"):
            options, luck = read_options(game, self.options), f"opening {self.seed}"
            events, again = (game.open(options, self.seats, Random(luck), None) for _ in range(2))
        _check_the_luck(events, again)
        self._happen(events)
        if self.match.players != self.seats:
            raise Fault(f"It has {self.match.players} scores for {self.seats} seats.")
        while waiting := self.match.waiting:
            if self.match.moves > MOST_MOVES:
                raise Fault(f"The table is stuck: the game is not over after {MOST_MOVES} moves.")
            self._move(waiting)
        self._check_the_ending()
        self._check_the_replay()

    def _choose_options(self) -> None:
        """Every other game has the usual ones. A mix that the game refuses is passed over."""
        game, names = self.game, [f"P{seat}" for seat in range(self.seats)]
        for setting in game.settings(read_options(game, {}), names) if self.seed % 2 else ():
            mixed = self.options | dict(self._rng.choice(setting.choices).sets)
            options = read_options(game, mixed)
            with suppress(Refusal):
                check_options(game, mixed)
                game.open(options, self.seats, Random(0), None)
                self.options = mixed

    def _move(self, waiting: Sequence[int]) -> None:
        game, match, rng = self.game, self.match, self._rng
        with blaming("Its actions cannot be listed"):
            offered = {seat: match.actions(seat) for seat in range(self.seats)}
        for seat in (seat for seat in waiting if not offered.get(seat)):
            raise Fault(f"The table is stuck: it waits for seat {seat}, which has no action.")
        movers = [seat for seat in offered if offered[seat]]
        seat = rng.choice(movers if rng.random() < _OUT_OF_TURN else waiting)
        tried = rng.sample(list(offered[seat]), min(_ACTIONS_TRIED, len(offered[seat])))
        outcomes = [self._outcome(seat, each) for each in tried]
        _check_the_luck(outcomes[0], self._outcome(seat, tried[0]))
        self._check_secrecy(seat, tried[0], tried[-1], outcomes[0], outcomes[-1])
        is_drawn = match.moves < _ALWAYS_DRAWN or rng.random() < 0.1
        for looking in (seat, rng.choice([None, *offered])) if is_drawn else ():
            check_screens(game, self.match_view(looking), rng)
        if seat in waiting and rng.random() < _SKIPS:
            with blaming(f"The table is stuck: it cannot go on without seat {seat}"):
                events = game.skip(match.state, seat, rng)
        elif seat in waiting and rng.random() < _BY_BOTS:
            bot = rng.choice(game.characters)
            with blaming(f"The bot {bot.name} fails"):
                action = bot.choose(match.view(seat), offered[seat], rng)
                if _without_its_reason(action) not in offered[seat]:
                    raise ValueError(f"it returns {action!r:.80}, which is not one of its actions")
                events = game.decide(match.state, seat, action, rng)
        else:
            events = outcomes[0]
        self._happen(events)

    def _outcome(self, seat: int, action: object) -> list[Any]:
        """Each action of one move has the same luck, so that they can be compared."""
        game, state = self.game, self.match.state
        with blaming(f"{action!r} is not of the Action type in Game[…], or cannot be sent"):
            if (sent := msgspec.json.decode(encode(action), type=game.action_type)) != action:
                raise ValueError(f"it comes back as {sent!r}")
        with blaming(f"An offered action is refused, or raises: {action!r} of seat {seat}"):
            game.check_move(state, seat, action)
            return game.decide(state, seat, action, Random(f"{self.seed} {self.match.moves}"))

    def _check_secrecy(self, seat: int, one: object, other: object, *outcomes: list[Any]) -> None:
        if one == other or not self.game.is_secret_move(self.match.state, seat):
            return
        twins = [self._after(each) for each in outcomes]
        others = [each for each in range(self.seats) if each != seat]
        for looking in (None, *self._rng.sample(others, min(_SEATS_COMPARED, len(others)))):
            known, known_otherwise = (self._known_to(looking, twin) for twin in twins)
            for what in (what for what in known if known[what] != known_otherwise[what]):
                who = "a watcher" if looking is None else f"seat {looking}"
                raise Fault(
                    f"A secret leaks: the {what} of {who} shows whether seat {seat} chose {one!r} "
                    f"or {other!r}. If that move is no secret, override is_secret_move."
                )

    def _known_to(self, seat: int | None, match: Match) -> dict[str, object]:
        with blaming("A view cannot be made"):
            return {
                "view": match.view(seat),
                "list of actions": () if seat is None else list(match.actions(seat)),
                "story": match.story[len(self.match.story) :],
                "list of awaited seats": match.waiting,
            }

    def _after(self, events: list[Any]) -> Match:
        with blaming(f"Events cannot be applied: {events!r:.300}"):
            return self.match.after(events)

    def _happen(self, events: list[Any]) -> None:
        with blaming(f"Events cannot be stored as the Event type in Game[…]: {events!r:.300}"):
            stored, _ = encode_naming_photos(events)
            if (read := read_move(self.game, stored, _no_photo)) != list(events):
                raise ValueError(f"they come back as {read!r:.300}")
        self.match = self._after(events)
        self.moves.append(events)
        self._stored.append(stored)
        self._seen.append(self._as_seen(self.match))

    def _as_seen(self, match: Match) -> bytes:
        """By a watcher, and by each seat in turn."""
        with blaming("A view cannot be made, or sent as JSON"):
            views = (match.game.view(match.state, x) for x in (None, match.moves % self.seats))
            shown = [with_named_fields(self.game.for_programs(each)) for each in views]
            return encode([shown, match.waiting, len(match.story)])

    def _check_the_ending(self) -> None:
        with blaming("Its winners and scores cannot be told"):
            winners = self.match.winners
            scores = list(self.game.scores(self.match.state))
            msgspec.convert([winners, scores], list[list[int]])
        if not set(winners) <= set(range(self.seats)):
            raise Fault(f"Its winners, {winners}, are not all seats.")
        for looking in (None, *range(min(self.seats, 3))):
            check_screens(self.game, self.match_view(looking), self._rng)

    def _check_the_replay(self) -> None:
        """By a new instance, as after a restart. Its steps are compared only at the end, since an
        `evolve` that changes a state in place spoils the earlier ones.
        """
        steps = [Match(game := self._kind())]
        with blaming("Its events replay differently"):
            for stored in self._stored:
                steps.append(steps[-1].after(read_move(game, stored, _no_photo)))
        for move, (step, seen) in enumerate(zip(steps[1:], self._seen, strict=True)):
            if self._as_seen(step) != seen:
                self.move_at_fault = move
                raise Fault(
                    "Its events replay differently. evolve must use no chance and return a new "
                    "state, and nothing else may change a state or keep anything on the game."
                )

    def match_view(self, seat: int | None) -> AnyMatchView:
        match = self.match
        seats = tuple(SeatView(f"P{n}", False, False, not n, str(n)) for n in range(self.seats))
        with blaming("A view cannot be made"):
            known = match.view(seat), match.story, match.waiting, match.winners
            actions = () if seat is None else match.actions(seat)
        return MatchView("check", seats, seat, *known, (None,) * self.seats, actions)


def _check_the_luck(events: object, with_the_same_rng: object) -> None:
    if events != with_the_same_rng:
        raise Fault("It plays differently with the same seed. Take all chance from rng.")


def _without_its_reason(action: object) -> object:
    return replace(action, why="") if isinstance(action, Explained) else action


def _no_photo(digest: str) -> bytes:
    raise LookupError(digest)
