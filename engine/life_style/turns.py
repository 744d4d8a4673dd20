"""Who is still to be candidate. Each seat has its own turns, so nobody can take another's."""

from msgspec.structs import replace

from gamenight.engine.life_style import model as m

_TURNS_EACH = {2: 3, 3: 2}
"""By the number of players. With more, everyone has one."""


def after_the_first(started: m.Started) -> tuple[int, ...] | None:
    """Each seat's turns once the first round has begun, or None if the rounds are not counted."""
    options, seats = started.options, started.seats
    if not options.rounds and (options.minutes or options.to_finish):
        return None
    rounds = options.rounds or seats * _TURNS_EACH.get(seats, 1)
    candidates = [(started.candidate + step) % seats for step in range(1, rounds)]
    return tuple(candidates.count(seat) for seat in range(seats))


def with_a_turn_taken(state: m.State, seat: int) -> m.State:
    """A turn that is owed is the last of a seat's turns."""
    making_up = seat in state.owed and (state.turns_left is None or state.turns_left[seat] <= 1)
    owed = tuple(each for each in state.owed if each != seat) if making_up else state.owed
    return replace(_with_turns(state, seat, -1), making_up=making_up, owed=owed)


def with_a_void_round(state: m.State) -> m.State:
    """The candidate gets one more turn, once. An agreed number of rounds is played regardless."""
    seat = state.candidate
    if seat not in state.given_another:
        state = replace(state, owed=(*state.owed, seat), given_another=state.given_another | {seat})
        return _with_turns(state, seat, 1)
    return _with_turns(state, (seat + 1) % len(state.figures), 1) if state.options.rounds else state


def with_a_latecomer(state: m.State, seat: int) -> m.State:
    """They get as many turns as anyone has left, and at least one."""
    left = state.turns_left
    return replace(state, owed=(*state.owed, seat), turns_left=left and (*left, max(1, *left)))


def _with_turns(state: m.State, seat: int, more: int) -> m.State:
    if state.turns_left is None:
        return state
    left = list(state.turns_left)
    left[seat] = max(0, left[seat] + more)  # A stored game may have given a seat one too many.
    return replace(state, turns_left=tuple(left))
