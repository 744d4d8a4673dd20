"""The words that a plain player may type, and the commands that they stand for."""

from collections.abc import Callable
from functools import partial

from gamenight.engine.play import commands as c
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import Offer
from gamenight.engine.play.table_menus import Claim, TableMenus
from gamenight.engine.table.reactions import FEELINGS
from gamenight.engine.words.message import Verbatim, joined, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

HELP = joined(
    "\n",
    (
        say("Type the number of a choice, then Enter. An empty line repeats the choices."),
        say(
            "When you reveal, you can put a reason after the number. As candidate, type mean TEXT "
            "to say what the pictures mean to you. As a watcher, guess along with guess ADCB."
        ),
        say(
            "At a table: menu for all that you can do, look, say TEXT, back, rounds, recap, rules, "
            "invite, leave, add NAME for another player here. React with laugh, wow, love or cheer."
        ),
        say("The host can also: skip NAME, kick NAME, give NAME, pause, resume, lock, unlock."),
        say(
            "At any time: join CODE, watch CODE, name NAME, code for your private rejoin code, "
            "rejoin CODE, history, help, quit."
        ),
    ),
)


def offer_for(connection: Connection, word: str, rest: str) -> Offer | None:
    """None if `word` names no command. Raises `Refusal` if `rest` names the wrong person."""
    commands: dict[str, Callable[[], c.Command | Offer]] = {
        "say": partial(c.Say, rest),
        "join": partial(c.Join, rest),
        "watch": partial(c.Watch, rest),
        "rejoin": partial(c.Rejoin, rest),
        "add": partial(c.AddPlayer, rest),
        "skip": lambda: c.Skip(_seat_of(connection, rest)) if rest else c.SkipSlow(),
        "kick": lambda: c.Remove(_seat_of(connection, rest)),
        "give": lambda: _claim_of(connection, rest).yes,
        "refuse": lambda: _claim_of(connection, rest).no,
        "pause": c.Pause,
        "mean": partial(c.Describe, rest),
        "guess": partial(c.Guess, rest),
        "finish": c.Finish,
        **{feeling: partial(c.React, feeling) for feeling in FEELINGS},
        "resume": partial(c.Pause, paused=False),
        "lock": c.Lock,
        "unlock": partial(c.Lock, locked=False),
    }
    if word not in commands:
        return None
    found = commands[word]()
    return found if isinstance(found, Offer) else Offer(Verbatim(word), found)


def _claim_of(connection: Connection, name: str) -> Claim:
    menus = TableMenus(connection)
    name = menus.table.members[_seat_of(connection, name)].name
    for claim in menus.claims():
        if claim.name == name:
            return claim
    raise Refusal(say("Nobody is asking you for that seat."))


def _seat_of(connection: Connection, name: str) -> int:
    names = [member.name.casefold() for member in TableMenus(connection).table.members]
    if name.casefold() not in names:
        raise Refusal(say("Nobody here is called {name}.", name=quoted(name)))
    return names.index(name.casefold())
