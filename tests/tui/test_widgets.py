"""What Textual's own widgets give players, driven with its Pilot."""

import re
from random import Random

import pytest
from textual.screen import ModalScreen

from gamenight.engine.session import commands as c
from gamenight.engine.session.table_screen import FRESH_SECONDS
from gamenight.tui.widgets.key_bar import KeyBar
from gamenight.tui.widgets.text_field import TextField
from tests.support.evening import finish, in_phase, move, play_until, seen
from tests.support.screen import open_screen
from tests.support.words import spell

MARKUP = "[b]x[/ [@click=app.quit]y"


async def chatting(evening, lines=0):
    ann, ben, _ = evening.table(first=0)
    for number in range(lines):
        evening.clock.advance(1)
        ben.do(c.Say(f"line {number}."))
    await (screen := await open_screen(ann)).pilot.press("t")
    return screen


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (("ctrl+a", "X"), "Xone two"),
        (("home", "ctrl+e", "X"), "one twoX"),
        (("ctrl+left", "X"), "one Xtwo"),
        (("ctrl+w", "X"), "one X"),
        (("left", "ctrl+u", "ctrl+h", "delete", "X"), "X"),
    ],
)
async def test_a_line_is_edited_as_in_a_shell(evening, keys, said):
    screen = await chatting(evening)
    await screen.press(*"one two")
    await screen.pilot.press(*keys, "enter")
    await screen.rest()
    assert seen(screen.session).chat[-1].text == said


async def test_a_click_places_the_cursor(evening):
    screen = await chatting(evening)
    await screen.press(*"one two")
    await screen.click("two")
    await screen.type("X")
    assert seen(screen.session).chat[-1].text == "one Xtwo"


async def test_a_field_holds_no_more_than_the_model_takes(evening):
    screen = await open_screen(evening.session("ann"))
    await screen.press("c")
    await screen.paste("日本語の名前だよ")
    assert screen.app.screen.query_one(TextField).value == "日本語の名前"
    assert "as much as fits" in await screen.text()


async def test_chat_scrolls_by_keys_and_wheel_and_a_new_line_does_not_pull_it_away(evening):
    screen = await chatting(evening, 25)
    assert "line 24." in await screen.text()
    await screen.pilot.press("pageup", "up")
    assert "line 10." in await screen.text()
    await screen.wheel_up("line 10.", 9)
    screen.session.do(c.Say("the latest"))
    assert "line 0." in await screen.text()
    await screen.press(*["pagedown"] * 4)
    assert "the latest" in await screen.text()


async def test_a_new_remark_shows_for_a_while_and_is_then_counted_until_it_is_read(evening):
    ann, ben, _ = evening.table()
    screen = await open_screen(ann)
    for text in ("first", "second"):
        ben.do(c.Say(text))
    assert "Ben: second" in await screen.text()
    await screen.wait(FRESH_SECONDS)
    assert "Ben: second" not in await screen.text()
    assert "2 unread" in await screen.line(0)
    await screen.press("t")
    assert "Ben: first" in await screen.text()
    await screen.type("mine")
    await screen.wait(FRESH_SECONDS)
    assert "unread" not in await screen.text()


async def test_the_log_scrolls_by_keys_and_wheel_and_keeps_more_than_a_view_holds(evening):
    people = evening.table("life-choice")
    screen = await open_screen(people[0], (160, 45))
    for day in range(2, 9):
        play_until(people, lambda table, day=day: table.match.view.travellers[0].diary.turns == day)
        await screen.wait()
    assert seen(people[0]).match.view.story[0].number > 0
    assert "To go first" not in await screen.text()
    await screen.press(*["pageup"] * 40)
    assert "To go first" in await screen.text()
    x, y = await screen.find("To go first")
    await screen.press(*["pagedown"] * 40)
    assert "To go first" not in await screen.text()
    await screen.wheel_up((await screen.line(y + 1))[x:], 99)
    assert "To go first" in await screen.text()
    await screen.resize((80, 24))
    await screen.press("l", "home")
    assert re.search("(?s)The journey so far.*To go first", await screen.text())


