"""The screen at a table: the waiting room, then a game's board, then its ending."""

from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from gamenight.engine import abilities
from gamenight.engine.play import commands as c
from gamenight.engine.play import prompts
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.play.view import TableView
from gamenight.engine.presenting.scene import Control, Medium
from gamenight.engine.story import victory
from gamenight.engine.table.reactions import Feeling
from gamenight.engine.words.fields import REMARK_CELLS
from gamenight.engine.words.message import Words, joined, say
from gamenight.tui.dialogs.entries import carry_out, items_of, language_item
from gamenight.tui.dialogs.page import Page
from gamenight.tui.frame.clipboard import copy_facts
from gamenight.tui.frame.local_controls import LocalControls
from gamenight.tui.registry import BOARDS
from gamenight.tui.screens import table_dialogs
from gamenight.tui.screens.add_pack import add_pack_item
from gamenight.tui.screens.recap import open_recap
from gamenight.tui.screens.replay import ReplayScreen
from gamenight.tui.terminal.canvas import Span, width_of
from gamenight.tui.widgets.banner import Banner
from gamenight.tui.widgets.board import AnyBoard
from gamenight.tui.widgets.chat import ChatPanel
from gamenight.tui.widgets.cover import Cover
from gamenight.tui.widgets.footnote import Footnote
from gamenight.tui.widgets.group import Group
from gamenight.tui.widgets.key_bar import ANY_KEY, Key, key_label
from gamenight.tui.widgets.room import Room
from gamenight.tui.widgets.roster import Roster, roster_of
from gamenight.tui.widgets.text import Text
from gamenight.tui.widgets.text_field import TextField

Part = TypeVar("Part", bound=Widget)

_ANY_TIME = ("t", "y", "i", "f", "question_mark", "escape")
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


