"""One drawing of a page: what its controls do, and which pictures it shows."""

from collections.abc import Callable, Iterable
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

from msgspec.structs import replace

from gamenight.engine.art import Art, Photo
from gamenight.engine.codec import Explained
from gamenight.engine.play.commands import AboutASeat, Command
from gamenight.engine.play.entries import Offer
from gamenight.server.web import pictures
from gamenight.server.web.people import people_of

Effect = Callable[[str], object]
"""Takes whatever was typed into the control's field."""


class Picture(NamedTuple):
    kind: str
    read: Callable[[], bytes]


class Page:
    """A control carries a token made from what it means, and is sent back just that.

    So the script knows no rule, and a tap on what is no longer on offer finds nothing.
    """

    def __init__(self, do: Callable[[Command], None], act: Callable[[object], None]) -> None:
        self._do, self._act = do, act
        self.controls: dict[str, Effect] = {}
        self.pictures: dict[str, Picture] = {}
        self.people = people_of(())
        self.step: object = None
        """The decision at hand. A tap that was meant for another does nothing."""

    # Controls. None refers to the page, or each drawing would be left to the collector.

    def tap(self, method: Callable[..., object], *arguments: object) -> str:
        """For what changes only this page."""
        return self._control((method.__name__, arguments), lambda _: method(*arguments))

    def choice(self, method: Callable[..., object], *arguments: object) -> str:
        """The same, for a part of the decision at hand."""
        return self._control((self.step, method.__name__, arguments), lambda _: method(*arguments))

    def command(self, command: Command) -> str:
        do = self._do
        return self._control(command, lambda _: do(command))

    def offer(self, offer: Offer) -> str:
        """One about a person stays the same control when the seats shift under it."""
        do, command, blank = self._do, offer.command, offer.blank
        meaning = replace(command, seat=0) if isinstance(command, AboutASeat) else command
        return self._control(
            (offer.label, meaning), lambda text: do(blank.fill(text) if blank else command)
        )

    def move(self, action: object) -> str:
        return self._control((self.step, action), partial(_move, self._act, action))

    def _control(self, meaning: object, effect: Effect) -> str:
        token = blake2b(repr(meaning).encode(errors="replace"), digest_size=6).hexdigest()
        self.controls[token] = effect
        return token

    # Pictures

    def source(self, art: Art) -> str:
        if not isinstance(art, Photo):
            return f"/scene/{pictures.name_of(art)}.svg"
        return self.showing(art.jpeg.digest, Picture("image/jpeg", lambda: art.jpeg.data))

    def sources(self, arts: Iterable[Art]) -> tuple[str, ...]:
        return tuple(map(self.source, arts))

    def showing(self, digest: str, picture: Picture) -> str:
        self.pictures[digest] = picture
        return f"/picture/{digest}"


def _move(act: Callable[[object], None], action: object, why: str) -> None:
    act(replace(action, why=why) if isinstance(action, Explained) else action)
