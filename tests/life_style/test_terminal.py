import re

import pytest
from textual.geometry import Size

from gamenight.engine.game.match_view import SeatView
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.session import commands as c
from gamenight.engine.words.language import ENGLISH
from gamenight.tui.life_style.track import _track, track_rows
from gamenight.tui.terminal.canvas import Canvas
from gamenight.tui.widgets.roster import Roster
from tests.support.evening import NAMES, Evening, finish, in_phase, play_until, seen
from tests.support.screen import open_screen


async def placing(evening, players=3, size=(80, 24), **options):
    people = evening.table(players=players, first=0, **options)
    play_until(people, in_phase("Placing"))
    return [await open_screen(each, size) for each in people]


def mine(screen):
    return seen(screen.session).match.view.phase.mine


async def test_letters_then_enter_rank_and_a_slip_can_be_undone(evening):
    ann, ben, _ = await placing(evening)
    await ann.press(*"a b", "backspace", *" d", "enter")
    assert "Place all four pictures first" in await ann.text()
    await ann.type("cb")
    assert mine(ann) == m.Place("ADCB")
    assert "Ann 0 ✓" in await ben.text()
    assert "Ben 0 ○" in await ben.text()


async def test_after_three_letters_and_enter_the_fourth_follows(evening):
    ann, *_ = await placing(evening)
    await ann.type("dac")
    assert mine(ann) == m.Place("DACB")
    assert "Locked in." in await ann.text()
    await ann.press("backspace", "enter")
    assert "Locked in." in await ann.text()


async def test_a_fourth_letter_that_follows_still_leaves_the_favourite_to_pick(evening):
    _, ben, _ = await placing(evening, advanced=True)
    await ben.type("dac")
    assert "Now pick your own favourite." in await ben.text()
    await ben.type("a")
    assert mine(ben) == m.Place("DACB", "A")


async def test_arrows_rank_too(evening):
    ann, *_ = await placing(evening)
    await ann.press("right", "right", " ", "right", " ", "right", " ", "right", " ", "enter")
    assert mine(ann) == m.Place("BCDA")


async def test_the_mouse_ranks_too(evening):
    ann, *_ = await placing(evening)
    for letter in "DBCA":
        await ann.click_at(10 + 20 * "ABCD".index(letter), 8)
    await ann.click("Enter lock in")
    assert mine(ann) == m.Place("DBCA")


async def test_a_fifth_letter_is_the_favourite_and_a_digit_the_joker(evening):
    _, ben, _ = await placing(evening, advanced=True)
    await ben.type("adcb")
    assert "your own favourite" in await ben.text()
    await ben.type("c2")
    assert mine(ben) == m.Place("ADCB", "C", 2)


async def test_the_candidates_markers_turn_one_by_one_and_any_key_skips(evening):
    ann, ben, cy = screens = await placing(evening)
    for screen, order in zip(screens, ("adcb", "adbc", "bcda")):
        await screen.type(order)
    await ben.type("Ann hates [b]mornings")
    assert "Ann hates [b]mornings" in await cy.text()
    await cy.type("")
    await ann.type("")
    judged = []
    for _ in range(5):
        judged.append((await ben.text()).count("✓") + (await ben.text()).count("✗"))
        evening.clock.advance(0.71)
    assert judged == [0, 2, 4, 6, 8]
    await cy.press("x")
    assert "+2 places 1 and 2" in await cy.words()
    assert "0 no match" in await cy.words()
    assert re.search("Cy 0 no match B✗ .* C✗ .* D✗ .* A✗", await cy.words()), (
        "a miss stays readable"
    )


@pytest.mark.parametrize("size", [(80, 24), (44, 30), (160, 45)])
async def test_ten_players_fit_in_every_phase(evening, size):
    people = evening.table(players=10, advanced=True, first=0, rounds=2)
    screen = await open_screen(people[0], size)
    for moment in (in_phase("Placing"), in_phase("Revealing"), lambda t: t.match.view.results):
        play_until(people, moment)
        await screen.wait()
        view = seen(people[0]).match.view
        spread = view.results[0] if view.results else view.phase
        assert spread.question.text in await screen.words()
        text = await screen.text()
        assert all(name.title() in text for name in NAMES[:10])
        assert all(w in text for each in spread.pictures for w in each.caption.split())


