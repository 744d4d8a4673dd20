"""Where one page is, what is open on it, and what its taps do."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, unquote

import msgspec
from msgspec.structs import replace

from gamenight.engine.play import commands as c
from gamenight.engine.play import lobby_menus
from gamenight.engine.play.connection import Connection, NameNeeded
from gamenight.engine.play.entries import Offer, Submenu
from gamenight.engine.play.replay import Replay
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.play.shown_replay import ShownReplay
from gamenight.engine.presenting.scene import Control, Medium
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.words.message import (
    Verbatim,
    Words,
    joined,
    say,
)
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean
from gamenight.server.web import requests
from gamenight.server.web.drawing import Readers
from gamenight.server.web.pages import lobby, replay, sheets, table
from gamenight.server.web.parts import Meta, Page, Paragraph, Sheet
from gamenight.server.web.requests import OpenSheet
from gamenight.server.web.saved_place import SavedPlace
from gamenight.server.web.waiting_tv import WaitingTv

_PATH = re.compile(r"/([^/]*)(/tv)?/?", re.IGNORECASE)
_NOTICE_SECONDS = 6
_IN_THE_MENU = ("rules", "invite", "code", "history")
_TITLE = Verbatim("gamenight")
_CLOSE_THE_SHEET = c.Arrival | c.Leave | c.Pause | c.EndGame | c.Start | c.Describe


class _Question(NamedTuple):
    menu: Submenu
    about: c.Command


class Place:
    def __init__(self, connection: Connection, changed: Callable[[], None], path: str) -> None:
        self._connection, self._changed = connection, changed
        found = _PATH.fullmatch(path)
        self._code = clean(unquote(found[1]))[:20].upper() if found else ""
        """The table that the page is at, or is on its way to."""
        self._medium = Medium.TV if found and found[2] else Medium.PAGE
        self._table: ShownTable | None = None
        self._waiting_tv: WaitingTv | None = None
        self._replay: ShownReplay | None = None
        self._sheet = OpenSheet()
        self._question: _Question | None = None
        self._unconfirmed: Offer | None = None
        self._asks_for_a_code = connection.lacks_a_code
        self._no_such_table: Words | None = None
        self._stepped_away_from = SavedPlace("")
        self._notice: Words | None = None
        self._notice_ends: float | None = None
        self.last_rejoin_code: str | None = None
        connection.subscribe(changed, self._dismissed)

    def close(self) -> None:
        """Frees a replay now. Left to the collector, long games would hold up every table."""
        self._stop_waiting()
        self._replay = None

    def _stop_waiting(self) -> None:
        if self._waiting_tv:
            self._waiting_tv.stop()
        self._waiting_tv = None

    def tell(self, notice: Words) -> None:
        self._notice, self._notice_ends = notice, self._connection.clock.now() + _NOTICE_SECONDS
        self._changed()

    def _dismissed(self, why: Words) -> None:
        self.tell(why)
        self._notice_ends, self._sheet = None, OpenSheet()

    # Coming back

    def come_back_to(self, saved: SavedPlace | None, *, loaded: bool) -> None:
        """Go to the table in the address, and open what was open. A newcomer is asked first."""
        connection, code = self._connection, self._code
        asked_for = saved.asked_for if saved else None
        self._asks_for_a_code &= not (saved and saved.has_no_code)
        saved = saved if saved and saved.table == code else None
        mine = bool(code) and any(x.mine and x.code == code for x in connection.tables())
        watching = bool(saved and saved.watching and not (saved.claiming and mine))
        if self._medium is Medium.TV:
            self._waiting_tv = WaitingTv(connection, code, self._changed, None)
            self._waiting_tv.try_again()
        elif code and not self._is_a_table(code):
            return
        elif saved and not loaded and connection.is_there_already(code, watching=watching):
            self._code = ""
            self._dismissed(say("You are at that table in another tab, or on another device."))
            return
        elif code and watching:
            self._do(c.Watch(code))
        elif code and (saved or mine):
            self._do(c.Join(code))
        if asked_for:
            self._do(asked_for)
        if saved:
            self._restore(saved)

    def _is_a_table(self, code: str) -> bool:
        try:
            self._connection.check_table(code)
        except Refusal as refusal:
            self._no_such_table = refusal.words
        return self._no_such_table is None

    def _restore(self, saved: SavedPlace) -> None:
        self.catch_up()
        self._sheet = saved.sheet
        if self._table and self._table.visit:
            self._table.visit.wants_hints, presenter = saved.hints, self._table.presenter
            if presenter and str(presenter.step) == saved.step:
                presenter.restore_draft(saved.draft)
        if self._table and saved.missed_the_ending:
            self._table.offer_the_last_ending()
        if saved.replay:
            with suppress(Refusal):  # It may have been erased since.
                self._open_replay(self._connection.replay(saved.replay), saved.replay_step)

    @property
    def _saved(self) -> SavedPlace:
        has_no_code = not self._asks_for_a_code and self._connection.lacks_a_code
        saved = SavedPlace("", sheet=self._sheet, has_no_code=has_no_code and not self._table)
        if self._question and isinstance(self._question.about, c.Join | c.New):
            saved = replace(saved, asked_for=self._question.about)
        if self._replay:
            match, step = self._replay.replay.summary.id, self._replay.step
            saved = replace(saved, replay=match, replay_step=step)
        if self._table and (visit := self._table.visit):
            watching, claiming = visit.presence.watching, bool(visit.presence.claims)
            saved = replace(saved, table=self._code, hints=visit.wants_hints)
            saved = replace(saved, watching=watching, claiming=claiming)
            saved = replace(saved, missed_the_ending=bool(self._table.missed_ending))
            if (presenter := self._table.presenter) and (draft := presenter.save_draft()):
                saved = replace(saved, step=str(presenter.step), draft=draft)
        return saved

    # Taps

    def take(self, target: requests.Target, text: str) -> None:
        """`text` is whatever was typed into the control's field."""
        self._notice = self._unconfirmed = None
        match target:
            case Offer():
                command = target.filled(text)
                if target.blank:
                    self._unconfirmed = lobby_menus.taking_over(self._connection, command)
                if not self._unconfirmed:
                    self._do(command)
            case requests.AskFirst(offer):
                self._unconfirmed = offer
            case Control() if self._table:
                if self._table.use(target, text):
                    self._sheet = OpenSheet("meaning")
            case OpenSheet():
                self._sheet, self._question = target, None
            case requests.Uncover() if self._table:
                self._table.uncover()
            case requests.OpenReplay(match):
                self._open_replay(self._connection.replay(match), 0)
                self._sheet = OpenSheet()
            case requests.OpenTheLastGame() if self._table:
                self._open_replay(last := self._table.look_at_the_last_game(), len(last))
                self._sheet = OpenSheet()
            case requests.GoToStep(step) if self._replay:
                self._replay.go_to(step)
            case requests.CloseReplay():
                self._replay = None
            case requests.TryAgain() if self._waiting_tv:
                self._waiting_tv.try_again()
            case requests.GoToTheLobby():
                self._stop_waiting()
                self._stepped_away_from = self._saved
                self._connection.step_away()
                self._asks_for_a_code = False
                self._code, self._medium, self._no_such_table = "", Medium.PAGE, None

    def _do(self, command: c.Command) -> None:
        try:
            self._connection.do(command)
        except NameTaken as taken:
            if not taken.table:
                raise
            self._question = _Question(lobby_menus.name_taken(taken), command)
            return
        except NameNeeded as needed:
            self._question = _Question(lobby_menus.name_needed(needed), command)
            return
        self._question = None
        if isinstance(command, _CLOSE_THE_SHEET):
            self._sheet = OpenSheet()
        if isinstance(command, c.Join) and command.table == self._stepped_away_from.table:
            self._restore(self._stepped_away_from)
            self._stepped_away_from = SavedPlace("")
        match command:
            case c.Rejoin(code) | c.Join(rejoin=str(code)):
                self.last_rejoin_code = code
            case c.SwitchBack():
                self.last_rejoin_code = None

    def _open_replay(self, game: Replay, step: int) -> None:
        self._replay = ShownReplay(self._connection, game, Medium.PAGE, step)

    # What is shown

    def catch_up(self) -> float | None:
        """Take in how things stand. Returns how soon something will change by itself."""
        self._follow_the_connection()
        soon = [self._follow_the_replay()]
        if self._table and not self._replay:
            soon.append(self._table.catch_up(reading_the_chat=self._sheet.name == "chat"))
            if news := self._table.loss or self._table.news:
                self.tell(news)
        if self._notice and self._notice_ends is not None:
            if (left := self._notice_ends - self._connection.clock.now()) > 0:
                soon.append(left)
            else:
                self._notice = None
        return min((each for each in soon if each is not None), default=None)

    def _follow_the_replay(self) -> float | None:
        try:
            return self._replay.catch_up() if self._replay else None
        except Refusal as refusal:
            self._replay = None
            self.tell(refusal.words)
            return None

    def _follow_the_connection(self) -> None:
        visit = self._connection.visit
        if visit and not (self._table and self._table.visit is visit):
            self._stop_waiting()
            self._table = ShownTable(self._connection, self._medium)
            self._code, self._no_such_table = self._table.table.code, None
            self._asks_for_a_code = False
            if notice := self._table.table.notice:
                self.tell(notice)
        elif self._table and not visit and self._medium is Medium.TV:
            self._waiting_tv = WaitingTv(self._connection, self._code, self._changed, self._notice)
            self._table = self._notice = None
        elif self._table and not visit:
            self._table, self._code = None, ""

    @property
    def readers(self) -> Readers:
        members = self._table.table.members if self._table else ()
        if self._replay:
            members = self._replay.presenter.match.members
        return Readers(members, self._connection.language)

    def page(self) -> Page:
        page, title = self._page_beneath()
        if self._unconfirmed:
            page.panel = [sheets.confirmation(self._unconfirmed)]
        elif self._question:
            page.panel = [sheets.question(self._question.menu)]
        if page.panel and isinstance(sheet := page.panel[0], Sheet):
            my_move = "my-move" in page.classes and self._sheet.name != "meaning"
            page.panel = [replace(sheet, refusal=self._notice, my_move=my_move)]
        else:
            self._sheet = OpenSheet()  # What it was about has gone, and must not open again.
            page.notice.append(Paragraph(self._notice))
        path = f"/{quote(self._code)}/tv" if self._medium is Medium.TV else f"/{quote(self._code)}"
        classes = tuple(page.classes) or ("lobby",)
        keep = (
            "" if (saved := self._saved) == SavedPlace("") else msgspec.json.encode(saved).decode()
        )
        page.meta.append(Meta(title, path, classes, keep, tuple(self._levels(page))))
        return page

    def _page_beneath(self) -> tuple[Page, Words]:
        """With its title."""
        connection = self._connection
        if self._replay:
            title = joined(" · ", (say("Replay"), self._replay.replay.game.name))
            return replay.replay_page(connection, self._replay, self._sheet), title
        if self._table:
            return table.table_page(self._table, self._sheet), table.title(self._table)
        if self._waiting_tv:
            return lobby.waiting_tv(self._waiting_tv), _TITLE
        if self._no_such_table:
            return lobby.no_such_table(self._no_such_table), _TITLE
        if self._asks_for_a_code and not self._code:
            return lobby.asking_for_a_code(connection), _TITLE
        if self._code or not connection.is_named:
            return lobby.welcome(connection, self._code), _TITLE
        return lobby.lobby(connection, self._sheet), _TITLE

    def _levels(self, page: Page) -> Iterator[requests.Target]:
        if self._table and self._medium is Medium.PAGE:
            yield requests.GoToTheLobby()
        if self._replay:
            yield requests.CloseReplay()
        if page.panel:
            yield OpenSheet()
        if page.panel and self._table and self._sheet.name in _IN_THE_MENU:
            yield OpenSheet("menu")
