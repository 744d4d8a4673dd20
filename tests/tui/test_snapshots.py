"""The main screens, as text. GAMENIGHT_SNAPSHOTS=write accepts a change: read its diff."""

import os
from pathlib import Path

import pytest

from gamenight.engine.play import commands as c
from tests.support.evening import Evening, finish, in_phase, play_until, seen
from tests.support.screen import Screen

SNAPSHOTS = Path(__file__).with_name("snapshots")
MOMENTS = {
    "life-style": {
        "piles": in_phase("Choosing"),
        "five pictures": in_phase("Keeping"),
        "placing": in_phase("Placing"),
        "revealing": lambda table: len(getattr(table.match.view.phase, "shown", ())) == 2,
        "scored": lambda table: table.match.view.results,
    },
    "life-choice": {
        name.lower(): in_phase(name)
        for name in ("Rolling", "Facing", "Challenging", "Eating", "Forking", "Asking")
    },
}


def screens(game, size):
    evening = Evening()
    yield "home", Screen(evening.connection("ann"), size).text
    options = {"advanced": True} if game == "life-style" else {}
    people = evening.table(game, 4, start=False, **options)
    code = seen(people[0]).code

    def shown(seat):
        (screen := Screen(people[seat], size)).settle()
        return screen.text.replace(code, "CODE")

    yield "waiting room", shown(0)
    people[0].do(c.Start())
    for name, moment in MOMENTS[game].items():
        play_until(people, moment)
        yield name, shown(seen(people[0]).waiting[-1])
    finish(people)
    yield "ending", shown(0)


@pytest.mark.parametrize("size", [(80, 24), (44, 30), (120, 40)], ids=str)
@pytest.mark.parametrize("game", MOMENTS)
def test_the_main_screens_look_as_they_did(game, size):
    text = "".join(f"==== {name}\n{screen}\n" for name, screen in screens(game, size))
    path = SNAPSHOTS / f"{game}-{size[0]}x{size[1]}.txt"
    if os.environ.get("GAMENIGHT_SNAPSHOTS") == "write":
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
