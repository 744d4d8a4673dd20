"""A host can give up their seat, keep the controls, and see only what a watcher sees."""

from contextlib import closing

import pytest

from gamenight.engine import Refusal
from gamenight.engine.session import commands as c
from gamenight.engine.table.table import HOST_WAIT
from tests.support.evening import GAMES, Evening, finish, in_phase, play_until, seen
from tests.support.offers import commands_of


@pytest.mark.parametrize("game", GAMES)
def test_a_host_with_no_seat_runs_a_game_and_takes_a_seat_for_the_next(evening, game):
    host, *players = evening.table(game, start=False)
    host.do(c.GiveUpSeat())
    host.do(c.Start())
    assert (seen(host).names, seen(host).hosting, seen(host).latecomer) == (
        ("Ben", "Cy"),
        True,
        False,
    )
    assert seen(host).match.view == host.at_table.table.match.view(None)
    assert not host.allows(c.TakeSeat())
    finish(players)
    host.do(c.Start())
    assert seen(host).seat is None
    host.do(c.EndGame())
    host.do(c.TakeSeat())
    assert (seen(host).names, seen(host).hosting) == (("Ben", "Cy", "Ann"), True)


def test_in_a_game_a_bot_plays_out_the_seat_and_its_secret_is_no_longer_shown(evening):
    host, *_ = people = evening.table(first=0)
    play_until(people, in_phase("Placing"))
    host.act(seen(host).match.actions[0])
    host.do(c.GiveUpSeat())
    assert (seen(host).match.view.phase.mine, seen(host).seats[0].bot) == (None, True)
    assert c.Pause() in commands_of(host)


def test_a_table_that_is_opened_with_no_seat_stays_its_hosts_through_a_restart(tmp_path):
    with closing(Evening(tmp_path / "db")) as evening:
        (host := evening.session("ann")).do(c.New("life-style", play=False))
        (ben := evening.session("ben")).do(c.Join(code := seen(host).code))
        assert (seen(ben).names, seen(ben).hosting, seen(ben).watchers) == (
            ("Ben",),
            False,
            ("Ann",),
        )
        host.do(c.Lock())
    with closing(Evening(tmp_path / "db")) as evening:
        (ben := evening.session("ben")).do(c.Join(code))
        evening.clock.advance(HOST_WAIT)
        assert seen(ben).standing_in
        with pytest.raises(Refusal, match="only standing in"):
            ben.do(c.GiveUpSeat())
        (own,) = (host := evening.session("ann")).tables()
        host.do(c.Join(own.code))
        assert (seen(host).hosting, seen(host).seat, seen(ben).hosting) == (True, None, False)
        host.do(c.Leave())
        assert (seen(ben).hosting, seen(ben).standing_in, host.tables()) == (True, False, [])
