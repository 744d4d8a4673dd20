"""The screen at a table: the waiting room, then a game's board, then its ending."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from gamenight.engine.game.abilities import HasPictures
from gamenight.engine.game.controls import Choices, Control, Entry, Open
from gamenight.engine.game.story import victory
from gamenight.engine.session import commands as c
from gamenight.engine.session import prompts, ways_in
from gamenight.engine.session.screen import SkipAhead, TableScreen
from gamenight.engine.words.fields import REMARK_CELLS
from gamenight.engine.words.message import Words, joined, say, say_in
from gamenight.tui.dialogs.menu import rows_of
from gamenight.tui.dialogs.page import Page
from gamenight.tui.frame.local_controls import LocalControls
from gamenight.tui.frame.player_app import copy_facts
from gamenight.tui.screens.add_pack import adding_a_pack
from gamenight.tui.terminal.canvas import Span, width_of
from gamenight.tui.widgets.banner import Banner
from gamenight.tui.widgets.board import AnyBoard, board_for
from gamenight.tui.widgets.chat import ChatPanel, Footnote
from gamenight.tui.widgets.cover import Cover
from gamenight.tui.widgets.group import Group
from gamenight.tui.widgets.key_bar import ANY_KEY, Key
from gamenight.tui.widgets.room import Room
from gamenight.tui.widgets.roster import Roster, roster_of
from gamenight.tui.widgets.text import Text
from gamenight.tui.widgets.text_field import TextField

Part = TypeVar("Part", bound=Widget)

_EVEN_IN_AN_ANIMATION = ("t", "y", "n", "g", "question_mark", "escape")


def _how_to_use(control: Control) -> Words:
    """For when the footer may have no room for it."""
    return say("Press {key}: {offer}.", key=control.key, offer=control.label)


class TablePage(Page):
    shown: TableScreen

    def __init__(self, screen: TableScreen) -> None:
        super().__init__(screen)
        self._earlier = screen
        self._stage, self._prompt = Group(id="stage"), Text(id="prompt")
        self._note = Footnote(id="note")
        # Each of these is mounted when it is first needed.
        self._board: AnyBoard | None = None
        self._room: Room | None = None
        self._banner: Banner | None = None
        self._pass_on: Cover | None = None
        self._chat: ChatPanel | None = None
        self._reason: TextField | None = None
        self._rung = self._has_offered_sharp_photos = False

    def body(self) -> ComposeResult:
        yield self._stage
        yield self._prompt
        yield self._note

    def on_mount(self) -> None:
        table = self.shown.table
        if table.match and (table.seat is not None or table.latecomer):  # Else the room does.
            self._mention_the_rejoin_code()
        if table.notice:
            self.app.tell(table.notice)

    def _mention_the_rejoin_code(self) -> None:
        if self.app.session.player.rejoin_code:
            self.app.tell(say("Note your rejoin code in case you are cut off: press Esc, then r."))

    @property
    def _roster(self) -> Roster:
        return roster_of(self.shown.table.seats, self.app.language)

    @property
    def _chatting(self) -> bool:
        return any(each.name == "chat" for each in self.app.session_screens.shown)

    @property
    def _to_explain(self) -> Control | None:
        controls = self.shown.scene.controls if self.shown.scene else ()
        return next((each for each in controls if each.asks_why), None)

    # Keys

    def keyed_controls(self) -> Sequence[Control]:
        if self._chatting:
            return ()
        app, shown, own, elsewhere = self.app, self.shown, [], []
        if explained := self._to_explain:
            own.append(
                Control(explained.label, self._explain, keys=("enter",), verb=explained.verb)
            )
        if not shown.scene and app.session.invitation:
            label, verb = say("Copy the invitation"), say_in("key", "copy the invitation")
            own.append(Control(label, self._copy_the_invitation, keys=("i",), verb=verb))
        if app.local and shown.shows_photos and not (app.pixels.graphics or shown.covered):
            label, verb = (
                say("See the pictures in your browser"),
                say_in("key", "sharp in a browser"),
            )
            opening = partial(self._open_the_pictures, app.local)
            elsewhere.append(Control(label, opening, keys=("o",), verb=verb))
        skipping = [each for each in shown.shortcuts if isinstance(each.request, SkipAhead)]
        unneeded = (SkipAhead(), Open("pictures") if app.pixels.graphics or app.local else None)
        shortcuts = (each for each in shown.shortcuts if each.request not in unneeded)
        answers = shown.knock.answers if shown.knock else ()
        return (*skipping, *own, *answers, *shown.controls, *elsewhere, *shortcuts)

    def footer_keys(self) -> list[Key]:
        """The key for chat is Tab while `t` would be typed."""
        keys = super().footer_keys()
        if keys and self._is_animating:
            keys[0] = keys[0]._replace(shown_as=ANY_KEY)
        return [x._replace(name="tab") if x.name == "t" and self._to_explain else x for x in keys]

    @property
    def _is_animating(self) -> bool:
        return bool(self.shown.presenter and self.shown.presenter.animating)

    def on_key(self, event: events.Key) -> None:
        """Any key skips an animation, unless it has a use of its own meanwhile."""
        if self._chatting or not self._is_animating:
            return
        reacts = (own := self.control_for(event.key)) and isinstance(own.request, c.React)
        if not (reacts or (self._board and self._board.control_for(event.key))):
            self.action_use("space")
            if event.key not in _EVEN_IN_AN_ANIMATION:
                event.stop()

    def _explain(self) -> None:
        if self._reason and self._to_explain:
            self.app.use(self._to_explain, self._reason.value)
            self._reason.clear()

    def _open_the_pictures(self, local: LocalControls) -> None:
        async def open_them() -> None:
            link = await local.open_the_pictures(self.app.session)
            self.app.tell(say("If no browser opens, go to {link}", link=link))

        self.app.run_worker(open_them())

    def _copy_the_invitation(self) -> None:
        copy_facts(self.app, ways_in.invitation(self.app.session, self.shown.table))

    # Following the table

    def take_in(self) -> None:
        shown, earlier, table = self.shown, self._earlier, self.shown.table
        self._earlier = shown
        if not (at_table := self.app.session.at_table):
            return
        self.set_class(at_table.hints, "-hints")
        if earlier.scene and not shown.scene and len(self.app.session_screens.shown) == 1:
            self.pop_until_active()  # The game was ended, and its board's dialogs go with it.
        if earlier.table.claiming and table.seat is not None:
            self._mention_the_rejoin_code()
        self._follow_the_match()
        if shown.loss and shown is not earlier:
            self.app.too_late(shown.loss)
        if shown.news and shown is not earlier and not shown.knock:
            self.app.tell(shown.news)
        if self._reason and self._reason.value and not self._to_explain and not table.paused:
            self._reason.clear()
            self.app.too_late(say("The game has gone on without your reason."))
        if shown.shows_photos and not self._has_offered_sharp_photos and not self.app.notice:
            self._offer_sharp_photos()
        if shown.my_move and not self._rung and self.app.session.profile.bell:
            self.app.bell()
        self._rung = shown.my_move
        if self.is_active:
            self._present()

    def _offer_sharp_photos(self) -> None:
        if offer := self.control_for("o"):
            self._has_offered_sharp_photos = True
            self.app.tell(_how_to_use(offer))

    def _follow_the_match(self) -> None:
        presenter, scene, game = self.shown.presenter, self.shown.scene, self.shown.game
        self.heading = joined(" · ", (game.name, scene.heading if scene else None))
        if not (presenter and scene):
            return
        if type(self._board) is board_for(game):
            self._board.follow(presenter, scene)
            return
        if self._board:
            self._board.remove()
        self._board = self._mounted(board_for(game)(presenter, scene), self._stage)

    def _present(self) -> None:
        shown, table = self.shown, self.shown.table
        board = self._board if shown.scene else None
        if not board:
            self._room = self._room or self._mounted(Room(), self._stage)
            self._room.show(table, rows_of(self.app, self._options))
        elif shown.covered and table.seat is not None:
            self._pass_on = self._pass_on or self._mounted(Cover(), self._stage)
            self._pass_on.show((self._roster, table.seat))
        else:
            board.present(board.scene.parts)
        in_sight = self._room if not board else self._pass_on if shown.covered else board
        for part in self._stage.children:
            part.display = part is in_sight
        self._show_the_banner()
        self._prompt.show(prompt := self._prompt_spans())
        self._prompt.set_class(width_of(prompt) > self.app.size.width - 2, "-long")
        self._show_the_reason()
        self._note.follow(shown, typing=bool(self._to_explain))
        self._show_the_chat()
        if self._chat and self._chatting:
            self.set_focus(self._chat.field)
        elif self._reason and self._to_explain:
            self.set_focus(self._reason)
        elif board:
            keyed = board.ending_pane if shown.ending else board
            self.set_focus(None if shown.covered or table.paused else keyed)
        elif self._room:
            self.set_focus(self._room.menu)
        self.make_way_for_typing(self._chatting or bool(self._to_explain))

    def _options(self) -> list[Entry]:
        options = list(self.shown.menu)
        if options and self.app.local and isinstance(self.shown.game, HasPictures):
            at = next(n for n, each in enumerate(options) if isinstance(each, Choices))
            options.insert(at, adding_a_pack(self.app, self.app.local, self.shown.game.key))
        return options

    def _show_the_banner(self) -> None:
        match, scene, line = self.shown.table.match, self.shown.scene, None
        if match and scene and match.seat is None:
            line = scene.prompt if self.shown.ending else scene.spotlight
            line = victory(match.winners) if self.shown.has_a_result else line
        if line and not self._banner:
            self.query_one("#body").mount(banner := Banner(), before=self._stage)
            self._banner = banner
        if self._banner:
            self._banner.show((self._roster, line) if line else None)

    def _show_the_chat(self) -> None:
        if self._chatting:
            self._chat = self._chat or self._mounted(ChatPanel(), self.query_one("#body"))
            self._chat.show(self.shown.table.chat)
        if self._chat:
            self._chat.display = self._chatting

    def _mounted(self, widget: Part, parent: Widget) -> Part:
        parent.mount(widget)
        return widget

    def _prompt_spans(self) -> list[Span]:
        shown, palette, line = self.shown, self.app.palette, self.shown.prompt
        if self._room and not shown.scene and self._room.menu.help:
            line = self._room.menu.help
        if shown.my_move and line:
            return [("▸ ", palette.accent), *self._roster.spans(line, palette.accent)]
        for control in (each for each in shown.controls if isinstance(each.request, c.SkipSlow)):
            way_on = _how_to_use(control)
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
        table, unread = self.shown.table, self.shown.unread
        parts = (
            self.shown.time_left,
            prompts.game_time_left(table),
            say("{number} unread", number=unread) if unread else None,
            prompts.role(table),
            say("Table {code}", code=table.number or table.code)
            if self.app.session.invitation
            else None,
        )
        return [each for each in parts if each]
