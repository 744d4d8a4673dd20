"""Who may do what in Life Style, and what comes of it. The rules page says it in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations
from random import Random
from typing import Literal

from gamenight.engine.life_style.rules import dealing, turns
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.box import Box
from gamenight.engine.life_style.rules.evolve import apply
from gamenight.engine.words.message import Message, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, clean

_RANKINGS = tuple(m.Place("".join(order)) for order in permutations(m.LETTERS))
_ADVANCED_GUESSES = tuple(
    m.Place(ranking.order, favourite, joker)
    for ranking in _RANKINGS
    for favourite in m.LETTERS
    for joker in (None, 1, 2, 3, 4)
)


def open_game(
    box: Box, options: m.Options, seats: int, rng: Random, before: m.State | None
) -> list[m.Event]:
    if options.first is not None and options.first >= seats:
        raise Refusal(say("The first candidate's seat is empty. Pick another."))
    cards = {card.id for card in dealing.question_cards(box.decks(options))}
    asked, seen = (before.asked, before.seen) if before else (frozenset(), frozenset())
    if (photos := box.brought_photos) <= seen:
        seen -= photos
    if len(cards - asked) < 2:
        asked = frozenset()
    candidate = rng.randrange(seats) if options.first is None else options.first
    piles, heard = dealing.pile_sizes(len(cards - asked)), before.heard if before else ()
    return [m.Started(options, seats, candidate, piles, asked, seen, heard)]


def waiting(state: m.State) -> tuple[int, ...]:
    from_the_left = turns.from_the_left(state.candidate, len(state.figures))
    match state.phase:
        case m.Over():
            return ()
        case m.Placing(placements=placed, skipped=skipped):
            from_the_candidate = (state.candidate, *from_the_left[:-1])
            return tuple(s for s in from_the_candidate if s not in placed and s not in skipped)
        case m.Revealing(called=int(called), shown=shown) if shown[-1].seat != state.candidate:
            return called, state.candidate
        case m.Revealing(shown=shown, skipped=skipped):
            done = {*skipped, *(each.seat for each in shown)}
            return tuple(seat for seat in from_the_left if seat not in done)[:1]
        case _:
            return (state.candidate,)


def actions(state: m.State, seat: int) -> tuple[m.Action, ...]:
    match state.phase:
        case m.Placing(placements=placed, skipped=skipped) if seat not in skipped:
            guessing = state.options.advanced and seat != state.candidate
            every = _ADVANCED_GUESSES if guessing else _RANKINGS
            if seat not in placed:
                return every
            held = every.index(placed[seat])
            return every[:held] + every[held + 1 :]
        case _ if seat not in waiting(state):
            return ()
        case m.Choosing():
            return (m.PickPile(1), m.PickPile(2))
        case m.Keeping(cards=cards):
            putting_back = tuple(m.PutBack(number) for number in range(1, len(cards) + 1))
            return putting_back if state.passed else (*putting_back, m.PassQuestion())
        case m.Turning() as turning:
            return (m.Ready(), *(m.TurnOver(letter) for letter in _turnable(turning)))
        case m.Revealing(together=True) if seat != state.candidate:
            return (m.Explain(),)
        case m.Revealing(together=True, shown=shown, called=called, explained=explained):
            unasked = (each.seat for each in shown if each.seat not in (called, *explained))
            return (m.Reveal(), *map(m.CallOn, unasked))
        case _:
            return (m.Reveal(),)


def decide(box: Box, state: m.State, seat: int, action: m.Action, rng: Random) -> list[m.Event]:
    bare = type(action)() if isinstance(action, m.Reveal | m.Explain) else action
    if bare not in actions(state, seat):
        raise Refusal(_why_not(state, seat, action))
    match action:
        case m.PickPile(pile):
            return dealing.deal(state, box, pile, rng)
        case m.PutBack(picture):
            return _and_what_follows(state, m.Kept(picture))
        case m.TurnOver(letter):
            return _and_what_follows(state, m.Turned(letter))
        case m.Ready():
            return [m.PlacingBegan()]
        case m.Place():
            return _and_what_follows(state, m.Placed(seat, action))
        case m.Reveal(why):
            return _and_what_follows(state, m.Revealed(seat, _reason(why)))
        case m.PassQuestion():
            return [m.QuestionPassed()]
        case m.CallOn(guesser):
            return [m.CalledOn(guesser)]
        case m.Explain(why):
            return [m.ReasonGiven(seat, _reason(why))]


def skip(state: m.State, seat: int, rng: Random) -> list[m.Event]:
    """An order that is locked in is never thrown away. It is revealed, with no reason given."""
    if isinstance(state.phase, m.Revealing):
        if seat == state.phase.called:
            return [m.ReasonGiven(seat, "")]
        return _and_what_follows(state, m.Revealed(seat, ""))
    if seat == state.candidate:
        return _close_round(state, m.Voided())
    return _and_what_follows(state, m.Skipped(seat))


def unattended(state: m.State, seat: int) -> m.Action | None:
    if not isinstance(state.phase, m.Revealing):
        return None
    return m.Explain() if seat == state.phase.called else m.Reveal()


def holding_up(state: m.State) -> tuple[int, ...]:
    """Skipping the candidate can void the round, so the guessers who are still placing go first."""
    if not (state.is_crowded or state.reveals_together):
        return ()
    awaited = waiting(state)
    if isinstance(state.phase, m.Placing):
        return tuple(seat for seat in awaited if seat != state.candidate) or awaited
    return awaited[-1:]


def time_limit(state: m.State) -> float | None:
    minutes = state.options.minutes
    return minutes * 60 if minutes and not state.time_up else None


def run_out_of_time(state: m.State) -> list[m.Event]:
    """A round is played out once its question is drawn."""
    if state.results and state.is_between_rounds:
        return [m.Ended(_leaders(state))]
    return [m.TimeRanOut()]


def can_go_without(state: m.State, seat: int) -> bool:
    """A turn that is made up later is only for someone who is back."""
    return state.making_up and state.is_between_rounds


def admit(state: m.State, rng: Random) -> list[m.Event]:
    if state.time_up:
        raise Refusal(say("This is the last round."))
    return [m.Admitted()]


def call_last_round(state: m.State) -> list[m.Event]:
    if planned_rounds(state) == state.round:
        raise Refusal(say("This is the last round already."))
    return [m.LastRoundCalled()]


def pick_next(state: m.State, seat: int) -> list[m.Event]:
    if not turns.leaves_someone_out(state):
        raise Refusal(say("Everyone gets a turn as candidate in this game."))
    if planned_rounds(state) == state.round and not state.is_between_rounds:
        raise Refusal(say("This is the last round."))
    if seat == state.picked:
        raise Refusal(say("They are the next candidate already."))
    if seat not in turns.without_a_turn(state):
        raise Refusal(say("Pick someone who has not been candidate yet."))
    if not turns.can_be_given_a_turn(state, seat):
        raise Refusal(say("The rounds that are left are owed to others."))
    return [m.CandidatePicked(seat)]


def planned_rounds(state: m.State) -> int | None:
    """The round that will be the last, unless a figure reaches the finish first."""
    if state.time_up:
        return state.round
    return None if state.turns_left is None else state.round + sum(state.turns_left)


def _reason(why: str) -> str:
    return checked(why, m.REASON) if clean(why) else ""


def _and_what_follows(state: m.State, event: m.Event) -> list[m.Event]:
    """An event, then whatever needs nobody's say."""
    after = apply(state, event)
    match after.phase:
        case m.Turning() as turning if not _turnable(turning):
            return [event, m.PlacingBegan()]
        case m.Placing() if not waiting(after):
            return [event, m.RevealedTogether() if after.reveals_together else m.RevealingBegan()]
        case m.Revealing(shown=shown) if not waiting(after):
            placements = {each.seat: each.placement for each in shown}
            scored = m.Scored(score(placements, after.candidate, after.figures))
            return [event, *_close_round(after, scored)]
        case _:
            return [event]