async def test_one_key_shows_a_picture_full_screen(evening):
    ann, *_ = await placing(evening)
    await ann.press("z", "right")
    assert f"B  {seen(ann.session).match.view.phase.pictures[1].caption}" in await ann.text()


async def test_the_ending_shows_who_knows_whom_and_offers_a_rematch(evening):
    finish(people := evening.table())
    ann, ben = await open_screen(people[0]), await open_screen(people[1])
    assert "Who knows whom" in await ben.text()
    assert "The host can start a rematch" in await ben.text()
    await ann.press("s")
    assert "Round 1 of 6" in await ben.text()


# One terminal


async def hot_seat(order):
    evening = Evening(served=False)
    screen = await open_screen(evening.session("ann"))
    await screen.press("o", "1")
    for name in ("Ben", "Cy"):
        await screen.press("a")
        await screen.type(name)
    screen.session.do(c.SetOptions({"first": 0}))
    await screen.press("s", "1", "1", "enter")
    assert "Pass the terminal to" in await screen.text()
    await screen.press("enter")
    await screen.type(order)
    return screen


async def test_a_cover_names_the_next_player_and_nothing_of_the_last_placement_is_left():
    one, other = await hot_seat("abcd"), await hot_seat("dcba")
    assert "Pass the terminal to │ │ │ │ Be Ben" in await one.words()
    for key in ("x", "enter", *"abcd", "enter", "enter", *"abcd", "enter", "enter", "enter"):
        assert await one.looks() == await other.looks()
        await one.press(key)
        await other.press(key)
    assert "Ann: Reveal your order" in await one.text()
    assert await one.looks() == await other.looks()


async def test_going_back_to_change_a_placement_does_not_show_the_old_one():
    one, other = await hot_seat("abcd"), await hot_seat("dcba")
    for screen in (one, other):
        await screen.press("backspace", "enter")
    assert await one.looks() == await other.looks()
    await one.type("bacd")
    assert one.session.at_table.table.match.view(0).phase.mine == m.Place("BACD")


@pytest.mark.slow
async def test_ten_players_can_play_in_the_smallest_window(evening):
    *_, jo = screens = await placing(evening, 10, (40, 18), advanced=True)
    view = seen(jo.session).match.view
    assert view.phase.question.text in await jo.words()
    for screen in screens:
        await screen.type("abcd" if screen is screens[0] else "abcda")
    for screen in (*screens[1:], screens[0]):
        await screen.type("")
    await jo.wait()
    assert (await jo.text()).count("A✓ B✓ C✓ D✓") == 9


@pytest.mark.parametrize("figures", [(1, 1, 1, 1, 1, 1, 2), (0,) * 10, (0, 0, 0, 0, 9)])
@pytest.mark.parametrize("length", [10, 25])
def test_figures_on_one_field_stack_there_and_cover_nobody(figures, length):
    holders = tuple(SeatView(x, False, False, False, x) for x in "EFGHIJKLMN"[: len(figures)])
    size = Size(80, track_rows(len(figures)))
    canvas = Canvas(*size, 0)
    canvas.blit(0, 0, _track(size, Roster(holders, ENGLISH), figures, None, 25, length))
    *above, _ = canvas.as_text().split("\n")
    shown = {x[0]: x.start() for row in above for x in re.finditer("[A-Z]", row)}
    for letter, column in shown.items():
        assert abs((column - 2) * length / 74 - figures["EFGHIJKLMN".index(letter)]) <= 0.6
    counted = sum(map(int, re.findall(r"\d+", " ".join(above))))
    assert len(shown) + counted == len(figures)
    assert holders[figures.index(max(figures))].figure in shown


@pytest.mark.parametrize("size", [(80, 24), (44, 30), (150, 45)], ids=str)
async def test_the_first_screen_says_what_the_game_is_about(evening, size):
    ann, ben = [await open_screen(each, size) for each in evening.table(first=0)[:2]]
    assert "How well do they know you?" in await ann.text()
    text = await ben.text()
    assert all(x in text for x in ("How well do you know Ann?", "secret", "guess", "Pile 2"))
    await ann.click("Pile 2")
    assert "Put one picture back" in await ann.words()


async def test_the_help_explains_the_signs_on_its_one_screen(evening):
    ann, *_ = await placing(evening)
    await ann.press("?")
    text = await ann.text()
    assert all(sign in text for sign in ("§", "Ψ", "●", "° marks a bot"))
