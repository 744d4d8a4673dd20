"""Turning parts into HTML. A macro is given its part and a `Drawing`, and nothing else."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple, get_args

from markupsafe import Markup
from msgspec.structs import replace

from gamenight.engine.art.art import Art, Photo, Scene, Spot, Sprite
from gamenight.engine.art.scenes.staging import scene_svg
from gamenight.engine.game.controls import Control
from gamenight.engine.game.match_view import SeatView, names_of
from gamenight.engine.session.commands import AboutASeat
from gamenight.engine.words.language import Language, Line
from gamenight.engine.words.message import Words
from gamenight.server.web.parts import Part
from gamenight.server.web.rendering import macro_for

_NOTHING = Markup()
_NAME = Markup('<bdi class="name s{}">{}</bdi>')
_FIGURE = Markup('<span class="figure s{}{}" aria-hidden="true">{}</span>')
_KEPT_PARTS = 2048
_SPOTS: tuple[Spot, ...] = get_args(Spot)
_SIDE = 480


class Picture(NamedTuple):
    kind: str
    read: Callable[[], bytes]


class Readers(NamedTuple):
    """Whom a part is drawn for: the people whose names it may need, and a language."""

    seats: tuple[SeatView, ...]
    language: Language


class Rendered(NamedTuple):
    html: Markup
    controls: dict[str, Control]
    """By token."""
    pictures: dict[str, Picture]
    """Those that are not public, by digest."""
    has_words: bool


Renderer = Callable[[Part, Readers], Rendered]


def new_renderer() -> Renderer:
    """A site's pages share one, so a part that they have in common is drawn once a language.

    A part that turns out to have no words is drawn once for all languages.
    """

    @lru_cache(maxsize=_KEPT_PARTS)
    def drawings_of(part: Part, holders: tuple[SeatView, ...]) -> dict[Language | None, Rendered]:
        return {}

    def render(part: Part, readers: Readers) -> Rendered:
        drawings = drawings_of(part, readers.seats)
        if not (drawn := drawings.get(readers.language) or drawings.get(None)):
            html = macro_for(type(part))(part, draw := Drawing(readers, render))
            drawn = Rendered(html, draw.controls, draw.pictures, draw.has_words)
            drawings[readers.language if drawn.has_words else None] = drawn
        return drawn

    return render


class Drawing:
    """Templates call it `draw`. It notes the controls and the pictures that it is asked for."""

    is_a_recap = False

    def __init__(self, readers: Readers, render: Renderer | None = None) -> None:
        self._readers, self._render, self.has_words = readers, render, False
        self._names = names_of(readers.seats)
        self.controls: dict[str, Control] = {}
        self.pictures: dict[str, Picture] = {}

    @property
    def language(self) -> Language:
        self.has_words = True
        return self._readers.language

    def __call__(self, part: Part) -> Markup:
        if part is None:
            return _NOTHING
        if isinstance(part, Words):
            return _line(self.language.line_for(part, self._names), self._names)
        if isinstance(part, tuple):
            return Markup("".join(map(self, part)))  # Each is markup already.
        if not self._render:
            return macro_for(type(part))(part, self)
        drawn = self._render(part, self._readers)
        self.controls |= drawn.controls
        self.pictures |= drawn.pictures
        self.has_words |= drawn.has_words
        return drawn.html

    def text(self, words: Words | None) -> str:
        """For an attribute, where there can be no markup."""
        return self.language.text(words, self._names)

    def name(self, seat: int) -> Markup:
        return _name(seat, self._names[seat])

    def figure(self, seat: int) -> Markup:
        return _figure(seat, self.initial(seat))

    def initial(self, seat: int) -> str:
        return self._readers.seats[seat].figure

    def token(self, control: Control) -> str:
        """It is made from what the control means, and a tap sends back just that.

        So the script knows no rule, and a tap on what is no longer on offer finds nothing.
        """
        meaning = repr(_meaning(control)).encode(errors="replace")
        self.controls[token := blake2b(meaning, digest_size=6).hexdigest()] = control
        return token

    def source(self, art: Art) -> str:
        if not isinstance(art, Photo):
            return f"/scene/{name_of(art)}.svg"
        return self.showing(art.jpeg.digest, Picture("image/jpeg", lambda: art.jpeg.data))

    def showing(self, digest: str, picture: Picture) -> str:
        self.pictures[digest] = picture
        return f"/picture/{digest}"


@lru_cache(maxsize=_KEPT_PARTS)
def _line(line: Line, names: tuple[str, ...]) -> Markup:
    return _NOTHING.join(_name(x, names[x]) if isinstance(x, int) else x for x in line)


@lru_cache(maxsize=_KEPT_PARTS)
def _name(seat: int, name: str) -> Markup:
    return _NAME.format(seat, name)


@lru_cache(maxsize=_KEPT_PARTS)
def _figure(seat: int, letters: str) -> Markup:
    return _FIGURE.format(seat, " pair" if len(letters) > 1 else "", letters)


def _meaning(control: Control) -> object:
    """A control about a person means the same when the seats shift under it."""
    request = control.request
    if control.step is not None:
        return control.step, request
    if isinstance(request, AboutASeat):
        request = replace(request, seat=0)
    return control.label, request, bool(control.confirmation)


def name_of(scene: Scene) -> str:
    sprites = (f"{_SPOTS.index(each.spot)}{each.emoji.encode().hex()}" for each in scene.sprites)
    return "-".join((scene.backdrop, *sprites))


@lru_cache(maxsize=256)
def scene_called(name: str) -> str | None:
    """Scenes are the same for everyone, so anyone may have one by its name."""
    backdrop, *written = name.split("-")
    with suppress(ValueError, LookupError, OSError):
        sprites = [Sprite(bytes.fromhex(x[1:]).decode(), _SPOTS[int(x[0])]) for x in written]
        if 1 <= len(sprites) <= 3:
            return scene_svg(Scene(backdrop, tuple(sprites)), _SIDE, _SIDE)
    return None
