"""The page at a table: the waiting room, then a game's board, then its ending."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

from textual.geometry import Region

from gamenight.engine.story import Line, victory
from gamenight.engine.table.seat import Seat
from gamenight.engine.table.view import TableView
from gamenight.tui.dialogs import Reader
from gamenight.tui.page import Page
from gamenight.tui.registry import BOARDS
from gamenight.tui.shell import Shell
from gamenight.tui.table.board import AnyBoard
from gamenight.tui.table.chat import Chat
from gamenight.tui.table.controls import Controls
from gamenight.tui.table.hot_seat import HotSeat
from gamenight.tui.table.room import Room
from gamenight.tui.widgets.canvas import Canvas, Ink, Span
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.roster import roster_of
from gamenight.tui.widgets.theme import BAD

_HINT = Ink(0x87D7D7)
_ANY_TIME = ("t", "?", "escape")


class TablePage(Page):
    def __init__(self, shell: Shell, *, hints: bool = False) -> None:
        super().__init__(shell)
        self.hints = hints
        self._hot_seat = HotSeat()
        self._seat: Seat = shell.connection.seats[0]
        self.table: TableView = self._seat.view()
        self._board: AnyBoard | None = None
        self._chat = Chat(shell, lambda text: self._seat.say(text))
        self._controls = Controls(shell, lambda: self.table, lambda: self._seat)
        self._room = Room(self._controls)
        self._my_move = False
        playing = self.table.match and (self.table.seat is not None or self.table.queued)
        if playing and (code := shell.connection.identity.rejoin_code):  # Else the room shows it.
            shell.tell(f"If you are cut off, your private rejoin code is {code}.")

    def catch_up(self) -> None:
        seats = self.shell.connection.seats
        if not seats or seats[0].ended:
            self.shell.close(self)
            if seats and seats[0].ended:
                self.shell.tell(seats[0].ended, BAD)
            self.shell.connection.step_away()
            return
        self._seat, table = self._hot_seat.choose(seats)
        earlier, self.table = self.table, table
        self.theme, self.title = BOARDS[table.game.key].theme, table.game.title
        if table.match is None:
            self._board = None
        elif self._board is None or table.match != earlier.match:
            self._board = BOARDS[table.game.key](self.shell, table, self._act)
        elif (table.version, table.seat) != (earlier.version, earlier.seat):
            self._board.show(table)
        if board := self._board:
            board.shared = len(seats) > 1
            self.shell.wake_in(board.animation.advance())
            self.title += f" · {heading}" if (heading := board.heading()) else ""
        my_move = table.seat in table.waiting and not (board and board.lingering())
        if my_move and not self._my_move:
            self.shell.ring()
        self._my_move = my_move

    @property
    def _covered(self) -> bool:
        board = self._board
        hidden = board and board.shared and board.secret() and not board.lingering()
        return bool(hidden) and not self._hot_seat.uncovered

    @property
    def _ending(self) -> bool:
        return self.table.status == "over" and not (self._board and self._board.lingering())

    def _act(self, action: Any) -> None:
        if not self._hot_seat.repeats(action, self.table):
            self._seat.act(action)
        self._hot_seat.pass_on(self._seat, secret=bool(self._board and self._board.secret()))

    # Keys

    def editor(self) -> Editor | None:
        return self._chat.editor or (self._board.editor() if self._board else None)

    def intercept(self, key: str) -> bool:
        if self._board and self._board.animation.frame is not None and not self._chat.editor:
            self._board.animation.skip()
            return key not in _ANY_TIME
        return False

    def keys(self) -> Sequence[Key]:
        if self._chat.editor:
            return self._chat.keys()
        typing = self.editor() is not None
        return [
            *self._game_keys(),
            Key("t", self._chat.open, "" if typing else "chat"),
            Key("tab", self._chat.open, "chat" if typing else ""),
            Key("?", self._help, "" if typing else "help"),
            Key("escape", partial(self._controls.open_menu, self._help), "menu"),
        ]

    def _game_keys(self) -> Sequence[Key]:
        table, board = self.table, self._board
        if board is None:
            return self._room.keys()
        if self._ending:
            return self._controls.keys_afterwards()
        if table.paused:
            return [Key("p", self._controls.toggle_pause, "resume")] if table.hosting else []
        if self._covered:
            return self._hot_seat.keys()
        if board.animation.frame is not None:
            return [Key(" ", board.animation.skip, "skip ahead", "Any key")]
        keys = list(board.keys())
        only_bots = table.waiting and all(table.members[seat].bot for seat in table.waiting)
        if only_bots and not board.lingering() and self._controls.alone():
            keys.append(Key(" ", self._seat.hurry, "hurry"))
        if table.hosting and self._controls.missing():
            keys.insert(0, Key("k", self._controls.deal_with_missing, "skip who is away"))
        return keys

    def _help(self) -> None:
        game, shell = self.table.game, self.shell
        full = Key("r", lambda: shell.push(Reader(shell, "Rules", game.rules())), "full rules")
        shell.push(Reader(shell, f"How to play {game.title}", BOARDS[game.key].help, [full]))

    # Drawing

    def status(self) -> str:
        table, parts = self.table, []
        if table.deadline is not None:
            left = max(0, table.deadline - self.shell.clock.now())
            step = 1 if left <= 10 else 5
            parts.append(f"{ceil(left / step) * step}s left")
            self.shell.wake_in(left % step or step)
        if table.seat is None:
            parts.append("next game" if table.queued else "watching")
        return " · ".join([*parts, f"Table {table.code}" if self.shell.invitation else ""]).strip(
            " ·"
        )

    def prompt(self) -> Sequence[Span]:
        table = self.table
        line: Line
        if self._board is None:
            line = self._room.prompt()
        elif self._ending:
            again = "Another game?" if table.hosting else "The host can start a rematch."
            line = (*victory(table.winners), f" {again}")
        elif table.paused:
            line = ("The host has paused the game.",)
        elif self._covered:
            line = ()
        else:
            line = self._board.prompt()
        if self._my_move and line:
            return [
                ("▸ ", self.theme.accent),
                *roster_of(table.members).say(line, self.theme.accent),
            ]
        return roster_of(table.members).say(line, self.theme.text)

    def footnote_rows(self, height: int) -> int:
        return (3 if height >= 36 else 1) + (self.hints and height >= 28)

    def draw(self, canvas: Canvas, box: Region) -> None:
        if self._board is None:
            self._room.draw(canvas, box, self.theme)
        elif self._ending:
            self._board.draw_ending(canvas, box)
        elif self._covered:
            self._hot_seat.draw_cover(canvas, box, self.table, self.theme)
        else:
            self._board.draw(canvas, box)

    def draw_footnote(self, canvas: Canvas, box: Region) -> None:
        board, invitation = self._board, self.shell.invitation
        if self._chat.editor:
            self._chat.draw_open(canvas, box, self.table, self.theme)
            return
        if board and (editor := board.editor()):
            box, line = box.split_horizontal(box.height - 1)
            editor.draw(canvas, line, self.theme)
        note = ""
        if board and self.hints and not self._ending:
            note = board.hint()
        elif board and invitation and self.table.seat is None:
            note = f"Join in: {invitation.command(self.table.code)}"
        if note and box.height and not (box.height == 1 and self._chat.is_fresh(self.table)):
            _, box = box.split_horizontal(canvas.paragraph(box, [(note, _HINT)]) - box.y)
        self._chat.draw(canvas, box, self.table, self.theme)
