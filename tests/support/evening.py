"""A lobby on real SQLite, and people to sit at its tables."""

from random import Random

from gamenight.engine import games
from gamenight.engine.play.connection import Connection
from gamenight.engine.table.clock import LoopClock
from gamenight.engine.table.identity import keyholder
from gamenight.engine.table.lobby import Lobby
from gamenight.engine.table.table import Services
from gamenight.server.store.journal import SqliteJournal
from tests.support.clock import StillClock

NAMES = ("ann", "ben", "cy", "dot", "eve", "flo", "gus", "hal", "ivy", "jo")
GAMES = ("life-style", "life-choice")


class Evening:
    def __init__(self, path=None, offered=None, seed=1, live=False, **services):
        self.clock = LoopClock() if live else StillClock()
        self.journal = SqliteJournal(path)
        self.lobby = Lobby(Services(offered or games(), self.journal, self.clock, seed, **services))

    def connection(self, name, address=""):
        return Connection(self.lobby, keyholder(b"one key", name), name, address)

    def table(self, game="life-style", players=3, start=True, **options):
        names = NAMES[:players] if isinstance(players, int) else players
        host, *guests = people = [self.connection(name) for name in names]
        host.open(game, options)
        for guest in guests:
            guest.join(seen(host).code)
        if start:
            hosting(host).start()
        return people

    def close(self):
        self.lobby.close("")
        self.journal.close()


def seen(connection):
    return connection.seats[0].view()


def hosting(connection):
    return connection.seats[0].host()


def move(people, rng):
    """One random move by someone whom the game is waiting for."""
    seats = [seat for each in people for seat in each.seats]
    seat = next(seat for seat in seats if (table := seat.view()).seat in table.waiting)
    seat.act(rng.choice(seat.view().actions))


def play_until(people, condition, seed=0):
    rng = Random(seed)
    while not condition(seen(people[0])):
        move(people, rng)


def finish(people, seed=0):
    play_until(people, lambda table: table.status == "over", seed)


def in_phase(name):
    return lambda table: type(table.view.phase).__name__ == name
