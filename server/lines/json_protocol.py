"""The JSON protocol, version 1. docs/protocol.md is its manual."""

from functools import partial
from typing import Any

import msgspec

from gamenight.engine.abilities import HasRounds
from gamenight.engine.codec import encode_without_photos
from gamenight.engine.play import commands as c
from gamenight.engine.play import finished_games, lobby_menus, prompts
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import offers_in
from gamenight.engine.play.table_menus import TableMenus
from gamenight.engine.words.language import ENGLISH, Language
from gamenight.engine.words.languages import chosen
from gamenight.engine.words.message import Words
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean
from gamenight.server.lines.conversation import LineConversation

PROTOCOL = 1


class Act(c.Message, frozen=True):
    action: dict[str, Any]


class Tables(c.Message, frozen=True): ...


class History(c.Message, frozen=True): ...


class Replay(c.Message, frozen=True):
    id: str


class ShortStates(c.Message, frozen=True):
    short: bool = True


Request = c.Command | Act | Tables | History | Replay | ShortStates
_REQUESTS = msgspec.json.Decoder(Request)


class JsonConversation(LineConversation):
    _language = ENGLISH
    """Only this client's own asking changes it, whatever its shell or its profile says."""
    _short = False

    def greet(self) -> None:
        self.connection.is_named = True  # A program cannot be asked, so a cut name has to do.
        code = self.connection.identity.rejoin_code
        self._send("hello", protocol=PROTOCOL, **({"rejoin": code} if code else {}))

    def hear(self, line: bytes) -> None:
        if not line:
            return
        try:
            self._do(_REQUESTS.decode(line))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Refusal(f"That is not a valid message: {clean(str(error))[:200]}") from None

    def refuse(self, why: Words) -> None:
        self._send("error", message=self._language.text(why))

    def report(self) -> None:
        if self.connection.visit:
            self._send("state", **_state(self.connection, self._language, short=self._short))

    def _do(self, request: Request) -> None:
        connection = self.connection
        match request:
            case Act(action):
                kind = TableMenus(connection).table.game.action_type
                connection.act(msgspec.convert(action, kind))
            case ShortStates(short):
                self._short = short
                self._send("done")
            case Tables():
                offers = offers_in(lobby_menus.everything(connection))
                commands = [o.command for o in offers if o.blank or connection.allows(o.command)]
                self._send("tables", tables=connection.tables(), commands=commands)
            case History():
                self._send("history", games=connection.history())
            case Replay(match):
                replay = connection.replay(match)
                story = [self._language.text(line, replay.names) for line in replay.story()]
                facts = finished_games.recap(connection, match)
                recap = {self._language.text(heading): fact for heading, fact in facts.items()}
                self._send("replay", story=story, view=replay.view(-1), recap=recap)
            case c.Name():
                connection.do(request)
                self._send("name", name=connection.profile.name)
            case c.Leave():
                if connection.visit:
                    connection.do(request)
                self._send("left")
            case c.SetPreferences({"language": str(code)}) if connection.allows(request):
                self._language = chosen(code) or ENGLISH
                connection.do(request)
                self._send("done")
            case c.SetPreferences() | c.EraseHistory() | c.EraseGame():
                connection.do(request)
                self._send("done")
            case _:
                connection.do(request)
                if not connection.visit:
                    self._send("done")

    def _send(self, kind: str, **fields: object) -> None:
        self.link.write(encode_without_photos({"type": kind, **fields}) + b"\n")


def _state(connection: Connection, language: Language, *, short: bool) -> dict[str, object]:
    menus = TableMenus(connection)
    table, match = menus.table, menus.table.match
    text = partial(language.text, names=table.names)
    view = match.view if match else {}
    if match and short and isinstance(table.game, HasRounds):
        view = table.game.without_earlier_rounds(view)
    return {
        "table": table.code,
        "version": table.version,
        "seat": table.seat,
        "status": table.status,
        "view": view,
        "actions": match.actions if match else (),
        "winners": match.winners if match else (),
        "game": table.game.key,
        "waiting": table.waiting,
        "players": [
            {"name": each.name, "bot": each.bot, "away": each.away, "host": each.host}
            for each in table.members
        ],
        "paused": table.paused,
        "chat": table.chat,
        "notice": text(table.notice),
        "reactions": table.reactions,
        "readied": match.readied if match else None,
        "wins": table.wins,
        "guessing_along": table.bystanders,
        "watchers": table.watchers,
        "left_standing": table.left_standing,
        "settings": {text(each.label): text(each.value) for each in menus.settings.all()},
        "prompt": text(prompts.prompt(table)),
        "hint": text(prompts.hint(connection, table)),
        "commands": menus.commands(),
    }