class TableScreen(Page):
    BINDINGS: ClassVar = [
        Binding("space", "skip_ahead", key_label("skip ahead"), key_display=ANY_KEY),
        Binding("enter", "explain", key_label("reveal")),
        Binding("enter", "uncover", key_label("I'm ready")),
        Binding("space", "uncover", show=False),
        Binding("b", "do('go_back')", key_label("last player changes their mind")),
        Binding("b", "do('go_on')", key_label("never mind")),
        Binding("y", "give_seat", key_label("give the seat")),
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

    def __init__(self, connection: Connection, local: LocalControls | None) -> None:
        super().__init__()
        self._local = local
        self._shown = ShownTable(connection, Medium.TERMINAL)
        self._stage, self._prompt = Group(id="stage"), Text(id="prompt")
        self._note = Footnote(id="note")
        # Each of these is mounted when it is first needed.
        self._room: Room | None = None
        self._banner: Banner | None = None
        self._board: AnyBoard | None = None
        self._pass_on: Cover | None = None
        self._reason: TextField | None = None
        self._chat: ChatPanel | None = None
        self._chatting = self._rung = False

    @property
    def table(self) -> TableView:
        return self._shown.table

    @property
    def menus(self) -> TableMenus:
        return self._shown.menus

    def body(self) -> ComposeResult:
        yield self._stage
        yield self._prompt
        yield self._note

    def on_mount(self) -> None:
        table = self.table
        if table.match and (table.seat is not None or table.latecomer):  # Else the room does.
            self._mention_the_rejoin_code()
        if table.notice:
            self.app.tell(table.notice)

    def _mention_the_rejoin_code(self) -> None:
        if self.app.connection.identity.rejoin_code:
            self.app.tell(say("Note your rejoin code in case you are cut off: press Esc, then c."))

    # What is going on

    @property
    def _animating(self) -> bool:
        return bool(self._shown.presenter and self._shown.presenter.animating)

    @property
    def _to_explain(self) -> Control | None:
        controls = self._shown.scene.controls if self._shown.scene else ()
        return next((each for each in controls if each.asks_why), None)

    @property
    def _roster(self) -> Roster:
        return roster_of(self.table.members, self.app.language)

    # Following the table

    def take_in(self) -> None:
        if not self.app.connection.visit:
            return
        earlier = self.table
        self.app.alarm.set(self._shown.catch_up(reading_the_chat=self._chatting))
        table = self.table
        if self.is_active:  # A replay above it may be of the other game.
            self.app.wear(BOARDS[table.game.key].PALETTE)
        self.set_class(self.app.connection.visit.hints, "-hints")
        if earlier.match and not table.match:
            self.pop_until_active()  # The game was ended, and its menus go with it.
        if earlier.claiming and table.seat is not None:
            self._mention_the_rejoin_code()
        self._follow_the_match()
        if self._shown.loss:
            self.app.too_late(self._shown.loss)
        if self._reason and self._reason.value and not self._to_explain and not table.paused:
            self._reason.clear()
            self.app.too_late(say("The game has gone on without your reason."))
        if self._shown.my_move and not self._rung and self.app.connection.profile.bell:
            self.app.bell()
        self._rung = self._shown.my_move
        if self.is_active:
            self._present()

    def _follow_the_match(self) -> None:
        presenter, scene, game = self._shown.presenter, self._shown.scene, self.table.game
        self.heading = joined(" · ", (game.name, scene.heading if scene else None))
        if not (presenter and scene):
            return
        if type(self._board) is BOARDS[game.key]:
            self._board.follow(presenter, scene)
            return
        if self._board:
            self._board.remove()
        self._board = self._mounted(BOARDS[game.key](presenter, scene, self._use), self._stage)

    def _use(self, control: Control, why: str = "") -> None:
        if offer := self._shown.use(control, why):
            carry_out(self.app, offer)

    def _present(self) -> None:
        table, covered = self.table, self._shown.covered
        board = self._board if table.match else None
        if not board:
            self._room = self._room or self._mounted(Room(), self._stage)
            items = items_of(self.app, lambda: self.menus.between_games())
            at = next((n for n, item in enumerate(items) if item.value), len(items))
            if not table.hosting:  # For an invited guest, this is the first screen.
                items.insert(at, language_item(self.app))
            if self._local and isinstance(table.game, abilities.HasPictures):
                items.insert(at, add_pack_item(self.app, self._local))
            self._room.show(table, items)
        elif covered and table.seat is not None:
            self._pass_on = self._pass_on or self._mounted(Cover(), self._stage)
            self._pass_on.show((self._roster, table.seat))
        else:
            board.present(board.scene.parts)
        shown = self._room if not board else self._pass_on if covered else board
        for part in self._stage.children:
            part.display = part is shown
        self._show_the_banner()
        self._prompt.show(prompt := self._prompt_spans())
        self._prompt.set_class(width_of(prompt) > self.app.size.width - 2, "-long")
        self._show_the_reason()
        self._note.follow(self._shown, typing=bool(self._to_explain))
        if self._chat and self._chatting:
            self._chat.show(table.chat)
            self.set_focus(self._chat.field)
        elif self._reason and self._to_explain:
            self.set_focus(self._reason)
        elif board:
            self.set_focus(None if covered or self._shown.ending or table.paused else board)
        elif self._room:
            self.set_focus(self._room.menu)
        self.make_way_for_typing(self._chatting or bool(self._to_explain))

    def _show_the_banner(self) -> None:
        match, scene, line = self.table.match, self._shown.scene, None
        if match and scene and match.seat is None:
            line = scene.prompt if self._shown.ending else scene.spotlight
            line = victory(match.winners) if self._shown.has_a_result else line
        if line and not self._banner:
            self.query_one("#body").mount(banner := Banner(), before=self._stage)
            self._banner = banner
        if self._banner:
            self._banner.show((self._roster, line) if line else None)

    def _mounted(self, widget: Part, parent: Widget) -> Part:
        parent.mount(widget)
        return widget

    def _prompt_spans(self) -> list[Span]:
        shown, palette, line = self._shown, self.app.palette, self._shown.prompt
        if self._room and not shown.scene and self._room.menu.help:
            line = self._room.menu.help
        if shown.my_move and line:
            return [("▸ ", palette.accent), *self._roster.spans(line, palette.accent)]
        if offer := shown.patience.offer:  # The footer may have no room for this key.
            way_on = say("Press k: {offer}.", offer=offer.label)
            return self._roster.spans(way_on, palette.accent)
        return self._roster.spans(line, palette.text)

    def _show_the_reason(self) -> None:
        if self._to_explain and not self._reason:
            self._reason = TextField(REMARK_CELLS)
            self._reason.id = "reason"
            self.query_one("#body").mount(self._reason, after=self._note)
        if self._reason:
            self._reason.placeholder = self.app.text(say("Why? Type a line if you like"))
            self._reason.display = bool(self._to_explain)

    def status(self) -> list[Words]:
        table, unread = self.table, self._shown.talk.unread
        parts = (
            self._shown.time_left,
            self._shown.game_time_left,
            say("{number} unread", number=unread) if unread else None,
            prompts.role(table),
            say("Table {code}", code=table.code) if self.app.connection.invitation else None,
        )
        return [each for each in parts if each]

    # Keys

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
            case "give_seat", _:
                return bool(self.menus.claims())
            case "copy_invitation", _:
                return not self.table.match and self.app.connection.invitation is not None
            case "on_a_phone", _:
                is_blurred = not self.app.pixels.graphics and self._shown.shows_photos
                return is_blurred and bool(prompts.pictures_link(self.app.connection))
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
        self.app.connection.do(self.menus.claims()[0].command)

    def action_copy_invitation(self) -> None:
        copy_facts(self.app, prompts.invitation(self.app.connection, self.table))

    def action_on_a_phone(self) -> None:
        table_dialogs.open_pictures_link(self.app)

    def action_give_up(self) -> None:
        carry_out(self.app, self.menus.giving_up()[0])

    def action_skip_slow(self) -> None:
        assert self._shown.patience.offer
        self.app.connection.do(self._shown.patience.offer.command)

    def action_missing(self) -> None:
        table_dialogs.open_player(self.app, lambda: self.menus, self._missing()[0])

    def action_chat(self) -> None:
        self._chat = self._chat or self._mounted(ChatPanel(), self.query_one("#body"))
        self._chat.display = self._chatting = True

    def on_chat_panel_closed(self) -> None:
        assert self._chat
        self._chat.display = self._chatting = False

    def action_help(self) -> None:
        table_dialogs.open_help(self.app, self._shown)

    def action_menu(self) -> None:
        table_dialogs.open_menu(self.app, self._shown)
