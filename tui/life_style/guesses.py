"""What lies under the four places in a reveal: a player's markers, or the room's votes."""

from typing import NamedTuple

from textual.geometry import Region

from gamenight.engine.life_style.screen.parts import Marker, Poll, Row
from gamenight.engine.life_style.story.wording import ORDINALS
from gamenight.engine.words.message import say
from gamenight.tui.frame.theme import BAD, DARK, GOOD
from gamenight.tui.life_style.palette import WARM
from gamenight.tui.parts.cards import marker
from gamenight.tui.terminal.canvas import Canvas, Ink, Span, width_of
from gamenight.tui.widgets.roster import Roster

PLACES = len(ORDINALS)
_MATCHED = Ink(DARK, GOOD.colour, bold=True)
_SIGNS = {True: "✓", False: "✗", None: " "}
_WIDEST_PLACE, _CAPTIONED, _NARROWEST_PLACE, _SHORTEST_NAME = 38, 16, 6, 8
_POINTS, _FAVOURITE = 3, 4


class Columns(NamedTuple):
    """The four places, between a column of names and one of points. Those two may have no width."""

    names: Region
    places: tuple[Region, ...]
    points: Region

    @classmethod
    def of(cls, box: Region, names: int = 0, points: int = 0) -> "Columns":
        slot = min(_WIDEST_PLACE, (box.width - names - points) // PLACES)
        gap = 2 if slot >= _CAPTIONED else 1
        left = box.x + (box.width - names - points - PLACES * slot + gap) // 2 + names
        places = tuple(Region(left + n * slot, 0, slot - gap, 1) for n in range(PLACES))
        after = Region(places[-1].right + 1, 0, points, 1)
        return cls(Region(left - names, 0, names, 1), places, after)

    @classmethod
    def with_names(cls, box: Region, roster: Roster, *, advanced: bool) -> "Columns":
        """Where names would leave the markers no room, there are only figures."""
        points = _POINTS + (_FAVOURITE if advanced else 0)
        if (room := box.width - points - PLACES * _NARROWEST_PLACE) >= _SHORTEST_NAME:
            return cls.of(box, min(room, roster.widest_badge + 2), points)
        return cls.of(box, roster.widest_figure + 2, _POINTS)

    @property
    def width(self) -> int:
        return self.places[-1].right - self.places[0].x


def points_of(row: Row) -> list[Span]:
    if row.points is None:
        return []
    return [(f"{row.points:+}", GOOD if row.points > 0 else BAD) if row.points else ("0", WARM.dim)]


def favourite_of(row: Row) -> list[Span]:
    """One that is shared gets a tick, with its point."""
    tick = "" if row.points is None or row.favourite_is_alone else "✓"
    ink = WARM.dim if row.favourite_is_alone else BAD
    return [(f" ♥{row.favourite}{tick}", ink)] if row.favourite else []


def draw_beside(canvas: Canvas, columns: Columns, y: int, row: Row, roster: Roster) -> None:
    """The name on the left, and the points on the right."""
    names, points = columns.names, columns.points
    has_a_name = names.width > roster.widest_figure + 2
    who = roster.badge(row.seat) if has_a_name else [roster.figure(row.seat)]
    canvas.text(names.x, y, "▸" if row.due or row.is_own else "", WARM.accent)
    canvas.spans(names.x + 1, y, who, names.width - 2)
    canvas.spans(points.x + 2 - width_of(points_of(row)), y, points_of(row))
    if points.width > _POINTS:
        canvas.spans(points.x + 2, y, favourite_of(row))


def draw_markers(
    canvas: Canvas, columns: Columns, y: int, rows: int, row: Row, roster: Roster
) -> None:
    if row.sat_out:
        canvas.spans(columns.places[0].x, y, roster.spans(say("sat out"), WARM.dim), columns.width)
        return
    face_up = row.markers or row.own_markers
    markers = [None] * (PLACES - len(face_up)) + list(face_up)
    for number, (place, each) in enumerate(zip(columns.places, markers, strict=True), 1):
        tile = Region(place.x, y, place.width, rows)
        if each:
            _draw_marker(canvas, tile, each, roster)
        else:
            ordinal = roster.text(ORDINALS[number - 1]) if tile.width > 3 else str(number)
            canvas.fill(tile, WARM.panel)
            canvas.centred(tile, y + rows // 2, [(ordinal if row.is_candidate else "?", WARM.dim)])
        if row.joker == number:
            is_inside = tile.width >= _NARROWEST_PLACE
            canvas.text(tile.right - is_inside, y, "★", WARM.chosen if is_inside else WARM.accent)


def _draw_marker(canvas: Canvas, tile: Region, shown: Marker, roster: Roster) -> None:
    """A match lights up. A tile of several rows has the picture too."""
    ink = {True: _MATCHED, False: WARM.dim, None: WARM.text}[shown.hit]
    canvas.fill(tile, ink.paper or WARM.panel)
    text = f"{shown.letter}{_SIGNS[shown.hit]}".rjust(min(3, tile.width))
    letter = marker(shown.letter, text) if shown.hit is None else (text, ink)
    caption = (roster.text(shown.caption), ink)
    if tile.height > 1:
        picture, words = tile.split_vertical(tile.height * 5 // 2)
        canvas.picture(picture, shown.art)
        canvas.text(words.x + 1, words.y + 1, *letter)
        canvas.paragraph(words.shrink((2, 1, 0, 2)), [caption])
    elif tile.width >= _CAPTIONED:
        canvas.spans(tile.x, tile.y, [letter, (" ", ink), caption], tile.width)
    else:
        canvas.centred(tile, tile.y, [letter])


def draw_poll(canvas: Canvas, columns: Columns, top: int, poll: Poll, roster: Roster) -> None:
    """Under each place, a bar for each picture: how many put it there."""
    names = columns.names
    canvas.spans(names.x + 1, top, roster.spans(say("The room"), WARM.accent), names.width - 2)
    most = max(1, *(max(votes.places) for votes in poll.each))
    for y, votes in enumerate(poll.each, top):
        letter = votes.marker.letter
        for number, (place, count) in enumerate(zip(columns.places, votes.places, strict=True), 1):
            is_right = number == votes.right
            label = (f"{letter}✓", _MATCHED) if is_right else marker(letter, f"{letter} ")
            x = canvas.spans(place.x, y, [label, (f"{count:>2} ", GOOD if is_right else WARM.text)])
            bar = ("█" if is_right else "━") * round(max(0, place.right - x) * count / most)
            canvas.text(x, y, bar, GOOD if is_right else WARM.dim)
        if votes.favourites is not None:
            canvas.text(columns.points.x, y, f"♥{letter}{votes.favourites:>3}", BAD)
