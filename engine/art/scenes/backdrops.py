"""What stands behind a scene's sprites, and drawing it. A picture is 100 units high."""

from collections.abc import Iterator
from random import Random
from typing import Literal, NamedTuple

Distance = Literal[
    "hills", "peaks", "trees", "dunes", "town", "ruins", "shore", "horizon",
    "studio", "room", "stage", "cave", "water", "space",
]  # fmt: skip
Surface = Literal["plain", "grass", "waves", "boards", "road", "specks"]
Heavens = Literal["clear", "clouds", "stars", "rain", "snow"]


class Backdrop(NamedTuple):
    sky: str
    ground: str | None
    distance: Distance
    surface: Surface = "plain"
    heavens: Heavens = "clear"
    glow: str = "#ffffff"
    """The light low in the sky."""


HEIGHT, HORIZON = 100, 70
_FOLIAGE = "#3f8f5f"
SEA = "#55acee"
"""The water that boats and swimmers bring with them."""

# Saved games name these, so none may go.
# Skies and grounds are among the 256 colours, so that as cells they stay flat on most terminals.
BACKDROPS = {
    "ash": Backdrop("#c6c6c6", "#808080", "ruins", "specks", glow="#f3e3cc"),
    "beach": Backdrop("#afd7ff", "#ffd787", "shore", "specks", "clouds"),
    "cave": Backdrop("#3a3a3a", "#585858", "cave", "specks", glow="#9c8467"),
    "cream": Backdrop("#ffffd7", "#ffd7af", "studio"),
    "dawn": Backdrop("#ffd7d7", "#d7afd7", "hills", "grass", "clouds", "#fff3c4"),
    "deep": Backdrop("#00005f", "#005f87", "water", "specks", glow="#2f9fd0"),
    "desert": Backdrop("#ffffd7", "#ffd7af", "dunes", "specks"),
    "dusk": Backdrop("#afafd7", "#5f5f87", "hills", "grass", glow="#ffcfa3"),
    "embers": Backdrop("#5f0000", "#303030", "ruins", "specks", glow="#f0792b"),
    "felt": Backdrop("#005f5f", "#008787", "studio", glow="#3fb5a6"),
    "field": Backdrop("#d7ffff", "#d7d787", "hills", "grass", "clouds"),
    "forest": Backdrop("#005f00", "#444444", "trees", "grass", glow="#8fc46a"),
    "gym": Backdrop("#e4e4e4", "#d7af87", "room", "boards"),
    "hedge": Backdrop("#87d787", "#00875f", "trees", "grass", glow="#e4f7b8"),
    "ice": Backdrop("#afd7ff", "#eeeeee", "peaks", "specks"),
    "jungle": Backdrop("#d7ffaf", "#00875f", "trees", "grass"),
    "lagoon": Backdrop("#87d7d7", "#5fafaf", "studio"),
    "lemon": Backdrop("#ffffaf", "#ffd787", "studio"),
    "lilac": Backdrop("#d7d7ff", "#afafff", "studio"),
    "meadow": Backdrop("#d7ffff", "#87d787", "hills", "grass", "clouds"),
    "mint": Backdrop("#d7ffd7", "#afd7af", "studio"),
    "mist": Backdrop("#e4e4e4", "#87af87", "trees", "grass"),
    "moonlit": Backdrop("#00005f", "#005f87", "hills", "grass", "stars", "#4668b8"),
    "night": Backdrop("#00005f", "#5f5f87", "town", heavens="stars", glow="#6552b0"),
    "peach": Backdrop("#ffd7af", "#ffaf87", "studio"),
    "polar": Backdrop("#005f87", "#afd7ff", "peaks", "specks", "snow", "#5fb4d6"),
    "pond": Backdrop("#d7ffd7", SEA, "trees", "waves"),
    "rain": Backdrop("#5f5f87", "#5f875f", "hills", "grass", "rain", "#a9b3c9"),
    "reef": Backdrop("#87d7d7", "#d7d7af", "water", "specks"),
    "road": Backdrop("#d7ffff", "#949494", "hills", "road", "clouds"),
    "room": Backdrop("#ffd7af", "#af875f", "room", "boards"),
    "rose": Backdrop("#ffd7ff", "#ffafd7", "studio"),
    "savanna": Backdrop("#ffffd7", "#afaf5f", "hills", "grass", glow="#ffd9a0"),
    "sea": Backdrop("#d7ffff", SEA, "horizon", "waves", "clouds"),
    "sky": Backdrop("#afd7ff", "#afd7af", "hills", "grass", "clouds"),
    "slate": Backdrop("#005f87", "#5f87af", "studio", glow="#5fb4d6"),
    "snow": Backdrop("#87afd7", "#ffffff", "peaks", "specks", "snow"),
    "soil": Backdrop("#d7ffff", "#875f00", "hills", "specks", "clouds"),
    "space": Backdrop("#080808", None, "space", heavens="stars", glow="#47308a"),
    "stage": Backdrop("#5f005f", "#303030", "stage", "boards", glow="#c76bc0"),
    "storm": Backdrop("#585858", "#3a3a3a", "hills", "grass", "rain", "#a5a9b0"),
    "street": Backdrop("#afd7ff", "#949494", "town", "road", "clouds"),
    "velvet": Backdrop("#00005f", "#5f5faf", "studio", glow="#5b55c4"),
}


