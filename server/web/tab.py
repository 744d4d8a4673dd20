"""One open page's end of the protocol: it hears taps, and says which regions have changed."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import msgspec

from gamenight.engine.clock import Timer
from gamenight.engine.game.codec import Request
from gamenight.engine.game.controls import Control
from gamenight.engine.session.session import Session
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean
from gamenight.server.web.drawing import Drawing, Picture, Readers, Renderer
from gamenight.server.web.navigation import Bookmark, Navigation
from gamenight.server.web.parts import Page, Part
from gamenight.server.web.rendering import EDITION

_RECENT_UPDATES = 50
_KEPT_PICTURES = 60


class Hello(Request, frozen=True):
    path: Annotated[str, msgspec.Meta(max_length=2000)]
    keep: Bookmark | None = None
    loaded: bool = False
    """Whether the page has just been loaded, and is not only regaining its link."""


class Tap(Request, frozen=True):
    control: str
    seen: int
    """The number of the update that it was made on."""
    text: str = ""


class Ping(Request, frozen=True): ...


_MESSAGES = msgspec.json.Decoder(Hello | Tap | Ping)


class Tab:
    def __init__(self, session: Session, wake: Callable[[], None], renderer: Renderer) -> None:
        """`wake` asks for a call of `update`."""
        self.session, self._wake = session, wake
        self.navigation: Navigation | None = None
        """There is none until the page has said hello."""
        self._regions, self._is_stale = Regions(renderer), True
        self._used: set[tuple[str, int, str]] = set()
        self._answers: list[str] = []
        """The controls whose taps the next update answers, carried out or not."""
        self._number, self._owes_an_answer = 0, False
        self._extras: dict[str, object] = {}
        self._alarm: Timer | None = None

    @property
    def pictures(self) -> dict[str, Picture]:
        return self._regions.pictures

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self.navigation:
            self.navigation.close()
        self.session.disconnect()

    # Hearing

    def hear(self, data: str | bytes) -> None:
        """Every message is answered, or the page would take its link for dead."""
        self._owes_an_answer = True
        self._wake()  # Before a move wakes anyone else, so that this page is answered first.
        try:
            match _MESSAGES.decode(data):
                case Hello(path, keep, loaded) if not self.navigation:
                    self._extras["edition"] = EDITION
                    self.navigation = Navigation(self.session, self.redraw, path)
                    self.navigation.come_back_to(keep, loaded=loaded)
                case Tap() as tap if self.navigation:
                    self._tap(self.navigation, tap)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            self._extras["refusal"] = f"That is not a valid message: {clean(str(error))[:200]}"
        except Refusal as refusal:
            if self.navigation:
                self.navigation.tell(refusal.words)

    def _tap(self, navigation: Navigation, tap: Tap) -> None:
        self._answers.append(tap.control)
        if (tap.control, tap.seen, tap.text) in self._used or not self._is_recent(tap.seen):
            return
        if self._is_stale:  # The table has moved on since the last update.
            self._draw(navigation)
        if (control := self._regions.control_of(tap.control)) is None:
            return
        self._used = {each for each in self._used if self._is_recent(each[1])}
        self._used.add((tap.control, tap.seen, tap.text))
        self._is_stale, before = True, self.session.player
        navigation.take(control, tap.text)
        self._extras["done"] = tap.control
        if self.session.player != before:
            code = navigation.last_rejoin_code
            self._extras |= {"adopt": code} if code else {"switchBack": True}

    def _is_recent(self, number: int) -> bool:
        return 0 <= self._number - number < _RECENT_UPDATES

    # Drawing

    def update(self) -> dict[str, object] | None:
        """What has changed since the last, if anything has."""
        update, self._extras = self._extras, {}
        if self._answers:
            update["answers"], self._answers = self._answers, []
        if self._is_stale and self.navigation:
            self._draw(self.navigation)
        if changes := self._regions.changes():
            self._number += 1
            update |= {"number": self._number, "parts": changes}
        owed, self._owes_an_answer = self._owes_an_answer, False
        return update if update or owed else None

    def redraw(self) -> None:
        self._is_stale = True
        self._wake()

    def _draw(self, navigation: Navigation) -> None:
        soon = navigation.catch_up()
        self._is_stale = False
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None if soon is None else self.session.clock.later(soon, self.redraw)
        self._regions.show(navigation.page(), navigation.readers)
        self._regions.forget_old_pictures(all_of_them=not self.session.at_table)


class _Region(NamedTuple):
    parts: list[Part]
    readers: Readers
    drawing: Drawing


class Regions:
    """What each region of one page shows. Only a region that changes is drawn again."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._regions: dict[str, _Region] = {}
        self._sent: dict[str, int] = {}
        self._unsent: dict[str, str] = {}
        self.pictures: dict[str, Picture] = {}
        """Those that this browser may fetch."""

    def show(self, page: Page, readers: Readers) -> None:
        for name, parts in page.regions.items():
            if (shown := self._regions.get(name)) and shown[:2] == (parts, readers):
                continue
            draw = Drawing(readers, self._renderer)
            self._unsent[name] = str(draw(tuple(parts))).strip()
            self._regions[name] = _Region(parts, readers, draw)
            for digest, picture in draw.pictures.items():
                self.pictures.pop(digest, None)
                self.pictures[digest] = picture

    def forget_old_pictures(self, *, all_of_them: bool) -> None:
        """A picture that has just gone may still be on its way to the browser, or be zoomed."""
        if len(self.pictures) <= _KEPT_PICTURES and not all_of_them:
            return
        shown = {digest for each in self._regions.values() for digest in each.drawing.pictures}
        gone = [digest for digest in self.pictures if digest not in shown]
        for digest in gone if all_of_them else gone[:-_KEPT_PICTURES]:
            del self.pictures[digest]

    def control_of(self, token: str) -> Control | None:
        found = (each.drawing.controls.get(token) for each in self._regions.values())
        return next((each for each in found if each is not None), None)

    def changes(self) -> dict[str, str]:
        """The first time, that is every region, so nothing of an older page is left."""
        unsent, self._unsent = self._unsent, {}
        changes = {name: x for name, x in unsent.items() if hash(x) != self._sent.get(name)}
        self._sent |= {name: hash(html) for name, html in changes.items()}
        return changes
