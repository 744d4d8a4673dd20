"""One open page's end of the protocol: it hears taps, and says which regions have changed."""

from collections.abc import Callable
from typing import Annotated

import msgspec

from gamenight.engine.clock import Timer
from gamenight.engine.game.codec import Request
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean
from gamenight.server.web.bookmark import Bookmark
from gamenight.server.web.drawing import Renderer
from gamenight.server.web.navigation import Navigation
from gamenight.server.web.pictures import Picture
from gamenight.server.web.regions import Regions
from gamenight.server.web.rendering import EDITION

_RECENT_UPDATES = 50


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
    def is_seated(self) -> bool:
        return bool(self.session.at_table and not self.session.at_table.visit.watching)

    @property
    def pictures(self) -> dict[str, Picture]:
        return self._regions.pictures

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self.navigation:
            self.navigation.close()
        self.session.disconnect()

    def tell(self, notice: Words) -> None:
        if self.navigation:
            self.navigation.tell(notice)

    # Hearing

    def hear(self, data: str | bytes) -> None:
        """Every message is answered, or the page would take its link for dead."""
        self._owes_an_answer = True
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
            self.tell(refusal.words)
        self._wake()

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
