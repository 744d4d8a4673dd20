"""Ctrl+P finds whatever a screen offers."""

import pytest

from gamenight.engine.session import commands as c
from tests.support.evening import in_phase, play_until, seen
from tests.support.screen import open_screen


async def test_a_search_and_enter_in_one_burst_press_the_control(evening):
    ann, *_ = evening.table(start=False)
    screen = await open_screen(ann)
    await screen.press("ctrl+p", *"timer 90", "enter")
    assert seen(ann).turn_seconds == 90
    assert "Players, 3 of" in await screen.text()


async def test_it_has_the_games_moves_and_asks_what_the_control_asks(evening):
    ann, *_ = evening.table(first=0)
    screen = await open_screen(ann)
    await screen.press("ctrl+p", *"pile 2", "enter")
    assert in_phase("Keeping")(seen(ann))
    await screen.press("ctrl+p", *"end the game", "enter")
    assert "End this game with no winner?" in await screen.words()


async def test_it_speaks_the_players_language_and_shows_names_as_text(evening):
    ann, _ = evening.table(players=["ann", "[b]x[/"], start=False)
    ann.do(c.SetPreferences({"language": "de"}))
    screen = await open_screen(ann)
    await screen.press("ctrl+p")
    assert "Tipp ein, was du tun willst" in await screen.text()
    await screen.press(*"x[/")
    assert "[b]x[/: " in await screen.text()
    await screen.press(*"screenshot")
    assert "Hier heißt nichts so." in await screen.text()


async def test_it_keeps_a_covered_hand_covered(evening):
    (ann := evening.session("ann")).do(c.New("life-choice"))
    for command in (c.AddPlayer("Ben"), c.Start()):
        ann.do(command)
    play_until([ann], lambda table: table.match.secret)
    screen = await open_screen(ann)
    await screen.wait()
    await screen.press("ctrl+p", *"eat ")
    covered = await screen.text()
    await screen.press("escape", "enter", "ctrl+p", *"eat ")
    assert ("Eat " in covered, "Eat " in await screen.text()) == (False, True)


@pytest.mark.parametrize("key", ["escape", "ctrl+p"])
async def test_it_closes_again(evening, key):
    screen = await open_screen(evening.session("ann"))
    before = await screen.text()
    await screen.press("ctrl+p")
    assert "Life Style against bots" in await screen.text()
    await screen.press(key)
    assert await screen.text() == before


async def test_the_name_of_a_list_opens_it_and_presses_nothing_in_it(evening):
    ann, *_ = evening.table(start=False)
    screen = await open_screen(ann)
    await screen.press("ctrl+p", *"more settings", "enter")
    assert seen(ann).seat == 0
    assert "Host without playing" in await screen.text()


@pytest.mark.parametrize(("typed", "found"), [("help", "Rules"), ("ESPANOL", "Language: Español")])
async def test_it_knows_the_footers_words_and_needs_no_accents(evening, typed, found):
    screen = await open_screen(evening.table()[0])
    await screen.press("ctrl+p", *typed)
    assert found in await screen.text()


async def test_it_says_which_way_a_switch_will_go(evening):
    screen = await open_screen(evening.table(start=False)[0])
    await screen.press("ctrl+p", *"categories living")
    assert "Categories: ⌂ Living & Life → ✗ out" in await screen.words()
