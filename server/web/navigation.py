"""Where one page is, and how it comes back there. Its session's screens say what it shows."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated
from urllib.parse import quote, unquote

import msgspec
from msgspec.structs import replace

from gamenight.engine.game.controls import Close, Control, Open
from gamenight.engine.game.scene import Medium
from gamenight.engine.session import commands as c
from gamenight.engine.session import group_screen
from gamenight.engine.session.lobby_screen import JOIN
from gamenight.engine.session.screen import GroupScreen, LobbyScreen, ReplayScreen, TableScreen
from gamenight.engine.session.screens import Screens
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean
from gamenight.server.web.drawing import Readers
from gamenight.server.web.pages import group, lobby, replay, sheets, table
from gamenight.server.web.parts import Meta, Page, Paragraph, Sheet
from gamenight.server.web.waiting_tv import WaitingTv

_Short = Annotated[str, msgspec.Meta(max_length=200)]


class Bookmark(msgspec.Struct, frozen=True, omit_defaults=True):
    table: _Short
    """Its code, or nothing in the lobby."""
    watching: bool = False
    hints: bool = False
    step: _Short = ""
    """The decision that the draft is for."""
    draft: _Short = ""
    claiming: bool = False
    sheet: Open | None = None
    replay: _Short = ""
    replay_step: int = 0
    asked_for: c.Join | c.New | c.JoinGroup | None = None
    """What led to the question about their name that is still open."""
    missed_the_ending: bool = False
    has_no_code: bool = False
    """Whether they were asked for a table's code, and went on without one."""
    in_a_group: bool = False
    claims: _Short = ""
    """The member that they have asked to be let back as."""


_PATH = re.compile(r"/([^/]*)(/tv)?/?", re.IGNORECASE)
_GROUP_PATH = re.compile(r"/g/([^/]*)(/tv)?/?", re.IGNORECASE)
_NOTICE_SECONDS = 6
_BACK = Control(say("Back"), Close())


