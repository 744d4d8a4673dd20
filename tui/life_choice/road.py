"""The road with its figures: following one of them, or all of it on a screen of its own."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.geometry import Region, Size

from gamenight.engine.life_choice.rules.road import Road, named_in, place_name
from gamenight.engine.life_choice.screen import parts
from gamenight.engine.life_choice.screen.layout import columns, in_bands, widest_fork
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.frame.sizes import NARROW
from gamenight.tui.life_choice.palette import ASH
from gamenight.tui.life_choice.scenery import (
    BAND_ROWS,
    MARGIN,
    SKY_ROWS,
    Point,
    Route,
    landscape,
    lay_out,
    legend,
)
from gamenight.tui.life_choice.tallies import tally_rows
from gamenight.tui.terminal.canvas import Canvas, width_of
from gamenight.tui.widgets.board import Drawn
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.painted import Painted
from gamenight.tui.widgets.roster import Roster
from gamenight.tui.widgets.text import Text

STRIP_ROWS = BAND_ROWS + SKY_ROWS
_LANES_ROWS = 6
"""A band without its line of names, for the smallest screens."""
_STAGE_ROWS, _A_ROOMY_STAGE = 9, 17
"""The whole road is shown only if it leaves the stage the second of these."""
_TIGHTEST, _ROOMIEST = 4, 11
_PLACES_ON_A_TILE = ((0, -1), (1, -1), (-1, -1), (0, 1), (1, 1), (-1, 1), (-2, -1), (2, -1))
_PLACES_FOR_WIDE_FIGURES = ((-2, 1), (2, 1), (4, -1), (4, 1))
Walkers = Drawn[parts.Walkers]
_GAP = 1
"""Between bands, in place of a sky. Here the road matters more than the view."""


class Fold(NamedTuple):
    """The columns in each band, their spacing, and the rows above each band."""

    across: int
    step: int
    sky: int


@lru_cache(maxsize=64)
def folded(road: Road, width: int, rows: int = 0, most_sky: int = SKY_ROWS) -> Fold:
    """As few bands as fit the width, or more and roomier ones if `rows` has space for them."""
    room = max(_TIGHTEST, width - 2 * MARGIN - 1)
    widest = min(columns(road), room // _TIGHTEST + 1)
    bands = max(in_bands(road, widest).bands, rows // (BAND_ROWS + most_sky))
    fewest = min(widest, max(room // (_ROOMIEST - 1) + 1, widest_fork(road)))
    across = next(n for n in range(fewest, widest + 1) if in_bands(road, n).bands <= bands)
    step = max(_TIGHTEST, min(_ROOMIEST, room // max(1, across - 1)))
    has_room = in_bands(road, across).bands * (BAND_ROWS + most_sky) <= rows
    return Fold(across, step, most_sky if has_room else 0)


def whole_rows(road: Road, width: int, rows: int, most_sky: int = SKY_ROWS) -> int:
    """How tall the whole map is drawn when offered this much."""
    return lay_out(road, *folded(road, width, rows, most_sky)).height


def _road_of(walkers: Walkers) -> Road:
    return named_in(walkers.part.road, walkers.roster.language)


class RoadView(Painted[Walkers]):
    def __init__(self) -> None:
        super().__init__()
        self._left = 0
        """Where the window on the band begins. It moves only when it has to."""

    def show(self, walkers: Walkers | None) -> None:
        if walkers:
            self._left = _following(walkers, self._left, self.app.size.width)
        super().show(walkers)

    def shape(self, walkers: Walkers) -> object:
        return _road_of(walkers), walkers.roster.widest

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """The whole road if it fits above the stage, or one band that follows the traveller."""
        if not (walkers := self.subject):
            return 0
        stage = _STAGE_ROWS + (2 if container.width < NARROW else 0)
        spare = container.height - tally_rows(walkers.roster, container.width) - stage
        to_spare = spare + _STAGE_ROWS - _A_ROOMY_STAGE
        if (whole := whole_rows(_road_of(walkers), container.width, to_spare)) <= to_spare:
            return whole
        return _LANES_ROWS if spare < 0 else max(BAND_ROWS, min(STRIP_ROWS, spare))

    def paint(self, canvas: Canvas, box: Region, walkers: Walkers) -> None:
        if whole_rows(_road_of(walkers), box.width, box.height) <= box.height:
            _draw_whole(canvas, box, walkers)
        else:
            _draw_window(canvas, box.size, walkers, _following(walkers, self._left, box.width))
        canvas.clickable(box, "m")


def _draw_whole(canvas: Canvas, box: Region, walkers: Walkers, most_sky: int = SKY_ROWS) -> None:
    fold = folded(road := _road_of(walkers), box.width, box.height, most_sky)
    picture = landscape(road, *fold)
    origin = (box.x + (box.width - picture.width) // 2, box.y)
    canvas.blit(*origin, picture.rows[: box.height])
    _draw_figures(canvas, origin, lay_out(road, *fold), walkers.roster, walkers.part.tiles)


def _one_band(road: Road, width: int) -> Fold:
    return Fold(columns(road), _TIGHTEST + (1 if width >= NARROW else 0), SKY_ROWS)


def _following(walkers: Walkers, left: int, width: int) -> int:
    route = lay_out(_road_of(walkers), *_one_band(_road_of(walkers), width))
    x = route.spots[walkers.part.tiles[walkers.part.turn]][0]
    if not left + 4 <= x <= left + width * 2 // 3:
        left = x - width // 4
    return max(0, min(left, route.width - width))


def _draw_window(canvas: Canvas, size: Size, walkers: Walkers, left: int) -> None:
    road, roster, figures = _road_of(walkers), walkers.roster, walkers.part.tiles
    route = lay_out(road, *(fold := _one_band(road, size.width)))
    origin = (
        max(0, size.width - route.width) // 2 - left,
        size.height - STRIP_ROWS + (1 if size.height < BAND_ROWS else 0),
    )
    canvas.blit(*origin, landscape(road, *fold).rows)
    _draw_figures(canvas, origin, route, roster, figures)

    xs = [route.spots[tile][0] - left for tile in figures]
    if behind := [roster.figure(seat) for seat, x in enumerate(xs) if x < 0]:
        canvas.spans(0, 0, [("◂", ASH.strong), *behind])
    if ahead := [roster.figure(seat) for seat, x in enumerate(xs) if x >= size.width]:
        canvas.spans(size.width - width_of(ahead) - 1, 0, [*ahead, ("▸", ASH.strong)])


def _draw_figures(
    canvas: Canvas, origin: Point, route: Route, roster: Roster, figures: Sequence[int]
) -> None:
    taken: set[tuple[int, int, int]] = set()
    places = (*_PLACES_ON_A_TILE, *_PLACES_FOR_WIDE_FIGURES)
    for seat, tile in enumerate(figures):
        across = range(width_of([roster.figure(seat)]))
        cells = {(dx, dy): {(tile, dx + n, dy) for n in across} for dx, dy in places}
        dx, dy = next((each for each in places if taken.isdisjoint(cells[each])), places[-1])
        taken |= cells[dx, dy]
        x, y = route.spots[tile]
        if (x := origin[0] + x + dx) >= 0:
            canvas.text(x, origin[1] + y + dy, *roster.figure(seat))


class WholeMap(Painted[Walkers]):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        road = self.subject and _road_of(self.subject)
        return whole_rows(road, width, container.height, _GAP) if road else 0

    def paint(self, canvas: Canvas, box: Region, walkers: Walkers) -> None:
        _draw_whole(canvas, box, walkers, _GAP)
        canvas.clickable(box, "escape")


class MapScreen(Dialog):
    BINDINGS: ClassVar = [
        Binding("up", "scroll(-1)", key_label("scroll")),
        Binding("down", "scroll(1)", key_label("scroll")),
        Binding("m,enter,space", "close", show=False),
    ]

    def __init__(self, walkers: Callable[[], Walkers]) -> None:
        super().__init__(place_name(walkers().part.road))
        self._walkers, self._map = walkers, WholeMap(walkers())
        self._key = Text(id="prompt")
        self._scroller = VerticalScroll(self._map, can_focus=False)

    def body(self) -> ComposeResult:
        yield self._scroller
        yield self._key

    def take_in(self) -> None:
        self._map.show(walkers := self._walkers())
        key, roster = legend(walkers.roster.language), walkers.roster
        people = [x for seat in range(len(roster)) for x in (*roster.badge(seat), ("  ", ASH.dim))]
        self._key.show([*key, *people] if width_of(key + people) < self.app.size.width else key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "scroll" or self._scroller.max_scroll_y > 0

    def action_scroll(self, bands: int) -> None:
        self._scroller.scroll_relative(y=bands * BAND_ROWS, animate=False, immediate=True)
