"""Where a page can be: in the lobby, at a table or in a replay. Each has its template."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated, ClassVar

import msgspec

from gamenight.engine.play import commands as c
from gamenight.engine.play import lobby_menus
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import Blank, Offer, asking
from gamenight.engine.play.replay import Replay
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.play.table_menus import SAY
from gamenight.engine.play.visit import Visit
from gamenight.engine.table.lobby import NoSuchTable
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import NAME_CELLS
from gamenight.server.web.boards import AnyBoard, board_for
from gamenight.server.web.page import Page
from gamenight.server.web.people import people_of

if TYPE_CHECKING:
    from gamenight.server.web.tab import Tab

TV_RETRY_SECONDS = 3

_Short = Annotated[str, msgspec.Meta(max_length=200)]


class SavedPlace(msgspec.Struct):
    """What a browser keeps for its page, and hands back when it reconnects."""

    table: _Short
    watching: bool = False
    hints: bool = False
    step: _Short = ""
    draft: _Short = ""
    claiming: bool = False


class Place:
    template: ClassVar[str]

    def __init__(self, tab: "Tab") -> None:
        self.tab = tab
        self.connection: Connection = tab.connection

    def follow(self, page: Page) -> Iterator[float | None]:
        """Take in how things stand. Yields how soon something will change by itself."""
        yield None

    def act(self, action: object) -> None:
        self.connection.act(action)

    def close(self) -> None:
        """The page has gone from here."""


class InLobby(Place):
    template = "lobby.html"
    tv = False

    def __init__(self, tab: "Tab", code: str) -> None:
        super().__init__(tab)
        self.code = code

    @property
    def asking_a_name(self) -> Offer | None:
        connection = self.connection
        name = connection.profile.name * connection.is_named
        blank = partial(Blank, lobby_menus.WHAT_NAME, NAME_CELLS, suggestion=name)
        if self.code:
            return asking("Join the table", blank(partial(c.Join, self.code, None)))
        return None if connection.is_named else asking("Come in", blank(c.Name))


class WaitingTv(InLobby):
    """A TV that its table has not let in. Nobody holds a TV, so it tries again by itself."""

    tv = True

    def __init__(self, tab: "Tab", code: str, refusal: str = "") -> None:
        super().__init__(tab, code)
        self.refusal, self.tries_again = refusal, True
        self._timer = self.connection.clock.later(TV_RETRY_SECONDS, self.try_again)

    def try_again(self) -> None:
        self.close()
        try:
            self.connection.do(c.Watch(self.code, tv=True))
        except Refusal as refusal:
            # Asking again for a table that is not there would count as guessing.
            self.refusal, self.tries_again = str(refusal), not isinstance(refusal, NoSuchTable)
            if self.tries_again:
                self._timer = self.connection.clock.later(TV_RETRY_SECONDS, self.try_again)
        self.tab.redraw()

    def close(self) -> None:
        self._timer.cancel()


class AtTable(ShownTable[AnyBoard], Place):
    template = "table.html"
    say = SAY

    def __init__(self, tab: "Tab", visit: Visit, *, tv: bool) -> None:
        Place.__init__(self, tab)
        ShownTable.__init__(self, tab.connection)
        self.visit, self.tv = visit, tv
        if notice := self.table.notice:
            tab.tell(notice)

    def follow(self, page: Page) -> Iterator[float | None]:
        yield self.catch_up(reading_the_chat=self.tab.panel == "chat")
        page.people = people_of(self.table.members)
        if not (match := self.table.match):
            self.board = None
            return
        if self.board and self.board.match.id == match.id:
            self.board.move_to(match)
        else:
            self.board = board_for(match, self.connection.clock)
        yield self.board.advance()
        page.step = self.board.step
        self.note_what_is_shown()

    def open_the_last_game(self) -> None:
        self.tab.show_replay(self.look_at_the_last_game(), at_the_end=True)

    @property
    def saved_place(self) -> str:
        presence, board = self.visit.presence, self.board
        step, draft = (str(board.step), board.draft_to_keep) if board else ("", "")
        kept = SavedPlace(
            self.table.code,
            presence.watching,
            self.visit.wants_hints,
            step * bool(draft),
            draft,
            bool(presence.claims),
        )
        return msgspec.json.encode(kept).decode()

    def restore(self, keep: SavedPlace) -> None:
        self.visit.wants_hints = keep.hints
        if match := self.table.match:
            self.board = board_for(match, self.connection.clock)
            if str(self.board.step) == keep.step:
                self.board.restore_draft(keep.draft)

    @property
    def takes_photos(self) -> bool:
        with suppress(Refusal):
            self.connection.check_photo()
            return True
        return False

    def act(self, action: object) -> None:
        super().act(action)
        if self.board:
            self.board.moved(action)


class InReplay(Place):
    """It lies over the lobby, or over a table whose seat they keep."""

    template = "replay.html"

    def __init__(self, tab: "Tab", replay: Replay, step: int) -> None:
        super().__init__(tab)
        self.replay = replay
        self.go_to(step)

    def go_to(self, step: int) -> None:
        self.step = step
        self.board = board_for(self.replay.match_view(step), self.connection.clock)

    def go_on(self, step: int) -> None:
        self.step = step
        self.board.skip()
        self.board.move_to(self.replay.match_view(step))

    @property
    def ending(self) -> bool:
        return self.step == len(self.replay) - 1 and not self.board.lingering

    def follow(self, page: Page) -> Iterator[float | None]:
        page.people = people_of(self.board.match.members)
        yield self.board.advance()
