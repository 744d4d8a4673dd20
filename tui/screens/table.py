"""The screen at a table: the waiting room, then a game's board, then its ending."""

from typing import TypeVar

from textual.app import ComposeResult
from textual.widget import Widget

from gamenight.engine import abilities
from gamenight.engine.play import prompts
from gamenight.engine.play.connection import Connection
from gamenight.engine.story import victory
from gamenight.engine.words.fields import REMARK_CELLS
from gamenight.engine.words.message import Words, joined, say
from gamenight.tui.dialogs.entries import items_of, language_item
from gamenight.tui.frame.local_controls import LocalControls
from gamenight.tui.registry import BOARDS
from gamenight.tui.screens.add_pack import add_pack_item
from gamenight.tui.screens.table_keys import TableKeys
from gamenight.tui.terminal.canvas import Span, width_of
from gamenight.tui.widgets.banner import Banner
from gamenight.tui.widgets.chat import ChatPanel
from gamenight.tui.widgets.cover import Cover
from gamenight.tui.widgets.footnote import Footnote
from gamenight.tui.widgets.group import Group
from gamenight.tui.widgets.room import Room
from gamenight.tui.widgets.roster import Roster, roster_of
from gamenight.tui.widgets.text import Text
from gamenight.tui.widgets.text_field import TextField

Part = TypeVar("Part", bound=Widget)


class TableScreen(TableKeys):
    def __init__(self, connection: Connection, local: LocalControls | None) -> None:
        super().__init__(connection)
        self._local = local
        self._stage, self._prompt = Group(id="stage"), Text(id="prompt")
        self._note = Footnote(id="note")
        # Each of these is mounted when it is first needed.
        self._room: Room | None = None
        self._banner: Banner | None = None
        self._pass_on: Cover | None = None
        self._chat: ChatPanel | None = None
        self._rung = False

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
        if self._shown.news and not (self.menus.claims() or self.menus.admissions()):
            self.app.tell(self._shown.news)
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

    def action_chat(self) -> None:
        self._chat = self._chat or self._mounted(ChatPanel(), self.query_one("#body"))
        self._chat.display = self._chatting = True

    def on_chat_panel_closed(self) -> None:
        assert self._chat
        self._chat.display = self._chatting = False
