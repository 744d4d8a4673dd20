"""What a client asked for on its `ssh` line. The words are looked up, and never reach a shell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from gamenight.engine.game import Refusal
from gamenight.engine.play import commands as c
from gamenight.engine.play.connection import Connection
from gamenight.engine.table.invitation import Invitation
from gamenight.engine.text import quoted
from gamenight.server.lines.json_protocol import JsonConversation
from gamenight.server.lines.plain import PlainConversation
from gamenight.server.link import Conversation, Link
from gamenight.server.ssh.terminal import RemoteTerminal
from gamenight.tui.app import GameNightApp
from gamenight.tui.display import depth_of
from gamenight.tui.pictures.gallery import Gallery

_LINE_PROTOCOLS = {"plain": PlainConversation, "json": JsonConversation}


@dataclass(frozen=True)
class Request:
    words: Sequence[str]
    size: tuple[int, int] | None
    """None if the client asked for no terminal."""
    environment: Mapping[str, str]

    @property
    def wants_lines(self) -> bool:
        return len(self.words) == 1 and self.words[0].lower() in _LINE_PROTOCOLS


def converse(
    link: Link, request: Request, connection: Connection, gallery: Gallery, invitation: Invitation
) -> Conversation:
    if request.wants_lines:
        return _LINE_PROTOCOLS[request.words[0].lower()](link, connection)
    if request.size is None:
        raise Refusal(f"gamenight needs a terminal. Add -t, or pick a way in:\n{_ways(invitation)}")
    arrival: c.Command | None
    match [word.lower() for word in request.words]:
        case []:
            arrival = None
        case ["watch", code]:
            arrival = c.Watch(code)
        case ["new", game]:
            arrival = c.New(game)
        case ["rejoin", code]:
            arrival = c.Rejoin(code)
        case [code] if len(code) == 4 and code != "help":
            arrival = c.Join(code)
        case _:
            said = quoted(" ".join(request.words))
            raise Refusal(f"gamenight does not know {said}. The ways in:\n{_ways(invitation)}")
    app = partial(GameNightApp, connection, gallery, depth_of(request.environment), arrival=arrival)
    return RemoteTerminal(link, app, connection.clock, request.size)


def _ways(invitation: Invitation) -> str:
    ways = {
        invitation.command(): "the lobby",
        invitation.command("ABCD"): "join table ABCD",
        invitation.command("watch ABCD"): "watch it",
        invitation.command("new GAME"): "open a table",
        invitation.command("rejoin CODE"): "go back to your seat",
        f"{invitation.command()} plain": "play in plain lines",
        f"{invitation.command()} json": "play from a program",
    }
    width = max(map(len, ways))
    return "\n".join(f"  {command:<{width}}  {purpose}" for command, purpose in ways.items())