def flat(backdrop: Backdrop, width: float) -> str:
    """For terminal cells, where detail would be noise."""
    ground = _band(HORIZON, HEIGHT, width, backdrop.ground) if backdrop.ground else ""
    return _band(0, HEIGHT, width, backdrop.sky) + ground


def detailed(backdrop: Backdrop, width: float, rng: Random) -> str:
    view = _Landscape(backdrop, width, rng)
    return "".join((*view.sky(), *view.heavens(), *view.distance(), *view.ground()))


def mix(one: str, other: str, share: float) -> str:
    """A colour that far from the first towards the second."""
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def ellipse(x: float, y: float, across: float, down: float, fill: str, opacity: float) -> str:
    where = f'cx="{x:.1f}" cy="{y:.1f}" rx="{across:.1f}" ry="{down:.1f}"'
    return f'<ellipse {where} fill="{fill}" opacity="{opacity:.2f}"/>'


def radial_gradient(name: str, colour: str) -> str:
    """A fill that is strongest in its middle."""
    stops = (f'<stop offset="{n}" stop-color="{colour}" stop-opacity="{1 - n}"/>' for n in (0, 1))
    return f'<radialGradient id="{name}">{"".join(stops)}</radialGradient>'


def _band(top: float, bottom: float, width: float, fill: str) -> str:
    return f'<rect y="{top}" width="{width:.1f}" height="{bottom - top}" fill="{fill}"/>'


def _vertical_gradient(name: str, top: str, bottom: str) -> str:
    stops = f'<stop stop-color="{top}"/><stop offset="1" stop-color="{bottom}"/>'
    return f'<linearGradient id="{name}" x2="0" y2="1">{stops}</linearGradient>'


