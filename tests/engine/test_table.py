from random import Random

import pytest

from gamenight.engine import Refusal, games, lobby
from gamenight.engine.game.game import Character
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.session import commands as c
from gamenight.engine.session.session import Session
from gamenight.engine.table.player import guest
from gamenight.engine.table.table import HOST_WAIT
from gamenight.engine.words.text import clean
from tests.support.evening import GAMES, Evening, finish, in_phase, move, play_until, seen
from tests.support.words import spell


def names(connection):
    return list(seen(connection).names)


def refuses(connection, message, request):
    before = seen(connection)
    with pytest.raises(Refusal, match=message):
        request()
    assert seen(connection) == before


# Bad input changes nothing


def test_a_taken_name_is_refused_whatever_its_case_and_gives_no_seat(evening):
    ann, _ = evening.table(players=2, start=False)
    impostor = evening.session("ANN")
    refuses(ann, "name ANN is taken", lambda: impostor.do(c.Join(seen(ann).code)))
    ann.do(c.Start())
    ann.disconnect()
    with pytest.raises(Refusal, match="is taken"):
        impostor.do(c.Join(next(iter(evening.lobby)).record.code))


@pytest.mark.parametrize(
    ("name", "message"),
    [(" \x1b\u202e", "empty"), ("°", "empty"), ("日本語の名前だよ", "at most 12")],
)
def test_an_empty_or_wide_name_is_refused(evening, name, message):
    with pytest.raises(Refusal, match=message):
        evening.session("ann").do(c.Name(name))


@pytest.mark.parametrize(("game", "seats"), [("life-style", 30), ("life-choice", 8)])
def test_a_full_table_takes_no_more_bots(evening, game, seats):
    ann, *_ = evening.table(game, seats, start=False)
    refuses(ann, f"is full: .* seats {seats}", lambda: ann.do(c.AddBot()))


def test_a_game_needs_two_players(evening):
    (ann,) = evening.table(players=1, start=False)
    refuses(ann, "needs 2 to 30 players", lambda: ann.do(c.Start()))


def test_an_illegal_or_doubled_move_is_refused(evening):
    ann, ben, _ = evening.table(first=0)
    refuses(ann, "not your move", lambda: ben.act(m.PickPile(1)))
    ann.act(m.PickPile(1))
    refuses(ann, "cannot do that now", lambda: ann.act(m.PickPile(1)))
    refuses(ann, "Only the table's host", lambda: ben.do(c.Pause()))
    refuses(ann, "A game is in progress", lambda: ann.do(c.Start()))


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("a\x1b[31mb\x9bc\x07", "a[31mbc"),
        ("\u202eab\u2066\u200f", "ab"),
        ("a\r\n\tb\u2028c", "a b c"),
        ("x" + "\u0336" * 50, "x" + "\u0336" * 8),
        ("[b]日本語 😀", "[b]日本語 😀"),
    ],
)
def test_text_loses_only_what_could_harm_a_terminal(text, kept):
    assert clean(text) == kept


# Telling people


def test_a_move_is_stored_before_anyone_is_told(evening):
    ann, ben, _ = evening.table(first=0)
    stored = []
    ben.subscribe(lambda: stored.append(len(evening.journal.moves(seen(ben).match.id))), print)
    ann.act(m.PickPile(1))
    assert stored == [2]


@pytest.mark.faulty
def test_a_subscriber_that_fails_holds_nobody_up(evening):
    ann, ben, cy = evening.table(first=0)
    told = []
    ben.subscribe(lambda: 1 / 0, print)
    cy.subscribe(lambda: told.append(seen(cy).version), print)
    ann.act(m.PickPile(1))
    assert told == [seen(ann).version]


@pytest.mark.faulty
def test_a_bug_in_a_move_changes_nothing_and_its_message_is_not_logged(
    evening, monkeypatch, caplog
):
    people = evening.table()
    secret = "hidden " + "hand"
    monkeypatch.setattr(seen(people[0]).game, "decide", lambda *_: int(secret))
    refuses(people[0], "hit a bug", lambda: move(people, Random(0)))
    assert "ValueError" in caplog.text
    assert secret not in caplog.text


