"""One person leads many tables."""

import csv
import io
from collections import Counter
from contextlib import closing

import pytest

from gamenight.engine import Refusal
from gamenight.engine.game.scene import Medium
from gamenight.engine.group.spreadsheet import as_text, results_as_csv
from gamenight.engine.session import commands as c
from gamenight.engine.session.classroom import can_be_joined
from gamenight.engine.table.table import HOST_WAIT
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.languages import language_of
from tests.support import a_group as g
from tests.support.evening import Evening, finish, play_until, seen
from tests.support.offers import screen_of
from tests.support.words import spell


def a_class(evening, pupils=28, game="life-choice", **settings):
    names = ["teacher", *(f"pupil{n}" for n in range(pupils))]
    teacher, *pupils = g.a_group(evening, names, "7b", only_leaders_open=True, **settings)
    teacher.do(c.SeatEveryone(game))
    return teacher, pupils


def sizes(pupils):
    return list(map(len, g.at_each_table(pupils)))


@pytest.mark.parametrize(
    ("count", "size", "wanted"),
    [(28, 7, [7] * 4), (29, 7, [6, 6, 6, 6, 5]), (9, 30, [5, 4]), (1, 7, [1]), (200, 8, [8] * 25)],
)
def test_one_press_seats_everyone_at_even_tables_and_one_starts_them(evening, count, size, wanted):
    teacher, pupils = a_class(evening, count, table_size=size)
    assert (sizes(pupils), teacher.at_table) == (wanted, None)
    teacher.do(c.StartAll())
    assert {seen(each).status for each in pupils} == {"playing"}


def test_a_lesson_from_the_first_scan_to_the_discussion(evening, tmp_path):
    teacher, pupils = a_class(evening)
    g.add_file(teacher, tmp_path / "lesson.csv", g.LESSON, "life-choice")
    teacher.do(c.StartAll())
    teacher.do(c.PauseAll())
    assert all(seen(each).paused for each in pupils)
    assert g.told(screen_of(teacher)).count("paused") == 4
    teacher.do(c.PauseAll(paused=False))
    *early, slow = g.at_each_table(pupils)
    for table in early:
        finish(table)
    play_until(slow, lambda table: min(x.diary.turns for x in table.match.view.travellers) > 9)
    overview = g.told(screen_of(teacher))
    awaited = seen(slow[0]).names[seen(slow[0]).waiting[0]]
    assert (overview.count("finished"), f"%; Waiting for {awaited}" in overview) == (3, True)
    teacher.do(c.EndAll())

    first, second, *_ = g.dialog(teacher, "dilemmas").parts
    assert {spell(first.title), spell(second.title)} == {"The new kid", "The broken gate"}
    assert [spell(bar.value).split()[-1] for bar in (*first.bars, *second.bars)] == ["28"] * 4
    assert "Pupil" not in g.told(g.dialog(teacher, "dilemmas")) + g.told(
        g.dialog(pupils[0], "dilemmas", 1)
    )
    assert g.told(g.dialog(teacher, "dilemmas", 1)).count("Pupil27") >= 2
    assert not pupils[0].allows(c.ShowOnTv("dilemmas"))
    rows = list(csv.DictReader(io.StringIO(results_as_csv(g.group_of(teacher), ENGLISH)[1:])))
    assert Counter(bool(row["Place"]) for row in rows if row["Score"]) == {True: 21, False: 7}
    chosen = Counter(row["Choice"] for row in rows if row["Dilemma"] == spell(first.title))
    assert chosen == {spell(bar.label): round(28 * bar.share) for bar in first.bars}
    assert len(g.standings(teacher)) == 21


