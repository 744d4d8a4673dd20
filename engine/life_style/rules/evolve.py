"""Applying an event to the state. No chance, no content and no judgement happen here."""

from collections.abc import Container

from msgspec.structs import replace

from gamenight.engine.game.story import REMEMBERED_LINES, next_line
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import turns
from gamenight.engine.life_style.story.narration import narrate, words_of

_UNUSUAL = (m.Skipped, m.Voided, m.TimeRanOut, m.LastRoundCalled, m.Admitted)


def evolve(bots_reasons: Container[str], state: m.State | None, event: m.Event) -> m.State:
    if isinstance(event, m.Started):
        figures = (0,) * event.seats
        after = m.State(
            event.options,
            figures,
            event.candidate,
            event.piles,
            event.asked,
            event.seen,
            event.heard,
            turns_left=turns.after_the_first(event),
        )
    elif state is None:
        raise ValueError("a game begins by starting")
    else:
        after = apply(state, event, bots_reasons)
    told = narrate(state, event, after)
    picked_for_later = isinstance(event, m.CandidatePicked) and after.picked is not None
    lines = (
        m.StoryLine(
            number,
            words,
            after.round,
            is_unusual=isinstance(event, _UNUSUAL) or picked_for_later,
            is_the_question=isinstance(event, m.Dealt) and not after.passed,
            is_a_skipped_guess=isinstance(event, m.Skipped),
        )
        for number, words in enumerate(told, next_line(after.story))
    )
    return replace(after, story=(*after.story, *lines)[-REMEMBERED_LINES:])


def apply(state: m.State, event: m.Event, bots_reasons: Container[str] = ()) -> m.State:
    """The state after an event, with its story left untold."""
    match event, state.phase:
        case m.Dealt() as dealt, m.Choosing():
            return _deal(state, dealt)
        case m.Reshuffled(piles), _:
            return replace(state, piles=piles, asked=frozenset())
        case m.Kept(without), m.Keeping(question, cards):
            return replace(state, phase=m.Turning(question, cards[: without - 1] + cards[without:]))
        case m.QuestionPassed(), m.Keeping(question):
            first, second = (None if each == question else each for each in state.face_up)
            return replace(state, phase=m.Choosing(), passed=True, face_up=(first, second))
        case m.Turned(letter), m.Turning(question, cards, turned):
            at = m.LETTERS.index(letter)
            cards = (*cards[:at], cards[at].turned(), *cards[at + 1 :])
            seen = state.seen | {cards[at].front.id}
            return replace(state, seen=seen, phase=m.Turning(question, cards, turned + letter))
        case m.PlacingBegan(), m.Turning(question, cards):
            pictures = tuple(card.front for card in cards)
            return replace(state, phase=m.Placing(question, pictures, {}))
        case m.Placed(seat, placement), m.Placing() as placing:
            placements = {**placing.placements, seat: placement}
            return replace(state, phase=replace(placing, placements=placements))
        case m.Skipped(seat), (m.Placing() | m.Revealing()) as phase:
            return replace(state, phase=replace(phase, skipped=(*phase.skipped, seat)))
        case m.RevealingBegan(), m.Placing(question, pictures, placements, skipped):
            return replace(state, phase=m.Revealing(question, pictures, placements, skipped))
        case m.Revealed(seat, why), m.Revealing() as revealing:
            shown = (*revealing.shown, _shown(revealing, seat, why, bots_reasons))
            return replace(state, phase=replace(revealing, shown=shown))
        case m.RevealedTogether(), m.Placing() as placing:
            return replace(state, phase=_with_every_guess_shown(placing, state.candidate))
        case m.CalledOn(seat), m.Revealing(together=True) as revealing:
            return replace(state, phase=replace(revealing, called=seat))
        case m.ReasonGiven(seat, why), m.Revealing(together=True) as revealing:
            given = _shown(revealing, seat, why, bots_reasons)
            shown = tuple(given if x.seat == seat else x for x in revealing.shown)
            explained = (*revealing.explained, seat)
            revealing = replace(revealing, shown=shown, called=None, explained=explained)
            return replace(state, phase=revealing)
        case m.CandidatePicked(seat), _ if seat < len(state.figures):
            return turns.with_a_pick(state, seat)
        case m.Scored(scores), m.Revealing() as revealing:
            return _score(state, revealing, scores)
        case m.Voided(), _:
            return replace(turns.with_a_void_round(state), phase=m.Choosing(), is_closed=True)
        case ((m.TimeRanOut() | m.LastRoundCalled()), _):
            return replace(state, time_up=True)
        case m.Described(meaning), m.Turning() | m.Placing():
            return replace(state, meaning=meaning)
        case m.Admitted(), phase if len(state.figures) < m.MOST_SEATS:
            seat = len(state.figures)
            if isinstance(phase, m.Placing | m.Revealing):
                state = replace(apply(state, m.Skipped(seat)), newcomers=(*state.newcomers, seat))
            state = replace(state, figures=(*state.figures, min(state.figures)))
            return turns.with_a_latecomer(state, seat)
        case m.RoundBegan(candidate), m.Choosing():
            return _begin_round(state, candidate)
        case m.Ended(winners), m.Choosing():
            last_played = state.round if state.is_closed else state.round - 1
            return replace(state, phase=m.Over(winners), round=last_played)
    raise ValueError("this event cannot happen in this phase")


