"""The road on screen with its figures: following one of them, or all of it at once."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from gamenight.engine.life_choice.road import Road
from gamenight.tui.dialogs import Dialog, column
from gamenight.tui.life_choice.route import BAND_ROWS, MARGIN, SKY_ROWS, Route, columns, lay_out
from gamenight.tui.life_choice.scenery import LEGEND, landscape
from gamenight.tui.shell import Shell
from gamenight.tui.theme import ASH
from gamenight.tui.widgets.canvas import Canvas, Cells, Span
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.roster import Roster

STRIP_ROWS = BAND_ROWS + SKY_ROWS
_TIGHTEST, _ROOMIEST = 4, 11
_PLACES_ON_A_TILE = ((0, -1), (1, -1), (-1, -1), (0, 1), (1, 1), (-1, 1))


class Fold(NamedTuple):
    """The columns in each band, their spacing, and whether each band has a sky."""

    across: int
    step: int
    sky: bool


def folded(road: Road, width: int, rows: int = 0) -> Fold:
    """As few bands as fit the width, or more and roomier ones if `rows` has space for them."""
    room, total = width - 2 * MARGIN - 1, columns(road)
    fewest, roomiest = (ceil(total / (room // step + 1)) for step in (_TIGHTEST, _ROOMIEST - 1))
    across = ceil(total / max(fewest, min(roomiest, rows // STRIP_ROWS)))
    step = max(_TIGHTEST, min(_ROOMIEST, room // max(1, across - 1)))
    return Fold(across, step, sky=ceil(total / across) * STRIP_ROWS <= rows)


def whole_rows(road: Road, width: int, rows: int) -> int:
    """How tall the whole map is drawn when offered this much."""
    return lay_out(road, *folded(road, width, rows)).height


def draw_whole(
    canvas: Canvas, box: Region, road: Road, roster: Roster, figures: Sequence[int], top: int = 0
) -> None:
    fold = folded(road, box.width, box.height)
    picture = landscape(road, *fold)
    x = box.x + (box.width - picture.width) // 2
    canvas.blit(x, box.y, picture.rows[top : top + box.height])
    _draw_figures(canvas, box, (x, box.y - top), lay_out(road, *fold), roster, figures)


class Strip:
    """The road in one long band, seen through a window that moves only when it has to."""

    def __init__(self) -> None:
        self._left = 0

    def draw(
        self,
        canvas: Canvas,
        box: Region,
        road: Road,
        roster: Roster,
        figures: Sequence[int],
        seat: int,
    ) -> None:
        fold = Fold(columns(road), 5 if box.width > 60 else _TIGHTEST, sky=True)
        route = lay_out(road, *fold)
        x = route.spots[figures[seat]][0]
        if not self._left + 4 <= x <= self._left + box.width * 2 // 3:
            self._left = x - box.width // 4
        self._left = max(0, min(self._left, route.width - box.width))
        canvas.blit(box.x, box.y, _window(road, fold, self._left, box.size, roster, tuple(figures)))


@lru_cache(maxsize=256)
def _window(
    road: Road, fold: Fold, left: int, size: Size, roster: Roster, figures: tuple[int, ...]
) -> Cells:
    """Drawn once for all the screens at a table."""
    canvas, route = Canvas(*size, ASH.paper), lay_out(road, *fold)
    origin = (max(0, size.width - route.width) // 2 - left, size.height - STRIP_ROWS)
    canvas.blit(*origin, landscape(road, *fold).rows)
    _draw_figures(canvas, size.region, origin, route, roster, figures)

    xs = [route.spots[tile][0] - left for tile in figures]
    if behind := [roster.figure(seat) for seat, x in enumerate(xs) if x < 1]:
        canvas.spans(0, 0, [("◂", ASH.strong), *behind])
    if ahead := [roster.figure(seat) for seat, x in enumerate(xs) if x > size.width - 2]:
        canvas.spans(size.width - len(ahead) - 1, 0, [*ahead, ("▸", ASH.strong)])
    return canvas.rows


def _draw_figures(
    canvas: Canvas,
    box: Region,
    origin: tuple[int, int],
    route: Route,
    roster: Roster,
    figures: Sequence[int],
) -> None:
    standing: Counter[int] = Counter()
    for seat, tile in enumerate(figures):
        (x, y), (dx, dy) = route.spots[tile], _PLACES_ON_A_TILE[standing[tile]]
        standing[tile] += 1
        if box.contains(x := origin[0] + x + dx, y := origin[1] + y + dy):
            canvas.text(x, y, *roster.figure(seat))


class MapPage(Dialog):
    def __init__(
        self, shell: Shell, road: Road, roster: Roster, figures: Callable[[], Sequence[int]]
    ) -> None:
        super().__init__(shell, road.name)
        self._road, self._cast, self._figures = road, roster, figures
        self._top = self._last_top = 0

    def keys(self) -> list[Key]:
        return [
            Key("up", partial(self._scroll, -BAND_ROWS), "scroll" if self._last_top else "", "↑↓"),
            Key("down", partial(self._scroll, BAND_ROWS)),
            *(Key(name, self.close) for name in ("m", "enter", " ", "click")),
            *super().keys(),
        ]

    def prompt(self) -> Sequence[Span]:
        return LEGEND

    def footnote_rows(self, height: int) -> int:
        return 0

    def draw(self, canvas: Canvas, box: Region) -> None:
        rows = whole_rows(self._road, box.width, box.height)
        self._last_top = max(0, rows - box.height)
        self._scroll(0)
        box = column(box.grow((0, 1, 0, 1)), box.width, rows)
        figures = self._figures()[: len(self._cast)]
        draw_whole(canvas, box, self._road, self._cast, figures, self._top)

    def _scroll(self, by: int) -> None:
        self._top = max(0, min(self._last_top, self._top + by))
