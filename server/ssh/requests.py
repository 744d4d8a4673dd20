"""What a client asked for on its `ssh` line. The words are looked up, and never reach a shell."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from gamenight.engine.group.record import as_an_invitation
from gamenight.engine.session import commands as c
from gamenight.engine.session.session import Session
from gamenight.engine.table.invitation import Invitation
from gamenight.engine.words.message import Words, joined, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean, quoted
from gamenight.server.group_content import ContentReader
from gamenight.server.lines.json_protocol import JsonConversation
from gamenight.server.lines.plain import PlainConversation
from gamenight.server.link import Conversation, Link, Window
from gamenight.server.ssh import files
from gamenight.server.ssh.terminal import RemoteTerminal
from gamenight.tui.app import GameNightApp
from gamenight.tui.frame.alarm import RedrawQueue
from gamenight.tui.terminal.display import Display, is_dumb
from gamenight.tui.terminal.pictures.gallery import Gallery


@dataclass(frozen=True)
class Request:
    words: Sequence[str]
    size: Window | None
    """None if the client asked for no terminal."""
    environment: Mapping[str, str]

    @property
    def wants_lines(self) -> bool:
        dumb = self.size is not None and is_dumb(self.environment)
        return self.wants_plain or self.wants_json or dumb

    @property
    def wants_plain(self) -> bool:
        """The word goes before or after those that say where to."""
        return "plain" in (word.lower() for word in (*self.words[:1], *self.words[-1:]))

    @property
    def wants_json(self) -> bool:
        return [word.lower() for word in self.other_words] == ["json"]

    @property
    def wants_a_file(self) -> bool:
        return [word.lower() for word in self.other_words[:1]] in (["recap"], ["results"])

    @property
    def group(self) -> str | None:
        """A group's invitation goes first, before any other word."""
        return as_an_invitation(self.words[0]) if self.words else None

    @property
    def other_words(self) -> Sequence[str]:
        return self.words[1:] if self.group else self.words


def conversation_for(
    link: Link,
    request: Request,
    session: Session,
    invitation: Invitation,
    gallery: Gallery,
    redraws: RedrawQueue,
    reader: ContentReader,
) -> Conversation:
    group = request.group
    if request.wants_json:
        return JsonConversation(link, session, c.JoinGroup(group) if group else None)
    match [word.lower() for word in request.other_words[:1]], request.other_words[1:]:
        case ["recap"], rest:
            return files.recap(link, session, rest)
        case ["results"], []:
            return files.results(link, session, group)
        case ["add"], [_, *_] as name:
            return files.adding(link, session, group, " ".join(name), reader)
    if request.wants_plain:
        where_to = replace(request, words=[x for x in request.words if x.lower() != "plain"])
        return PlainConversation(link, session, _arrival(where_to, invitation))
    arrival = _arrival(request, invitation)
    if request.size is None and arrival:
        words = " ".join(shlex.quote(clean(word)) for word in request.words)
        advice = say("gamenight needs a terminal. Type this instead:")
        command = f"{invitation.command()} {words} plain"
        plain = say("Or, for plain lines: {command}", command=command)
        raise Refusal(joined("\n", (advice, invitation.command(words), plain)))
    if request.size is None:
        advice = say("gamenight needs a terminal. Add -t, or pick a way in:")
        raise Refusal(joined("\n", (advice, *_ways(invitation))))
    if request.wants_lines:
        return PlainConversation(link, session, arrival)
    display = Display.of(request.environment)
    app = partial(GameNightApp, session, gallery, display, arrival=arrival, redraws=redraws)
    return RemoteTerminal(link, app, session.clock, request.size)


def _arrival(request: Request, invitation: Invitation) -> c.Command | None:
    match [word.lower() for word in request.words]:
        case []:
            return None
        case [_] if request.group:
            return c.JoinGroup(request.group)
        case ["watch", code]:
            return c.Watch(code)
        case ["new", game]:
            return c.New(game)
        case ["rejoin", code]:
            return c.Rejoin(code)
        case [code] if len(code) == 4 and code != "help":
            return c.Join(code)
    advice = say(
        "gamenight does not know {typed}. The ways in:", typed=quoted(" ".join(request.words))
    )
    raise Refusal(joined("\n", (advice, *_ways(invitation))))


def _ways(invitation: Invitation) -> list[Words]:
    ways = {
        invitation.command(): say("the lobby"),
        invitation.command("ABCD"): say("join table ABCD"),
        invitation.command("watch ABCD"): say("watch it"),
        invitation.command("new GAME"): say("open a table"),
        invitation.command("rejoin CODE"): say("go back to your seat"),
        f"{invitation.command()} plain": say("play in plain lines"),
        f"{invitation.command()} recap > recap.html": say("save your last game as a page"),
        f"{invitation.command()} json": say("play from a program"),
    }
    width = max(map(len, ways))
    return [joined("  ", (f"  {command:<{width}}", purpose)) for command, purpose in ways.items()]
