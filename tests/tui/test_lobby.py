from dataclasses import replace

import pytest

from gamenight.engine.session import commands as c
from gamenight.engine.session.session import Session
from gamenight.engine.table.invitation import Relayed
from gamenight.engine.table.player import LOCAL, guest
from tests.support.evening import GAMES, ON_THE_WEB, finish, seen
from tests.support.screen import open_screen


async def test_a_table_is_joined_from_the_list_or_by_its_code(evening):
    ann, ben, cy = [await open_screen(evening.session(name)) for name in ("ann", "ben", "cy")]
    assert "Life Style" in await ann.text()
    await ann.press("o", "2")
    code = seen(ann.session).code
    assert code not in await ben.text()
    ann.session.do(c.SetListed(True))
    await ben.click(f"Join {code} Life Choice")
    await cy.press("f")
    await cy.type("AAAA")
    assert "No table has the code “AAAA”" in await cy.text()
    await cy.press("ctrl+u")
    await cy.type(code.lower())
    assert "Players, 3 of 8" in await ann.text()
    assert f"ssh -t -p 2222 127.0.0.1 {code}" in await ann.text()


async def test_a_taken_name_asks_for_another(evening):
    (ann,) = evening.table(players=1, start=False)
    other = await open_screen(Session(evening.lobby, guest(), "ann"))
    await other.type(seen(ann).code)
    assert "The name Ann is taken" in await other.text()
    await other.click("No: choose another name")
    await other.type("")
    assert "A name cannot be empty" in await other.text()
    await other.type("Annie")
    assert seen(ann).names == ("Ann", "Annie")


async def test_the_hosts_namesake_is_first_offered_another_name(evening):
    (ann,) = evening.table(players=1, start=False)
    other = await open_screen(evening.keyless("ann"))
    await other.type(seen(ann).code)
    await other.press("enter")
    await other.type("Annie")
    assert seen(ann).names == ("Ann", "Annie")


async def test_whoever_claimed_a_seat_by_mistake_can_join_under_another_name(evening):
    (ann,) = evening.table(players=1, start=False)
    (namesake := evening.keyless("ann")).do(c.ClaimSeat(seen(ann).code))
    screen = await open_screen(namesake)
    await screen.press("escape", "c")
    await screen.type("Annie")
    assert (seen(ann).names, seen(ann).watchers) == (("Ann", "Annie"), ())
    assert "Annie you" in await screen.text()


async def test_a_guest_who_skips_the_waiting_room_is_still_told_of_their_rejoin_code(evening):
    screen = await open_screen(Session(evening.lobby, player := guest(), "ann"))
    await screen.press("1")
    assert "press Esc, then r" in await screen.text()
    await screen.press("escape", "r")
    assert player.rejoin_code in await screen.text()


async def test_only_the_host_sets_options(evening):
    ann, ben = [await open_screen(each) for each in evening.table(players=2, start=False)]
    await ann.click("Rules")
    assert "Rules Advanced" in await ben.words()
    await ben.click("Audience")
    assert "Audience Everyone" in await ann.words()
    assert "change" not in await ben.line(-1)


async def test_a_name_can_be_changed_in_the_waiting_room(evening):
    ann, ben = [await open_screen(each) for each in evening.table(players=2, start=False)]
    await ben.press("c")
    await ben.type("ANN")
    assert "The name ANN is taken" in await ben.text()
    await ben.press("ctrl+u")
    await ben.type("Benny")
    await ben.press("t")
    await ben.type("hello")
    assert seen(ann.session).names == ("Ann", "Benny")
    assert "Benny: hello" in await ann.text()


@pytest.mark.parametrize(
    ("keys", "shown", "hint"),
    [(("1", "1"), "Put one picture back", "Only four are"), (("2",), "To go first", "not a race")],
)
async def test_quick_start_reaches_the_first_question_or_roll_in_three_keys(
    evening, keys, shown, hint
):
    screen = await open_screen(evening.session("ann"))
    await screen.press(*keys)
    await screen.wait(0.5)
    assert shown in await screen.text()
    assert hint in await screen.line(22)


@pytest.mark.parametrize("game", GAMES)
async def test_help_fits_one_screen_and_leads_to_the_rulings(evening, game):
    screen = await open_screen(evening.table(game)[0])
    await screen.press("?")
    assert "The idea" in await screen.text()
    assert "more below" not in await screen.text()
    await screen.press("d", *["pagedown"] * 9)
    assert "adapted from the tabletop game" in await screen.words()


