"""A lobby on real SQLite, and people to sit at its tables."""

from dataclasses import replace
from random import Random

from gamenight.engine import games
from gamenight.engine.clock import LoopClock
from gamenight.engine.life_style.rules.bots import without_passing
from gamenight.engine.lobby import Lobby
from gamenight.engine.session import commands as c
from gamenight.engine.session.session import Session
from gamenight.engine.table.invitation import Invitation
from gamenight.engine.table.player import guest, keyholder
from gamenight.engine.table.table import Services
from gamenight.engine.words.message import say
from gamenight.server.store.journal import SqliteJournal
from tests.support.clock import StillClock

NAMES = ("ann", "ben", "cy", "dot", "eve", "flo", "gus", "hal", "ivy", "jo")
NAMES += ("kim", "leo", "maria", "mario", "marta", "nils", "olga", "pia", "quentin", "rosa")
NAMES += ("sam", "tariq", "uma", "vic", "wen", "xavier", "yuki", "zoe", "annabelle", "bernadette")
INVITATION = Invitation("127.0.0.1", 2222, "SHA256:" + "k" * 43, say("Open to this machine only."))
INVITATION = replace(INVITATION, is_local=True)
ON_THE_WEB = replace(INVITATION, web_port=8222)
GAMES = ("life-style", "life-choice")


class Evening:
    def __init__(self, path=None, offered=None, seed=1, live=False, served=True, **services):
        self.clock = LoopClock() if live else StillClock()
        self.journal = SqliteJournal(path)
        services = {"box": games() if offered else {}} | services
        self.lobby = Lobby(Services(offered or games(), self.journal, self.clock, seed, **services))
        self.lobby.invitation = INVITATION if served else None

    def session(self, name, address="", asked_for=None):
        return Session(self.lobby, keyholder(b"one key", name), name, address, asked_for)

    def keyless(self, name, address=""):
        return Session(self.lobby, guest(), name, address)

    def again(self, session):
        """A new connection of the same player."""
        return Session(self.lobby, session.player, session.profile.name)

    def table(self, game="life-style", players=3, start=True, **options):
        names = NAMES[:players] if isinstance(players, int) else players
        host, *others = people = [self.session(name) for name in names]
        host.do(c.New(game, options))
        for other in others:
            other.do(c.Join(seen(host).code))
        if start:
            host.do(c.Start())
        return people

    def close(self):
        self.lobby.close()
        self.journal.close()


def seen(session):
    return session.view()


def move(people, rng):
    """One random move by someone whom the game is waiting for. Like a bot, they never pass."""
    mover = next(each for each in people if each.at_table and seen(each).my_move)
    mover.act(without_passing(None, seen(mover).match.actions, rng))


def play_until(people, condition, seed=0):
    rng = Random(seed)
    while not condition(seen(people[0])):
        move(people, rng)


def finish(people, seed=0):
    play_until(people, lambda table: table.status == "over", seed)


def in_phase(name):
    return lambda table: type(table.match.view.phase).__name__ == name
