"""Two evenings that differ in one secret, and all that each front end is sent during them."""

import json
from dataclasses import dataclass, field

from gamenight.engine.game.scene import Medium
from gamenight.engine.session import commands as c
from gamenight.engine.session.table_screen import ShownTable
from gamenight.server.lines.json_protocol import JsonConversation
from gamenight.server.lines.plain import PlainConversation
from gamenight.server.web.drawing import new_renderer
from gamenight.server.web.tab import Tab
from tests.support.evening import NAMES, ON_THE_WEB, Evening, seen
from tests.support.screen import close_screens, open_screen

PLAYERS = NAMES[:3]


@dataclass
class Script:
    """A game, and its moves as (seat, action). A move of None lets a step go by."""

    game: str
    moves: list
    options: dict = field(default_factory=dict)
    offered: dict | None = None
    unwatched: int = 0
    """How many moves come before the twins can differ at all."""


class Wire:
    """A link that keeps what it is sent."""

    congested = False

    def __init__(self):
        self.sent = []

    def write(self, data):
        self.sent.append(data.decode())

    def take(self):
        sent, self.sent = self.sent, []
        return sent


class Plain:
    conversation = PlainConversation

    async def attach(self, session):
        self.wire = Wire()
        self.talk = self.conversation(self.wire, session)
        self.talk.begin()
        return self

    async def received(self):
        unasked = self.wire.take()
        self.talk.hear(b"look")
        return unasked + self.wire.take()


class Json(Plain):
    conversation = JsonConversation
    last = None

    async def received(self):
        """The protocol promises a state with a new `version` for every change, seen or not."""
        fresh = []
        for message in map(json.loads, self.wire.take()):
            if (message := message | {"version": None}) != self.last:
                fresh.append(message)
                self.last = message
        return fresh


class FullScreen:
    size = (80, 24)

    async def attach(self, session):
        self.screen = await open_screen(session, self.size)
        return self

    async def received(self):
        return await self.screen.looks()


class NarrowScreen(FullScreen):
    size = (44, 30)


class WideScreen(FullScreen):
    size = (120, 36)


class Browser:
    """Every byte of its socket. Whatever else it can fetch is named there, or is public."""

    path = ""

    async def attach(self, session):
        self.tab, watching = (
            Tab(session, lambda: None, new_renderer()),
            session.at_table.visit.watching,
        )
        keep = {"table": (code := seen(session).code), "watching": watching}
        self.tab.hear(json.dumps({"type": "hello", "path": f"/{code}{self.path}", "keep": keep}))
        return self

    async def received(self):
        return self.tab.update(), sorted(self.tab.pictures)


class Television(Browser):
    async def attach(self, session):
        self.path = "/tv" if session.at_table.visit.watching else ""
        return await super().attach(session)


class Scenes:
    """What a presenter gives each medium, whether or not a front end draws it."""

    async def attach(self, session):
        self.shown = [ShownTable(session, medium) for medium in Medium]
        return self

    async def received(self):
        return [(each.catch_up(), each.scene, each.prompt, each.loss) for each in self.shown]


FRONT_ENDS = (Json, Plain, Scenes, Browser, Television, FullScreen, NarrowScreen, WideScreen)


async def received(script, front_end, knowing):
    """For each step, what the watcher got, and every seat but those who may know."""
    evening = Evening(offered=script.offered)
    evening.lobby.invitation = ON_THE_WEB
    people = evening.table(script.game, PLAYERS, start=False, **script.options)
    (watcher := evening.session("tv")).do(c.Watch(seen(people[0]).code))
    others = [each for seat, each in enumerate(people) if seat not in knowing]
    ends = [await front_end().attach(each) for each in (*others, watcher)]
    people[0].do(c.Start())
    steps = []
    for number, move in enumerate(script.moves):
        if move:
            people[move[0]].act(move[1])
        steps.append([])
        if number < script.unwatched:
            continue
        for _ in range(3):  # At once, in mid-animation, and at rest.
            steps[-1].append([await each.received() for each in ends])
            evening.clock.advance(len(steps[-1]) ** 3 * 0.9)
    await close_screens()
    evening.close()
    return steps


async def first_difference(one, other, front_end, knowing):
    """The number of the first move after which somebody else can tell the twins apart."""
    return parting(*[await received(each, front_end, knowing) for each in (one, other)])


def parting(steps, other_steps):
    pairs = zip(steps, other_steps, strict=True)
    return next((number for number, (a, b) in enumerate(pairs) if a != b), None)
