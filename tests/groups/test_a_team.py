"""A group comes back week after week, and its games add up."""

from contextlib import closing
from random import Random

import pytest

from gamenight.engine import Refusal
from gamenight.engine.group import groups, membership
from gamenight.engine.group.results import ALL_TIME
from gamenight.engine.session import commands as c
from gamenight.engine.session.charts import Grid
from gamenight.engine.session.session import Session
from gamenight.engine.table.player import guest
from tests.support import a_group as g
from tests.support.evening import NAMES, Evening, finish, in_phase, seen
from tests.support.offers import knocks, screen_of, screens_of
from tests.support.words import spell

WEEK = 7 * 24 * 3600


def play_knowing_ben(people, rng):
    """Everyone ranks at random, but Ann always guesses Ben right."""
    ann, table = people[0], people[0].at_table.table
    while seen(ann).status == "playing":
        mover = next(each for each in people if seen(each).my_move)
        actions = [x for x in seen(mover).match.actions if type(x).__name__ != "PassQuestion"]
        is_about_ben = seen(ann).names[table.match.state.candidate] == "Ben"
        if is_about_ben and in_phase("Placing")(seen(ann)) and mover.profile.name in ("Ann", "Ben"):
            actions = actions[:1]
        mover.act(rng.choice(actions))


def test_a_team_of_ten_over_eight_weeks_with_a_restart(tmp_path):
    rng, evening = Random(0), Evening(tmp_path / "db")
    people = evening.table(players=10, start=False, audience="work", first=3)
    for command in (c.SetTimer(90), c.SetBrisk(), c.Start()):
        people[0].do(command)
    play_knowing_ben(people, rng)
    people[0].do(c.NewGroup("Tuesdays"))
    invitation, asked, attended = g.invitation_of(people[9]), [], dict.fromkeys(NAMES[:10], 1)
    for week in range(2, 9):
        asked += [each.question.text for each in seen(people[0]).match.view.results]
        for each in people:
            each.disconnect()
        evening.clock.advance(WEEK)
        assert not list(evening.lobby)
        if week == 5:
            evening.close()
            evening, seconds = Evening(tmp_path / "db", seed=week), evening.clock.seconds
            evening.clock.seconds = seconds
        names = ["ann", "ben", *rng.sample(NAMES[2:10], 6)]
        people = list(map(evening.session, names))
        opener = people[week % 8]  # That needs no leader.
        opener.do(c.JoinGroup(invitation))
        assert spell(screen_of(opener).controls[0].label) == "Open a table"
        opener.do(c.OpenGroupTable())
        for each in people:
            each.do(c.JoinGroup(invitation))
        record = opener.at_table.table.record
        assert (record.options, record.turn_seconds, record.brisk) == (
            {"audience": "work"},
            90,
            True,
        )
        opener.do(c.Start())
        play_knowing_ben(people, rng)
        attended |= {name: attended[name] + 1 for name in names}
    ann = people[0]
    assert len(set(asked)) == len(asked) > 50
    assert {name.lower(): form.games for name, form in g.standings(ann).items()} == attended
    knowing = g.dialog(ann, "knowing")
    assert isinstance(knowing.parts[0], Grid)
    assert "Ann knows Ben best: 100%" in g.told(knowing)
    assert "Still a mystery" in g.told(knowing)
    assert len({spell(g.dialog(ann, "knowing", n).parts[0].title) for n in range(8)}) == 8
    ann.do(c.NewSeason())
    assert (g.standings(ann), len(g.standings(ann, ALL_TIME))) == ({}, 10)
    evening.close()


def test_a_missed_week_neither_costs_nor_gains_and_a_game_against_bots_does_not_count(evening):
    ann, ben, cy = people = g.a_group(evening, game="life-choice")
    g.sit_down(people)
    finish(people)
    scores, before = ann.history()[0].summary.scores, g.standings(ann)
    assert [before[x].ahead_of for x in ("Ann", "Ben", "Cy")] == [
        (sum(own > x for x in scores) + (scores.count(own) - 1) / 2) / 2 for own in scores
    ]
    rating = before["Cy"].rating
    cy.do(c.Leave())
    ann.do(c.Start())
    finish([ann, ben])
    assert (g.standings(ann)["Cy"].rating, g.standings(ann)["Ann"].games) == (rating, 2)
    ben.do(c.Leave())
    for command in (c.AddBot(), c.Start()):
        ann.do(command)
    while seen(ann).status == "playing":
        ann.act(seen(ann).match.actions[0]) if seen(ann).my_move else evening.clock.advance(9)
    assert g.standings(ann)["Ann"].games == 2


def test_those_who_share_a_device_each_have_their_standing(evening):
    (ann,) = g.a_group(evening, 1, options={"rounds": 2})
    for command in (c.OpenGroupTable(), c.AddPlayer("Gran"), c.Start()):
        ann.do(command)
    finish([ann])
    assert set(g.standings(ann)) == {"Ann", "Gran"}


def test_a_game_that_ended_just_before_a_crash_is_counted_once_at_the_next_start(tmp_path):
    with closing(Evening(tmp_path / "db")) as evening:
        g.sit_down(people := g.a_group(evening, options={"rounds": 1}))
        people[0].at_table.table.observers.pop()
        finish(people)
        invitation = g.invitation_of(people[0])
    for _ in range(2):
        with closing(Evening(tmp_path / "db")) as evening:
            (ann := evening.session("ann")).do(c.JoinGroup(invitation))
            assert [form.games for form in g.standings(ann).values()] == [1, 1, 1]