def _shown(phase: m.Revealing, seat: int, why: str, bots_reasons: Container[str]) -> m.Shown:
    placed = phase.placements[seat]
    first, *_, last = (phase.pictures[m.LETTERS.index(letter)] for letter in placed.order)
    return m.Shown(seat, placed, why, words_of(why, first, last, bots_reasons) if why else None)


def _with_every_guess_shown(placing: m.Placing, candidate: int) -> m.Revealing:
    placed = placing.placements
    shown = tuple(m.Shown(seat, placed[seat], "") for seat in sorted(placed) if seat != candidate)
    return m.Revealing(
        placing.question, placing.pictures, placed, placing.skipped, shown, together=True
    )


def _score(state: m.State, phase: m.Revealing, scores: tuple[m.Score, ...]) -> m.State:
    ends = {score.seat: score.end for score in scores}
    figures = tuple(ends.get(seat, field) for seat, field in enumerate(state.figures))
    guesses, answer = phase.shown[:-1], phase.shown[-1]
    result = m.Result(state.round, phase.question, phase.pictures, guesses, answer, scores)
    results = (*state.results, replace(result, meaning=state.meaning, together=phase.together))
    return replace(state, figures=figures, results=results, phase=m.Choosing(), is_closed=True)


def _begin_round(state: m.State, candidate: int) -> m.State:
    """Whoever sat the last one out as a newcomer starts level with the last figure."""
    last = min(field for seat, field in enumerate(state.figures) if seat not in state.newcomers)
    figures = (last if seat in state.newcomers else x for seat, x in enumerate(state.figures))
    return replace(
        turns.with_a_turn_taken(state, candidate),
        figures=tuple(figures),
        candidate=candidate,
        round=state.round + 1,
        meaning="",
        newcomers=(),
        passed=False,
        is_closed=False,
    )


def _deal(state: m.State, dealt: m.Dealt) -> m.State:
    seen, question = state.seen, dealt.question.id
    if dealt.stack_renewed:
        stack = f"{dealt.question.category.key}/"
        seen = frozenset(picture for picture in seen if not picture.startswith(stack))
    (one, two), (up_one, up_two) = state.piles, state.face_up
    return replace(
        state,
        piles=(one - 1, two) if dealt.pile == 1 else (one, two - 1),
        face_up=(dealt.question, up_two) if dealt.pile == 1 else (up_one, dealt.question),
        asked=state.asked | {dealt.card},
        drawn=state.drawn + 1,
        heard=(*(each for each in state.heard if each != question), question),
        seen=seen | {card.front.id for card in dealt.pictures},
        phase=m.Keeping(dealt.question, dealt.pictures),
    )
