"""A seat is never lost, and a table is never stuck."""

from contextlib import suppress

import pytest

from gamenight.engine import Refusal
from gamenight.engine.life_choice.content.roads import read_road
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.session import commands as c
from gamenight.engine.session.session import Session
from gamenight.engine.table.pace import ABSENCE
from gamenight.engine.table.player import keyholder
from gamenight.engine.table.table import HOST_WAIT
from tests.support.evening import Evening, finish, in_phase, play_until, seen
from tests.support.games import games_with
from tests.support.offers import commands_of, knocks
from tests.support.process import SAMPLES
from tests.support.words import spell

DAY = 24 * 3600


def with_a_guest(evening):
    (ann,) = evening.table(players=1, start=False)
    (cat := evening.keyless("cat")).do(c.Join(code := seen(ann).code))
    ann.do(c.Start())
    return ann, cat, code


@pytest.mark.parametrize("known_to_be_gone", [True, False])
def test_the_host_gives_a_guest_who_came_back_their_seat(evening, known_to_be_gone):
    ann, cat, code = with_a_guest(evening)
    if known_to_be_gone:
        cat.disconnect()
    again = evening.keyless("cat")
    with pytest.raises(Refusal, match="Is that you"):
        again.do(c.Join(code))
    again.do(c.ClaimSeat(code))
    assert (seen(again).seat, seen(again).claiming) == (None, "Cat"), "a name proves nothing"
    (claim,) = knocks(ann)
    assert (claim.answers[0].confirmation is None) == known_to_be_gone
    ann.do(claim.answers[0].request)
    assert (seen(again).seat, seen(ann).names, seen(ann).watchers) == (1, ("Ann", "Cat"), ())
    assert cat.at_table is None
    finish([ann, again])
    assert again.history()[0].seats == (1,)


def test_a_guest_who_came_back_gives_their_code(evening):
    _, cat, code = with_a_guest(evening)
    (again := evening.keyless("cat")).do(c.Join(code, cat.player.rejoin_code))
    assert seen(again).seat == 1


def test_a_good_rejoin_code_with_a_wrong_table_changes_nothing(evening):
    ann, cat, _ = with_a_guest(evening)
    before = (ann.player, seen(ann))
    with pytest.raises(Refusal, match="No table"):
        ann.do(c.Join("AAAA", cat.player.rejoin_code))
    assert (ann.player, seen(ann)) == before


def test_the_host_role_waits_for_its_owner_who_cannot_be_removed(evening):
    ann, eve = evening.table(players=("ann", "eve"), start=False)
    code = seen(ann).code
    ann.disconnect()
    evening.clock.advance(HOST_WAIT - 1)
    assert not seen(eve).hosting
    evening.clock.advance(1)
    assert seen(eve).hosting
    assert not eve.allows(c.Remove(0))
    ann.do(c.Join(code))
    assert (seen(ann).hosting, seen(eve).hosting) == (True, False)


def test_the_order_of_a_candidate_who_left_is_revealed_after_a_moment(evening):
    dan, ben = people = evening.table(players=("dan", "ben"), first=0)
    play_until(people, in_phase("Revealing"))
    dan.do(c.Leave())
    ben.act(seen(ben).match.actions[0])
    evening.clock.advance(ABSENCE - 1)
    assert not seen(ben).match.view.results
    evening.clock.advance(1)
    assert len(seen(ben).match.view.results) == 1


@pytest.mark.parametrize("change", ["reorder", "leave"])
def test_whoever_was_chosen_to_start_starts(evening, change):
    ann, ben, cy = evening.table(start=False, first=2)
    if change == "reorder":
        ann.do(c.MoveSeat(2, -1))
    else:
        ben.do(c.Leave())
    ann.do(c.Start())
    assert seen(cy).waiting == (seen(cy).seat,) == (1,)