def test_the_same_seed_gives_every_table_the_same_luck(evening):
    one, other = (evening.table("life-choice", pair) for pair in (("a", "b"), ("c", "d")))
    assert seen(one[0]).match.view == seen(other[0]).match.view


# Coming and going


def test_a_dropped_player_is_shown_as_away_and_gets_their_seat_back(evening):
    ann, ben, _ = people = evening.table()
    play_until(people, in_phase("Revealing"))
    before = seen(ben).match.view
    ben.disconnect()
    assert [each.away for each in seen(ann).seats] == [False, True, False]
    (back := evening.session("ben")).do(c.Join(seen(ann).code.lower()))
    assert (seen(back).seat, seen(back).match.view) == (1, before)


def test_a_second_connection_takes_over_from_a_stale_one(evening):
    ann, *_ = evening.table(first=0)
    ann.subscribe(lambda: None, (told := []).append)
    (fresh := evening.session("ann")).do(c.Join(seen(ann).code))
    assert list(map(spell, told)) == ["Your seat was taken over by your newer connection."]
    refuses(fresh, "not at a table", lambda: ann.act(m.PickPile(1)))
    ann.disconnect()
    assert (seen(fresh).seat, seen(fresh).seats[0].away) == (0, False)


def test_a_guest_returns_by_rejoin_code_however_it_is_typed(evening):
    first = Session(evening.lobby, guest(), "ann")
    first.do(c.New("life-style", {}))
    first.disconnect()
    back = Session(evening.lobby, guest(), "somebody")
    back.do(c.Rejoin(first.player.rejoin_code.lower().replace("-", " ")))
    assert (seen(back).seat, names(back)) == (0, ["Ann"])


@pytest.mark.parametrize("way", [c.Join, c.Watch, c.Rejoin])
def test_wrong_guesses_are_slowed_for_one_address_and_then_a_right_one_is_too(evening, way):
    host = Session(evening.lobby, guest(), "ann")
    host.do(c.New("life-style", {}, listed=False))
    right = host.player.rejoin_code if way is c.Rejoin else seen(host).code
    for _ in range(10):
        with pytest.raises(Refusal, match=r"No table has|Nobody here has"):
            evening.session("eve", "one").do(way("AAAA"))
    with pytest.raises(Refusal, match="Too many wrong codes"):
        evening.session("eve", "one").do(way(right))
    evening.session("ben", "another").do(way(right))
    evening.clock.advance(5)
    evening.session("eve", "one").do(way(right))


def test_a_table_is_listed_only_for_its_players_until_its_host_lists_it(evening):
    ann, ben = evening.table(players=2)
    assert (evening.session("cy").tables(), len(ben.tables())) == ([], 1)
    ann.do(c.SetListed(True))
    assert len(evening.session("cy").tables()) == 1


def test_the_host_role_is_lent_while_away_and_passes_on_for_good(evening):
    ann, ben, _ = evening.table(start=False)
    ann.disconnect()
    evening.clock.advance(HOST_WAIT)
    assert seen(ben).hosting
    ann.do(c.Join(seen(ben).code))
    assert not seen(ben).hosting
    ann.do(c.Leave())
    ann.do(c.Join(seen(ben).code))
    assert (seen(ben).hosting, names(ben)) == (True, ["Ben", "Cy", "Ann"])


def test_a_late_arrival_watches_and_is_seated_at_the_rematch(evening):
    people = evening.table(players=2)
    (late := evening.session("cy")).do(c.Join(seen(people[0]).code))
    (watcher := evening.session("tv")).do(c.Watch(seen(people[0]).code))
    assert (seen(late).seat, seen(late).match.actions, seen(late).match.view.seat) == (
        None,
        (),
        None,
    )
    refuses(late, "watching, not playing", lambda: late.act(m.PickPile(1)))
    finish(people)
    people[0].do(c.Start())
    assert (seen(late).seat, seen(watcher).seat) == (2, None)


def test_a_group_switches_game_and_keeps_its_table(evening):
    ann, ben = people = evening.table(players=2)
    code = seen(ann).code
    finish(people)
    ann.do(c.SwitchGame("life-choice"))
    ann.do(c.Start())
    assert (seen(ben).code, seen(ben).game.key, seen(ben).seat) == (code, "life-choice", 1)


