"""Where the host switches a relay or a tunnel, sees how it does, and finds what to send."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from gamenight.engine.play import ways_in
from gamenight.engine.words.message import Verbatim, Words, say
from gamenight.tui.dialogs.ask import Ask
from gamenight.tui.dialogs.menu import MenuScreen
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.frame.clipboard import copy, copy_facts
from gamenight.tui.frame.local_controls import FarAwayControls, RouteStage
from gamenight.tui.frame.player_app import PlayerApp
from gamenight.tui.frame.theme import BAD
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.widgets.menu import Item, Menu
from gamenight.tui.widgets.text import Text
from gamenight.tui.widgets.text_field import TextField

_TITLE = say("Friends far away")
_STATES: dict[RouteStage, Words] = {
    "down": say("not working"),
    "opening": say("opening…"),
    "open": say("working"),
}
_INTRO = say(
    "Friends outside this network can join through a relay or a tunnel. Either closes the game "
    "with a password first. Nothing leaves this machine until you choose one."
)
_STILL_CLOSED = say(
    "Nothing is open to the outside. The QR code still lets people in. "
    "Other newcomers need the password until you start gamenight again."
)
_ABOUT_RELAYS = say(
    "An SSH server that you can log in to passes on terminals and browsers. "
    "It cannot read ssh, but it can read the pages."
)
_ABOUT_TUNNELS = say(
    "Your cloudflared passes on browsers, over HTTPS and with no account. "
    "Cloudflare can read the pages."
)
_ABOUT_SEATS = say(
    "After the link has changed, send each friend their own. Whoever has one can take that seat."
)
_LONGEST_ADDRESS = 200


def far_away_item(app: PlayerApp, controls: FarAwayControls) -> Item:
    """It shows the worst state that there is."""
    states = {each.stage for each in controls.statuses.values()}
    value = next((_STATES[each] for each in _STATES if each in states), say("by relay or tunnel"))
    return Item(_TITLE, lambda: app.open(FarAwayScreen(controls)), "f", value)


class FarAwayScreen(Dialog[None]):
    def __init__(self, controls: FarAwayControls) -> None:
        super().__init__(_TITLE)
        self._controls = controls
        self._facts, self._menu, self._help = Text(), Menu(), Text(classes="help")

    def body(self) -> ComposeResult:
        with VerticalScroll(id="far-facts", can_focus=False):
            yield self._facts
        yield self._menu
        yield self._help

    def take_in(self) -> None:
        self._facts.show_lines(self._lines())
        self._menu.show(self._items())
        self._help.show([(self.app.text(self._menu.help), self.app.palette.dim)])
        self.set_focus(self._menu)

    def _to_send(self) -> ways_in.Facts:
        connection = self.app.connection
        assert connection.invitation
        return ways_in.from_far_away(connection.invitation, connection.view())

    def _lines(self) -> Iterator[list[Span]]:
        text, palette, statuses = self.app.text, self.app.palette, self._controls.statuses
        if not statuses:
            yield [(text(_STILL_CLOSED if self._to_send() else _INTRO), palette.text)]
        for status in statuses.values():
            yield [(text(status.words), BAD if status.stage == "down" else palette.text)]
        yield []
        for heading, fact in self._to_send().items():
            yield [(text(heading), palette.dim)]
            yield [(fact, palette.strong)]

    def _items(self) -> list[Item]:
        app, controls, items = self.app, self._controls, []
        statuses = controls.statuses
        if ways_in.reaches_far(app.connection):
            copying = partial(copy_facts, app, self._to_send())
            items.append(Item(say("Copy the invitation"), copying, "c"))
        if any(each.stage == "down" for each in statuses.values()):
            items.append(Item(say("Try again now"), controls.try_now, "a"))
        if "relay" in statuses:
            items.append(Item(say("Close the relay"), partial(controls.close, "relay"), "x"))
        else:
            items.append(Item(say("Use a relay"), self._ask_for_a_relay, "r", help=_ABOUT_RELAYS))
        if "tunnel" in statuses:
            items.append(Item(say("Close the tunnel"), partial(controls.close, "tunnel"), "z"))
        else:
            items.append(Item(say("Open a tunnel"), controls.open_tunnel, "t", help=_ABOUT_TUNNELS))
        if statuses and controls.seat_links():
            items.append(Item(say("Links back to seats"), self._show_seats, "s", help=_ABOUT_SEATS))
        return items

    def _ask_for_a_relay(self) -> None:
        question = say("Which SSH server? For example, ann@example.org or example.org:22.")
        field = TextField(_LONGEST_ADDRESS)
        self.app.open(Ask(say("Use a relay"), question, field, self._controls.open_relay))

    def _show_seats(self) -> None:
        def items() -> list[Item]:
            return [
                Item(
                    say("Copy the link for {name}", name=name),
                    partial(copy, self.app, link),
                    value=say("Table {code}", code=code),
                    help=Verbatim(link),
                    id=link,
                )
                for code, name, link in self._controls.seat_links()
            ]

        self.app.open(MenuScreen[None](say("Links back to seats"), items, _ABOUT_SEATS))
