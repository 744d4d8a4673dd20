"""The JSON protocol, version 1. docs/protocol.md is its manual."""

from typing import Any

import msgspec

from gamenight.engine.codec import encode_without_photos
from gamenight.engine.game import Refusal
from gamenight.engine.table.seat import Seat
from gamenight.engine.table.view import TableView
from gamenight.engine.text import clean
from gamenight.server.lines.conversation import LineConversation

PROTOCOL = 1


class _Request(msgspec.Struct, tag=lambda name: name.replace("AddBot", "add_bot").lower()): ...


class New(_Request):
    game: str
    options: dict[str, Any] = msgspec.field(default_factory=dict)
    listed: bool = True


class Join(_Request):
    table: str
    rejoin: str | None = None


class Watch(_Request):
    table: str


class AddBot(_Request):
    character: str | None = None


class Start(_Request): ...


class Act(_Request):
    action: dict[str, Any]


class Say(_Request):
    text: str


class Skip(_Request):
    seat: int


class Name(_Request):
    name: str


class Tables(_Request): ...


class Leave(_Request): ...


Request = New | Join | Watch | AddBot | Start | Act | Say | Skip | Name | Tables | Leave
_REQUESTS = msgspec.json.Decoder(Request)


class JsonConversation(LineConversation):
    _reported: tuple[Seat, int] | None = None

    def greet(self) -> None:
        code = self.connection.identity.rejoin_code
        self._send("hello", protocol=PROTOCOL, **({"rejoin": code} if code else {}))

    def hear(self, line: bytes) -> None:
        if not line:
            return
        try:
            self._do(_REQUESTS.decode(line))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Refusal(f"That is not a valid message: {clean(str(error))[:200]}") from None

    def refuse(self, message: str) -> None:
        self._send("error", message=message)

    def report(self) -> None:
        if not self.connection.seats:
            return
        seat = self.connection.seats[0]
        if seat.ended:
            self.connection.step_away()
            self.refuse(seat.ended)
        elif (seat, (table := seat.view()).version) != self._reported:
            self._reported = (seat, table.version)
            self._send("state", **_state(table))

    def _do(self, request: Request) -> None:
        connection = self.connection
        match request:
            case New(game, options, listed):
                connection.open(game, options, listed=listed)
            case Join(table, rejoin):
                if rejoin is not None:
                    connection.rejoin(rejoin)
                connection.join(table)
            case Watch(table):
                connection.watch(table)
            case AddBot(character):
                self._seat().host().add_bot(character)
            case Start():
                self._seat().host().start()
            case Act(action):
                self._seat().act(msgspec.convert(action, self._seat().view().game.action_type))
            case Say(text):
                self._seat().say(text)
            case Skip(seat):
                self._seat().host().skip(seat)
            case Name(name):
                connection.rename(name)
                self._send("name", name=connection.profile.name)
            case Tables():
                self._send("tables", tables=connection.tables())
            case Leave():
                connection.leave()
                self._send("left")

    def _seat(self) -> Seat:
        if not self.connection.seats:
            raise Refusal("You are not at a table. Send new, join or watch first.")
        return self.connection.seats[0]

    def _send(self, kind: str, **fields: object) -> None:
        self.link.write(encode_without_photos({"type": kind, **fields}) + b"\n")


def _state(table: TableView) -> dict[str, object]:
    return {
        "table": table.code,
        "version": table.version,
        "seat": table.seat,
        "status": table.status,
        "view": table.view or {},
        "actions": table.actions,
        "winners": table.winners,
        "game": table.game.key,
        "waiting": table.waiting,
        "players": table.members,
        "paused": table.paused,
        "chat": table.chat,
    }
