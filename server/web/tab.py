"""One open page: where it is, what it was last sent, and what its taps do."""

import re
from collections.abc import Callable
from typing import Annotated, Literal

import msgspec

from gamenight.engine.clock import Timer
from gamenight.engine.play import commands as c
from gamenight.engine.play import lobby_menus, prompts
from gamenight.engine.play.connection import Connection, NameNeeded
from gamenight.engine.play.entries import Submenu
from gamenight.engine.play.replay import Replay
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean
from gamenight.server.web.page import Effect, Page, Picture
from gamenight.server.web.places import AtTable, InLobby, InReplay, Place, SavedPlace, WaitingTv
from gamenight.server.web.rendering import EDITION, parts_of

Panel = Literal["", "menu", "chat", "rules", "invite", "code", "history", "meaning", "more"]

_PATH = re.compile(r"/([A-Za-z]{4})(/tv)?/?", re.IGNORECASE)
_NOTICE_SECONDS = 6
_KEPT_PICTURES = 60


class Hello(c.Message, frozen=True):
    path: Annotated[str, msgspec.Meta(max_length=100)]
    keep: SavedPlace | None = None


class Tap(c.Message, frozen=True):
    control: str
    seen: int
    """The number of the update that it was made on."""
    text: str = ""


class Ping(c.Message, frozen=True): ...


_MESSAGES = msgspec.json.Decoder(Hello | Tap | Ping)


