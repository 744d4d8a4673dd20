"""Where the host switches a relay or a tunnel, sees how it does, and finds what to send."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from gamenight.engine.game.controls import Blank, Control
from gamenight.engine.session import ways_in
from gamenight.engine.session.screen import Facts
from gamenight.engine.words.message import Verbatim, Words, say
from gamenight.tui.dialogs.menu import MenuDialog, rows_of
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.frame.local_controls import FarAwayControls, RouteStage
from gamenight.tui.frame.player_app import PlayerApp, copy, copy_facts
from gamenight.tui.frame.theme import BAD
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.widgets.menu import Menu
from gamenight.tui.widgets.text import Text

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
_SEATS = say("Links back to seats")
_RELAY = Blank(say("Which SSH server? For example, ann@example.org or example.org:22."), 200)


def going_far_away(app: PlayerApp, controls: FarAwayControls) -> Control:
    """It shows the worst state that there is."""
    states = {each.stage for each in controls.statuses.values()}
    value = next((_STATES[each] for each in _STATES if each in states), say("by relay or tunnel"))
    return Control(_TITLE, lambda: app.open(FarAwayScreen(controls)), keys=("h",), detail=value)


class FarAwayScreen(Dialog):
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
        self._menu.show(rows_of(self.app, self._entries))
        self._help.show([(self.app.text(self._menu.help), self.app.palette.dim)])
        self.set_focus(self._menu)

    def _to_send(self) -> Facts:
        session = self.app.session
        assert session.invitation
        return ways_in.from_far_away(session.invitation, session.view())

    def _lines(self) -> Iterator[list[Span]]:
        text, palette, statuses = self.app.text, self.app.palette, self._controls.statuses
        if not statuses:
            yield [(text(_STILL_CLOSED if self._to_send().each else _INTRO), palette.text)]
        for status in statuses.values():
            yield [(text(status.words), BAD if status.stage == "down" else palette.text)]
        yield []
        for heading, fact in self._to_send().each:
            yield [(text(heading), palette.dim)]
            yield [(fact, palette.strong)]

    def _entries(self) -> list[Control]:
        app, far, found = self.app, self._controls, []
        if ways_in.reaches_far(app.session):
            copying = partial(copy_facts, app, self._to_send())
            found.append(Control(say("Copy the invitation"), copying, keys=("i",)))
        if any(each.stage == "down" for each in far.statuses.values()):
            found.append(Control(say("Try again now"), far.try_now, keys=("r",)))
        relay = Control(
            say("Use a relay"), far.open_relay, keys=("1",), help=_ABOUT_RELAYS, blank=_RELAY
        )
        if "relay" in far.statuses:
            relay = Control(say("Close the relay"), partial(far.close, "relay"), keys=("1",))
        tunnel = Control(say("Open a tunnel"), far.open_tunnel, keys=("2",), help=_ABOUT_TUNNELS)
        if "tunnel" in far.statuses:
            tunnel = Control(say("Close the tunnel"), partial(far.close, "tunnel"), keys=("2",))
        found += [relay, tunnel]
        if far.statuses and far.seat_links():
            found.append(Control(_SEATS, self._show_seats, keys=("w",), help=_ABOUT_SEATS))
        return found

    def _show_seats(self) -> None:
        def entries() -> list[Control]:
            return [
                Control(
                    say("Copy the link for {name}", name=name),
                    partial(copy, self.app, link),
                    detail=say("Table {code}", code=code),
                    help=Verbatim(link),
                )
                for code, name, link in self._controls.seat_links()
            ]

        self.app.open(MenuDialog(_SEATS, entries, _ABOUT_SEATS))