def _shape(path: str, fill: str, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="{fill}" opacity="{opacity}"/>'


def _strokes(path: str, colour: str, thickness: float, opacity: float) -> str:
    pen = f'stroke="{colour}" stroke-width="{thickness}" stroke-linecap="round"'
    return f'<path d="{path}" fill="none" {pen} opacity="{opacity}"/>'


class _Landscape:
    def __init__(self, backdrop: Backdrop, width: float, rng: Random) -> None:
        self._backdrop, self._width, self._rng = backdrop, width, rng
        self._between = rng.uniform
        self._land = backdrop.ground or backdrop.sky
        self._haze = mix(backdrop.sky, backdrop.glow, 0.6)

    def sky(self) -> Iterator[str]:
        backdrop, width = self._backdrop, self._width
        top = mix(backdrop.sky, "#3a7fd0", 0.3 if backdrop.heavens == "clouds" else 0)
        low = self._haze
        if backdrop.distance in ("studio", "room", "stage", "cave", "space", "water"):
            top = low = mix(backdrop.sky, "#40204a", 0.1)
        yield _vertical_gradient("sky", top, low) + radial_gradient("glow", backdrop.glow)
        yield _band(0, HEIGHT, width, "url(#sky)")
        glow_at = 0 if backdrop.distance == "water" else 50
        yield ellipse(width / 2, glow_at, 75, 65, "url(#glow)", 0.7)

    def heavens(self) -> Iterator[str]:
        match self._backdrop.heavens:
            case "clouds":
                for x in self._spread(45):
                    y, size = self._between(8, 38), self._between(0.6, 1.1)
                    puffs = "h24a4 4 0 0 0-3-7a7 7 0 0 0-13-2a5 5 0 0 0-8 9z"
                    place = f'transform="translate({x - 12:.0f} {y:.0f}) scale({size:.1f})"'
                    yield f"<g {place}>{_shape(f'M0 0{puffs}', '#fff', 0.7)}</g>"
            case "stars" | "snow":
                lowest = 60 if self._backdrop.ground else HEIGHT
                for x in self._spread(4):
                    size = self._between(0.2, 0.6) * (2 if self._backdrop.heavens == "snow" else 1)
                    yield ellipse(x, self._between(0, lowest), size, size, "#fff", 0.75)
            case "rain":
                drops = (f"M{x:.0f} {self._between(0, 62):.0f}l-2 6" for x in self._spread(3))
                yield _strokes("".join(drops), "#fff", 0.4, 0.3)

    def distance(self) -> Iterator[str]:
        kind, width = self._backdrop.distance, self._width
        land = _FOLIAGE if self._backdrop.surface in ("road", "waves") else self._land
        dark = mix(land, "#14283c", 0.25)
        far, near = mix(self._haze, dark, 0.25), mix(self._haze, dark, 0.55)
        match kind:
            case "hills" | "dunes":
                if kind == "dunes":
                    far, near = mix(land, "#ffffff", 0.25), mix(land, "#d08a45", 0.25)
                yield _shape(self._rolling(46, 60), far) + _shape(self._rolling(58, 68), near)
            case "peaks":
                yield _shape(self._jagged(34, 58, 16), far)
                yield _shape(self._jagged(54, 68, 11), mix(self._haze, land, 0.6))
            case "trees":
                yield _shape(self._firs(30, 46, 11), far) + _shape(self._firs(50, 60, 8), near)
            case "town" | "ruins":
                far, near = (mix(self._haze, "#141430", share) for share in (0.2, 0.45))
                yield _shape(self._roofs(36, 56, broken=kind == "ruins"), far)
                yield _shape(self._roofs(52, 64, broken=kind == "ruins"), near)
            case "horizon":
                yield _shape(self._rolling(63, 74), far)
            case "shore":
                yield _band(58, HORIZON, width, SEA) + _band(58, 60, width, "#4a9ee0")
                yield _band(HORIZON - 1.5, HORIZON, width, "#fff")
            case "room":
                window = f"M{self._rng.choice((7, width - 33)):.0f} 9h26v32h-26zm13 0v32m-13-16h26"
                yield _shape(window, "#d5efff", 0.8) + _strokes(window, "#fff", 1.8, 0.9)
                yield _band(HORIZON - 4, HORIZON, width, "#fffaf0")
            case "stage":
                yield _shape(f"M{width / 2 - 8:.0f} 0h16l34 {HORIZON}h-84z", "#fff", 0.12)
                for edge, way in ((0, 1), (width, -1)):
                    for reach, red in ((22, "#8a1538"), (14, "#a51d42"), (7, "#8a1538")):
                        fold = f"h{way * reach}q0 45 {-way * reach * 0.7:.0f} {HORIZON}H{edge:.0f}z"
                        yield _shape(f"M{edge:.0f} 0{fold}", red)
            case "cave":
                yield _shape(self._jagged(4, 26, 6, base=0), "#1f1c1b")
                yield _shape(self._jagged(52, 70, 8), "#37322f")
            case "water":
                for x in self._spread(30):
                    yield _shape(f"M{x:.0f} 0h6l-8 {HORIZON}h-16z", "#fff", 0.08)
                yield _shape(self._rolling(56, 68), mix(self._backdrop.sky, land, 0.5))
                for x in self._spread(14):
                    size = self._between(0.6, 1.6)
                    yield ellipse(x, self._between(5, 60), size, size, "#fff", 0.25)

    def ground(self) -> Iterator[str]:
        land, width, surface = self._land, self._width, self._backdrop.surface
        if not self._backdrop.ground:
            return
        dark = mix(land, "#201830", 0.3)
        shades = (mix(land, self._haze, 0.2), mix(land, dark, 0.45))
        yield _vertical_gradient("ground", *((land, land) if surface == "waves" else shades))
        yield _band(HORIZON, HEIGHT, width, "url(#ground)")
        spots = [(x, self._between(HORIZON + 4, HEIGHT - 1)) for x in self._spread(7)]
        match surface:
            case "grass":
                tufts = (f"M{x:.0f} {y:.0f}l-1-2m2 2v-3m1 3l1-2" for x, y in spots)
                yield _strokes("".join(tufts), dark, 0.5, 0.6)
            case "waves":
                ripples = (f"M{x:.0f} {y:.0f}q2 1.4 4 0q2 1.4 4 0" for x, y in spots)
                yield _strokes("".join(ripples), "#fff", 0.5, 0.5)
            case "specks":
                for x, y in spots:
                    yield ellipse(x, y, (y - 62) / 25, (y - 62) / 60, dark, 0.35)
            case "boards":
                joints = (f"M{width / 2 + n * 12:.0f} {HORIZON}l{n * 9} 30" for n in range(-9, 10))
                yield _strokes("".join(joints), dark, 0.4, 0.6)
            case "road":
                yield _band(HORIZON, HORIZON + 2, width, "#d9d9d9")
                dashes = (f"M{x} 85h9" for x in range(2, round(width), 18))
                yield _strokes("".join(dashes), "#fff", 1.1, 0.8)

    def _spread(self, apart: int) -> list[float]:
        return [x + self._between(0, apart) for x in range(0, round(self._width), apart)]

    def _closed(self, outline: str, base: float = HORIZON + 1) -> str:
        return f"M-20 {base}{outline}V{base}z"

    def _rolling(self, highest: float, lowest: float) -> str:
        x, heights = -self._between(0, 20), (highest, lowest, (highest + lowest) / 2, lowest)
        outline, start = f"V{lowest}", self._rng.randrange(4)
        for step in range(start, start + round(self._width / 24) + 3):
            x += self._between(26, 42)
            y = heights[step % 4] + self._between(-2, 2)
            outline += f"S{x - 15:.0f} {y:.0f} {x:.0f} {y:.0f}"
        return self._closed(outline)

    def _jagged(self, highest: float, lowest: float, apart: int, base: float = HORIZON + 1) -> str:
        third, xs = (lowest - highest) / 3, range(-apart, round(self._width) + 2 * apart, apart)
        points = (
            f"L{x} {highest + n % 2 * 2 * third + self._between(0, third):.0f}"
            for n, x in enumerate(xs, self._rng.randrange(2))
        )
        return self._closed("".join(points), base)

    def _firs(self, highest: float, lowest: float, apart: int) -> str:
        tops = ((x, self._between(highest, lowest)) for x in (0, *self._spread(apart)))
        fir = "l5 11h-2.5l5 11h-2.5l6 19h-22l6-19h-2.5l5-11h-2.5z"
        return "".join(f"M{x:.0f} {y:.0f}{fir}" for x, y in tops)

    def _roofs(self, highest: float, lowest: float, *, broken: bool) -> str:
        crack = "l2 3l2-2l2 4" if broken else ""
        roofs = (
            f"V{self._between(highest, lowest):.0f}{crack}H{x + 10:.0f}"
            for x in (-8, *self._spread(10))
        )
        return self._closed("".join(roofs))
