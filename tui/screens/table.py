"""The page at a table: the waiting room, then a game's board, then its ending."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

from textual.geometry import Region

from gamenight.engine.play import commands as c
from gamenight.engine.play import prompts
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.play.view import TableView
from gamenight.engine.story import Line, spell
from gamenight.tui.dialogs import Reader
from gamenight.tui.registry import BOARDS
from gamenight.tui.screens.page import Page
from gamenight.tui.shell import Shell
from gamenight.tui.table.controls import Controls
from gamenight.tui.widgets.board import AnyBoard
from gamenight.tui.widgets.canvas import Canvas, Ink, Span
from gamenight.tui.widgets.chat import Chat
from gamenight.tui.widgets.cover import Cover
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.room import Room
from gamenight.tui.widgets.roster import roster_of

_HINT = Ink(0x87D7D7)
_ANY_TIME = ("t", "?", "escape")


class TablePage(Page):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._cover = Cover()
        self._controls = Controls(shell)
        self._board: AnyBoard | None = None
        self._chat = Chat(shell, lambda text: shell.connection.do(c.Say(text)))
        self._room = Room(self._controls)
        self._my_move = False
        playing = self.table.match and (self.table.seat is not None or self.table.latecomer)
        if playing and (code := shell.connection.identity.rejoin_code):  # Else the room shows it.
            shell.tell(f"If you are cut off, your private rejoin code is {code}.")

    @property
    def table(self) -> TableView:
        return self._controls.table

    def catch_up(self) -> None:
        if not self.shell.connection.visit:
            self.shell.close(self)
            return
        earlier, self._controls.menus = self.table, TableMenus(self.shell.connection)
        table, match = self.table, self.table.match
        self.theme, self.title = BOARDS[table.game.key].theme, table.game.title
        if table.seat != earlier.seat:
            self._cover.lifted = False
        if match is None:
            if self._board:  # The game was ended, so its menus go with it.
                del self.shell.pages[2:]
            self._board = None
        elif self._board is None or match.id != self._board.match.id:
            self._board = BOARDS[table.game.key](self.shell, match, self._act)
        elif (table.version, table.seat) != (earlier.version, earlier.seat):
            self._board.show(match)
        if board := self._board:
            self.shell.wake_in(board.animation.advance())
            self.title += f" · {heading}" if (heading := board.heading()) else ""
        my_move = table.my_move and not (board and board.lingering())
        if my_move and not self._my_move:
            self.shell.ring()
        self._my_move = my_move

    @property
    def _hints(self) -> bool:
        visit = self.shell.connection.visit
        return bool(visit and visit.hints)

    @property
    def _covered(self) -> bool:
        board = self._board
        hidden = board and board.match.secret and not board.lingering()
        return bool(hidden) and not self._cover.lifted

    @property
    def _ending(self) -> bool:
        return self.table.status == "over" and not (self._board and self._board.lingering())

    def _act(self, action: Any) -> None:
        self.shell.connection.act(action)
        self._cover.lifted = False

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
            return (
                [Key("p", partial(self.shell.connection.do, c.Pause(paused=False)), "resume")]
                if table.hosting
                else []
            )
        if self._covered:
            ready = [Key("enter", self._cover.lift, "I'm ready"), Key(" ", self._cover.lift)]
            return ready + self._controls.keys_for(c.GoBack, "b")
        if board.animation.frame is not None:
            return [Key(" ", board.animation.skip, "skip ahead", "Any key")]
        keys = list(board.keys())
        if not board.lingering():
            keys += self._controls.keys_for(c.Hurry, " ")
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
            parts.append("next game" if table.latecomer else "watching")
        return " · ".join([*parts, f"Table {table.code}" if self.shell.invitation else ""]).strip(
            " ·"
        )

    def prompt(self) -> Sequence[Span]:
        table = self.table
        line: Line
        if self._board is None:
            line = self._room.prompt()
        elif self._ending or table.paused:
            line = prompts.prompt(table)
        elif self._covered:
            line = ()
        else:
            line = self._board.prompt()
            if self._board.match.shared and self._my_move and table.seat is not None:
                line = (table.seat, ": ", *line)
        if self._my_move and line:
            return [
                ("▸ ", self.theme.accent),
                *roster_of(table.members).say(line, self.theme.accent),
            ]
        return roster_of(table.members).say(line, self.theme.text)

    def footnote_rows(self, height: int) -> int:
        return (3 if height >= 36 else 1) + (self._hints and height >= 28)

    def draw(self, canvas: Canvas, box: Region) -> None:
        if self._board is None:
            self._room.draw(canvas, box, self.theme)
        elif self._ending:
            self._board.draw_ending(canvas, box)
        elif self._covered:
            self._cover.draw(canvas, box, self.table, self.theme)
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
        note: Line = ()
        if board and self._hints and not self._ending:
            note = board.hint()
        elif board and invitation and self.table.seat is None:
            note = (f"Join in: {invitation.command(self.table.code)}",)
        if note and box.height and not (box.height == 1 and self._chat.is_fresh(self.table)):
            _, box = box.split_horizontal(
                canvas.paragraph(box, [(spell(note, self.table.names), _HINT)]) - box.y
            )
        self._chat.draw(canvas, box, self.table, self.theme)
