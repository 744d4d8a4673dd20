"""Whoever comes to a table gets in, and whoever was there gets back."""

import pytest

from gamenight.engine import Refusal
from gamenight.engine.life_style.rules.side_actions import Guess
from gamenight.engine.session import commands as c
from gamenight.engine.session import prompts, questions
from gamenight.engine.session.session import NameNeeded
from gamenight.engine.session.table_menus import TableMenus
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.table.table import HOST_WAIT
from tests.support.evening import NAMES, Evening, finish, in_phase, play_until, seen
from tests.support.offers import knocks
from tests.support.words import spell


def prompt(connection):
    return spell(prompts.prompt(seen(connection)), seen(connection).names)


@pytest.mark.parametrize("known_by", ["cookie", "name"])
def test_thirty_watchers_come_back_before_their_old_links_are_known_to_be_dead(evening, known_by):
    (ann,) = evening.table(players=1, start=False)
    watch = c.Watch(seen(ann).code)
    for each in (watchers := [evening.keyless(f"w{n}", "192.0.2.7") for n in range(30)]):
        each.do(watch)
    for n, old in enumerate(watchers):
        new = evening.again(old) if known_by == "cookie" else evening.keyless(f"w{n}", "192.0.2.7")
        new.do(watch)
    assert len(seen(ann).watchers) == (30 if known_by == "cookie" else 50)


def test_a_stranger_takes_no_watchers_place():
    evening = Evening(most_watchers=1)
    (ann,) = evening.table(players=1, start=False)
    evening.keyless("wes", "192.0.2.7").do(watch := c.Watch(seen(ann).code))
    for name, address in (("eve", "192.0.2.7"), ("wes", "192.0.2.8")):
        with pytest.raises(Refusal, match="1 watcher,"):
            evening.keyless(name, address).do(watch)


def test_one_browser_shows_a_table_on_two_tvs(evening):
    (ann,) = evening.table(players=1, start=False)
    for each in (tvs := [evening.again(ann), evening.again(ann)]):
        each.do(c.Watch(seen(ann).code, tv=True))
    assert all(each.at_table for each in (ann, *tvs))
    assert seen(ann).watchers == ("TV",)


def test_a_locked_table_lets_back_whoever_was_there_even_after_a_restart(tmp_path):
    evening = Evening(tmp_path / "db")
    ann, _ = evening.table(players=2)
    code = seen(ann).code
    ways = {"tv": c.Watch(code, tv=True), "wes": c.Watch(code), "cy": c.Join(code)}
    for name, way in (*ways.items(), ("gus", c.Watch(code))):
        (last := evening.session(name)).do(way)
    last.do(c.Leave())
    ann.do(c.Lock())
    evening.close()

    evening = Evening(tmp_path / "db")
    for name, way in ways.items():
        evening.session(name).do(way)
    for name, way in (("eve", c.Watch(code)), ("gus", c.Watch(code)), ("wes", c.Join(code))):
        with pytest.raises(Refusal, match="is locked"):
            evening.session(name).do(way)


def test_a_keyless_watcher_returns_to_a_locked_table_by_rejoin_code(evening):
    ann, _ = evening.table(players=2)
    (wes := evening.keyless("wes")).do(c.Watch(seen(ann).code))
    wes.disconnect()
    ann.do(c.Lock())
    (again := evening.keyless("wes")).do(c.Rejoin(wes.rejoin_code))
    assert (seen(again).code, seen(ann).watchers) == (seen(ann).code, ("Wes",))


def test_at_a_full_table_a_newcomer_guesses_along_and_gets_the_first_free_seat(evening):
    people = evening.table(players=NAMES, start=False, rounds=1)
    ann = people[0]
    (una := evening.session("una")).do(c.Join(seen(ann).code))
    assert spell(prompts.role(seen(una))) == "table full"
    assert "when someone leaves, or the host frees one" in spell(prompts.full_table(seen(una)))
    assert (
        spell(prompts.full_table(seen(ann)))
        == "Una has no seat. Remove a bot or a player to free one."
    )
    assert not prompts.full_table(seen(people[1]))
    ann.do(c.Start())
    play_until(people, in_phase("Placing"))
    una.do(Guess("abcd"))
    finish(people)
    assert "Una has no seat" in spell(prompts.full_table(seen(ann)))
    people[-1].do(c.Leave())
    assert (spell(prompts.role(seen(una))), prompts.full_table(seen(ann))) == ("next game", None)
    ann.do(c.Start())
    assert seen(una).seat == 29


