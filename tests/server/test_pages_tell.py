"""A phone is told what happened, as a terminal is."""

import weakref

import pytest

from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.side_actions import LastRound
from tests.support.browser import LocalPage
from tests.support.evening import ON_THE_WEB, finish, in_phase, play_until, seen


@pytest.fixture(autouse=True)
def served_to_browsers(evening):
    evening.lobby.invitation = ON_THE_WEB


def test_own_changes_stay_with_their_reasons_and_the_whole_log_can_be_read(evening):
    ann, _ = people = evening.table("life-choice", 2)
    play_until(people, lambda table: table.match.view.travellers[0].diary.turns > 3)
    (page := LocalPage(ann)).wait(60)
    assert 'class="changes"' in page.html
    assert "Day 1 for Ann" not in page.text
    assert "Day 1 for Ann" in page.tap("The whole log").text


def test_whoever_is_asked_why_sees_their_own_order(evening):
    play_until(people := evening.table(players=2, first=0), in_phase("Placing"))
    for each, order in zip(people, ("ABCD", "DBCA")):
        each.act(m.Place(order))
    assert "Ben D B C A An Ann ? ? ? ?" in LocalPage(people[1]).text


def test_the_time_left_and_the_last_round_are_told(evening):
    ann, ben = evening.table(players=2, minutes=30)
    page = LocalPage(ben)
    assert "30 min" in page.text
    ann.do(LastRound())
    assert "last round" in page.text


def test_a_replay_can_jump_to_any_round(evening):
    finish(people := evening.table(players=2, rounds=3))
    page = (
        LocalPage(people[0]).tap("Menu").tap("Your finished games").tap(seen(people[0]).game.title)
    )
    assert "Round 1 Round 2 Round 3 The end" in page.text


def test_a_page_that_drops_frees_its_replay_without_the_collector(evening):
    finish(people := evening.table(players=2, rounds=1))
    page = LocalPage(people[0]).tap("Menu").tap("Your finished games").tap("Life Style")
    alive = weakref.ref(page.tab.navigation.screens.shown[-1].replay)
    page.tab.close()
    assert alive() is None
