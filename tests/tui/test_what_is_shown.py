"""Everyone knows what happened: on the full screen, and in plain lines."""

import re

import pytest

from gamenight.engine.game.scene import Medium
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.side_actions import LastRound
from gamenight.engine.session import commands as c
from tests.support.browser import LocalPage
from tests.support.evening import ON_THE_WEB, finish, play_until, seen
from tests.support.players import Player, placing
from tests.support.screen import open_screen
from tests.support.twins import Plain
from tests.support.words import spell

each_size = pytest.mark.parametrize("size", [(80, 24), (44, 30), (40, 18)], ids=str)


@each_size
async def test_own_changes_stay_on_screen_with_their_reasons(evening, size):
    people = evening.table("life-choice")
    play_until(people, lambda t: t.match.view.travellers[0].life != 3)
    screen = await open_screen(people[0], size)
    await screen.wait(600)
    latest = Player(people[0], Medium.LINES).presenter.scene().parts.changes.each[-1]
    assert spell(latest.words, seen(people[0]).names) in await screen.text()


@each_size
async def test_a_gift_that_is_eaten_is_marked_as_yours_and_adds_up_everywhere(evening, size):
    def has_eaten_a_gift(table):
        told = [spell(each.words, table.names) for each in table.match.story[-3:]]
        return re.search(r"gives the \w+ to Ann\..* Ann eats the", " ".join(told))

    evening.lobby.invitation = ON_THE_WEB
    people = evening.table("life-choice", 6)
    play_until(people, has_eaten_a_gift)
    lines = Player(people[0], Medium.LINES).presenter.situation()
    in_lines = spell(lines[-1], seen(people[0]).names)
    assert re.match(r"Since your last move: .*\+1 food \(gift .*, -1 food \(eaten\)", in_lines)
    with_hearts = re.sub(" Life Points?", "♥", in_lines)
    screen, page = await open_screen(people[0], size), LocalPage(people[0])
    await screen.wait(600)
    on_the_page = re.sub("<[^>]*>", " ", re.search('(?s)class="changes".*?</ul>', page.html)[0])
    for shown in (await screen.text(), " ".join(on_the_page.split())):
        assert sums(re.search(r"You:.*(\n *[+-]\d.*)?", shown)[0]) == sums(with_hearts)


def sums(text):
    return [sum(map(int, re.findall(rf"([+-]\d+){unit}", text))) for unit in ("♥", " food")]


@each_size
async def test_the_time_left_the_last_round_and_the_games_end_are_said(evening, size):
    ann, ben, _ = placing(evening, minutes=30)
    screen = await open_screen(ben, size)
    await screen.wait(61)
    assert re.search("29 min.* left", await screen.line(0))
    ann.do(LastRound())
    assert "The host has called the last round." in await screen.text()
    ann.do(c.EndGame())
    assert "The host ended the game." in await screen.text()


@each_size
async def test_whoever_is_asked_why_sees_their_own_order(evening, size):
    people = placing(evening)
    for each in people:
        each.act(m.Place("DBCA"))
    assert "D B C A" in await (await open_screen(people[1], size)).text()


@each_size
async def test_the_footer_never_runs_digits_together(evening, size):
    people = evening.table(first=0, advanced=True)
    play_until(people, lambda table: table.match.view.results)
    screen = await open_screen(people[1], size)
    for _ in range(2):
        await screen.wait()
        footer = "".join([await screen.line(-2 if size[0] < 80 else -1), await screen.line(-1)])
        assert re.search("1 2 pick|1[- ].*5 put back", footer)
        await screen.press("1")


@pytest.mark.parametrize("size", [(80, 24), (80, 30), (76, 30), (44, 30), (40, 18)], ids=str)
async def test_a_settings_value_is_not_cut(evening, size):
    evening.lobby.invitation = ON_THE_WEB
    screen = await open_screen(evening.table(start=False)[0], size)
    for _ in range(12):
        await screen.press("down")
        if re.search("▸ +Length", text := await screen.text()):
            assert "Everyone has a turn" in text
            return
    raise AssertionError(text)


async def test_only_a_newcomer_is_asked_whether_they_are_new(evening):
    finish(people := evening.table(rounds=1))
    for each in people:
        each.do(c.Leave())
    assert "New here?" not in await (await open_screen(people[0])).text()
    assert "New here?" in await (await open_screen(evening.session("zed"))).text()


async def test_up_and_down_jump_through_a_replay_by_round(evening):
    finish(people := evening.table(rounds=3))
    people[0].do(c.Leave())
    screen = await open_screen(people[0])
    await screen.press("escape", "l", "enter", "down", "down")
    assert "Round 3 of 3" in await screen.line(0)
    await screen.press("up")
    assert "Round 2 of 3" in await screen.line(0)


async def test_plain_lines_tell_missed_chat_once_the_clock_and_the_games_end(evening):
    ann, ben, _ = evening.table(minutes=30)
    ann.do(c.Say("where is Ben?"))
    text = "".join(await (plain := await Plain().attach(ben)).received())
    assert (text.count("Ann says: where is Ben?"), ben.at_table.unread) == (1, [])
    assert "30 minutes left" in text
    ann.do(c.EndGame())
    plain.talk.report()
    assert "The host ended the game." in "".join(plain.wire.take())


async def test_a_replay_in_plain_lines_ends_on_the_standings(evening):
    finish(people := evening.table(rounds=1))
    plain = await Plain().attach(people[0])
    plain.talk.hear(b"history")
    plain.wire.take()
    plain.talk.hear(b"1")
    assert re.search(r"(?s)wins?!\nAfter 1 round\n.* is on field", "".join(plain.wire.take()))


@pytest.mark.parametrize("names", ["赵钱孙李周吴郑王", "EFGH赵钱孙李", "赵E钱F孙G李H"])
async def test_wide_figures_on_one_tile_of_the_road_cover_nobody(evening, names):
    people = evening.table("life-choice", [f"{each}x" for each in names])
    text = await (await open_screen(people[0], (150, 45))).text()
    assert all(re.search(f"(?<![a-z]){each}(?![a-z]| +{each})", text) for each in names)