async def test_the_sprites_are_credited_in_the_game(evening):
    screen = await open_screen(evening.session("ann"))
    await screen.press("?", "up", "enter")
    assert "Twemoji" in await screen.text()
    assert "CC BY 4.0" in await screen.words()


async def test_chat_reaches_the_table_and_a_paste_is_only_text(evening):
    ann, ben, _ = [await open_screen(each) for each in evening.table()]
    await ann.press("t")
    await ann.paste("good\nluck [/]")
    await ann.press("enter")
    assert "Ann: good luck [/]" in await ben.text()


async def test_the_host_skips_whoever_is_missing(evening):
    ann, ben, _ = evening.table(first=1)
    screen = await open_screen(ann)
    ben.disconnect()
    assert "Ben is the next candidate" in await screen.text()
    await screen.press("g", "g")
    assert seen(ann).match.view.candidate == 2


async def test_ctrl_c_asks_first_only_if_a_game_is_on(evening):
    idle, playing = (
        await open_screen(evening.session("zed")),
        await open_screen(evening.table()[0]),
    )
    for screen in (idle, playing):
        await screen.press("ctrl+c")
    assert (idle.closed, playing.closed) == (True, False)
    assert "Leave in the middle of the game?" in await playing.text()
    await playing.press("ctrl+c")
    assert playing.closed


async def test_a_tiny_terminal_says_so_and_takes_no_move(evening):
    ann, *_ = evening.table(first=0)
    screen, before = await open_screen(ann, (30, 10)), seen(ann)
    await screen.press("1")
    assert "Too small: 30x10. Make this window at least 40x18" in await screen.words()
    assert seen(ann) == before


async def test_settings_last_and_the_bell_rings_once_for_a_move(evening):
    screen = await open_screen(evening.session("ben"))
    await screen.press(",", "right", *["down", "right"] * 3)
    ann, ben = evening.table(players=2, first=0)
    again = await open_screen(ben)
    assert again.app.display_kind[:2] == ("true", True)
    assert ben.profile.reduced_motion
    assert again.received.count(b"\a") == 0
    ann.do(c.Skip(0))
    await again.wait()
    assert again.received.count(b"\a") == 1


async def test_a_watcher_sees_how_to_join(evening):
    code = seen(evening.table()[0]).code
    (watcher := evening.session("tv")).do(c.Watch(code))
    assert f"Join in: ssh -t -p 2222 127.0.0.1 {code}" in (
        await (await open_screen(watcher, (200, 55))).text()
    )


@pytest.mark.parametrize("game", GAMES)
async def test_a_finished_game_is_stepped_through_from_the_history_and_erased(evening, game):
    finish(people := evening.table(game))
    people[0].do(c.Leave())
    screen = await open_screen(people[0])
    await screen.press("escape", "l")
    assert "1 game played" in await screen.text()
    await screen.press("enter", "pagedown", "left")
    ninth = await screen.text()
    await screen.press("end", "home", "pagedown", "left")
    assert await screen.text() == ninth
    assert "10 of" in ninth
    await screen.press("escape", "x", "y", "y")
    assert "No finished games yet" in await screen.text()


async def test_a_host_on_the_home_screen_is_told_of_a_claim_at_their_table(evening):
    ann, ben = evening.table(players=2)
    code = seen(ann).code
    ann.disconnect()
    ben.disconnect()
    (watcher := evening.keyless("cy")).do(c.Watch(code))  # The table is listed all along.
    host, other = [await open_screen(evening.again(each)) for each in (ann, ben)]
    watcher.do(c.ClaimSeat(code, "Ben"))
    assert "a seat is asked for: Ben" in await host.text()
    assert f"Ben asks for their seat at table {code}" in await host.text()
    assert "ask" not in await other.text()
    await host.press("r", "y")
    assert seen(watcher).seat == 1


async def test_the_waiting_room_shows_a_made_password_to_the_servers_owner_alone(evening):
    evening.lobby.invitation = replace(
        ON_THE_WEB, relay=Relayed("example.org", 2222, 8222), made_password="abcd-efgh"
    )
    (owner := Session(evening.lobby, LOCAL, "ann")).do(c.New("life-style"))
    (ben := evening.session("ben")).do(c.Join(seen(owner).code))
    texts = [await (await open_screen(each)).text() for each in (owner, ben)]
    assert ["abcd-efgh" in each for each in texts] == [True, False]
