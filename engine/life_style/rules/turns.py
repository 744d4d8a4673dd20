"""Who is still to be candidate. Each seat has its own turns, so nobody can take another's."""

from msgspec.structs import replace

from gamenight.engine.life_style.rules import model as m

_TURNS_EACH = {2: 3, 3: 2}
"""By the number of players. With more, everyone has one."""
ROUNDS_OF_A_CROWD = 10


def from_the_left(candidate: int, seats: int) -> list[int]:
    """Every seat, beginning on the candidate's left and ending with the candidate."""
    return [(candidate + step) % seats for step in range(1, seats + 1)]


def after_the_first(started: m.Started) -> tuple[int, ...] | None:
    """Each seat's turns once the first round has begun, or None if the rounds are not counted."""
    options, seats = started.options, started.seats
    if not options.rounds and (options.minutes or options.to_finish):
        return None
    usual = ROUNDS_OF_A_CROWD if seats > m.SMALL_TABLE else seats * _TURNS_EACH.get(seats, 1)
    rounds = options.rounds or usual
    candidates = [(started.candidate + step) % seats for step in range(1, rounds)]
    return tuple(candidates.count(seat) for seat in range(seats))


def with_a_turn_taken(state: m.State, seat: int) -> m.State:
    """A turn that is owed is the last of a seat's turns."""
    if seat == state.picked:
        state = _with_a_turn_for(state, seat)
    making_up = seat in state.owed and (state.turns_left is None or state.turns_left[seat] <= 1)
    owed = tuple(each for each in state.owed if each != seat) if making_up else state.owed
    return replace(_with_turns(state, seat, -1), making_up=making_up, owed=owed, picked=None)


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


def without_a_turn(state: m.State) -> list[int]:
    """The seats that have not been candidate in this game."""
    had_one = {state.candidate, *(result.answer.seat for result in state.results)}
    return [seat for seat in range(len(state.figures)) if seat not in had_one]


def leaves_someone_out(state: m.State) -> bool:
    if (left := state.turns_left) is None:
        return state.is_crowded
    return any(not left[seat] for seat in without_a_turn(state))


def can_be_given_a_turn(state: m.State, seat: int) -> bool:
    state = _with_the_turn_handed_back(state) if state.is_between_rounds else state
    return state.turns_left is None or bool(state.turns_left[seat] or _may_lose_a_turn(state))


def with_a_pick(state: m.State, seat: int) -> m.State:
    """Until a question is drawn, the host's pick takes over the round at hand."""
    state = replace(state, picked=seat)
    if not state.is_between_rounds:
        return state
    return replace(with_a_turn_taken(_with_the_turn_handed_back(state), seat), candidate=seat)


def _with_the_turn_handed_back(state: m.State) -> m.State:
    owed = (*state.owed, state.candidate) if state.making_up else state.owed
    return replace(_with_turns(state, state.candidate, 1), owed=owed)


def _with_a_turn_for(state: m.State, seat: int) -> m.State:
    """The game gets no longer, so a seat that has no turn takes that of the last in line."""
    if state.turns_left is None or state.turns_left[seat]:
        return state
    for last in _may_lose_a_turn(state)[-1:]:
        state = _with_turns(state, last, -1)
    return _with_turns(state, seat, 1)


def _may_lose_a_turn(state: m.State) -> list[int]:
    """In the order of their turns. One that is owed is never taken."""
    left = state.turns_left or ()
    in_line = ((state.candidate + step) % len(left) for step in range(len(left)))
    return [seat for seat in in_line if left[seat] and seat not in state.owed]


def _with_turns(state: m.State, seat: int, more: int) -> m.State:
    if state.turns_left is None:
        return state
    left = list(state.turns_left)
    left[seat] = max(0, left[seat] + more)  # A stored game may have given a seat one too many.
    return replace(state, turns_left=tuple(left))
