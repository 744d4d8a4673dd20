"""A player's finished games, and stepping through one."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from gamenight.engine.play import prompts
from gamenight.engine.play.lobby_menus import ERASE
from gamenight.engine.play.replay import Replay
from gamenight.engine.table.record import Attendance
from gamenight.tui.dialogs import Dialog, MenuPage
from gamenight.tui.registry import BOARDS
from gamenight.tui.screens.entries import carry_out
from gamenight.tui.shell import Shell
from gamenight.tui.widgets.canvas import Canvas, Span
from gamenight.tui.widgets.keys import Key
from gamenight.tui.widgets.menu import Item


def history(shell: Shell) -> MenuPage:
    connection = shell.connection
    seen = connection.history()

    def watch(match: str) -> None:
        shell.push(ReplayPage(shell, connection.replay(match)))

    def item(each: Attendance) -> Item:
        summary = each.summary
        label, result = prompts.finished_game(connection, each)
        others = ", ".join(summary.names)
        return Item(label, partial(watch, summary.id), value=result, help=others, id=summary.id)

    def erased() -> None:
        shell.close(page)
        shell.tell("Your history is erased.")

    erasing = Item(ERASE.label, partial(carry_out, shell, ERASE, erased), "x")
    items = [*map(item, seen), erasing] if seen else []
    page = MenuPage(shell, "History", lambda: items, prompts.record_so_far(seen))
    return page


class ReplayPage(Dialog):
    """Each move in turn, and then the ending."""

    def __init__(self, shell: Shell, replay: Replay) -> None:
        super().__init__(shell, f"Replay · {replay.game.title}")
        self._replay, self._step = replay, 0
        self.theme = BOARDS[replay.game.key].theme
        self._board = BOARDS[replay.game.key](shell, replay.match_view(0), lambda _: None)

    def close(self) -> None:
        if self.shell.pages[0] is self:
            self.shell.quit()
        else:
            super().close()

    def keys(self) -> list[Key]:
        steps = {"right": 1, " ": 1, "enter": 1, "down": 10, "end": len(self._replay)}
        return [
            Key("left", partial(self._go, -1), "step", "←→"),
            Key("up", partial(self._go, -10), "ten steps", "↑↓"),
            Key("home", partial(self._go, -len(self._replay)), "start or end", "Home End"),
            *(Key(name, partial(self._go, by)) for name, by in steps.items()),
            Key("q", self.close),
            *super().keys(),
        ]

    def status(self) -> str:
        return f"{self._board.heading()} · {self._step + 1} of {len(self._replay) + 1}".strip(" ·")

    def prompt(self) -> Sequence[Span]:
        story = self._board.view.story
        return self._board.roster.say(story[-1].line, self.theme.text) if story else ()

    def draw(self, canvas: Canvas, box: Region) -> None:
        if self._step == len(self._replay):
            self._board.draw_ending(canvas, box)
        else:
            self.shell.wake_in(self._board.animation.advance())
            self._board.draw(canvas, box)

    def _go(self, by: int) -> None:
        self._step = max(0, min(len(self._replay), self._step + by))
        table = self._replay.match_view(min(self._step, len(self._replay) - 1))
        if by == 1:
            self._board.animation.skip()
            self._board.show(table)
        else:
            self._board = type(self._board)(self.shell, table, lambda _: None)
