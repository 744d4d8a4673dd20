"""The parts that show a round's reveal, its scoring, and the end of the game."""

from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from gamenight.engine.game.abilities import OnTheTable
from gamenight.engine.game.parts import Card, Cards, Winners
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.rules.cards import Picture, Question, symbol_of
from gamenight.engine.life_style.rules.turns import from_the_left
from gamenight.engine.life_style.screen import crowd, parts
from gamenight.engine.life_style.screen.controls import NUMBERS
from gamenight.engine.life_style.story import insight, narration
from gamenight.engine.life_style.story.wording import ORDINALS, account_of
from gamenight.engine.words.message import NameOf, Words, say, say_count

# A scoring is shown in steps. Steps 1 to 4 each turn one of the candidate's markers over,
# from the last place to the first.
ALL_TURNED = 4
POINTS_SHOWN = 5
"""After this step, each one moves the figures one field."""
DONE = 99


def asked(question: Question, note: Words | None) -> parts.Asked:
    return parts.Asked(question.category.symbol, question.category.words, question.words, note)


def card(picture: Picture, label: str, order: str = "") -> Card:
    place = ORDINALS[order.index(label)] if label in order else None
    return Card(picture.art, picture.words, label=label, symbol=symbol_of(picture), note=place)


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
        face_down = parts.Row(seat, seat == view.candidate, seat in phase.skipped, seat in due)
        return replace(face_down, own_markers=_markers(own, phase.pictures))

    rows = tuple(map(row, from_the_left(view.candidate, len(view.figures))))
    reveal = parts.Reveal(view.round, view.advanced, _lettered(phase.pictures), rows)
    speakers = (*phase.explained, phase.called) if phase.together else shown
    if latest := [shown[seat] for seat in speakers if seat is not None][-1:]:
        title = say("{who} guesses", who=NameOf(latest[0].seat))
        reveal = replace(reveal, featured=_featured(latest[0], phase.pictures, title, ALL_TURNED))
    if crowd.is_polled(view, phase):
        return crowd.poll_under_way(reveal, phase, view.seat)
    return reveal


def scoring(
    view: v.View, result: m.Result, step: int = DONE, *, fresh: bool = False
) -> parts.Scoring:
    candidate, pictures = result.answer.seat, result.pictures
    featured = _featured(result.answer, pictures, say("{who} ranks", who=NameOf(candidate)), step)
    turned = {each.label: each for each in featured.cards.each}
    cards = Cards(tuple(turned.get(x.label, x) for x in _lettered(pictures).each))
    seats = from_the_left(candidate, len(view.figures))
    rows = tuple(_scored(view, result, seat, step) for seat in seats)
    reveal = parts.Reveal(result.round, view.advanced, cards, rows, featured=featured)
    if crowd.is_polled(view, result):
        reveal = crowd.poll_scored(reveal, result, view.seat)
    move = next((narration.moved(each) for each in result.moves if each.seat == candidate), None)
    cheer = _cheer(result) if step >= ALL_TURNED else None
    return parts.Scoring(reveal, featured.cards, result.meaning, move, fresh, cheer)


def _featured(
    shown: m.Shown, pictures: Sequence[Picture], title: Words, step: int
) -> parts.Featured:
    order = shown.placement.order
    cards = (card(pictures[m.LETTERS.index(x)], x, order) for x in order[_face_down(step) :])
    why = shown.reason if step >= ALL_TURNED else None
    return parts.Featured(shown.seat, title, Cards(tuple(cards)), why)


def _face_down(step: int) -> int:
    return max(0, ALL_TURNED - step)


def _cheer(result: m.Result) -> Words | None:
    answer = result.answer
    seats = [x.seat for x in result.guesses if x.placement.order == answer.placement.order]
    if not seats:
        return None
    return say_count(
        "A perfect round! {who} knows {candidate} by heart.",
        "A perfect round! {who} know {candidate} by heart.",
        len(seats),
        who=crowd.some_of(seats, 3),
        candidate=NameOf(answer.seat),
    )


def on_the_table(view: v.View) -> OnTheTable | None:
    """Between rounds, the last one's pictures stay."""
    spread = view.phase if isinstance(view.phase, v.Spread) else (None, *view.results)[-1]
    if not spread:
        return None
    labels = NUMBERS if isinstance(spread, v.Keeping) else m.LETTERS
    pictures = ((x, each.art, each.words) for x, each in zip(labels, spread.pictures, strict=True))
    return OnTheTable(spread.question.words, tuple(pictures))


def figures_at(view: v.View, result: m.Result, step: int) -> tuple[int, ...]:
    figures, walked = list(view.figures), max(0, step - POINTS_SHOWN)
    for score in result.scores:
        figures[score.seat] = score.start + max(-walked, min(walked, score.end - score.start))
    return tuple(figures)


def earlier_round(view: v.View, result: m.Result) -> parts.EarlierRound:
    title = say("Round {round}, for {who}", round=result.round, who=NameOf(result.answer.seat))
    question, lines = asked(result.question, title), account_of(result).lines
    scored = replace(scoring(view, result), cheer=None)
    if scored.reveal.poll:
        rows = (_scored(view, result, each.seat, DONE) for each in result.guesses)
        every = tuple(replace(row, is_own=row.seat == view.seat) for row in rows)
        scored = replace(scored, reveal=replace(scored.reveal, every_guess=every))
    return parts.EarlierRound(title, question, scored, lines)


def _lettered(pictures: Sequence[Picture]) -> Cards:
    lettered = zip(pictures, m.LETTERS, strict=True)
    return Cards(tuple(card(picture, letter) for picture, letter in lettered))


def _markers(order: str, pictures: Sequence[Picture]) -> tuple[parts.Marker, ...]:
    return tuple(
        parts.Marker(x, narration.caption_of(x, pictures), pictures[m.LETTERS.index(x)].art)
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
        why=shown.reason,
    )


def _scored(view: v.View, result: m.Result, seat: int, step: int) -> parts.Row:
    shown = next((each for each in (*result.guesses, result.answer) if each.seat == seat), None)
    score = next((each for each in result.scores if each.seat == seat), None)
    if not shown:
        return parts.Row(seat, is_candidate=False, sat_out=True)
    row = _face_up(shown, result.pictures, result.answer.seat)
    if row.is_candidate:
        # Their reason would give their order away, so it waits for their markers.
        favourite = shown.placement.order[0] if view.advanced and step >= ALL_TURNED else None
        why = row.why if step >= ALL_TURNED else None
        row = replace(row, markers=row.markers[_face_down(step) :], favourite=favourite, why=why)
    elif score:
        markers = (
            replace(marker, hit=place in score.matches) if place > _face_down(step) else marker
            for place, marker in enumerate(row.markers, 1)
        )
        row = replace(row, markers=tuple(markers))
    if step < POINTS_SHOWN:
        return row
    row = replace(row, favourite_is_alone=not (score and score.shared_favourite))
    if not score or (row.is_candidate and not score.points):
        return row
    return replace(row, points=score.points, points_for=narration.points_for(score))


def ending(view: v.View, winners: Winners) -> parts.Ending:
    ranked, read = insight.ranking(view), insight.readings(view)

    def reading(guesser: int, candidate: int) -> parts.Reading | None:
        matches = read.get((guesser, candidate))
        return parts.Reading(insight.average(matches), round(fmean(matches))) if matches else None

    standings = tuple(
        parts.Finisher(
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