class Tab:
    def __init__(self, connection: Connection, wake: Callable[[], None]) -> None:
        """`wake` asks for a call of `update`."""
        self.connection, self._wake = connection, wake
        self._is_stale = True
        self.panel: Panel = ""
        self.question: Submenu | None = None
        self.notice, self._notice_ends = "", 0.0
        self.pictures: dict[str, Picture] = {}
        self._place: Place | None = None
        self._replay: InReplay | None = None
        self._controls: dict[str, Effect] = {}
        self._used: set[tuple[str, int]] = set()
        self._sent: dict[str, int] = {}
        self._number, self._owes_an_answer = 0, False
        self._extras: dict[str, object] = {}
        self._alarm: Timer | None = None
        self._tv = False

    @property
    def is_seated(self) -> bool:
        return bool(self.connection.visit and not self.connection.visit.presence.watching)

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self._place:
            self._place.close()
        self.connection.disconnect()

    # Hearing

    def hear(self, data: str | bytes) -> None:
        """Every message is answered, or the page would take its link for dead."""
        self._owes_an_answer = True
        try:
            match _MESSAGES.decode(data):
                case Hello() as hello if not self._place:
                    self._arrive(hello)
                case Tap() as tap:
                    self._tap(tap)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            self._extras["refusal"] = f"That is not a valid message: {clean(str(error))[:200]}"
        except Refusal as refusal:
            self.tell(str(refusal))
        self._wake()

    def _arrive(self, hello: Hello) -> None:
        """Back to where it was, by itself. Only a newcomer is asked for a name first."""
        connection, found = self.connection, _PATH.fullmatch(hello.path)
        code, self._tv = (found[1].upper(), bool(found[2])) if found else ("", False)
        keep = hello.keep if hello.keep and hello.keep.table == code else None
        self._place = InLobby(self, code)
        self._extras["edition"] = EDITION
        connection.subscribe(self.redraw, self._dismissed)
        mine = bool(code) and any(x.mine and x.code == code for x in connection.tables())
        if self._tv:
            self._place = waiting = WaitingTv(self, code)
            waiting.try_again()
        elif keep and keep.watching and not (keep.claiming and mine):
            self.do(c.Watch(code))
        elif keep or mine:
            self.do(c.Join(code))
        if keep and isinstance(place := self._place_now(), AtTable):
            place.restore(keep)

    def _tap(self, tap: Tap) -> None:
        if (tap.control, tap.seen) in self._used or not 0 <= self._number - tap.seen < 50:
            return
        if self._is_stale:  # The table has moved on since the last update.
            self._draw()
        if effect := self._controls.get(tap.control):
            self._used = {each for each in self._used if self._number - each[1] < 50}
            self._used.add((tap.control, tap.seen))
            self.notice, self._is_stale = "", True
            effect(tap.text)
            self._extras["done"] = tap.control

    # What controls do

    def do(self, command: c.Command) -> None:
        before = self.connection.identity
        try:
            self.connection.do(command)
        except NameTaken as taken:
            if not taken.table:
                raise
            if isinstance(command, c.Join) and command.name:  # A claim is made under this name.
                self.connection.do(c.Name(command.name))
            self.question = lobby_menus.name_taken(taken)
            return
        except NameNeeded as needed:
            self.question = lobby_menus.name_needed(needed)
            return
        self.question = None
        if isinstance(command, c.Arrival | c.Leave | c.Pause | c.EndGame | c.Start | c.Describe):
            self.panel = ""
        if self.connection.identity != before and isinstance(command, c.Rejoin | c.Join):
            self._extras["adopt"] = (
                command.code if isinstance(command, c.Rejoin) else command.rejoin
            )

    def open(self, panel: Panel) -> None:
        self.panel, self.question = panel, None

    def replay(self, match: str) -> None:
        self.show_replay(self.connection.replay(match))

    def show_replay(self, replay: Replay, *, at_the_end: bool = False) -> None:
        self._replay, self.panel = InReplay(self, replay, len(replay) - 1 if at_the_end else 0), ""

    def close_replay(self) -> None:
        self._replay = None

    def go_home(self) -> None:
        if self._place:
            self._place.close()
        self._place, self._tv = InLobby(self, ""), False

    def tell(self, notice: str) -> None:
        self.notice, self._notice_ends = notice, self.connection.clock.now() + _NOTICE_SECONDS
        self.redraw()

    def _dismissed(self, why: str) -> None:
        self.tell(why)
        self._notice_ends, self.panel = float("inf"), ""

    # Drawing

    def update(self) -> dict[str, object] | None:
        """What has changed since the last, if anything has."""
        update, self._extras = self._extras, {}
        changes = self._changes() if self._is_stale else {}
        if changes:
            self._number += 1
            update |= {"number": self._number, "parts": changes}
        owed, self._owes_an_answer = self._owes_an_answer, False
        return update if update or owed else None

    def redraw(self) -> None:
        self._is_stale = True
        self._wake()

    def _changes(self) -> dict[str, str]:
        self._is_stale = False
        drawn, before = self._draw(), self._sent
        self._sent = {name: hash(html) for name, html in drawn.items()}
        parts = ((name, drawn.get(name, "")) for name in sorted(drawn.keys() | before.keys()))
        return {name: html for name, html in parts if hash(html) != before.get(name, 0)}

    def _place_now(self) -> Place | None:
        visit, place = self.connection.visit, self._place
        if visit and not (isinstance(place, AtTable) and place.visit is visit):
            self._place = AtTable(self, visit, tv=self._tv)
        elif not visit and isinstance(place, AtTable) and place.tv:
            self._place = WaitingTv(self, place.table.code, self.notice)
            self.notice = ""
        elif not visit and isinstance(place, AtTable):
            self.go_home()
        return self._place

    def _draw(self) -> dict[str, str]:
        if not (beneath := self._place_now()):
            return {}
        place = self._replay or beneath
        clock, page = self.connection.clock, Page(self.do, place.act)
        if clock.now() >= self._notice_ends:
            self.notice = ""
        soon = [*place.follow(page), self._notice_ends - clock.now() if self.notice else None]
        if self._alarm:
            self._alarm.cancel()
        wait = min((each for each in soon if each is not None), default=float("inf"))
        self._alarm = clock.later(wait, self.redraw) if wait < float("inf") else None
        context = {"tab": self, "place": place, "prompts": prompts, "lobby_menus": lobby_menus}
        context |= {"page": page, "people": page.people, "connection": self.connection, "c": c}
        parts = parts_of(place.template, beneath=beneath, **context)
        self._controls = page.controls
        # A picture that has just gone may still be on its way to the browser, or be zoomed.
        older = [each for each in self.pictures.items() if each[0] not in page.pictures]
        self.pictures = (
            dict(older[-_KEPT_PICTURES:] if self.connection.visit else ()) | page.pictures
        )
        return parts