def test_the_overview_is_the_same_whatever_is_secret(one_table_code):
    def overviews(choice):
        with closing(Evening()) as evening:
            teacher, pupils = a_class(evening, 3, "life-style")
            (tv := evening.keyless("tv")).do(c.JoinGroup(g.invitation_of(teacher), tv=True))
            teacher.do(c.StartAll())
            play_until(pupils, lambda table: type(table.match.view.phase).__name__ == "Placing")
            pupils[0].act(seen(pupils[0]).match.actions[choice])
            return [screen_of(x, Medium.TERMINAL).parts for x in (teacher, tv)]

    assert overviews(0) == overviews(5)


def test_no_pupil_ever_hosts_changes_tables_or_takes_another_name(evening):
    teacher, pupils = a_class(evening, 8, table_size=4)
    one, other = g.at_each_table(pupils)
    teacher.do(c.Join(seen(one[0]).code))
    assert (seen(teacher).hosting, seen(teacher).seat) == (True, None)
    teacher.do(c.StepAway())
    evening.clock.advance(2 * HOST_WAIT)
    refused = [c.Start(), c.StartAll(), c.Join(seen(other[0]).code), c.Name("Rude"), c.EndAll()]
    refused += [c.OpenGroupTable(), c.PlaceMember("Pupil0"), c.SetGroup(chat=True), c.EraseGroup()]
    assert [(x, y) for x in one for y in refused if x.allows(y)] == []
    assert [g.dialog(one[0], name) for name in ("results", "content", "member")] == [None] * 3


def test_the_leader_moves_renames_and_quietens(evening):
    teacher, pupils = a_class(evening, 8, table_size=4)
    mover, stayer, *_ = g.at_each_table(pupils)[0]
    teacher.do(c.PlaceMember(mover.profile.name, 2))
    assert (sizes(pupils), len(seen(stayer).seats)) == ([3, 5], 3)
    teacher.do(c.StartAll())
    teacher.do(c.RenameMember(mover.profile.name, "Polite"))
    assert seen(mover).names[seen(mover).seat] == "Polite"
    with pytest.raises(Refusal, match="has that name"):
        teacher.do(c.RenameMember("Polite", "teacher"))
    teacher.do(c.SetGroup(chat=False))
    assert not any(mover.allows(each) for each in (c.Say("Hi"), c.React("wow")))
    assert "Chat" not in [spell(each.label) for each in screen_of(mover).shortcuts]
    teacher.do(c.PlaceMember("Polite", 1))
    assert (seen(mover).number, sum(x.bot for x in seen(g.at_each_table(pupils)[1][0]).seats)) == (
        1,
        1,
    )
    teacher.do(c.PlaceMember("Polite", 2))
    assert seen(mover).names[seen(mover).seat] == "Polite"


@pytest.mark.parametrize("game", ["life-style", "life-choice"])
def test_a_latecomer_waits_until_one_press_gives_them_a_seat_in_the_game(evening, game):
    teacher, pupils = a_class(evening, 7, game, table_size=4)
    teacher.do(c.StartAll())
    (late := evening.session("late")).do(c.JoinGroup(g.invitation_of(teacher)))
    assert "a leader will give you a table" in spell(screen_of(late).prompt)
    teacher.do(screen_of(teacher).knock.answers[0].request)
    assert (sizes([*pupils, late]), seen(late).seat) == ([4, 4], 3)
    assert screen_of(teacher).knock is None


def test_a_phone_that_slept_through_the_seating_or_a_restart_wakes_at_its_table(tmp_path):
    with closing(Evening(tmp_path / "db")) as evening:
        teacher, awake, asleep, gone = g.a_group(evening, 4, only_leaders_open=True)
        invitation = g.invitation_of(teacher)
        gone.disconnect()
        evening.clock.advance(3600)
        asleep.disconnect()
        teacher.do(c.SeatEveryone("life-choice", {"audience": "children"}))
        assert sorted(seen(awake).names) == ["Ben", "Cy"]
        teacher.do(c.StartAll())
    with closing(Evening(tmp_path / "db")) as evening:
        teacher, asleep = evening.session("ann"), evening.session("cy")
        for each in (teacher, asleep):
            each.do(c.JoinGroup(invitation, stay=True))
        assert (teacher.at_table, seen(asleep).match.view.gentle) == (None, True)