class Navigation:
    def __init__(self, session: Session, changed: Callable[[], None], path: str) -> None:
        self._session, self._changed = session, changed
        found = (of_a_group := _GROUP_PATH.fullmatch(path)) or _PATH.fullmatch(path)
        named = clean(unquote(found[1]))[:20].upper() if found else ""
        self._invitation = named if of_a_group else ""
        """That of the group that the page is on its way to."""
        self._code = "" if of_a_group else named
        """The table that the page is at, or is on its way to."""
        self.screens = Screens(session, Medium.TV if found and found[2] else Medium.PAGE)
        self._at_table: object = None
        self._was_in_a_group = False
        self._waiting_tv: WaitingTv | None = None
        self._asks_for_a_code = session.lacks_a_code
        self._no_such_table: Words | None = None
        self._stepped_away_from = Bookmark("")
        self._notice: Words | None = None
        self._notice_ends: float | None = None
        self.last_rejoin_code: str | None = None
        session.subscribe(changed, self._dismissed)

    @property
    def _is_a_tv(self) -> bool:
        return self.screens.medium is Medium.TV

    def close(self) -> None:
        self._stop_waiting()
        self.screens.close_all()

    def _stop_waiting(self) -> None:
        if self._waiting_tv:
            self._waiting_tv.stop()
        self._waiting_tv = None

    def tell(self, notice: Words) -> None:
        self._notice, self._notice_ends = notice, self._session.clock.now() + _NOTICE_SECONDS
        self._changed()

    def _dismissed(self, why: Words) -> None:
        self.tell(why)
        self._notice_ends = None

    # Coming back

    def come_back_to(self, saved: Bookmark | None, *, loaded: bool) -> None:
        """Go to the table in the address, and open what was open. A newcomer is asked first."""
        session, code = self._session, self._code
        asked_for = saved.asked_for if saved else None
        self._asks_for_a_code &= not (saved and saved.has_no_code)
        saved = saved if saved and saved.table == code else None
        mine = bool(code) and any(x.mine and x.code == code for x in session.tables())
        watching = bool(saved and saved.watching and not (saved.claiming and mine))
        if self._invitation:
            self._come_to_the_group(saved)
        elif self._is_a_tv:
            self._waiting_tv = WaitingTv(session, code, self._changed, None)
            self._waiting_tv.try_again()
        elif code and not self._is_a_table(code):
            return
        elif saved and not loaded and session.is_there_already(code, watching=watching):
            self._code = ""
            self._dismissed(say("You are at that table in another tab, or on another device."))
            return
        elif code and watching:
            self.screens.do(c.Watch(code))
        elif code and (saved or mine):
            self.screens.do(c.Join(code))
        if saved:
            self._restore(saved)
        if asked_for:
            self.screens.do(asked_for)

    def _come_to_the_group(self, saved: Bookmark | None) -> None:
        """A newcomer is asked for their name first."""
        self._asks_for_a_code = False
        try:
            group = self._session.group_with(self._invitation)
        except Refusal as refusal:
            self._no_such_table, self._invitation = refusal.words, ""
            return
        coming = c.JoinGroup(
            self._invitation, tv=self._is_a_tv, stay=bool(saved and saved.in_a_group)
        )
        if self._is_a_tv or group.record.member(self._session.player.id):
            self.screens.do(coming)
        elif saved and saved.claims:
            self.screens.do(replace(coming, name=saved.claims, claim=True))

    def _is_a_table(self, code: str) -> bool:
        try:
            self._session.check_table(code)
        except Refusal as refusal:
            self._no_such_table = refusal.words
        return self._no_such_table is None

    def _restore(self, saved: Bookmark) -> None:
        self.catch_up()
        if shown := self.screens.table:
            shown.at_table.wants_hints = saved.hints
            if shown.presenter and str(shown.presenter.step) == saved.step:
                shown.presenter.restore_draft(saved.draft)
            if saved.missed_the_ending:
                shown.offer_the_last_ending()
        if saved.replay:
            with suppress(Refusal):  # It may have been erased since.
                self.screens.open_replay(self._session.replay(saved.replay), saved.replay_step)
        if saved.sheet:
            self.screens.press(Control(say("Back"), saved.sheet))

    @property
    def _saved(self) -> Bookmark:
        screens, shown = self.screens, self.screens.table
        has_no_code = not (self._asks_for_a_code or shown) and self._session.lacks_a_code
        saved = Bookmark("", sheet=screens.dialog, has_no_code=has_no_code)
        saved = replace(saved, asked_for=screens.asked_for)
        if (in_group := self._session.in_group) and not shown:
            saved = replace(saved, in_a_group=True, claims=in_group.visit.claims or "")
        for screen in (each for each in screens.shown if isinstance(each, ReplayScreen)):
            saved = replace(saved, replay=screen.replay.summary.id, replay_step=screen.step)
        if shown:
            visit = shown.at_table.visit
            saved = replace(saved, table=self._code, hints=shown.at_table.wants_hints)
            saved = replace(saved, watching=visit.watching, claiming=bool(visit.claims))
            saved = replace(saved, missed_the_ending=bool(shown.missed_ending))
            if (presenter := shown.presenter) and (draft := presenter.save_draft()):
                saved = replace(saved, step=str(presenter.step), draft=draft)
        return saved

    # Taps

    def take(self, control: Control, text: str) -> None:
        """`text` is whatever was typed into the control's field."""
        self._notice = None
        if isinstance(control.request, lobby.TryAgain) and self._waiting_tv:
            self._waiting_tv.try_again()
        elif isinstance(control.request, lobby.GoToTheLobby):
            self._go_to_the_lobby()
        elif control == JOIN and self._no_such_table:
            self._try_another_code(text)
        else:
            has_no_field = control.step is not None and not text
            self._note_what_was_done(self.screens.press(control, None if has_no_field else text))

    def _try_another_code(self, code: str) -> None:
        """Whatever comes of it takes the place of the last refusal."""
        self._code, self._no_such_table = "", None
        try:
            self._note_what_was_done(self.screens.press(JOIN, code))
        except Refusal as refusal:
            self._no_such_table = refusal.words

    def _go_to_the_lobby(self) -> None:
        self._stop_waiting()
        self._stepped_away_from = self._saved
        self._session.step_away()
        self._asks_for_a_code, self._code, self._no_such_table = False, "", None
        self._invitation = ""
        self.screens = Screens(self._session, Medium.PAGE)

    def _note_what_was_done(self, command: object) -> None:
        if isinstance(command, c.Join) and command.table == self._stepped_away_from.table:
            self._restore(self._stepped_away_from)
            self._stepped_away_from = Bookmark("")
        match command:
            case c.Rejoin(code) | c.Join(rejoin=str(code)):
                self.last_rejoin_code = code
            case c.SwitchBack():
                self.last_rejoin_code = None

    # What is shown

    def catch_up(self) -> float | None:
        """Take in how things stand. Returns how soon something will change by itself."""
        soon, beneath = [self.screens.catch_up()], self.screens.shown[0]
        self._follow_the_session()
        news = (beneath.loss or beneath.news) if isinstance(beneath, TableScreen) else None
        if news := self.screens.refusal or news:
            self.tell(news)
        if self._notice and self._notice_ends is not None:
            if (left := self._notice_ends - self._session.clock.now()) > 0:
                soon.append(left)
            else:
                self._notice = None
        return min((each for each in soon if each is not None), default=None)

    def _follow_the_session(self) -> None:
        if self._session.in_group:
            self._invitation, self._no_such_table, self._asks_for_a_code = "", None, False
            self._was_in_a_group = True
        earlier, self._at_table = self._at_table, self._session.at_table
        if self._at_table is earlier:
            return
        if shown := self.screens.table:
            self._stop_waiting()
            self._code, self._no_such_table, self._asks_for_a_code = shown.table.code, None, False
            if shown.table.notice:
                self.tell(shown.table.notice)
        elif self._is_a_tv and not self._was_in_a_group:
            self._waiting_tv = WaitingTv(self._session, self._code, self._changed, self._notice)
            self._notice = None
        else:
            self._code = ""

    @property
    def _whole_screen(self) -> LobbyScreen | GroupScreen | TableScreen | ReplayScreen:
        """The one that fills the page. Any above it is a sheet."""
        kinds = LobbyScreen | GroupScreen | TableScreen | ReplayScreen
        return next(each for each in reversed(self.screens.shown) if isinstance(each, kinds))

    @property
    def readers(self) -> Readers:
        match self._whole_screen:
            case TableScreen(table=shown):
                return Readers(shown.seats, self._session.language)
            case ReplayScreen(presenter=presenter):
                return Readers(presenter.match.seats, self._session.language)
        return Readers((), self._session.language)

    def page(self) -> Page:
        whole, top = self._whole_screen, self.screens.shown[-1]
        page = self._page_of(whole)
        if top is not whole and (opened := sheets.sheet(top, whole, self._session)):
            page.panel = [opened]
        if page.panel and isinstance(sheet := page.panel[0], Sheet):
            my_move = "my-move" in page.classes and top.name not in ("text", "confirmation")
            page.panel = [replace(sheet, refusal=self._notice, my_move=my_move)]
        else:
            page.notice.append(Paragraph(self._notice))
            if top is not whole:  # What it was about has gone, and must not open again.
                self.screens.press(_BACK)
                self._changed()
        saved = self._saved
        keep = "" if saved == Bookmark("") else msgspec.json.encode(saved).decode()
        title = table.title(whole) if isinstance(whole, TableScreen) else whole.title
        levels = [group_screen.TO_THE_LOBBY] if self._session.in_group else []
        levels += [lobby.TO_THE_LOBBY] if self.screens.table else []
        levels = [] if self._is_a_tv else levels
        levels += [_BACK] * len(self.screens.shown[1:])
        classes, theme = tuple(page.classes) or ("lobby",), self._session.profile.theme
        page.meta.append(Meta(title, self._path, classes, keep, tuple(levels), theme))
        return page

    @property
    def _path(self) -> str:
        """A group's TV keeps the group's, whichever table it shows."""
        place, in_group = quote(self._code), self._session.in_group
        if in_group and (self._is_a_tv or not self.screens.table):
            place = f"g/{in_group.group.record.invitation}"
        elif self._invitation:
            place = f"g/{quote(self._invitation)}"
        return f"/{place}/tv" if self._is_a_tv and place else f"/{place}"

    def _page_of(self, screen: LobbyScreen | GroupScreen | TableScreen | ReplayScreen) -> Page:
        session, opened = self._session, self.screens.dialog
        if isinstance(screen, ReplayScreen):
            return replay.replay_page(screen, self.screens.shown[0], opened, session)
        if isinstance(screen, TableScreen):
            return table.table_page(screen, opened, session, tv=self._is_a_tv)
        if isinstance(screen, GroupScreen):
            return group.group_page(screen, session, tv=self._is_a_tv)
        if self._invitation:
            return lobby.welcome_to_a_group(session, self._invitation)
        if self._waiting_tv:
            return lobby.waiting_tv(self._waiting_tv)
        if self._no_such_table:
            return lobby.no_such_table(self._no_such_table)
        if self._asks_for_a_code and not self._code:
            return lobby.asking_for_a_code(session)
        if self._code or not session.is_named:
            return lobby.welcome(session, self._code)
        return lobby.lobby(screen)