def test_a_rematch_deals_other_pictures(evening):
    people, dealt = evening.table(categories=["vacation"], rounds=4), []
    for _ in range(2):
        finish(people)
        dealt += [
            each.id for result in seen(people[0]).match.view.results for each in result.pictures
        ]
        people[0].do(c.Start())
    assert len(set(dealt)) == len(dealt) == 32


@pytest.mark.parametrize(
    ("start", "seconds"), [(False, lobby.IDLE_SECONDS), (True, lobby.UNFINISHED_SECONDS)]
)
def test_an_abandoned_table_expires(evening, start, seconds):
    for each in evening.table(start=start):
        each.disconnect()
    evening.clock.advance(seconds - 1)
    assert len(list(evening.lobby)) == 1
    evening.clock.advance(2)
    assert (list(evening.lobby), evening.journal.tables()) == ([], [])


# The host


def test_the_host_changes_the_seating(evening):
    ann, *_ = evening.table(start=False)
    ann.do(c.MoveSeat(2, 1))
    assert (names(ann), seen(ann).seat, seen(ann).hosting) == (["Cy", "Ann", "Ben"], 1, True)


@pytest.mark.parametrize("game", GAMES)
def test_the_host_can_skip_the_missing_to_the_end(evening, game):
    ann, ben, cy = evening.table(game)
    ben.disconnect()
    cy.disconnect()
    while waiting := seen(ann).waiting:
        if waiting[0]:
            ann.do(c.Skip(waiting[0]))
        else:
            ann.act(seen(ann).match.actions[0])
    assert seen(ann).status == "over"


def test_a_paused_game_takes_no_move_and_its_timers_stop(evening):
    ann, *_ = evening.table(first=0)
    ann.do(c.SetTimer(20))
    ann.do(c.Pause(True))
    evening.clock.advance(100)
    refuses(ann, "paused", lambda: ann.act(m.PickPile(1)))
    ann.do(c.Pause(False))
    assert seen(ann).waiting == (0,)


def test_the_turn_timer_is_off_until_set_and_then_skips(evening):
    ann, *_ = evening.table(first=0)
    evening.clock.advance(3000)
    ann.do(c.SetTimer(20))
    evening.clock.advance(19)
    assert seen(ann).waiting == (0,)
    evening.clock.advance(1)
    assert seen(ann).waiting == (1,)


def test_the_turn_timer_reveals_and_scores_what_was_locked_in(evening):
    ann, *_ = people = evening.table(first=0)
    play_until(people, in_phase("Placing"))
    for each in people:
        each.act(m.Place("BADC"))
    ann.do(c.SetTimer(20))
    evening.clock.advance(60)
    assert seen(ann).match.view.figures == (0, 4, 4)


def test_a_time_limit_ends_the_game_after_the_round_in_progress(evening):
    people = evening.table(minutes=10)
    play_until(people, lambda table: table.match.view.round == 2)
    play_until(people, in_phase("Keeping"))
    evening.clock.advance(600)
    finish(people)
    assert len(seen(people[0]).match.view.results) == 2


def test_whoever_is_removed_stays_out_and_a_bot_plays_out_their_seat(evening):
    ann, ben, _ = evening.table("life-choice")
    ben.subscribe(lambda: None, (told := []).append)
    ann.do(c.Remove(1))
    assert (list(map(spell, told)), seen(ben)) == (["The host removed you from the table."], None)
    for way in (c.Join, c.Watch):
        refuses(ann, "removed you", lambda way=way: ben.do(way(seen(ann).code)))
    assert seen(ann).seats[1].bot


def test_a_locked_table_admits_only_its_own_players(evening):
    ann, ben, _ = evening.table()
    ann.do(c.Lock(True))
    ben.disconnect()
    ben.do(c.Join(seen(ann).code))
    refuses(ann, "is locked", lambda: evening.session("zed").do(c.Watch(seen(ann).code)))


# Bots


