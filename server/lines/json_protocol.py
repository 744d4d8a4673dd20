"""The JSON protocol, version 2. docs/protocol.md is its manual."""

from collections.abc import Iterable
from functools import cache, partial
from typing import Any

import msgspec

from gamenight.engine.game.codec import Request, SideAction, encode, with_named_fields
from gamenight.engine.game.controls import Control, Open, controls_in
from gamenight.engine.game.scene import Medium
from gamenight.engine.session import commands as c
from gamenight.engine.session import finished_games
from gamenight.engine.session.lobby_screen import lobby_screen
from gamenight.engine.session.screen import Screen, TableScreen
from gamenight.engine.session.screens import Screens
from gamenight.engine.session.session import Session
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.languages import chosen
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean
from gamenight.server.lines.conversation import LineConversation
from gamenight.server.link import Link

PROTOCOL = 2


class Act(Request, frozen=True):
    action: dict[str, Any]


class Tables(Request, frozen=True): ...


class History(Request, frozen=True): ...


class Replay(Request, frozen=True):
    id: str


@cache
def _decoder_with(side_actions: tuple[type[SideAction], ...]) -> msgspec.json.Decoder[Any]:
    kinds: Any = c.Command | Act | Tables | History | Replay
    for kind in side_actions:
        kinds |= kind
    return msgspec.json.Decoder(kinds)


class JsonConversation(LineConversation):
    def __init__(self, link: Link, session: Session) -> None:
        super().__init__(link, session)
        self.screens = Screens(session, Medium.PROGRAM)
        self._language = ENGLISH
        """Only this client's own asking changes it, whatever its shell or its profile says."""

    def greet(self) -> None:
        self.session.is_named = True  # A program cannot be asked, so a cut name has to do.
        code = self.session.player.rejoin_code
        self._send("hello", protocol=PROTOCOL, **({"rejoin": code} if code else {}))

    def hear(self, line: bytes) -> None:
        if not line:
            return
        at_table = self.session.at_table
        side_actions = at_table.table.game.side_actions if at_table else ()
        try:
            self._do(_decoder_with(side_actions).decode(line))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Refusal(f"That is not a valid message: {clean(str(error))[:200]}") from None

    def refuse(self, why: Words) -> None:
        self._send("error", message=self._language.text(why))

    def report(self) -> None:
        if self.session.at_table:
            self.screens.catch_up()
            screen = self.screens.shown[0]
            assert isinstance(screen, TableScreen)
            self._send("state", **self._state(screen))

    def _do(self, request: c.Command | SideAction | Act | Tables | History | Replay) -> None:
        session = self.session
        match request:
            case Act(action):
                if not session.at_table:
                    raise Refusal(say("You are not at a table."))
                session.act(msgspec.convert(action, session.at_table.table.game.action_type))
            case Tables():
                offered = _in_the_lobby(self.screens)
                self._send("tables", tables=session.tables(), **self._commands(offered))
            case History():
                self._send("history", games=session.history())
            case Replay(match):
                replay = session.replay(match)
                story = [self._language.text(line, replay.names) for line in replay.story()]
                facts = finished_games.recap(session, match).each
                recap = {self._language.text(heading): fact for heading, fact in facts}
                self._send(
                    "replay", story=story, view=with_named_fields(replay.view(-1)), recap=recap
                )
            case c.SetPreferences({"language": str(code)}) if session.allows(request):
                self._language = chosen(code) or ENGLISH
                session.do(request)
                self._send("done")
            case _:
                session.do(request)
                if isinstance(request, c.Personal) or not session.at_table:
                    self._send("done")

    def _send(self, kind: str, **fields: object) -> None:
        self.link.write(encode({"type": kind, **fields}) + b"\n")

    def _commands(self, allowed: list[Control]) -> dict[str, object]:
        confirmations = [
            {"command": each.request, "question": self._language.text(each.confirmation.question)}
            for each in allowed
            if each.confirmation
        ]
        return {"commands": [each.request for each in allowed], "confirmations": confirmations}

    def _state(self, screen: TableScreen) -> dict[str, object]:
        assert self.screens.table
        table, match, menus = screen.table, screen.table.match, self.screens.table.menus
        text = partial(self._language.text, names=table.names)
        return {
            "table": table.code,
            "version": table.version,
            "seat": table.seat,
            "status": table.status,
            "view": with_named_fields(table.game.for_programs(match.view)) if match else {},
            "actions": match.actions if match else (),
            "winners": match.winners if match else (),
            "game": table.game.key,
            "waiting": table.waiting,
            "players": [
                {"name": each.name, "bot": each.bot, "away": each.away, "host": each.host}
                for each in table.seats
            ],
            "paused": table.paused,
            "chat": table.chat,
            "notice": text(table.notice),
            "reactions": table.reactions,
            "readied": match.readied if match else None,
            "wins": table.wins,
            "guessing_along": [{"name": x, "points": n} for x, n in table.watchers_points],
            "watchers": table.watchers,
            "left_standing": table.left_standing,
            "settings": {text(each.label): text(each.value) for each in menus.settings.all()},
            "prompt": text(screen.prompt),
            "hint": text(screen.hint if table.status == "playing" else None),
            **self._commands(sendable(self.screens)),
        }


def sendable(screens: Screens) -> list[Control]:
    """Of a table's controls, those that a program may send now."""
    screen, shown = screens.shown[0], screens.table
    if not shown:
        return _in_the_lobby(screens)
    controls = _with_dialogs(screens, screen, "menu", "chat")
    if shown.table.status == "over" and shown.table.hosting:  # It need not reopen the table first.
        controls += controls_in(shown.menus.waiting_room())
    return _allowed(screens, (x for x in controls if not isinstance(x.request, c.SetPreferences)))


def _in_the_lobby(screens: Screens) -> list[Control]:
    lobby = lobby_screen(screens.session, Medium.PROGRAM)
    return _allowed(screens, _with_dialogs(screens, lobby, "history", "settings"))


def _with_dialogs(screens: Screens, screen: Screen, *names: str) -> list[Control]:
    """A program opens no dialog, so it is given their controls at once."""
    dialogs = (screens.dialog_over(Open(name), screen) for name in names)
    return [control for each in (screen, *dialogs) for control in each.every_control()]


def _allowed(screens: Screens, controls: Iterable[Control]) -> list[Control]:
    once = {each.request: each for each in controls if isinstance(each.request, Request)}
    return [each for each in once.values() if each.blank or screens.session.allows(each.request)]
