"""What is one step from the table, and what must not be on it: on screens, pages and in lines."""

import re

import pytest

from gamenight.engine.session import commands as c
from gamenight.server.lines.plain import PlainConversation
from tests.support.browser import LocalPage
from tests.support.evening import ON_THE_WEB, finish, seen
from tests.support.screen import open_screen


class Lines:
    congested, text = False, ""

    def __init__(self, connection):
        self.conversation = PlainConversation(self, connection)
        self.conversation.begin()

    def write(self, data):
        self.text += data.decode()

    def answer_to(self, line):
        self.text = ""
        self.conversation.hear(line.encode())
        return self.text


@pytest.fixture
def host(evening):
    """With no key, in a waiting room."""
    evening.lobby.invitation = ON_THE_WEB
    (ann := evening.keyless("ann")).do(c.New("life-style", {"rounds": 1}))
    return ann


@pytest.fixture
def at_the_last_scoring(evening):
    """Ann and Ben, and a way to end their game that returns the winner's name."""
    evening.lobby.invitation = ON_THE_WEB
    ann, ben = people = evening.table(players=2, rounds=1, first=1)

    def end():
        finish(people)
        return seen(ann).names[seen(ann).match.winners[0]]

    return ann, ben, end


@pytest.mark.parametrize("size", [(80, 24), (200, 55)])
async def test_a_screen_shows_the_rejoin_code_only_when_asked_and_by_itself(host, size):
    screen = await open_screen(host, size)
    for keys in ((), ("escape",), ("i",), ("escape", "z"), ("escape",)):
        await screen.press(*keys)
        assert host.rejoin_code not in await screen.text()
    await screen.press("r")
    assert host.rejoin_code in (text := await screen.text())
    assert seen(host).code not in text


async def test_a_game_in_progress_does_not_show_the_rejoin_code_either(host):
    for command in (c.AddBot(), c.Start()):
        host.do(command)
    assert host.rejoin_code not in await (await open_screen(host)).words()


def test_a_page_shows_the_rejoin_code_only_when_asked_and_by_itself(host):
    page = LocalPage(host)
    for words in ("Menu", "Invite friends", "Close", "Menu"):
        assert host.rejoin_code not in page.tap(words).html
    page.tap("Your rejoin code")
    assert host.rejoin_code in page.parts["panel"]
    assert "QR code" not in page.parts["panel"]


def test_plain_lines_keep_the_rejoin_code_out_of_the_invitation(host):
    lines = Lines(host)
    assert host.rejoin_code not in lines.answer_to("invite")
    assert host.rejoin_code in lines.answer_to("code")


async def test_each_front_end_asks_a_lone_host_before_they_leave(host):
    assert "this table closes" in Lines(host).answer_to("leave")
    assert re.search("this table closes.* Yes, close the table", LocalPage(host).tap("Menu").text)
    await (screen := await open_screen(host)).press("escape", "q")
    assert "this table closes" in await screen.words()
    assert host.at_table
    await screen.press("y")
    assert not host.at_table


@pytest.mark.parametrize("next_step", [c.Start(), c.Reopen()], ids=["rematch", "waiting room"])
async def test_a_screen_keeps_the_winner_and_the_recap_one_step_away(
    at_the_last_scoring, next_step
):
    ann, ben, end = at_the_last_scoring
    screen, winner = await open_screen(ben), end()
    assert "wins!" not in await screen.words()
    ann.do(next_step)
    assert f"Last game: {winner} wins!" in await screen.words()
    await screen.press(*(["v"] if next_step == c.Start() else ["escape", "v"]))
    await screen.press("v")
    assert "/recap/" in await screen.text()
    await screen.press(*["escape"] * (2 if next_step == c.Start() else 3))
    assert "Last game" not in await screen.words()
    assert f"Table {seen(ben).code}" in await screen.words()


def test_a_page_keeps_the_winner_and_the_recap_one_step_away(at_the_last_scoring):
    ann, ben, end = at_the_last_scoring
    page, winner = LocalPage(ben), end()
    assert "wins!" not in page.text
    ann.do(c.Start())
    assert "See the recap" in page.tap(f"Last game: {winner} wins!").text
    assert page.meta["path"] == f"/{seen(ben).code}", "a reload leads back to the seat"
    assert "Last game" not in page.tap("ack to the table").text
    assert "Last game" in page.tap("Menu").text


def test_whoever_saw_the_ending_is_not_offered_it_again(at_the_last_scoring):
    ann, ben, end = at_the_last_scoring
    page = LocalPage(ben)
    end()
    assert "wins!" in page.tap("Skip").tap("Go on").text
    ann.do(c.Start())
    assert "Last game" not in page.text


async def test_history_opens_from_the_table_and_the_seat_stays(at_the_last_scoring):
    ann, ben, end = at_the_last_scoring
    end()
    ann.do(c.SwitchGame("life-choice"))
    assert "Replay" in LocalPage(ben).tap("Menu").tap("Your finished games").tap("Life Style").text
    screen = await open_screen(ben)
    room = await screen.looks()
    await screen.press("escape", "l", "enter")
    assert "Replay · Life Style" in await screen.text()
    await screen.press("escape", "escape", "escape")
    assert await screen.looks() == room
