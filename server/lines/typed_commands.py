"""The words that a plain player may type, and the commands that they stand for."""

from collections.abc import Callable
from functools import partial

from gamenight.engine.game.codec import SideAction
from gamenight.engine.game.controls import Control
from gamenight.engine.session import commands as c
from gamenight.engine.session.lobby_screen import REJOIN
from gamenight.engine.session.screens import Screens
from gamenight.engine.table.chat import FEELINGS
from gamenight.engine.words.message import Verbatim, Words, joined, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted


def help_for(screens: Screens) -> Words:
    lines = (
        say("Type the number of a choice, then Enter. An empty line repeats the choices."),
        say(
            "In a game: scores, hint, repeat for what was said since your last move, "
            "and more to hear it in full."
        ),
        screens.table.table.game.typed_help if screens.table else None,
        say(
            "At a table: menu for all that you can do, look, say TEXT, back, rounds, recap, rules, "
            "invite, leave, add NAME for another player here. React with laugh, wow, love or cheer."
        ),
        say("The host can also: skip NAME, kick NAME, give NAME, pause, resume, lock, unlock."),
        say(
            "At any time: join CODE, watch CODE, name NAME, code for your private rejoin code, "
            "rejoin CODE, history, help, quit."
        ),
    )
    return joined("\n", lines)


def control_for(screens: Screens, word: str, rest: str) -> Control | None:
    """None if `word` names no command. Raises `Refusal` if `rest` names the wrong person."""
    of_the_game = screens.table.table.game.typed_words if screens.table else {}
    commands: dict[str, Callable[[], c.Command | SideAction | Control]] = {
        **{name: partial(action, rest) for name, action in of_the_game.items()},
        "say": partial(c.Say, rest),
        "join": partial(c.Join, rest),
        "watch": partial(c.Watch, rest),
        "rejoin": lambda: REJOIN,
        "add": partial(c.AddPlayer, rest),
        "skip": lambda: c.Skip(_seat_of(screens, rest)) if rest else c.SkipSlow(),
        "kick": lambda: c.Remove(_seat_of(screens, rest)),
        "give": lambda: _answers_to(screens, rest)[0],
        "refuse": lambda: _answers_to(screens, rest)[1],
        "leave": lambda: screens.table.menus.leaving() if screens.table else c.Leave(),
        "pause": c.Pause,
        "finish": c.Finish,
        **{feeling: partial(c.React, feeling) for feeling in FEELINGS},
        "resume": partial(c.Pause, paused=False),
        "lock": c.Lock,
        "unlock": partial(c.Lock, locked=False),
    }
    if word not in commands:
        return None
    found = commands[word]()
    return found if isinstance(found, Control) else Control(Verbatim(word), found)


def _answers_to(screens: Screens, name: str) -> tuple[Control, ...]:
    seat = _seat_of(screens, name)
    for _, answers in screens.table.menus.knocks() if screens.table else ():
        if isinstance(yes := answers[0].request, c.GiveSeat) and yes.seat == seat:
            return answers
    raise Refusal(say("Nobody is asking you for that seat."))


def _seat_of(screens: Screens, name: str) -> int:
    if not screens.table:
        raise Refusal(say("You are not at a table."))
    names = [holder.name.casefold() for holder in screens.table.table.seats]
    if name.casefold() not in names:
        raise Refusal(say("Nobody here is called {name}.", name=quoted(name)))
    return names.index(name.casefold())