@pytest.mark.parametrize("game", GAMES)
def test_bots_are_marked_and_move_at_a_human_pace(evening, game):
    (ann := evening.session("ann")).do(c.QuickStart(game))
    assert [name.endswith("°") for name in names(ann)] == [False, True, True]
    while (table := seen(ann)).waiting:
        if 0 in table.waiting:
            ann.act(table.match.actions[0])
            before = seen(ann).version
            evening.clock.advance(0.1)
            assert seen(ann).version == before, "no bot answers at once"
        else:
            assert evening.clock.pending
            evening.clock.advance(6)
    assert evening.clock.now() > 20


def test_a_bot_minds_a_seat_until_its_player_returns(evening):
    ann, ben, _ = evening.table(first=1)
    refuses(ann, "someone who is away", lambda: ann.do(c.HandToBot(1)))
    ben.disconnect()
    ann.do(c.HandToBot(1))
    evening.clock.advance(30)
    assert (seen(ann).match.view.phase.locked, names(ann)[1]) == ((1,), "Ben°")
    ben.do(c.Join(seen(ann).code))
    assert (seen(ben).seat, names(ann)[1]) == (1, "Ben")


@pytest.mark.faulty
def test_a_bot_that_fails_is_skipped():
    offered = games()
    offered["life-style"].characters = [Character("Broken", "", lambda *_: 1 / 0)]
    (ann,) = (evening := Evening(offered=offered)).table(players=1, start=False, first=1)
    ann.do(c.AddBot())
    ann.do(c.Start())
    evening.clock.advance(10)
    assert seen(ann).match.view.candidate == 0


def test_an_empty_table_waits_bots_and_all(evening):
    (ann := evening.session("ann")).do(c.QuickStart("life-choice"))
    code, before = seen(ann).code, seen(ann).match.view
    ann.disconnect()
    evening.clock.advance(600)
    ann.do(c.Join(code))
    assert seen(ann).match.view == before


# Limits


def test_chat_has_a_length_and_a_rate(evening):
    ann, ben = evening.table(players=2)
    refuses(ben, "at most 160", lambda: ann.do(c.Say("x" * 161)))
    for number in range(8):
        ann.do(c.Say(f"hello {number}"))
    refuses(ben, "very fast", lambda: ann.do(c.Say("again")))
    evening.clock.advance(1)
    ann.do(c.Say("again"))
    assert seen(ben).chat[-1].text == "again"


def test_tables_and_watchers_have_a_limit_and_an_idle_table_makes_room():
    evening = Evening(most_tables=1, most_watchers=1)
    (ann,) = evening.table(players=1, start=False)
    evening.session("tv").do(c.Watch(code := seen(ann).code))
    refuses(ann, "1 watcher, which is the limit", lambda: evening.session("b").do(c.Watch(code)))
    refuses(ann, "limit of 1 tables", lambda: evening.session("b").do(c.New("life-style", {})))
    evening = Evening(most_tables=1)
    evening.table(players=1, start=False)[0].disconnect()
    assert names(evening.table(players=["ben"], start=False)[0]) == ["Ben"]


# Afterwards


@pytest.mark.parametrize("game", GAMES)
def test_only_those_who_saw_a_game_can_replay_it_and_only_once_it_is_over(evening, game):
    ann, _ = people = evening.table(game, 2)
    (watcher := evening.session("tv")).do(c.Watch(seen(ann).code))
    match, opening = seen(ann).match.id, seen(ann).match.view
    refuses(ann, "not in your history", lambda: ann.replay(match))
    finish(people)
    assert (ann.replay(match).view(0), ann.replay(match).view(-1)) == (
        opening,
        seen(ann).match.view,
    )
    assert watcher.replay(match).view(0).seat is None
    refuses(ann, "not in your history", lambda: evening.session("zed").replay(match))


def test_a_history_is_erased_for_one_player_and_the_game_goes_with_the_last(evening):
    ann, ben = people = evening.table(players=2)
    finish(people)
    match = seen(ann).match.id
    ann.do(c.EraseHistory())
    assert (ann.history(), ben.history()[0].summary.winners) == ([], seen(ben).match.winners)
    ann.do(c.Leave())
    ben.do(c.Leave())
    evening.clock.advance(1)
    assert evening.journal.moves(match)
    ben.do(c.EraseHistory())
    assert evening.journal.moves(match) == []