def _close_round(state: m.State, event: m.Scored | m.Voided) -> list[m.Event]:
    after = apply(state, event)
    last = planned_rounds(after)
    if max(after.figures) >= after.options.finish or (last and after.round >= last):
        return [event, m.Ended(_leaders(after) if after.results else ())]
    return [event, m.RoundBegan(_next_candidate(after))]


def _leaders(state: m.State) -> tuple[int, ...]:
    return tuple(seat for seat, field in enumerate(state.figures) if field == max(state.figures))


def _next_candidate(state: m.State) -> int:
    """The host's pick, or else the next seat that has a turn left."""
    if state.picked is not None:
        return state.picked
    left, in_line = state.turns_left, turns.from_the_left(state.candidate, len(state.figures))
    return next(seat for seat in in_line if left is None or left[seat])


def _turnable(turning: m.Turning) -> list[str]:
    if len(turning.turned) >= m.MOST_TURNED:
        return []
    cards = zip(m.LETTERS, turning.cards, strict=True)
    return [letter for letter, card in cards if card.back and letter not in turning.turned]


def _why_not(state: m.State, seat: int, action: m.Action) -> Message:
    match state.phase, action:
        case m.Over(), _:
            return say("The game is over.")
        case m.Placing(skipped=skipped), _ if seat in skipped:
            return say("You sit this round out.")
        case m.Placing(placements=placed), m.Place() if placed.get(seat) == action:
            return say("You have already locked that in.")
        case m.Placing(), m.Place() if state.options.advanced and seat != state.candidate:
            return say("Place A to D once each, and pick your own favourite.")
        case m.Placing(), m.Place():
            return say("Place A to D once each, with no favourite and no joker.")
        case m.Revealing(), m.Place():
            return say("Too late: everyone has locked in.")
        case _ if seat not in waiting(state):
            return say("It is not your move.")
        case m.Keeping(), m.PassQuestion():
            return say("You can pass only once in a round. Put one picture back.")
        case m.Revealing(together=True), m.CallOn() if seat == state.candidate:
            return say("Call on a guesser who has not been asked yet.")
        case m.Turning(), m.TurnOver():
            return say("That card cannot be turned: a card turns once, and only if it has a back.")
        case _:
            return say("You cannot do that now.")


def score(
    placements: Mapping[int, m.Place], candidate: int, figures: Sequence[int]
) -> tuple[m.Score, ...]:
    """A score for each seat that placed. Without advanced rules nobody else has a favourite."""
    answer = placements[candidate].order
    favourites = {seat: placed.favourite for seat, placed in placements.items()}
    favourites[candidate] = answer[0]
    fans = Counter(letter for letter in favourites.values() if letter)

    def score_of(seat: int, placed: m.Place) -> m.Score:
        matches = () if seat == candidate else matching(placed.order, answer)
        joker: Literal[-1, 0, 1] = 0
        if placed.joker:
            joker = 1 if placed.joker in matches else -1
        shared = fans[favourites[seat] or ""] > 1
        end = max(0, figures[seat] + len(matches) + joker + shared)
        return m.Score(seat, matches, joker, shared, figures[seat], end)

    return tuple(score_of(seat, placements[seat]) for seat in sorted(placements))


def matching(guess: str, answer: str) -> tuple[int, ...]:
    return tuple(place for place in (1, 2, 3, 4) if guess[place - 1] == answer[place - 1])
