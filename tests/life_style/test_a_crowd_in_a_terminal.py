"""A table of 30 on the full screen."""

import pytest

from gamenight.engine.life_style.rules import model as m
from gamenight.engine.session import commands as c
from gamenight.engine.session.table_screen import PATIENCE
from tests.support.evening import NAMES, finish
from tests.support.screen import open_screen


async def test_a_round_of_30_is_played_by_keys_at_80_by_24(evening):
    people = evening.table(players=30, first=1)
    host, candidate = [await open_screen(each) for each in people[:2]]
    await candidate.press("1", "g")
    assert "Ben has passed on that question" in await host.words()
    await candidate.press("1", "5", "enter", *"abcd", "enter")
    for each in (people[0], *people[2:24]):
        each.act(m.Place("ABDC"))
    await host.wait(PATIENCE)
    assert "Press g: Go on without 6 players." in await host.words()
    await host.press("g")
    await candidate.press("e")
    await candidate.click("Ann")
    await host.type("A hunch")
    assert "Ann: A hunch" in await candidate.words()
    await candidate.press("enter", "enter")
    for _ in range(2):
        await host.wait()
    assert "Ann +2 places 1 and 2" in await host.words()
    assert "Best guessers: Cy, Dot and 21 others." in await host.words()


async def test_the_waiting_room_and_the_ending_name_all_30_at_80_by_24(evening):
    people = evening.table(players=30, start=False)
    waiting = await (await open_screen(people[5])).text()
    others = evening.table(players=30)
    finish(others)
    ending = await (await open_screen(others[5])).text()
    assert all(name.title()[:8] in text for name in NAMES for text in (waiting, ending))
    assert "Who knew each candidate best" in ending


async def test_picking_the_next_candidate_leads_back_to_the_game(evening):
    host = await open_screen(evening.table(players=12, first=1)[0])
    await host.press("ctrl+p", *"next cand", "enter", "enter")
    assert "You are the candidate." in await host.words()


@pytest.mark.parametrize("size", [(80, 24), (40, 18)], ids=str)
async def test_an_ending_of_30_long_names_can_be_read_to_its_last_line(evening, size):
    names = [f"Wilhelmina{one}{other}" for one in "wmz" for other in "abcdeghknu"]
    finish(people := evening.table(players=names))
    screen = await open_screen(people[5], size)
    first = await screen.text()
    assert "scroll" in first
    assert "Biggest surprise" not in first
    pages = [first]
    while len(pages) < 2 or pages[-1] != pages[-2]:
        await screen.press(*["down"] * 8)
        pages.append(await screen.text())
    text = "".join(pages)
    assert all(name in text for name in names)
    assert "Biggest surprise" in text
    assert "…" not in text


async def test_history_marks_where_it_cuts_the_names_of_30(evening):
    finish(people := evening.table(players=30))
    for each in people:
        each.do(c.Leave())
    screen = await open_screen(people[0])
    await screen.press("l")
    assert "Ann, Ben, Cy" in await screen.text()
    assert (await screen.line(-2)).endswith("…")
