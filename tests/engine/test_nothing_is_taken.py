"""No control takes from a player what was not meant: a seat, their wins or their options."""

import pytest

from gamenight.engine import Refusal
from gamenight.engine.game.controls import controls_in
from gamenight.engine.session import commands as c
from gamenight.engine.session.table_menus import TableMenus
from tests.support.evening import finish, seen
from tests.support.offers import commands_of
from tests.support.words import spell


def offered(connection, label):
    menus = TableMenus(connection)
    offers = controls_in([*menus.waiting_room(), *menus.any_time()])
    return next((each for each in offers if spell(each.label) == label), None)


def settings(connection):
    return {each.label: each.value for each in TableMenus(connection).settings.all()}


def with_a_companion(evening):
    host, ada = evening.table(players=("host", "ada"), start=False)
    ada.do(c.AddPlayer("Kid"))
    return host, ada


def test_remove_follows_its_person_when_the_seats_shift(evening):
    host, ada, _, _ = evening.table(players=("host", "ada", "ben", "dee"), start=False)
    remove_ada, remove_ben = (TableMenus(host).player(n).entries[-1].request for n in (1, 2))
    ada.do(c.Leave())
    with pytest.raises(Refusal, match="Nobody here is called"):
        host.do(remove_ada)
    host.do(remove_ben)
    assert seen(host).names == ("Host", "Dee")


@pytest.mark.parametrize("playing", [True, False])
def test_every_control_about_a_seat_names_its_person(evening, playing):
    ann, ben, _ = evening.table(start=playing, first=1)
    ben.disconnect()
    evening.keyless("ben").do(c.ClaimSeat(seen(ann).code))
    about_seats = [each for each in commands_of(ann) if hasattr(each, "seat")]
    assert len(set(map(type, about_seats))) >= 3
    assert all(each.name == seen(ann).seats[each.seat].name for each in about_seats)


@pytest.mark.parametrize("playing", [True, False])
@pytest.mark.parametrize("by", ["host", "ada"])
def test_removing_kid_leaves_ada_whose_phone_it_is(evening, by, playing):
    host, ada = with_a_companion(evening)
    if playing:
        host.do(c.Start())
    if by == "host":
        host.do(c.Remove(2))
    else:
        ada.do(offered(ada, "Remove Kid from this device").request)
    assert ada.at_table.seats == (1,)
    assert seen(host).names == ("Host", "Ada", "Kid°")[: 2 + playing]
    evening.again(ada).do(c.Join(seen(host).code))


def test_a_player_can_remove_nobody_but_their_own_companion(evening):
    host, ada = with_a_companion(evening)
    host.do(c.AddPlayer("Pal"))
    assert [seat for seat in range(4) if ada.allows(c.Remove(seat))] == [2]
    assert spell(TableMenus(host).player(1).entries[-1].detail) == "with Kid"


@pytest.mark.parametrize("playing", [True, False])
def test_the_host_lets_someone_back(evening, playing):
    host, ada = with_a_companion(evening)
    join = c.Join(seen(host).code)
    if playing:
        host.do(c.Start())
    host.do(c.Remove(1))
    assert not ada.allows(join)
    host.do(offered(host, "Let Ada back").request)
    ada.do(join)
    assert ada.at_table.seats == (1, 2)[: 1 + playing]
    assert not any(holder.bot for holder in seen(host).seats)
    assert not offered(host, "Let Ada back")


def test_the_last_player_is_asked_before_their_leaving_closes_the_table(evening):
    ann, ben = evening.table(players=2, start=False)
    assert not offered(ann, "Leave the table").confirmation
    ben.do(c.Leave())
    assert "this table closes" in spell(offered(ann, "Leave the table").confirmation.question)


@pytest.mark.parametrize("erasing", [False, True])
@pytest.mark.parametrize("reopened", [True, False])
def test_wins_follow_whoever_leaves_and_returns_unless_they_erase(evening, reopened, erasing):
    people = evening.table(players=2, rounds=2)
    finish(people)
    winner = people.pop(seen(people[0]).match.winners[0])
    if reopened:
        next(each for each in (winner, *people) if seen(each).hosting).do(c.Reopen())
    winner.do(c.Leave())
    if erasing:
        winner.do(c.EraseHistory())
    if not reopened:
        people[0].do(c.Reopen())
    winner.do(c.Join(seen(people[0]).code))
    assert seen(winner).wins[seen(winner).seat] == (0 if erasing else 1)


def test_each_game_keeps_its_options_and_its_first_player_across_a_switch(evening):
    ann, _, cy = evening.table(start=False, advanced=True, first=2)
    style = settings(ann)
    ann.do(c.SwitchGame("life-choice"))
    ann.do(c.SetOptions({"open_hands": True}))
    choice = settings(ann)
    ann.do(c.MoveSeat(2, -1))
    for game, kept in (("life-style", style), ("life-choice", choice), ("life-style", style)):
        ann.do(c.SwitchGame(game))
        assert settings(ann) == kept
    ann.do(c.Start())
    assert seen(cy).my_move