def test_whoever_waits_for_a_seat_keeps_their_place_through_a_reload(evening):
    ann, *_ = evening.table("life-choice", 8, start=False)
    for name in ("kim", "lee", "kim"):
        evening.session(name).do(c.Join(seen(ann).code))
    ann.do(c.Remove(1))
    assert (seen(ann).names[-1], seen(ann).left_standing) == ("Kim", ("Lee",))


@pytest.mark.parametrize("opening", [True, False])
def test_a_name_that_had_to_be_cut_is_asked_for(evening, opening):
    (ann,) = evening.table(players=1, start=False)
    way = c.New("life-style") if opening else c.Join(seen(ann).code)
    for login, name in (("alexander.kowalski", "Alex"), ("alexander.kowalczyk", "Olek")):
        with pytest.raises(NameNeeded) as needed:
            (person := evening.session(login)).do(way)
        (offer,) = questions.name_needed(needed.value).controls
        person.do(offer.filled(name))
        assert seen(person).names[-1] == name
        evening.session(login).do(way)


@pytest.mark.parametrize(("locked", "typed"), [(True, "Alex"), (False, "Ann")])
def test_a_refused_join_keeps_no_name(evening, locked, typed):
    (ann,) = evening.table(players=1, start=False)
    if locked:
        ann.do(c.Lock())
    with pytest.raises(Refusal):
        (person := evening.session("alexander.kowalski")).do(c.Join(seen(ann).code, name=typed))
    assert not person.is_named
    assert not evening.session("alexander.kowalski").is_named


def test_a_claim_is_for_the_name_that_was_refused(evening):
    ann, _ = evening.table(players=2)
    with pytest.raises(NameTaken) as taken:
        (again := evening.keyless("bo")).do(c.Join(seen(ann).code, name="Ben"))
    again.do(questions.name_taken(taken.value).menu[0].request)
    assert (seen(again).claiming, again.profile.name) == ("Ben", "Ben")


def test_only_the_rejoin_code_gives_the_host_their_own_seat(evening):
    (ann := evening.keyless("ann")).do(c.New("life-style"))
    (ben := evening.session("ben")).do(c.Join(code := seen(ann).code))
    ann.disconnect()
    (again := evening.keyless("ann")).do(c.ClaimSeat(code))
    evening.clock.advance(HOST_WAIT)
    assert prompt(again) == "Nobody can give the host's seat away. Your rejoin code gets it back."
    assert (seen(ben).hosting, knocks(ben)) == (True, [])
    again.do(TableMenus(again).any_time()[0].filled(ann.player.rejoin_code))
    assert (seen(again).seat, seen(again).hosting, seen(ben).hosting) == (0, True, False)


def test_a_stand_in_cannot_give_the_hosts_seat_to_a_watcher_who_has_not_claimed_it(evening):
    ann, ben = evening.table(players=2, start=False)
    evening.session("eve").do(c.Watch(seen(ann).code))
    ann.disconnect()
    evening.clock.advance(HOST_WAIT)
    with pytest.raises(Refusal, match="only standing in"):
        ben.do(c.GiveSeat(0, "Eve"))


def test_a_claim_outlasts_its_connection_but_not_leaving(evening):
    ann, _ = evening.table(players=2)
    (ben := evening.keyless("ben")).do(c.ClaimSeat(code := seen(ann).code))
    ben.disconnect()
    (again := evening.again(ben)).do(c.Watch(code))
    assert len(knocks(ann)) == 1
    again.do(c.Leave())
    again.do(c.Watch(code))
    assert not knocks(ann)


def test_a_claimant_is_told_that_the_absent_host_can_answer(evening):
    ann, _ = evening.table(players=2)
    code = seen(ann).code
    ann.disconnect()
    (ben := evening.keyless("ben")).do(c.ClaimSeat(code))
    assert prompt(ben).startswith("Waiting for the host, who is away.")
