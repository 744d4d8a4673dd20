"""One key has one meaning, on every screen."""

import re
from pathlib import Path
from random import Random

import pytest

from gamenight.engine.game.controls import Control, Open, Play, Submenu
from gamenight.engine.session import commands as c
from gamenight.tui.widgets.key_bar import Keyed
from tests.support import a_group as g
from tests.support.evening import ON_THE_WEB, move, seen
from tests.support.offers import screens_of
from tests.support.screen import open_screen

MEANINGS = {
    "a": "AddPlayer NewGroup content",
    "b": "HandToBot AddBot",
    "c": "Name Reopen SetGroup Join",
    "d": "standings dilemmas reasons rules",
    "e": "Describe Intend",
    "f": "Join",
    "g": "Skip SkipSlow Finish PassQuestion WalkHome",
    "i": "invite copy",
    "l": "history log look_back",
    "m": "map",
    "n": "Close RefuseSeat LetMemberBack",
    "o": "OpenGroupTable pictures",
    "p": "Pause PauseAll",
    "q": "Leave",
    "r": "Join JoinGroup Rejoin code StepAway",
    "s": "Start StartAll",
    "t": "chat",
    "u": "SetPreferences",
    "v": "recap dilemmas OpenReplay",
    "w": "members players",
    "x": "Remove RemoveWatcher EndAll Withdraw EraseHistory EraseGame",
    "y": "GiveSeat Admit PlaceMember LetMemberBack",
    "z": "qr zoom",
}
"""What each letter may ask for. The reference has the one meaning that these have in common."""


def asked_by(entry):
    if isinstance(entry, Submenu) and isinstance(entry.entries[0], Submenu):
        return "players"
    if not isinstance(entry, Control):
        return asked_by(entry.entries[0] if isinstance(entry, Submenu) else entry.controls[0])
    request = entry.request.action if isinstance(entry.request, Play) else entry.request
    return request.name if isinstance(request, Open) else type(request).__name__


def keyed(entries):
    for entry in entries:
        yield from ((key, asked_by(entry)) for key in getattr(entry, "keys", None) or entry.key)
        yield from keyed(getattr(entry, "entries", ()))


def letters_offered(session):
    """Without those that a card or a player on the board is labelled with."""
    (screens := screens_of(session)).catch_up()
    if screens.table and screens.table.presenter:
        screens.table.presenter.skip()
        screens.catch_up()
    top = screens.shown[0]
    entries = [*top.controls, *top.menu, *top.shortcuts, *getattr(top, "own_tables", ())]
    entries += knock.answers if (knock := getattr(top, "knock", None)) else ()
    if screens.table:
        entries += screens.dialog_over(Open("menu"), top).menu
        entries += (x for x in top.scene.controls if x not in top.scene.picks) if top.scene else ()
    return {(key, asked) for key, asked in keyed(entries) if re.fullmatch("[a-z]", key)}


def widgets(kind=Keyed):
    for each in kind.__subclasses__():
        yield each
        yield from widgets(each)


async def test_each_letter_asks_for_one_kind_of_thing(evening):
    evening.lobby.invitation, rng, found = ON_THE_WEB, Random(0), set()
    people = g.a_group(evening)
    for game in ("life-style", "life-choice"):
        found |= letters_offered(people[0])
        people[0].do(c.SetGroup(game=game))
        g.sit_down(people, start=False)
        await open_screen(evening.again(people[2]))  # This loads the game's own widgets.
        people[2] = evening.again(people[2])
        people[2].do(c.Join(seen(people[0]).code))
        found |= letters_offered(people[0])
        people[0].do(c.Start())
        evening.session("late").do(c.Join(seen(people[0]).code))
        while seen(people[0]).status == "playing":
            move(people, rng)
            found |= letters_offered(people[0])
        for each in people:
            each.do(c.Leave())
    found |= letters_offered(evening.session("ben"))
    bindings = (x for kind in widgets() for x in vars(kind).get("BINDINGS", ()) if x.show)
    found |= {(x.key, x.action) for x in bindings if re.fullmatch("[a-z]", x.key)}
    assert {(key, x) for key, x in found if x not in MEANINGS.get(key, "").split()} == set()
    assert len({key for key, _ in found}) >= 20


def test_the_reference_gives_each_letter_once():
    reference = (Path(__file__).parents[2] / "docs/reference.md").read_text()
    assert re.findall(r"(?m)^\| `([a-z])` \|", reference) == sorted({*MEANINGS, "h"})


@pytest.mark.parametrize(("down", "up"), [("j", "k"), ("tab", "shift+tab")])
async def test_j_k_and_tab_move_as_the_arrows_do_unless_someone_is_typing(evening, down, up):
    screen = await open_screen(ann := evening.session("ann"))
    await screen.press("down")
    wanted = await screen.text()
    await screen.press("up", down, down, up)
    assert await screen.text() == wanted
    await screen.press("c", *"Jakj", "enter")
    assert ann.profile.name == "Jakj"


async def test_f1_is_help(evening):
    screen = await open_screen(evening.table()[0])
    await screen.press("f1")
    assert "The idea" in await screen.text()


@pytest.mark.parametrize("start", [False, True])
async def test_a_comma_opens_the_settings_at_a_table_too(evening, start):
    screen = await open_screen(evening.table(start=start)[1])
    await screen.press(",")
    assert "Reduced motion" in await screen.text()
