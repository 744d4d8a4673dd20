"""A phone is told what happened, as a terminal is."""

import re
import weakref

import pytest

from gamenight.engine.art.art import Jpeg
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.side_actions import LastRound
from gamenight.engine.session import commands as c
from gamenight.engine.words.language import ENGLISH
from tests.server.test_choosing_photos import jpeg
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


def test_a_latecomer_and_the_host_are_both_told_that_the_host_can_let_them_in(evening):
    ann, _ = people = evening.table(players=2, rounds=1)
    (dee := evening.session("dee")).do(c.Join(seen(ann).code))
    assert "The host can let you in" in (page := LocalPage(dee)).text
    assert "Let Dee in" in LocalPage(ann).text
    finish(people)
    assert "The host can let you in" not in page.text


def a_crowd_that_has_placed(evening):
    people = evening.table(players=12, first=0)
    play_until(people, in_phase("Placing"))
    for seat, each in enumerate(people):
        each.act(m.Place("ABCD" if seat else "DBCA"))
    return people


def test_in_a_crowd_ones_result_stays_until_one_goes_on_and_is_marked_later(evening):
    people = a_crowd_that_has_placed(evening)
    page = LocalPage(people[5])
    people[0].act(m.Reveal())
    page.wait(0)
    people[1].act(m.PickPile(1))
    page.wait(60)
    assert 'class="reveal scored"' in page.html
    assert "reveal scored" not in page.tap("Go on").html
    unfolded, folded = page.tap("Earlier rounds").parts["panel"].split("<details>")
    for rows in (unfolded, folded):
        assert re.findall(r'data-key="(\d+) [^>]* mine', rows) == ["5"]


def test_a_candidate_who_reveals_to_a_crowd_sees_their_order_and_nobody_else_does(evening):
    ann, ben, *_ = a_crowd_that_has_placed(evening)
    assert "Ann D B C A" in LocalPage(ann).text
    assert "D B C A" not in LocalPage(ben).text


def test_calling_the_last_round_asks_first(evening):
    ann, _ = evening.table(players=2)
    menu = LocalPage(ann).tap("Menu")
    assert "Call the last round End the game after this round?" in menu.text
    assert "has called the last round" in menu.tap("Yes, this is the last round").text


def test_a_newcomer_with_wrong_codes_is_asked_for_the_code_and_sees_no_old_refusal(evening):
    (ann,) = evening.table(players=1, start=False)
    page = LocalPage(evening.keyless(""), "/ZZZZ").tap("Join the table", "YYYY")
    assert ("YYYY" in page.text, "ZZZZ" in page.text, page.parts["panel"]) == (True, False, "")
    page.tap("Join the table", seen(ann).code)
    assert "Your name" in page.parts["panel"]
    assert "YYYY" not in page.text
    assert "Players, 2 of" in page.tap("call you", "Dee").text


def test_the_host_sees_a_thumbnail_of_each_photo_that_was_brought(evening):
    ann, ben = evening.table(players=2, start=False)
    ann.do(c.SetSharing())
    for colour in ("red", "blue"):
        ben.add_photo(Jpeg.of(jpeg(colour, (8, 8))), "")
    assert len(set(re.findall(r'<summary[^>]*><img[^>]* src="(.+?)"', LocalPage(ann).html))) == 2


def test_whoever_must_give_up_food_is_told_by_which_encounter(evening):
    people = evening.table("life-choice", 4, encounters="hard-choices")
    play_until(people, in_phase("Paying"))
    payer = people[seen(people[0]).waiting[0]]
    (page := LocalPage(payer)).wait(60)
    assert "to give up" in page.text
    assert f"{ENGLISH.text(seen(payer).match.view.encounter.name)}: " in page.text


def test_the_button_for_the_whole_map_is_not_on_the_road(evening):
    page = LocalPage(evening.table("life-choice", 2)[0])
    assert "The whole map" in page.parts["top"]
    assert "<button" not in page.parts["stage"]


def test_a_replay_gives_its_advice_on_downloads_only_at_the_end(evening):
    finish(people := evening.table(players=2, rounds=1))
    page = LocalPage(people[0]).tap("Menu").tap("Your finished games").tap("Life Style")
    assert "blocks the download" not in page.text
    assert "blocks the download" in page.tap("To the end").text


@pytest.mark.parametrize(("name", "at_the_seat"), [("Benny", "Benny"), ("Ann", "Ben")])
def test_a_new_name_in_the_lobby_is_shown_at_ones_seat_if_it_is_free(evening, name, at_the_seat):
    ann, ben = evening.table(players=2, start=False)
    ben.step_away()
    ben.do(c.Name(name))
    assert (ben.profile.name, seen(ann).seats[1].name) == (name, at_the_seat)