def test_removing_a_watcher_removes_that_person_wholly_and_no_namesake(evening):
    (ann,) = evening.table(players=1, start=False)
    one, namesake = evening.keyless("tv"), evening.keyless("tv")
    second_screen = Session(evening.lobby, one.player, "tv")
    for each in (one, namesake):
        each.do(watch := c.Watch(seen(ann).code))
    second_screen.do(c.Watch(seen(ann).code, tv=True))
    ann.do(c.RemoveWatcher("Tv"))
    assert [bool(each.at_table) for each in (one, second_screen, namesake)] == [False, False, True]
    assert (one.allows(watch), namesake.allows(watch)) == (False, True)


@pytest.mark.parametrize("login", ["K1", "k2"])
def test_a_removed_keyholder_stays_out_under_another_login(evening, login):
    (ann,) = evening.table(players=1, start=False)
    join = c.Join(seen(ann).code)
    Session(evening.lobby, keyholder(b"their key", "k1"), "k1").do(join)
    ann.do(c.Remove(1))
    with pytest.raises(Refusal, match="removed you"):
        Session(evening.lobby, keyholder(b"their key", login), login).do(join)


@pytest.mark.parametrize(("as_one_player", "most"), [(True, 10), (False, 60)])
def test_a_new_connection_opens_no_more_tables(evening, as_one_player, most):
    for number in range(100):
        with suppress(Refusal):
            evening.session("eve" if as_one_player else f"eve{number}", "192.0.2.7").do(
                c.New("life-style")
            )
    assert len(list(evening.lobby)) == most
    evening.session("ann", "192.0.2.8").do(c.New("life-style"))


def test_a_new_connection_chats_no_faster(evening):
    (ann,) = evening.table(players=1, start=False)
    for _ in range(30):
        (eve := evening.session("eve")).do(c.Join(seen(ann).code))
        with suppress(Refusal):
            eve.do(c.Say("hi"))
    assert len(seen(ann).chat) == 8


@pytest.mark.parametrize("leaving", [True, False])
def test_a_full_server_drops_what_one_player_abandoned_and_keeps_other_games(leaving):
    evening = Evening(most_tables=15)
    people = evening.table(players=2)
    code = seen(people[0]).code
    for each in people:
        each.disconnect()
    for _ in range(40):
        evening.clock.advance(5)
        (eve := evening.session("eve", "192.0.2.7")).do(c.QuickStart("life-style"))
        if leaving:
            eve.do(c.Leave())
        else:
            eve.disconnect()
    evening.session("cy").do(c.New("life-choice"))
    assert [each.code for each in people[0].tables() if each.mine] == [code]


def test_a_clean_stop_leaves_an_idle_table_as_old_as_it_was(tmp_path):
    evening = Evening(tmp_path / "db")
    for each in evening.table():
        each.disconnect()
    evening.clock.advance(13 * DAY)
    evening.close()
    evening = Evening(tmp_path / "db")
    evening.clock.advance(13.9 * DAY)
    assert len(list(evening.lobby)) == 1
    evening.clock.advance(0.2 * DAY)
    assert not list(evening.lobby)


@pytest.mark.parametrize("start", [True, False])
@pytest.mark.parametrize("missing", ["pack", "road"])
def test_a_table_goes_on_without_its_pack_or_road_and_says_so(tmp_path, missing, start):
    pack = read_pack(SAMPLES / "pack-1", tmp_path, lambda *_: None)
    road = read_road(SAMPLES / "road-1.toml")
    evening = Evening(tmp_path / "db", games_with(packs=[pack], roads=[road]))
    game, name = ("life-style", pack.name) if missing == "pack" else ("life-choice", road.name)
    options = {"packs": [name]} if missing == "pack" else {"road": name}
    code = seen(evening.table(game, 2, start, **options)[0]).code
    evening.close()

    evening = Evening(tmp_path / "db")
    (note,) = map(spell, evening.lobby.notes())
    assert code in note
    assert name in note
    people = [evening.session(each) for each in ("ann", "ben")]
    for each in people:
        each.do(c.Join(code))
    assert name in spell(seen(people[0]).notice)
    assert commands_of(people[0])
    if not start:
        people[0].do(c.Start())
    finish(people)
