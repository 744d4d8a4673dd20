"""The main screens, in colour. GAMENIGHT_SNAPSHOTS=write accepts a change: read its diff.

Under each screen's text is a map of its colours. A letter stands for each look, and the legend
gives its ink, its paper and whether it is bold. Pictures are left blank.
"""

import os
from itertools import groupby
from pathlib import Path
from string import ascii_letters

import pytest

from gamenight.engine import lobby
from gamenight.engine.session import commands as c
from tests.support.evening import Evening, finish, in_phase, play_until, seen
from tests.support.screen import open_screen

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


async def snapshot(name, screen):
    await screen.wait()
    legend, runs = {}, []
    for row in await screen.cells():
        looks = (
            f"on {x.bg}" if x.data == " " else f"{x.fg} on {x.bg}{' bold' if x.bold else ''}"
            for x in row
        )
        letters = [legend.setdefault(look, (ascii_letters * 2)[len(legend)]) for look in looks]
        runs.append("".join(f"{letter}{len(list(run))}" for letter, run in groupby(letters)))
    key = (f"{letter}: {look}" for look, letter in legend.items())
    return "\n".join((f"==== {name}", await screen.text(), "----", *runs, *key, ""))


async def snapshots(game, size):
    evening = Evening()
    yield await snapshot("home", await open_screen(evening.session("zed"), size))
    options = {"advanced": True} if game == "life-style" else {}
    people = evening.table(game, 4, start=False, **options)
    screens = [await open_screen(each, size) for each in people]
    yield await snapshot("waiting room", host := screens[0])
    for name, keys in {"a menu": "b", "a question": "c", "help": "?", "chat": "thi"}.items():
        await host.press(*keys)
        yield await snapshot(name, host)
        await host.press("escape")
    people[0].do(c.Start())
    for name, moment in MOMENTS[game].items():
        play_until(people, moment)
        yield await snapshot(name, screens[seen(people[0]).waiting[-1]])
    finish(people)
    await host.wait()
    await host.wait(60)
    await host.press("enter")
    yield await snapshot("ending", host)


@pytest.mark.parametrize("size", [(80, 24), (40, 18), (44, 30), (160, 45)], ids=str)
@pytest.mark.parametrize("game", MOMENTS)
async def test_the_main_screens_look_as_they_did(monkeypatch, game, size):
    monkeypatch.setattr(lobby, "CODE_LETTERS", "B")
    text = "".join([each async for each in snapshots(game, size)])
    path = SNAPSHOTS / f"{game}-{size[0]}x{size[1]}.txt"
    if os.environ.get("GAMENIGHT_SNAPSHOTS") == "write":
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")