def test_leaders_can_keep_the_opening_of_tables_to_themselves(evening):
    ann, ben, _ = g.a_group(evening, only_leaders_open=True)
    with pytest.raises(Refusal, match="Only the group's leaders"):
        ben.do(c.OpenGroupTable())
    ann.do(c.OpenGroupTable())
    assert screen_of(ben).controls[0].request == c.Join(seen(ann).code)


def test_on_a_new_device_a_leader_lets_a_member_back_to_their_seat_and_their_standing(evening):
    ann, ben, _ = people = g.a_group(evening, options={"rounds": 1})
    g.sit_down(people)
    finish(people)
    ann.do(c.Start())
    ben.disconnect()
    new = Session(evening.lobby, guest(), "")
    with pytest.raises(membership.MemberNameTaken):
        new.do(c.JoinGroup(g.invitation_of(ann), "ben"))
    new.do(c.JoinGroup(g.invitation_of(ann), "ben", claim=True))
    assert (screen_of(new).parts, new.allows(c.OpenGroupTable())) == ((), False)
    assert not people[2].allows(c.LetMemberBack("Ben"))
    ann.do(knocks(ann)[0].answers[0].request)
    assert (seen(new).seat, new.profile.name, g.standings(new)["Ben"].games) == (1, "Ben", 1)
    assert evening.again(ben).groups() == []


def test_a_members_own_code_works_on_a_new_device_with_no_table_open(evening):
    _, ben, _ = g.a_group(evening)
    new = Session(evening.lobby, guest(), "")
    with pytest.raises(membership.MemberNameTaken):
        new.do(c.JoinGroup(g.invitation_of(ben), "Ben"))
    new.do(c.Rejoin(ben.rejoin_code))
    assert new.in_group.member.name == "Ben"


def test_a_renewed_invitation_keeps_strangers_out_and_members_in(evening):
    ann, ben, _ = g.a_group(evening)
    old, tv = g.invitation_of(ann), evening.keyless("tv")
    tv.do(c.JoinGroup(old, tv=True))
    ann.do(c.RenewInvitation())
    assert (tv.in_group, evening.session("eve").allows(c.JoinGroup(old))) == (None, False)
    (again := evening.again(ben)).do(screen_of(again).own_tables[0].request)
    assert again.in_group.member.name == "Ben"


def test_a_group_always_has_a_leader(evening):
    ann, ben, _ = g.a_group(evening)
    for command in (c.LeaveGroup(), c.SetLeader("Ann", leader=False), c.RemoveMember("Ann")):
        with pytest.raises(Refusal, match="needs a leader"):
            ann.do(command)
    ann.do(c.SetLeader("Ben"))
    ann.do(c.LeaveGroup())
    assert (ann.in_group, ben.in_group.is_leader) == (None, True)


def test_a_group_that_has_played_is_kept_and_one_that_never_did_goes(tmp_path):
    with closing(Evening(tmp_path / "db")) as evening:
        g.sit_down(people := g.a_group(evening, options={"rounds": 1}))
        finish(people)
        people += g.a_group(evening, ["eve"], "Never")
        for each in people:
            each.disconnect()
        evening.clock.advance(groups.UNPLAYED_SECONDS + 1)
        g.a_group(evening, ["flo"], "New")
        assert [each.record.name for each in evening.lobby.groups] == ["Tuesdays", "New"]


def test_past_each_limit_it_is_refused_and_says_which(evening, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 3)
    monkeypatch.setattr(groups, "MOST_LED_BY_ONE", 1)
    monkeypatch.setattr(groups, "MOST_GROUPS", 1)
    ann, *_ = g.a_group(evening)
    eve = evening.session("eve")
    for person, command, words in [
        (eve, c.JoinGroup(g.invitation_of(ann)), "has 3 members"),
        (ann, c.NewGroup("More"), "You lead 1 groups"),
        (eve, c.NewGroup("More"), "limit of 1 groups"),
        (ann, c.SetGroup(name="x" * 25), "at most 24"),
        (ann, c.SetGroup(table_size=1), "Choose one of"),
    ]:
        with pytest.raises(Refusal, match=words):
            person.do(command)


def test_the_groups_tv_follows_its_table_and_shows_what_it_is_asked_for(evening):
    people, tv = g.a_group(evening, options={"rounds": 3}), evening.keyless("tv")
    tv.do(c.JoinGroup(g.invitation_of(people[0]), tv=True))
    g.sit_down(people)
    evening.clock.advance(0)
    assert (seen(tv).code, seen(tv).seat) == (seen(people[0]).code, None)
    finish(people)
    people[1].do(c.ShowOnTv("knowing"))
    evening.clock.advance(0)
    assert isinstance(screen_of(tv).parts[0], Grid)
    people[0].do(c.Start())
    evening.clock.advance(0)
    assert seen(tv).status == "playing"
    assert "TV" not in [each.name for each in g.group_of(tv).record.members]


def test_everyone_is_told_when_their_table_becomes_a_group(evening):
    finish(people := evening.table())
    shown = [screens_of(each) for each in people]
    people[0].do(c.NewGroup("Thursdays"))
    for each in shown:
        each.catch_up()
        assert "You are all in the group Thursdays now" in spell(each.shown[0].news)
