"""A table and its match as one screen or page shows them, which can be behind how things stand."""

from typing import Any, Generic, TypeVar

from gamenight.engine.game import Action, View
from gamenight.engine.play import prompts
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.replay import Replay
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.play.table_talk import TableTalk
from gamenight.engine.play.view import MatchView, TableView
from gamenight.engine.story import Line
from gamenight.engine.table.record import Attendance


class ShownMatch(Generic[View, Action]):
    """Its words are the game's. One that lingers says what fits what it shows."""

    match: MatchView[View, Action]

    @property
    def view(self) -> View:
        return self.match.view

    def move_to(self, match: MatchView[View, Action]) -> None:
        """Take in the next view: queue what there is to show, and drop what no longer applies."""
        self.match = match

    @property
    def lingering(self) -> bool:
        """Whether it is still showing something that came before the present view."""
        return False

    @property
    def prompt(self) -> Line:
        return prompts.in_play(self.match)

    @property
    def hint(self) -> Line:
        return self.match.game.hint(self.match.turn)

    @property
    def heading(self) -> str:
        return self.match.game.heading(self.view)

    @property
    def spotlight(self) -> Line:
        return self.match.game.spotlight(self.view)


Board = TypeVar("Board", bound=ShownMatch[Any, Any])


class ShownTable(Generic[Board]):
    def __init__(self, connection: Connection) -> None:
        self.connection, self.menus = connection, TableMenus(connection)
        self.talk = TableTalk(connection.clock, self.table)
        self.board: Board | None = None
        """The front end sets it, while there is a match."""
        self._uncovered_for: int | None = None
        self.last_game = self._find_the_last_game()
        """The one that they saw at this table before the match at hand."""
        self.missed_ending: Attendance | None = None
        """The same, if the table went on before they had seen who won."""
        self._ending_seen = self.last_game and self.last_game.summary.id

    @property
    def table(self) -> TableView:
        return self.menus.table

    def catch_up(self, *, reading_the_chat: bool) -> float | None:
        """Returns how soon a remark makes way, or the turn timer reads differently."""
        earlier, self.menus = self.table, TableMenus(self.connection)
        table = self.table
        if (earlier.match_id, earlier.games) != (table.match_id, table.games):
            self.last_game = last = self._find_the_last_game()
            unseen = last and last.summary.id != self._ending_seen and table.status != "over"
            self.missed_ending = last if unseen else None
        if not (table.match and table.match.secret and table.seat == self._uncovered_for):
            self._uncovered_for = None
        soon = [self.talk.follow(table, reading=reading_the_chat)]
        if (left := self._seconds_left) is not None:
            soon.append(left % prompts.timer_step(left) or prompts.timer_step(left))
        return min(filter(None, soon), default=None)

    def act(self, action: object) -> None:
        self.connection.act(action)
        self._stop_offering_the_ending()
        if self._uncovered_for is not None and not TableMenus(self.connection).table.my_move:
            self._uncovered_for = None

    def look_at_the_last_game(self) -> Replay:
        assert self.last_game
        self._stop_offering_the_ending()
        return self.connection.replay(self.last_game.summary.id)

    def note_what_is_shown(self) -> None:
        """The front end calls this when it has brought its board up to date."""
        if self.ending:
            self._ending_seen = self.table.match_id

    def _stop_offering_the_ending(self) -> None:
        if self.missed_ending:
            self._ending_seen, self.missed_ending = self.missed_ending.summary.id, None

    def _find_the_last_game(self) -> Attendance | None:
        table = self.table
        for seen in self.connection.history() if table.games else ():
            if seen.summary.id != table.match_id and seen.summary.id.startswith(table.id):
                return seen
        return None

    def uncover(self) -> None:
        self._uncovered_for = self.table.seat

    @property
    def lingering(self) -> bool:
        return bool(self.board and self.board.lingering)

    @property
    def ending(self) -> bool:
        return self.table.status == "over" and not self.lingering

    @property
    def covered(self) -> bool:
        """Whether a shared device must first be passed to whoever is to move."""
        secret = self.table.match and self.table.match.secret
        return bool(secret) and not self.lingering and self._uncovered_for is None

    @property
    def my_move(self) -> bool:
        return self.table.my_move and not self.lingering

    @property
    def prompt(self) -> Line:
        table = self.table
        if not self.board or self.ending or table.paused or table.claiming:
            return prompts.prompt(table)
        if self.covered:
            return ()
        line = self.board.prompt
        if line and self.my_move and self.board.match.shared and table.seat is not None:
            return (table.seat, ": ", *line)
        return line

    @property
    def time_left(self) -> str:
        return "" if (left := self._seconds_left) is None else prompts.time_left(left)

    @property
    def _seconds_left(self) -> float | None:
        deadline = self.table.deadline
        return None if deadline is None else max(0, deadline - self.connection.clock.now())
