"""The parts that show a round's reveal, its scoring, and the end of the game."""

from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from gamenight.engine.life_style import crowd, insight, narration, parts, polling
from gamenight.engine.life_style import model as m
from gamenight.engine.life_style import view as v
from gamenight.engine.life_style.cards import Picture, Question, symbol_of
from gamenight.engine.life_style.wording import ORDINALS, account_of
from gamenight.engine.presenting.scene import Winners
from gamenight.engine.words.message import NameOf, Words, say

# A scoring is shown in steps. Steps 1 to 4 each turn one of the candidate's markers over.
ALL_TURNED = 4
POINTS_SHOWN = 5
"""After this step, each one moves the figures one field."""
DONE = 99


def asked(question: Question, note: Words | None) -> parts.Asked:
    return parts.Asked(question.category.symbol, question.category.words, question.words, note)


def card(picture: Picture, label: str, order: str = "") -> parts.Card:
    place = ORDINALS[order.index(label)] if label in order else None
    return parts.Card(picture.id, label, picture.art, picture.words, symbol_of(picture), place)


def under_way(
    view: v.View, phase: v.Revealing, due: Sequence[int], *, private: bool
) -> parts.Reveal:
    """With `private`, nobody else sees this screen."""
    shown = {each.seat: each for each in phase.shown}

    def row(seat: int) -> parts.Row:
        if seat in shown:
            face_up = _face_up(shown[seat], phase.pictures, view.candidate)
            return replace(face_up, due=seat in due)
        own = phase.mine.order if phase.mine and private and seat == view.seat else ""
        return parts.Row(
            seat,
            seat == view.candidate,
            seat in phase.skipped,
            seat in due,
            own_order=own,
            own_markers=_markers(own, phase.pictures),
        )

    rows = tuple(map(row, _in_turn(view, view.candidate)))
    reveal = parts.Reveal(view.round, view.advanced, _lettered(phase.pictures), rows)
    return polling.under_way(reveal, phase, view.seat) if polling.is_polled(view, phase) else reveal


def scoring(
    view: v.View, result: m.Result, step: int = DONE, *, fresh: bool = False
) -> parts.Scoring:
    candidate, order = result.answer.seat, result.answer.placement.order
    cards = _lettered(result.pictures, order[:step])
    rows = tuple(_scored(view, result, seat, step) for seat in _in_turn(view, candidate))
    own = (each for each in result.scores if each.seat == candidate and each.points)
    reveal = parts.Reveal(result.round, view.advanced, cards, rows)
    return parts.Scoring(
        reveal=polling.scored(reveal, result, view.seat)
        if polling.is_polled(view, result)
        else reveal,
        ranked=parts.Cards(tuple(cards.each[m.LETTERS.index(x)] for x in order[:step])),
        meaning=result.meaning,
        candidates_move=next(map(narration.moved, own), None),
        fresh=fresh,
    )


def figures_at(view: v.View, result: m.Result, step: int) -> tuple[int, ...]:
    figures, walked = list(view.figures), max(0, step - POINTS_SHOWN)
    for score in result.scores:
        figures[score.seat] = score.start + max(-walked, min(walked, score.end - score.start))
    return tuple(figures)


def earlier_round(view: v.View, result: m.Result) -> parts.EarlierRound:
    title = say("Round {round}, for {who}", round=result.round, who=NameOf(result.answer.seat))
    question, lines = asked(result.question, title), account_of(result).lines
    scored = scoring(view, result)
    if scored.reveal.poll:
        every = tuple(_scored(view, result, each.seat, DONE) for each in result.guesses)
        scored = replace(scored, reveal=replace(scored.reveal, every_guess=every))
    return parts.EarlierRound(title, question, scored, lines)


def ending(view: v.View, winners: Winners) -> parts.Ending:
    ranked, read = insight.ranking(view), insight.readings(view)

    def reading(guesser: int, candidate: int) -> parts.Reading | None:
        matches = read.get((guesser, candidate))
        return parts.Reading(insight.average(matches), round(fmean(matches))) if matches else None

    standings = tuple(
        parts.Standing(
            seat,
            view.figures[seat],
            seat in winners.seats,
            () if view.is_crowded else tuple(reading(seat, x) for x in ranked),
            crowd.rank_of(view.figures, seat),
            seat == view.seat,
        )
        for seat in ranked
    )
    firsts = tuple((each.answer.seat, card(each.ranked[0], "1")) for each in view.results)
    readers = crowd.best_readers(view) if view.is_crowded else None
    return parts.Ending(winners, standings, tuple(insight.findings(view)), firsts, readers)


def _in_turn(view: v.View, candidate: int) -> list[int]:
    players = len(view.figures)
    return [(candidate + step) % players for step in range(1, players + 1)]


def _lettered(pictures: Sequence[Picture], order: str = "") -> parts.Cards:
    lettered = zip(pictures, m.LETTERS, strict=True)
    return parts.Cards(tuple(card(picture, letter, order) for picture, letter in lettered))


def _markers(order: str, pictures: Sequence[Picture]) -> tuple[parts.Marker, ...]:
    return tuple(
        parts.Marker(x, narration.caption_of(x, pictures), pictures[m.LETTERS.index(x)].art, None)
        for x in order
    )


def _face_up(shown: m.Shown, pictures: Sequence[Picture], candidate: int) -> parts.Row:
    placed = shown.placement
    return parts.Row(
        shown.seat,
        shown.seat == candidate,
        markers=_markers(placed.order, pictures),
        joker=placed.joker,
        favourite=placed.favourite,
        why=narration.why(shown, pictures),
    )


def _scored(view: v.View, result: m.Result, seat: int, step: int) -> parts.Row:
    shown = next((each for each in (*result.guesses, result.answer) if each.seat == seat), None)
    score = next((each for each in result.scores if each.seat == seat), None)
    if not shown:
        return parts.Row(seat, is_candidate=False, sat_out=True)
    row = _face_up(shown, result.pictures, result.answer.seat)
    if row.is_candidate:
        # Their reason would give their order away, so it waits for their markers.
        favourite = shown.placement.order[0] if view.advanced and step else None
        why = row.why if step >= ALL_TURNED else None
        row = replace(row, markers=row.markers[:step], favourite=favourite, why=why)
    elif score:
        judged = (replace(x, hit=n in score.matches) for n, x in enumerate(row.markers[:step], 1))
        row = replace(row, markers=(*judged, *row.markers[step:]))
    if step < POINTS_SHOWN:
        return row
    row = replace(row, favourite_is_alone=not (score and score.shared_favourite))
    if not score or (row.is_candidate and not score.points):
        return row
    why, brief = narration.points_for(score), narration.points_in_brief(score)
    return replace(row, points=score.points, points_for=why, points_in_brief=brief)
