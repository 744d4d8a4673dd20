"""What stands in for a list of everyone, where that is too long: the leaders, and a poll."""

from collections.abc import Sequence
from statistics import fmean

from msgspec.structs import replace

from gamenight.engine.game.parts import Mark
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.rules.cards import Picture
from gamenight.engine.life_style.screen import parts
from gamenight.engine.life_style.story import insight, narration
from gamenight.engine.words.message import NameOf, Words, listed, say, say_count, sentences


def some_of(seats: Sequence[int], most: int) -> Words:
    if len(seats) <= most:
        return listed(map(NameOf, seats))
    others = say_count("{count} other", "{count} others", len(seats) - most + 1)
    return listed((*map(NameOf, seats[: most - 1]), others))


def rank_of(figures: Sequence[int], seat: int) -> int:
    return 1 + len([field for field in figures if field > figures[seat]])


def on_the_track(
    figures: Sequence[int], own: int | None, marks: Sequence[Mark | None], leaders: int
) -> parts.Crowd:
    ranked = sorted(range(len(figures)), key=lambda seat: (-figures[seat], seat != own))
    named = ranked[:leaders]
    if own is not None and own not in named:
        named[-1] = own
    stacks = []
    for field in sorted(set(figures)):
        seats = tuple(seat for seat in ranked if figures[seat] == field)
        stacks.append(parts.Stack(field, seats, seats[0] in (own, ranked[0])))
    ranks = tuple((rank_of(figures, seat), seat) for seat in named)
    return parts.Crowd(tuple(stacks), ranks, own, _locking_in(marks))


def _locking_in(marks: Sequence[Mark | None]) -> Words | None:
    if not (locked := marks.count("locked")):
        return None
    slow = [seat for seat, mark in enumerate(marks) if mark in ("thinking", "away")]
    return sentences(
        say("Locked in: {some} of {all}.", some=locked, all=locked + len(slow)),
        say("Not yet: {players}.", players=some_of(slow, 4)) if slow else None,
    )


def best_readers(view: v.View) -> tuple[tuple[int, Words], ...]:
    """Each candidate, and who got the most markers right about them."""
    read, found = insight.readings(view), list[tuple[int, Words]]()
    for candidate in dict.fromkeys(candidate for _, candidate in read):
        about = {guesser: each for (guesser, whom), each in read.items() if whom == candidate}
        most = max(about.values(), key=fmean)
        best = [
            seat for seat in insight.ranking(view) if fmean(about.get(seat, [0])) == fmean(most)
        ]
        words = say("{who} ({right} of 4)", who=some_of(best, 2), right=insight.average(most))
        found.append((candidate, words if any(most) else say("nobody")))
    return tuple(found)


def is_polled(view: v.View, reveal: v.Revealing | m.Result) -> bool:
    return reveal.together or view.is_crowded


def poll_under_way(reveal: parts.Reveal, phase: v.Revealing, own: int | None) -> parts.Reveal:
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


def poll_scored(reveal: parts.Reveal, result: m.Result, own: int | None) -> parts.Reveal:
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
            parts.Marker(letter, narration.caption_of(letter, pictures), picture.art),
            tuple(map(places.count, range(len(m.LETTERS)))),
            face_up.index(letter) + 1 if letter in face_up else None,
            [one.favourite for one in placed].count(letter) if advanced else None,
        )
        each.append(votes)
    return parts.Poll(tuple(each), len(placed))
