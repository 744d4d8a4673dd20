"""Two evenings that differ in one secret, and all that each front end is sent during them."""

import json
from dataclasses import dataclass, field

from gamenight.engine.play import commands as c
from gamenight.server.lines.json_protocol import JsonConversation
from gamenight.server.lines.plain import PlainConversation
from tests.support.evening import NAMES, Evening, seen
from tests.support.screen import Screen

PLAYERS = NAMES[:3]


@dataclass
class Script:
    """A game, and its moves as (seat, action). A move of None lets a step go by."""

    game: str
    moves: list
    options: dict = field(default_factory=dict)
    offered: dict | None = None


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

    def __init__(self, connection):
        self.wire = Wire()
        self.talk = self.conversation(self.wire, connection)
        self.talk.begin()

    def received(self):
        unasked = self.wire.take()
        self.talk.hear(b"look")
        return unasked + self.wire.take()


class Json(Plain):
    conversation = JsonConversation
    last = None

    def received(self):
        """Protocol 1 promises a state with a new `version` for every change, seen or not."""
        fresh = []
        for message in map(json.loads, self.wire.take()):
            if (message := message | {"version": None}) != self.last:
                fresh.append(message)
                self.last = message
        return fresh


class FullScreen:
    size = (80, 24)

    def __init__(self, connection):
        self.screen = Screen(connection, self.size)

    def received(self):
        return self.screen.draw().rows


class NarrowScreen(FullScreen):
    size = (44, 30)


class WideScreen(FullScreen):
    size = (160, 45)


FRONT_ENDS = (Json, Plain, FullScreen, NarrowScreen, WideScreen)


def received(script, front_end, knowing):
    """For each step, what the watcher got, and every seat but those who may know."""
    evening = Evening(offered=script.offered)
    people = evening.table(script.game, PLAYERS, start=False, **script.options)
    (watcher := evening.connection("tv")).do(c.Watch(seen(people[0]).code))
    others = [each for seat, each in enumerate(people) if seat not in knowing]
    ends = [front_end(each) for each in (*others, watcher)]
    people[0].do(c.Start())
    steps = []
    for move in script.moves:
        if move:
            people[move[0]].act(move[1])
        steps.append([])
        for _ in range(3):  # At once, in mid-animation, and at rest.
            steps[-1].append([each.received() for each in ends])
            evening.clock.advance(len(steps[-1]) ** 3 * 0.9)
    evening.close()
    return steps


def first_difference(one, other, front_end, knowing):
    """The number of the first move after which somebody else can tell the twins apart."""
    pairs = zip(received(one, front_end, knowing), received(other, front_end, knowing), strict=True)
    return next((number for number, (a, b) in enumerate(pairs) if a != b), None)
