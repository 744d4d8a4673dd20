import pytest

from gamenight.engine.play import commands as c
from gamenight.engine.play.connection import Connection
from gamenight.engine.table.identity import guest
from tests.support.evening import GAMES, finish, seen
from tests.support.screen import Screen


def test_a_table_is_joined_from_the_list_or_by_its_code(evening):
    ann, ben, cy = (Screen(evening.connection(name)) for name in ("ann", "ben", "cy"))
    assert "Life Style" in ann.text
    ann.press("n", "2")
    code = seen(ann.connection).code
    ben.click(f"Join {code} Life Choice")
    cy.press("j")
    cy.type("AAAA")
    assert "No table has the code “AAAA”" in cy.text
    cy.press("ctrl+u")
    cy.type(code.lower())
    assert "Players, 3 of 6" in ann.text
    assert f"ssh -t -p 2222 127.0.0.1 {code}" in ann.text


def test_a_taken_name_asks_for_another(evening):
    (ann,) = evening.table(players=1, start=False)
    other = Screen(Connection(evening.lobby, guest(), "ann"))
    other.click(f"Join {seen(ann).code}")
    assert "The name Ann is taken" in other.text
    other.type("")
    assert "A name cannot be empty" in other.text
    other.type("Annie")
    assert seen(ann).names == ("Ann", "Annie")


def test_a_guest_who_skips_the_waiting_room_is_still_told_their_rejoin_code(evening):
    screen = Screen(Connection(evening.lobby, identity := guest(), "ann"))
    screen.press("1")
    assert identity.rejoin_code in screen.text


def test_only_the_host_sets_options(evening):
    ann, ben = map(Screen, evening.table(players=2, start=False))
    ann.click("Rules")
    assert "Rules Advanced" in ben.words
    ben.click("Finish")
    assert "Finish Field 25" in ann.words
    assert "change" not in ben.text.splitlines()[-1]


def test_a_name_can_be_changed_in_the_waiting_room(evening):
    ann, ben = map(Screen, evening.table(players=2, start=False))
    ben.press("c")
    ben.type("ANN")
    assert "The name ANN is taken" in ben.text
    ben.press("ctrl+u")
    ben.type("Benny")
    ben.press("t")
    ben.type("hello")
    assert seen(ann.connection).names == ("Ann", "Benny")
    assert "Benny: hello" in ann.text


@pytest.mark.parametrize(
    ("keys", "shown", "hint"),
    [(("1", "1"), "Put one picture back", "Only four are"), (("2",), "To go first", "not a race")],
)
def test_quick_start_reaches_the_first_question_or_roll_in_three_keys(evening, keys, shown, hint):
    screen = Screen(evening.connection("ann"))
    screen.press(*keys)
    evening.clock.advance(0.5)
    assert shown in screen.text
    assert hint in screen.text.splitlines()[22]


@pytest.mark.parametrize("game", GAMES)
def test_help_fits_one_screen_and_leads_to_the_rulings(evening, game):
    screen = Screen(evening.table(game)[0])
    screen.press("?")
    assert "The idea" in screen.text
    assert "more below" not in screen.text
    screen.press("r", *["pagedown"] * 9)
    assert "adapted from the tabletop game" in screen.words


def test_the_sprites_are_credited_in_the_game(evening):
    screen = Screen(evening.connection("ann"))
    screen.press("?", "up", "enter")
    assert "Twemoji" in screen.text
    assert "CC BY 4.0" in screen.words


def test_chat_reaches_the_table_and_a_paste_is_only_text(evening):
    ann, ben, _ = map(Screen, evening.table())
    ann.press("t")
    ann.shell.paste("good\nluck [/]")
    ann.press("enter")
    assert "Ann: good luck [/]" in ben.text


def test_the_host_skips_whoever_is_missing(evening):
    ann, ben, _ = evening.table(first=1)
    screen = Screen(ann)
    ben.disconnect()
    assert "Ben is the next candidate" in screen.text
    screen.press("k", "k")
    assert seen(ann).match.view.candidate == 2


def test_ctrl_c_asks_first_only_if_a_game_is_on(evening):
    idle, playing = Screen(evening.connection("zed")), Screen(evening.table()[0])
    for screen in (idle, playing):
        screen.press("ctrl+c")
    assert (idle.closed, playing.closed) == (True, False)
    assert "Leave in the middle of the game?" in playing.text
    playing.press("ctrl+c")
    assert playing.closed


def test_a_tiny_terminal_says_so_and_takes_no_move(evening):
    ann, *_ = evening.table(first=0)
    screen, before = Screen(ann, (30, 10)), seen(ann)
    screen.press("1")
    assert "Too small: 30x10. Make this window at least 44x20" in screen.words
    assert seen(ann) == before


def test_settings_last_and_the_bell_rings_once_for_a_move(evening):
    screen = Screen(evening.connection("ben"))
    screen.press("s", "right", *["down", "right"] * 3)
    ann, ben = evening.table(players=2, first=0)
    again = Screen(ben)
    assert again.shell.display == ("true", True)
    assert ben.profile.reduced_motion
    assert again.rings == 0
    ann.do(c.Skip(0))
    again.settle()
    assert again.rings == 1


def test_a_watcher_sees_how_to_join(evening):
    code = seen(evening.table()[0]).code
    (watcher := evening.connection("tv")).do(c.Watch(code))
    assert f"Join in: ssh -t -p 2222 127.0.0.1 {code}" in Screen(watcher, (200, 55)).text


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_game_is_stepped_through_from_the_history_and_erased(evening, game):
    finish(people := evening.table(game))
    people[0].do(c.Leave())
    screen = Screen(people[0])
    screen.press("y")
    assert "1 game played" in screen.text
    screen.press("enter", "down", "left")
    ninth = screen.text
    screen.press("end", "home", "down", "left")
    assert screen.text == ninth
    assert "10 of" in ninth
    screen.press("escape", "x", "y", "y")
    assert "No finished games yet" in screen.text
