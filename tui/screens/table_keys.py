"""The keys at a table: which of them work now, and what each does."""

from typing import ClassVar

from textual import events
from textual.binding import Binding

from gamenight.engine.play import commands as c
from gamenight.engine.play import ways_in
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.play.view import TableView
from gamenight.engine.presenting.scene import Control, Medium
from gamenight.engine.table.reactions import Feeling
from gamenight.tui.dialogs.entries import carry_out
from gamenight.tui.dialogs.page import Page
from gamenight.tui.frame.clipboard import copy_facts
from gamenight.tui.screens import table_dialogs
from gamenight.tui.screens.recap import open_recap
from gamenight.tui.screens.replay import ReplayScreen
from gamenight.tui.widgets.board import AnyBoard
from gamenight.tui.widgets.key_bar import ANY_KEY, Key, key_label
from gamenight.tui.widgets.text_field import TextField

_ANY_TIME = ("t", "y", "n", "i", "f", "question_mark", "escape")
_FEELINGS: dict[str, Feeling] = {"h": "laugh", "w": "wow", "v": "love", "u": "cheer"}
_COMMANDS: dict[str, c.Command] = {
    "rematch": c.Start(),
    "reopen": c.Reopen(),
    "leave": c.Leave(),
    "resume": c.Pause(paused=False),
    "hurry": c.Hurry(),
    "finish": c.Finish(),
    "go_back": c.GoBack(),
    "go_on": c.GoBack(back=False),
}


