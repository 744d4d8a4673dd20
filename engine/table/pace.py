"""What happens at a table when time passes: bots move, timers run out, the absent are moved for."""

from contextlib import suppress
from functools import partial

from gamenight.engine import faults
from gamenight.engine.clock import Timer
from gamenight.engine.game.story import next_line
from gamenight.engine.table import readied
from gamenight.engine.table.table import Table
from gamenight.engine.words.refusal import Refusal

_THINKING = 0.6
_READING_A_LINE = 0.65
_LONGEST_PAUSE = 6
_LONGEST_QUEUE = 9
"""A bot waits for at most this many others that are thinking beside it."""
_RETRY = 5
BRISK = 0.4
"""What the brisk pace leaves of each pause, and of each animation."""
ABSENCE = 6
"""How many seconds the table waits for a move that an absent player has already settled."""


def slowness(table: Table) -> float:
    """How much of its usual time a pause, or an animation, takes there."""
    return 0 if table.rushing else BRISK if table.record.brisk else 1


class Pace:
    def __init__(self, table: Table) -> None:
        self._table, self._clock = table, table.services.clock
        self._bot_luck = table.services.luck("whims")  # Another word would change seeded games.
        self._bots: dict[int, Timer] = {}
        self._turns: dict[int, tuple[float, Timer]] = {}
        self._absent: dict[int, Timer] = {}
        self._readied: dict[int, Timer] = {}
        self._end_of_time: Timer | None = None
        self._told = (0, 0)
        """The number of the next line, before and after the latest move."""
        self._read_by = 0.0
        """When people will have taken in the latest move."""
        self._turn_seconds = table.record.turn_seconds
        table.observers.append(self._review)

    def hurry(self) -> None:
        """Let the bots that are thinking move now."""
        for seat, timer in tuple(self._bots.items()):
            if self._bots.get(seat) is timer:
                timer.cancel()
                self._bot_moves(seat)

    def _review(self, mover: int | None) -> None:
        table = self._table
        waiting = table.match.waiting if table.match and table.running else ()
        bots = [seat for seat in waiting if table.record.seats[seat].bot]
        people = [seat for seat in waiting if seat not in bots]
        seconds = table.record.turn_seconds
        # Those who share a device move one after another, so each is timed from their own turn.
        first_seats = {table.record.seats[seat].player: seat for seat in reversed(people)}
        timed = [seat for seat in people if seconds and seat in first_seats.values()]
        retimed, self._turn_seconds = seconds != self._turn_seconds, seconds

        for seat in [seat for seat in self._bots if seat == mover or seat not in bots]:
            self._bots.pop(seat).cancel()
        for seat in [s for s in self._turns if s == mover or s not in timed or retimed]:
            self._turns.pop(seat)[1].cancel()

        pause, scale = self._pause(), table.services.bot_pace * slowness(table)
        if mover is not None:
            self._read_by = self._clock.now() + pause * scale
        for place, seat in enumerate(seat for seat in bots if seat not in self._bots):
            delay = (pause + min(place, _LONGEST_QUEUE) * _THINKING) * scale
            self._bots[seat] = self._clock.later(delay, partial(self._bot_moves, seat))
        for seat in timed:
            if seat not in self._turns:
                timer = self._clock.later(seconds, partial(self._time_runs_out, seat))
                self._turns[seat] = (self._clock.now() + seconds, timer)
        self._review_readied(people, mover, pause * scale)
        self._review_absences(people)
        table.deadlines = {seat: ends for seat, (ends, _) in self._turns.items()}
        self._review_the_games_time()

    def _review_the_games_time(self) -> None:
        if self._end_of_time:
            self._end_of_time.cancel()
        if self._table.running and (left := self._table.seconds_to_play) is not None:
            self._end_of_time = self._clock.later(left, self._time_is_up)

    def _time_is_up(self) -> None:
        table, game = self._table, self._table.game
        self._end_of_time = self._clock.later(_RETRY, self._time_is_up)
        with suppress(Refusal):
            table.interject(game.run_out_of_time(table.state_in_play()))

    def rush(self) -> None:
        self._table.rushing = True
        self.hurry()

    def follow_readied(self, seat: int) -> None:
        """A seat has got a move ready or taken one back, perhaps after its turn had come."""
        table = self._table
        if table.match and table.running:
            awaited = [each for each in table.match.waiting if not table.record.seats[each].bot]
            left = self._read_by - self._clock.now()
            self._review_readied(awaited, seat, max(_THINKING, left))

    def _review_readied(self, awaited: list[int], mover: int | None, pause: float) -> None:
        """A readied move is made after the pause that a bot would take."""
        for seat in [seat for seat in self._readied if seat == mover or seat not in awaited]:
            self._readied.pop(seat).cancel()
        for seat in awaited:
            if seat not in self._readied and self._as_readied(seat) is not None:
                move = partial(self._move_as_readied, seat)
                self._readied[seat] = self._clock.later(pause, move)

    def _as_readied(self, seat: int) -> object:
        table, match = self._table, self._table.match
        assert match
        early = readied.move_of(table.record, table.game, seat)
        if early is None:
            return None
        return table.game.as_readied(match.view(seat), match.actions(seat), early)

    def _move_as_readied(self, seat: int) -> None:
        with suppress(Refusal):
            if (action := self._as_readied(seat)) is not None:
                self._table.act(seat, action)

    def _review_absences(self, awaited: list[int]) -> None:
        table, match = self._table, self._table.match
        away = (seat for seat in awaited if table.is_away(table.record.seats[seat]))
        settled = [seat for seat in away if match and match.is_settled(seat)]
        for seat in [seat for seat in self._absent if seat not in settled]:
            self._absent.pop(seat).cancel()
        for seat in (seat for seat in settled if seat not in self._absent):
            self._absent[seat] = self._clock.later(ABSENCE, partial(self._move_for, seat))

    def _move_for(self, seat: int) -> None:
        table = self._table
        assert table.match
        self._absent[seat] = self._clock.later(_RETRY, partial(self._move_for, seat))
        with suppress(Refusal):
            action = table.match.unattended(seat)
            table.skip(seat) if action is None else table.act(seat, action)

    def _pause(self) -> float:
        """Long enough for people to take in what the last move did."""
        match = self._table.match
        latest = next_line(match.story) if match else 0
        if latest != self._told[1]:
            self._told = (min(self._told[1], latest), latest)
        return min(_LONGEST_PAUSE, _THINKING + _READING_A_LINE * (self._told[1] - self._told[0]))

    def _bot_moves(self, seat: int) -> None:
        table, match = self._table, self._table.match
        assert match
        # Any change to the table cancels this, so it fires only if neither move below is stored.
        self._bots[seat] = self._clock.later(_RETRY, partial(self._bot_moves, seat))
        cast = table.game.characters
        name = table.record.seats[seat].bot
        character = next((each for each in cast if each.name == name), cast[0])
        try:
            action = character.choose(match.view(seat), match.actions(seat), self._bot_luck)
            match.game.check_move(match.state, seat, action)
            match.game.decide(match.state, seat, action, self._bot_luck)
        except Exception as error:
            faults.report("A bot", error)
            with suppress(Refusal):
                table.skip(seat)
        else:
            with suppress(Refusal):
                table.act(seat, action)

    def _time_runs_out(self, seat: int) -> None:
        retry = self._clock.later(_RETRY, partial(self._time_runs_out, seat))
        self._turns[seat] = (self._clock.now() + _RETRY, retry)
        with suppress(Refusal):
            self._table.skip(seat)
