"""`game check` passes a sound game, and names each kind of fault with a seed that shows it."""

import random
import re

import pytest
from msgspec.structs import replace

from gamenight import engine as gn
from gamenight.engine import Refusal, games, say
from gamenight.server.starter import game as g
from gamenight.server.testing import Fault, check_game
from tests.support.evening import GAMES
from tests.support.matchsticks import Matchsticks
from tests.support.plugins import installed
from tests.support.process import run

SOUND = g.MyGame()


def with_(**methods):
    return type("Planted", (g.MyGame,), methods)


def drawn_with(**methods):
    return with_(presenter=type("Planted", (g.Board,), methods))


def refusing_pie(self, state, seat, action, rng):
    if action.dish == "pie":
        raise Refusal(say("No pie."))
    return SOUND.decide(state, seat, action, rng)


def evolving_by_chance(self, state, event):
    after = SOUND.evolve(state, event)
    return replace(after, scores=tuple(each + random.randrange(9) for each in after.scores))


def evolving_in_place(self, state, event):
    if not isinstance(event, g.Picked):
        return SOUND.evolve(state, event)
    state.picks[event.seat] = event.dish
    return state


def telling_the_pick(self, state, event):
    if isinstance(event, g.Picked):
        yield say("Somebody wants {dish}.", dish=event.dish)


def serving(slices):
    return with_(serve=lambda self, seats, rounds, rng: g.Served(seats, rounds, slices))


def showing(part):
    return drawn_with(parts=lambda self: [part])


FAULTS = {
    "no action": (
        with_(waiting=lambda self, state: (0,)),
        "stuck: it waits for seat 0, which has no action",
    ),
    "no end": (with_(decide=lambda *_: []), "stuck: the game is not over after 10000 moves"),
    "no skip": (with_(skip=lambda *_: 1 / 0), "stuck: it cannot go on without seat"),
    "chance": (with_(evolve=evolving_by_chance, is_secret_move=lambda *_: False), "replay diff"),
    "in place": (with_(evolve=evolving_in_place, is_secret_move=lambda *_: False), "replay diff"),
    "unstorable": (serving({"pie": object()}), "cannot be stored.*unsupported"),
    "wrong type": (serving({"pie": 2.5}), "cannot be stored.*Expected `int`, got `float`"),
    "unlisted event": (with_(event_type=g.Served | g.Picked), "cannot be stored.*'eaten'"),
    "refused": (
        with_(decide=refusing_pie),
        r"offered action is refused.*Pick\(dish='pie'\).*No pie",
    ),
    "bot": (
        with_(characters=(gn.Character("Odd", say("Odd."), lambda *_: g.Pick("soup")),)),
        "The bot Odd fails.*not one of its actions",
    ),
    "raises": (drawn_with(heading=lambda self: 1 / 0), "cannot be drawn.*ZeroDivisionError"),
    "gap": (showing(say("{many} left")), r"cannot be drawn.*nothing fills \['many'\]"),
    "seat": (showing(gn.NameOf(40)), "cannot be drawn.*names no seat"),
    "emoji": (showing(gn.Spotlight(gn.picture("sky", "Q"), say("Q"))), "no picture of 'Q'"),
    "backdrop": (with_(cover=gn.picture("mars", "🚀")), "no backdrop 'mars'. Try ash"),
    "list": (showing(gn.Cards([])), "cannot be drawn.*Cards takes a tuple"),
    "text": (showing("Hello"), "cannot be drawn.*For text, use say"),
    "f-string": (showing(say(f"{gn.NameOf(0)} plays")), "is an f-string"),
    "own luck": (
        with_(serve=lambda self, seats, rounds, rng: SOUND.serve(seats, rounds, random)),
        "Take all chance from rng",
    ),
    "misspelt": (with_(setings=lambda *_: []), "meant to be settings"),
    "option": (
        with_(settings=lambda *_: [gn.Setting(say("A"), gn.one_of("round", 1, {1: say("B")}))]),
        "sets 'round', which is no field",
    ),
    "only a front end": (showing(gn.Spotlight("🚀", say("Q"))), "cannot be drawn"),
    "view": (
        with_(view=lambda self, state, seat: replace(SOUND.view(state, 0), mine=str(state.picks))),
        "A secret leaks: the view of a watcher shows whether seat",
    ),
    "story": (with_(narrate=telling_the_pick), "A secret leaks: the story of a watcher"),
    "no name": (with_(name="Plain"), r"cannot be loaded.*its name must be made by say\(\)"),
}


@pytest.mark.parametrize(("planted", "words"), FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_named_and_its_seed_shows_it_again(planted, words):
    with pytest.raises(Fault, match=words) as caught:
        check_game(planted, seed=5)
    if again := re.search(r"game check my-game --seed (\d+) --games 1", str(caught.value)):
        with pytest.raises(Fault, match=words):
            check_game(planted, seed=int(again[1]), games=1)
    else:
        assert re.match("It cannot be loaded|Its box", str(caught.value))


@pytest.mark.parametrize("kind", [g.MyGame, Matchsticks])
def test_a_sound_game_passes_every_game_that_was_asked_for(kind):
    done = []
    check_game(kind, games=6, progress=lambda *step: done.append(step))
    assert done == [(n, 6) for n in range(1, 7)]


@pytest.mark.slow
@pytest.mark.parametrize("key", GAMES)
def test_both_built_in_games_pass(key):
    result = run("game", "check", key, "--games", 6)
    assert result.stdout == f"{games()[key].title}: nothing wrong in 6 random games.\n"


@pytest.mark.slow
def test_the_command_shows_the_line_of_the_game_that_is_at_fault(tmp_path):
    env = installed(tmp_path, odd="Board.heading = lambda self: 1 / 0", bad="import nowhere")
    result = run("game", "check", "odd", env=env)
    assert result.returncode == 1
    assert re.search(r"(?s)game_odd.py.*cannot be drawn.*Seed 0, at move 1", result.stderr)
    assert re.search(r"(?s)game_bad.py.*bad cannot be", run("game", "check", "bad", env=env).stderr)