async def test_the_rules_scroll_by_wheel_in_a_modal_screen(evening):
    screen = await open_screen(evening.session("ann"))
    await screen.pilot.press("question_mark", "enter", "end")
    assert isinstance(screen.app.screen, ModalScreen)
    assert "more below" not in await screen.text()
    await screen.wheel_up("adapted from")
    assert "more below" in await screen.text()


async def test_a_long_history_scrolls(evening):
    for _ in range(25):
        evening.clock.advance(5)
        finish(people := evening.table(rounds=1))
        for each in people:
            each.do(c.Leave())
    screen = await open_screen(people[0])
    await screen.press("l")
    assert "Erase my history" not in await screen.text()
    await screen.pilot.press("pagedown", "pagedown")
    assert "Erase my history" in await screen.text()


@pytest.mark.parametrize("size", [(80, 24), (44, 30)])
async def test_every_key_in_the_footer_can_be_clicked(evening, monkeypatch, size):
    play_until(people := evening.table(advanced=True, first=0), in_phase("Placing"))
    screen = await open_screen(people[1], size)
    await screen.press(*"abcda")
    monkeypatch.setattr(screen.app, "press", (pressed := []).append)
    top = screen.app.screen.query_one(KeyBar).region.y
    for y in range(top, size[1]):
        for x in range(size[0]):
            await screen.click_at(x, y)
    # The joker's keys are listed as 1-4.
    listed = ["enter", *"abcd14", "backspace", "question_mark", "escape"]
    assert [key for key in dict.fromkeys(pressed) if key in listed] == listed


async def test_players_text_stays_text_in_every_widget(evening):
    ann, ben = people = evening.table(players=("[b]x[/", "[i]"), start=False, first=0, rounds=1)
    screen = await open_screen(ann, (120, 40))
    for keys in ((), ("w",), ("enter",), ("escape", "escape", "c")):  # Room, menu, title and field.
        await screen.press(*keys)
        assert "[b]x[/" in await screen.text()
    await screen.press("ctrl+u", *"[i]", "enter")
    assert "The name [i] is taken" in await screen.text()
    await screen.press("escape", "s")
    ben.do(c.Say(MARKUP))
    assert f"[i]: {MARKUP}" in await screen.text()
    await screen.press("t")
    assert f"[i]: {MARKUP}" in await screen.text()
    play_until(people, in_phase("Revealing"))
    await screen.press("escape")
    assert "Waiting for [i] to reveal" in await screen.text()
    ben.act(type(seen(ben).match.actions[0])(MARKUP))
    assert f": {MARKUP}" in await screen.text()
    finish(people)
    ann.do(c.Leave())
    await screen.press("l")
    assert "[b]x[/, [i]" in await screen.text()


async def test_an_update_mounts_no_widget(evening):
    people = evening.table(rounds=3)
    screen = await open_screen(people[0])
    play_until(people, lambda table: table.my_move and in_phase("Revealing")(table))
    await screen.rest()
    before = set(screen.app.screen.walk_children())
    finish(people)
    await screen.wait()
    assert set(screen.app.screen.walk_children()) == before


async def test_the_log_is_up_to_date_each_time_that_it_comes_back(evening):
    people, rng, checked = evening.table("life-choice"), Random(0), 0
    screen = await open_screen(people[0])
    for _ in range(30):
        move(people, rng)
        await screen.wait()
        table, log = seen(people[0]), screen.app.screen.query_one("#log")
        last = next(each for each in reversed(table.match.story) if not each.new_turn)
        if log.display:
            rows = (await screen.text()).split("\n")[log.region.y : log.region.bottom]
            shown = " ".join(" ".join(row[log.region.x :] for row in rows).split())
            assert shown.endswith(spell(last.brief or last.words, table.names))
            checked += 1
    assert checked > 5
