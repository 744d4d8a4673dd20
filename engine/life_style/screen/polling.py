"""A reveal of many guesses, or of all at once: how the room guessed, and a few players' rows."""

from collections.abc import Sequence

from msgspec.structs import replace

from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.rules.cards import Picture
from gamenight.engine.life_style.screen import parts
from gamenight.engine.life_style.screen.crowd import some_of
from gamenight.engine.life_style.story import narration
from gamenight.engine.words.message import Words, say, say_count


def is_polled(view: v.View, reveal: v.Revealing | m.Result) -> bool:
    return reveal.together or view.is_crowded


def under_way(reveal: parts.Reveal, phase: v.Revealing, own: int | None) -> parts.Reveal:
    """The viewer's own guess, and those that were last talked about."""
    *guesses, candidate = reveal.rows
    rows = {row.seat: row for row in guesses if not row.sat_out}
    mine = [replace(rows[own], is_own=True)] if own is not None and own in rows else []
    speakers = phase.explained if phase.together else [each.seat for each in phase.shown]
    latest = (*(rows[seat] for seat in speakers), *(row for row in guesses if row.due))
    asked = [row for row in latest if row.seat != own]
    return replace(
        reveal,
        rows=(*mine, *asked[len(mine) - parts.MOST_POLLED_ROWS :], candidate),
        poll=_poll(phase.shown, phase.pictures, "", advanced=reveal.advanced),
    )


def scored(reveal: parts.Reveal, result: m.Result, own: int | None) -> parts.Reveal:
    """The viewer's own result, and once the points are shown, the best."""
    *guesses, candidate = reveal.rows
    mine = [replace(x, is_own=True) for x in guesses if x.seat == own and not x.sat_out]
    ranked = sorted((x for x in guesses if (x.points or 0) > 0), key=lambda x: -(x.points or 0))
    best = [replace(x, is_among_the_best=True) for x in ranked if x.seat != own]
    face_up = "".join(marker.letter for marker in candidate.markers).rjust(len(m.LETTERS))
    poll = _poll(result.guesses, result.pictures, face_up, advanced=reveal.advanced)
    if any(row.points is not None for row in guesses):
        poll = replace(poll, best=_best(ranked))
    return replace(reveal, rows=(*[*mine, *best][: parts.MOST_POLLED_ROWS], candidate), poll=poll)


def _best(ranked: Sequence[parts.Row]) -> Words:
    if not ranked:
        return say("Nobody scores.")
    seats = [row.seat for row in ranked if row.points == ranked[0].points]
    return say_count(
        "Best guesser: {who}.", "Best guessers: {who}.", len(seats), who=some_of(seats, 3)
    )


def _poll(
    guesses: Sequence[m.Shown], pictures: Sequence[Picture], face_up: str, *, advanced: bool
) -> parts.Poll:
    placed, each = [guess.placement for guess in guesses], []
    for letter, picture in zip(m.LETTERS, pictures, strict=True):
        places = [one.order.index(letter) for one in placed]
        votes = parts.Votes(
            parts.Marker(letter, narration.caption_of(letter, pictures), picture.art, None),
            tuple(map(places.count, range(len(m.LETTERS)))),
            face_up.index(letter) + 1 if letter in face_up else None,
            [one.favourite for one in placed].count(letter) if advanced else None,
        )
        each.append(votes)
    return parts.Poll(tuple(each), len(placed))