class TableKeys(Page):
    """`TableScreen` adds what is seen, and mounts the board, the reason's field and the chat."""

    BINDINGS: ClassVar = [
        Binding("space", "skip_ahead", key_label("skip ahead"), key_display=ANY_KEY),
        Binding("enter", "explain", key_label("reveal")),
        Binding("enter", "uncover", key_label("I'm ready")),
        Binding("space", "uncover", show=False),
        Binding("b", "do('go_back')", key_label("last player changes their mind")),
        Binding("b", "do('go_on')", key_label("never mind")),
        Binding("y", "give_seat", key_label("give the seat")),
        Binding("n", "refuse_seat", key_label("say no")),
        Binding("i", "admit", key_label("let them in")),
        Binding("i", "copy_invitation", key_label("copy the invitation")),
        Binding("o", "on_a_phone", key_label("sharp on your phone")),
        Binding("f", "do('finish')", key_label("finish the game")),
        Binding("g", "give_up", key_label("walk home alone")),
        Binding("k", "skip_slow", show=False),
        Binding("k", "missing", key_label("skip who is away")),
        Binding("space", "do('hurry')", key_label("hurry")),
        Binding("p", "do('resume')", key_label("resume")),
        Binding("r", "do('rematch')", key_label("rematch")),
        Binding("g", "do('reopen')", key_label("change game")),
        Binding("s", "recap", key_label("recap")),
        Binding("s", "last_game", key_label("last game")),
        Binding("q", "do('leave')", key_label("leave")),
        *(
            Binding(key, f"react('{feeling}')", key_label("react"))
            for key, feeling in _FEELINGS.items()
        ),
        Binding("t,tab", "chat", key_label("chat")),
        Binding("question_mark", "help", key_label("help")),
        Binding("escape", "menu", key_label("menu")),
    ]

    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self._shown = ShownTable(connection, Medium.TERMINAL)
        self._board: AnyBoard | None = None
        self._reason: TextField | None = None
        self._chatting = False

    @property
    def table(self) -> TableView:
        return self._shown.table

    @property
    def menus(self) -> TableMenus:
        return self._shown.menus

    @property
    def _animating(self) -> bool:
        return bool(self._shown.presenter and self._shown.presenter.animating)

    @property
    def _to_explain(self) -> Control | None:
        controls = self._shown.scene.controls if self._shown.scene else ()
        return next((each for each in controls if each.asks_why), None)

    def _use(self, control: Control, why: str = "") -> None:
        if offer := self._shown.use(control, why):
            carry_out(self.app, offer)

    def on_key(self, event: events.Key) -> None:
        """Any key skips an animation, unless it has a use of its own meanwhile."""
        in_use = event.key in _FEELINGS or (self._board and self._board.control_for(event.key))
        if self._animating and not (self._chatting or in_use):
            self.action_skip_ahead()
            if event.key not in _ANY_TIME:
                event.stop()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._chatting:
            return False
        match action, parameters:
            case "skip_ahead", _:
                return self._animating
            case "explain", _:
                return bool(self._to_explain)
            case "uncover", _:
                return self._shown.covered and not self.table.paused
            case "react", _:
                return bool(self._shown.scene) and not self._shown.covered
            case "recap", _:
                return self._shown.ending
            case "last_game", _:
                return bool(self._shown.missed_ending and self._shown.scene)
            case "admit", _:
                return bool(self.menus.admissions())
            case "give_seat" | "refuse_seat", _:
                return bool(self.menus.claims())
            case "copy_invitation", _:
                return not self.table.match and self.app.connection.invitation is not None
            case "on_a_phone", _:
                is_blurred = not self.app.pixels.graphics and self._shown.shows_photos
                return is_blurred and bool(ways_in.pictures_link(self.app.connection))
            case "give_up", _:
                return not self._shown.covered and bool(self.menus.giving_up())
            case "skip_slow", _:
                return bool(self._shown.patience.offer)
            case "missing", _ if self._shown.patience.offer:
                return False
            case "missing", _:
                return self.table.hosting and not self.table.paused and bool(self._missing())
            case "do", (str(name),):
                return self._is_the_time_for(name) and self.app.connection.allows(_COMMANDS[name])
        return True

    def _is_the_time_for(self, name: str) -> bool:
        match name:
            case "go_back" | "go_on":
                return self._shown.covered or self._shown.visit.is_waiting_together
            case "hurry":
                return not self._shown.lingering and not self._shown.my_move
            case "finish":
                return True
            case "resume":
                return self.table.paused
            case _:
                return self._shown.has_a_result

    def footer_keys(self) -> list[Key]:
        """The key for chat is Tab while `t` would be typed."""
        unlisted = "t" if self._to_explain else "tab"
        keys = (key for key in super().footer_keys() if key.name != unlisted)
        busy = self._shown.my_move or self._shown.ending
        return [key for key in keys if not (key.action == "react" and busy)]

    def _missing(self) -> list[str]:
        table = self.table
        return [table.names[seat] for seat in table.waiting if table.members[seat].missing]

    def action_do(self, name: str) -> None:
        if name == "leave":
            carry_out(self.app, self.menus.leaving())
        else:
            self.app.connection.do(_COMMANDS[name])

    def action_skip_ahead(self) -> None:
        assert self._shown.presenter
        self._shown.presenter.skip()

    def action_explain(self) -> None:
        assert self._reason
        assert self._to_explain
        self._use(self._to_explain, self._reason.value)
        self._reason.clear()

    def action_uncover(self) -> None:
        self._shown.uncover()

    def action_react(self, feeling: Feeling) -> None:
        self.app.connection.do(c.React(feeling))

    def action_admit(self) -> None:
        self.app.connection.do(self.menus.admissions()[0].command)

    def action_recap(self) -> None:
        assert self._board
        open_recap(self.app, self._board.presenter)

    def action_last_game(self) -> None:
        self.app.open(ReplayScreen(self._shown.look_at_the_last_game(), at_the_end=True))

    def action_give_seat(self) -> None:
        carry_out(self.app, self.menus.claims()[0].yes)

    def action_refuse_seat(self) -> None:
        carry_out(self.app, self.menus.claims()[0].no)

    def action_copy_invitation(self) -> None:
        copy_facts(self.app, ways_in.invitation(self.app.connection, self.table))

    def action_on_a_phone(self) -> None:
        table_dialogs.open_pictures_link(self.app)

    def action_give_up(self) -> None:
        carry_out(self.app, self.menus.giving_up()[0])

    def action_skip_slow(self) -> None:
        assert self._shown.patience.offer
        self.app.connection.do(self._shown.patience.offer.command)

    def action_missing(self) -> None:
        table_dialogs.open_player(self.app, lambda: self.menus, self._missing()[0])

    def action_help(self) -> None:
        table_dialogs.open_help(self.app, self._shown)

    def action_menu(self) -> None:
        table_dialogs.open_menu(self.app, self._shown)
