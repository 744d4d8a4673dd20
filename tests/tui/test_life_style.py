import pytest

from gamenight.engine.life_style import model as m
from gamenight.engine.play import commands as c
from tests.support.evening import NAMES, Evening, finish, in_phase, play_until, seen
from tests.support.screen import Screen


def placing(evening, players=3, size=(80, 24), **options):
    people = evening.table(players=players, first=0, **options)
    play_until(people, in_phase("Placing"))
    return [Screen(each, size) for each in people]


def mine(screen):
    return seen(screen.connection).match.view.phase.mine


def test_letters_then_enter_rank_and_a_slip_can_be_undone(evening):
    ann, ben, _ = placing(evening)
    ann.press(*"a b", "backspace", *" d c", "enter")
    assert "Place all four pictures first" in ann.text
    ann.type("b")
    assert mine(ann) == m.Place("ADCB")
    assert "Ann 0 ✓" in ben.text
    assert "Ben 0 ○" in ben.text


def test_arrows_rank_too(evening):
    ann, *_ = placing(evening)
    ann.press("right", "right", " ", "right", " ", "right", " ", "right", " ", "enter")
    assert mine(ann) == m.Place("BCDA")


def test_the_mouse_ranks_too(evening):
    ann, *_ = placing(evening)
    for letter in "DBCA":
        ann.shell.click(10 + 20 * "ABCD".index(letter), 8)
    ann.click("Enter lock in")
    assert mine(ann) == m.Place("DBCA")


def test_a_fifth_letter_is_the_favourite_and_a_digit_the_joker(evening):
    _, ben, _ = placing(evening, advanced=True)
    ben.type("adcb")
    assert "your own favourite" in ben.text
    ben.type("c2")
    assert mine(ben) == m.Place("ADCB", "C", 2)


def test_the_candidates_markers_turn_one_by_one_and_any_key_skips(evening):
    ann, ben, cy = screens = placing(evening)
    for screen, order in zip(screens, ("adcb", "adbc", "bcda")):
        screen.type(order)
    ben.type("Ann hates [b]mornings")
    assert "Ann hates [b]mornings" in cy.text
    cy.type("")
    ann.type("")
    judged = []
    for _ in range(5):
        judged.append(ben.text.count("✓") + ben.text.count("✗"))
        evening.clock.advance(0.71)
    assert judged == [0, 2, 4, 6, 8]
    cy.press("x")
    assert "+2 places 1 and 2" in cy.words
    assert "0 no match" in cy.words
    assert "✗" not in cy.text


@pytest.mark.parametrize("size", [(80, 24), (44, 30)])
def test_ten_players_fit_in_every_phase(evening, size):
    people = evening.table(players=10, advanced=True, first=0, rounds=2)
    screen = Screen(people[0], size)
    for moment in (in_phase("Placing"), in_phase("Revealing"), lambda t: t.match.view.results):
        play_until(people, moment)
        screen.settle()
        view = seen(people[0]).match.view
        spread = view.results[0] if view.results else view.phase
        assert spread.question.text in screen.words
        assert all(name.title() in screen.text for name in NAMES)
        assert all(w in screen.text for each in spread.pictures for w in each.caption.split())


def test_one_key_shows_a_picture_full_screen(evening):
    ann, *_ = placing(evening)
    ann.press("z", "right")
    assert f"B: {seen(ann.connection).match.view.phase.pictures[1].caption}" in ann.text


def test_the_ending_shows_who_knows_whom_and_offers_a_rematch(evening):
    finish(people := evening.table())
    ann, ben = Screen(people[0]), Screen(people[1])
    assert "Who knows whom" in ben.text
    assert "The host can start a rematch" in ben.text
    ann.press("r")
    assert "Round 1 of 6" in ben.text


# One terminal


def hot_seat(order):
    evening = Evening(served=False)
    screen = Screen(evening.connection("ann"))
    screen.press("n", "1")
    for name in ("Ben", "Cy"):
        screen.press("p")
        screen.type(name)
    screen.connection.do(c.SetOptions({"first": 0}))
    screen.press("s", "1", "1", "enter")
    assert "Pass the terminal to" in screen.text
    screen.press("enter")
    screen.type(order)
    return screen


def test_a_cover_names_the_next_player_and_nothing_of_the_last_placement_is_left():
    one, other = hot_seat("abcd"), hot_seat("dcba")
    assert "Pass the terminal to │ │ │ │ B Ben" in one.words
    for key in ("x", "enter", *"abcd", "enter", "enter", *"abcd", "enter", "enter", "enter"):
        assert one.draw().rows == other.draw().rows
        one.press(key)
        other.press(key)
    assert "Ann: Reveal your order" in one.text
    assert one.draw().rows == other.draw().rows


def test_going_back_to_change_a_placement_does_not_show_the_old_one():
    one, other = hot_seat("abcd"), hot_seat("dcba")
    for screen in (one, other):
        screen.press("b", "enter")
    assert one.draw().rows == other.draw().rows
    one.type("bacd")
    assert one.connection.visit.table.match.view(0).phase.mine == m.Place("BACD")
