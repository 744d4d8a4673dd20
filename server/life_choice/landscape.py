"""The land that a map's road runs through. Each band has a sky, a horizon and a foreground."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from gamenight.engine.life_choice.rules.road import Scenery
from gamenight.engine.life_choice.screen.layout import Leg

STEP, BAND, LANE = 72, 290, 46
"""From tile to tile; the height of a band; from the middle to each of a fork's roads."""
_HORIZON, MIDDLE = 78, 170
_BLEND = 40
"""How far on each side of a border the colours of two lands run into each other."""


class Point(NamedTuple):
    x: int
    y: int


class Prop(NamedTuple):
    """A tree, a rock or the like."""

    emoji: str
    foot: Point
    size: int


class Shape(NamedTuple):
    path: str
    colour: str


class Band(NamedTuple):
    top: int
    horizon: int
    bottom: int
    colours: dict[str, list[tuple[float, str]]]
    """Of the sky, the ground and the foreground: each at its share of the way across."""
    skyline: list[Shape]
    foreground: str
    marks: list[Shape]


def _peak(across: int, up: int) -> str:
    return f"l{across / 2}-{up} {across / 2} {up}"


def _mound(across: int, up: int) -> str:
    return f"q{across / 2}-{up} {across} 0"


def _block(across: int, up: int) -> str:
    return f"v-{up}h{across * 0.45}l{across * 0.2} 8h{across * 0.2}v{up - 8}h{across * 0.15}"


def _chimney(across: int, up: int) -> str:
    return f"v-12h{across * 0.4}l1-{up}h6l1 {up}h{across * 0.6 - 8}v12"


class _Colours(NamedTuple):
    sky: str
    skyline: str
    ground: str
    marks: str


class _Land(NamedTuple):
    mark: str
    """A tuft, a ripple or a crack."""
    outline: Callable[[int, int], str]
    """Of one thing on the horizon, from its width and its height."""
    widths: range
    heights: range
    sprites: str


_COLOURS: dict[Scenery, _Colours] = {
    "ash": _Colours("#c9a58c", "#5a4f4c", "#75695f", "#564c45"),
    "ruins": _Colours("#b79aa0", "#4f4650", "#6f6260", "#8b7d78"),
    "forest": _Colours("#a9c4b4", "#28503c", "#3f6a48", "#5b8a58"),
    "fields": _Colours("#f0d9a4", "#7d9450", "#a39a4c", "#c9bd68"),
    "hills": _Colours("#c3c4e4", "#66688c", "#6f7f68", "#8f9f80"),
    "water": _Colours("#bcd8e4", "#5f8fa0", "#3f7890", "#8fc4d8"),
}
_LANDS: dict[Scenery, _Land] = {
    "ash": _Land("l9 3 5-4 8 3", _chimney, range(50, 90), range(8, 44), "🪨 🛢 🌵 🪨"),
    "ruins": _Land("h12m3 4h9", _block, range(26, 48), range(22, 64), "🏚 🧱 🚧 🏚"),
    "forest": _Land("l3-8 3 8 3-6", _peak, range(20, 34), range(30, 60), "🌲 🌲 🌳 🌲 🍄"),
    "fields": _Land("v-9m5 9v-11m5 11v-9", _mound, range(90, 170), range(30, 70), "🌾 🌳 🌻 🌾"),
    "hills": _Land("q8-7 16 0", _peak, range(70, 130), range(36, 70), "🪨 🐐 🌲 🪨"),
    "water": _Land("q5-5 10 0t10 0", _mound, range(110, 200), range(6, 20), "🛶 🦆 🐟 🌿"),
}


def band(legs: Sequence[Leg], top: int, width: int, luck: Random) -> Band:
    """The legs at each end reach on to the map's edge."""
    legs = sorted(legs, key=lambda each: each.left)
    back, front = [x for x in legs if x.lane <= 0], [x for x in legs if x.lane >= 0]
    colours = {
        "sky": _gradient(back, width, "sky"),
        "ground": _gradient(back, width, "ground"),
        "front": _gradient(front, width, "ground"),
    }
    skyline = [
        _skyline(
            leg, 0 if leg is back[0] else leg.left, width if leg is back[-1] else leg.right, luck
        )
        for leg in back
    ]
    waves = "q36-14 72 0" + "t72 0" * (width // STEP)
    foreground = f"M0 {top + MIDDLE}{waves}V{top + BAND}H0z"
    marks = [_marks(leg, luck) for leg in legs]
    return Band(top, top + _HORIZON, top + BAND, colours, skyline, foreground, marks)


def props(legs: Sequence[Leg], luck: Random) -> Iterator[Prop]:
    """They stand clear of the road: on the horizon, and beside a single road."""
    for leg in legs:
        sprites = _LANDS[leg.scenery].sprites.split()
        feet = {-1: (_HORIZON + 18,), 0: (_HORIZON + 38, MIDDLE + 82), 1: (BAND - 6,)}[leg.lane]
        for foot in feet:
            for x in range(leg.left + STEP // 2, leg.right, STEP):
                at = Point(x + luck.randint(-16, 16), leg.top + foot + luck.randint(-6, 4))
                if luck.random() < 0.7:
                    yield Prop(luck.choice(sprites), at, luck.randint(30, 46))


def sea(end: Point, heading: int, width: int) -> str:
    """All that lies beyond the last tile in its band."""
    top, edge = end.y // BAND * BAND, width if heading > 0 else 0
    shore = f"q{-40 * heading} 50 {-22 * heading} 100t{-6 * heading} {BAND - _HORIZON - 100}"
    return f"M{end.x + 64 * heading} {top + _HORIZON}{shore}H{edge}V{top + _HORIZON}z"


def _gradient(legs: Sequence[Leg], width: int, layer: str) -> list[tuple[float, str]]:
    stops = []
    for leg in legs:
        inset = min(_BLEND, (leg.right - leg.left) // 2)
        colour = getattr(_COLOURS[leg.scenery], layer)
        stops += [(round(x / width, 4), colour) for x in (leg.left + inset, leg.right - inset)]
    return stops or [(0, getattr(_COLOURS["water"], layer))]


def _skyline(leg: Leg, left: int, right: int, luck: Random) -> Shape:
    land, path, x = _LANDS[leg.scenery], f"M{left} {leg.top + _HORIZON + 1}", left
    while x < right:
        across = luck.choice(land.widths)
        across = right - x if right - x - across < land.widths[0] / 2 else across
        path, x = path + land.outline(across, luck.choice(land.heights)), x + across
    return Shape(f"{path}z", _COLOURS[leg.scenery].skyline)


def _marks(leg: Leg, luck: Random) -> Shape:
    land = _LANDS[leg.scenery]
    least, most = {-1: (_HORIZON, MIDDLE - 14), 0: (_HORIZON, BAND), 1: (MIDDLE, BAND)}[leg.lane]
    spots = (
        (luck.randint(leg.left, leg.right - 20), leg.top + luck.randint(least + 14, most - 4))
        for _ in range((leg.right - leg.left) * (most - least) // 2400)
    )
    return Shape("".join(f"M{x} {y}{land.mark}" for x, y in spots), _COLOURS[leg.scenery].marks)