def test_seating_afresh_waits_for_the_games_to_end_and_leaves_no_old_table(evening):
    teacher, pupils = a_class(evening, 8, table_size=4)
    teacher.do(c.StartAll())
    with pytest.raises(Refusal, match="still playing"):
        teacher.do(c.SeatEveryone("life-style"))
    for command in (c.EndAll(), c.SetGroup(table_size=3), c.SeatEveryone("life-style")):
        teacher.do(command)
    assert (sizes(pupils), len(list(evening.lobby))) == ([3, 3, 2], 3)
    teacher.do(c.CloseTables())
    assert (sizes(pupils), evening.journal.tables()) == ([], [])
    assert all(each.in_group for each in pupils)


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-Ann", "'-Ann"),
        ("007", "'007"),
        ("TRUE", "'TRUE"),
        ("May 2", "'May 2"),
        ("a;=cmd", "a;'=cmd"),
        ("Ben 2", "Ben 2"),
        ("小明", "小明"),
    ],
)
def test_in_a_spreadsheet_text_stays_text(text, cell):
    assert as_text(text) == cell


@pytest.mark.parametrize(
    ("code", "separator", "player"), [("en", ",", "Player"), ("de", ";", "Person")]
)
def test_the_csv_opens_in_the_readers_spreadsheet(evening, code, separator, player):
    g.sit_down(people := g.a_group(evening, ["Zoë", '=A1,"x'], options={"rounds": 1}))
    finish(people)
    text = results_as_csv(g.group_of(people[0]), language_of(code)).encode().decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text), delimiter=separator))
    assert [row[player] for row in rows] == ["Zoë", "'=A1,\"x"]


def labelled(controls, label):
    return next(each for each in controls if spell(each.label) == label)


def test_a_latecomer_goes_where_they_can_play_and_else_the_leader_is_asked_first(evening):
    teacher, pupils = a_class(evening, 7, table_size=4)
    teacher.do(c.StartAll())
    full, small = g.at_each_table(pupils)

    play_until(small, lambda _: not can_be_joined(small[0].at_table.table))
    (late := evening.session("late")).do(c.JoinGroup(g.invitation_of(teacher)))
    (placing,) = screen_of(teacher).knock.answers
    teacher.do(placing.request)
    assert (placing.confirmation, seen(late).number, seen(late).seat) == (None, 1, 4)
    member = g.group_of(teacher).record.called(full[0].profile.name)
    moving = labelled(g.dialog(teacher, "member", member.number).menu, "Move to table 2")
    assert "too late to join" in spell(moving.confirmation.question)


def test_starting_again_asks_before_it_replaces_the_charts_but_not_next_week(evening, tmp_path):
    teacher, pupils = a_class(evening, 3)
    g.add_file(teacher, tmp_path / "lesson.csv", g.LESSON, "life-choice")
    teacher.do(c.StartAll())
    teacher.do(c.PauseAll())
    assert spell(screen_of(teacher).prompt) == "All games are paused."
    teacher.do(c.PauseAll(paused=False))
    finish(pupils)
    assert "She has walked alone for days." in g.told(g.dialog(teacher, "dilemmas"))
    assert labelled(screen_of(teacher).controls, "Start all").confirmation
    teacher.do(c.SeatEveryone("life-choice"))
    (first,) = screen_of(teacher).controls
    assert (spell(first.label), first.confirmation) == ("Start all", None)


def test_a_removed_pupil_is_never_offered_their_old_table(evening):
    teacher, (gone, *_) = a_class(evening, 3)
    teacher.do(c.StartAll())
    offered = []
    gone.subscribe(lambda: None, lambda _: offered.extend(gone.tables()))
    teacher.do(c.RemoveMember(gone.profile.name))
    assert (offered, gone.tables(), gone.at_table) == ([], [], None)
