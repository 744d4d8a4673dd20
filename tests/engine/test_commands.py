"""Seeded evenings of commands, joins and drops, at one table."""

from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from gamenight.engine import Refusal, games
from gamenight.engine.game.scene import Medium
from gamenight.engine.life_choice.rules.side_actions import WalkHome
from gamenight.engine.life_style.rules.side_actions import Describe, Guess, LastRound, PickNext
from gamenight.engine.session import commands as c
from gamenight.engine.session import prompts
from gamenight.engine.table.table import HOST_WAIT
from gamenight.server.lines.json_protocol import sendable
from tests.support.evening import GAMES, NAMES, Evening, finish, seen
from tests.support.fuzz import SHIFT
from tests.support.offers import commands_of, screens_of
from tests.support.words import spell

SEATS = range(-1, 11)
EVERY_COMMAND = [
    *(c.Say(""), c.AddPlayer(""), c.Hurry(), c.Leave(), c.Start(), c.Reopen(), c.EndGame()),
    *(c.GiveUpSeat(), c.TakeSeat()),
    *(kind(flag) for kind in (c.GoBack, c.Lock, c.SetListed, c.Pause) for flag in (True, False)),
    *(kind(seat) for kind in (c.Remove, c.Skip, c.HandToBot, PickNext) for seat in SEATS),
    *(c.MoveSeat(seat, by) for seat in SEATS for by in (-1, 1)),
    *(kind(name.title()) for kind in (c.RemoveWatcher, c.LetBack, c.RefuseSeat) for name in NAMES),
    *(c.Remove(0, "Nobody"), c.Skip(0, ""), c.SkipSlow((99,)), WalkHome(seat=99)),
    *(WalkHome(alone, seat) for alone in (True, False) for seat in SEATS),
    *(c.GiveSeat(seat, name.title()) for seat in SEATS[:7] for name in NAMES[:5]),
    *(c.SetAddress("127.0.0.1"), Describe(""), c.Finish(), Guess(""), LastRound()),
    *(
        c.AddQuestion(""),
        c.Withdraw("none"),
        c.SetCaption("none"),
        c.SetPictures("none"),
        c.React("wow"),
        c.GetReady(),
        c.GetReady({"x": 1}),
    ),
    *(c.GetReady({"type": "eat", "card": card}) for card in range(0, 60, 7)),
    c.GetReady({"type": "roll"}),
    c.SetLanguage("Nobody", "de"),
    *(kind(flag) for kind in (c.SetBrisk, c.SetSharing) for flag in (True, False)),
    *(c.Admit(name.title()) for name in NAMES[:5]),
    *(c.SwitchGame(game) for game in (*GAMES, "chess")),
    *(c.SetTimer(seconds) for seconds in (-1, 0, 1, 20, 180)),
    *(c.AddBot(name) for name in (None, "Fern", "Flint", "Nobody")),
    *(c.SetOptions(options) for options in ({"advanced": True}, {"challenges": False}, {"x": 1})),
]
RARELY = (
    c.GiveUpSeat,
    WalkHome,
    c.Leave,
    c.Remove,
    c.RemoveWatcher,
    c.EndGame,
    c.Lock,
    c.SwitchGame,
)


def with_text(command, number):
    kind = type(command)
    written = (c.NewGroup, c.Say, c.Name, c.AddPlayer, Describe, c.AddQuestion)
    if kind in written:
        return kind(f"Text {number}")
    return Guess("abdc") if kind is Guess else command


def everything_about(evening, people):
    views = [(each.view(), each.player, each.profile) for each in people]
    return views, evening.journal.tables(), evening.journal.connection.total_changes


def moves_the_table_on(person):
    """By their own commands and moves alone, they get one more move stored."""
    table = person.at_table.table
    before = (table.record.match, table.match and table.match.moves)
    for _ in range(4):
        view, offered = seen(person), commands_of(person)
        ways = [c.Pause(paused=False), *(x for x in offered if type(x) is c.Skip), c.Start()]
        if len(view.seats) > 1:
            ways.append(c.SetOptions({"first": None}))
        ways.append(c.AddBot())
        if view.my_move:
            person.act(view.match.actions[0])
        else:
            person.do(next(way for way in ways if way in offered))
        if table.match and (table.record.match, table.match.moves) != before:
            return True
    return False


def test_the_commands_tried_are_all_that_concern_a_table():
    side_actions = {kind for game in games().values() for kind in game.side_actions}
    commands = get_args(c.AtTable | c.SetAddress | c.Leave | c.Sharing | c.Hosting)
    assert set(map(type, EVERY_COMMAND)) == {*commands, *side_actions}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_what_is_offered_is_accepted_all_else_changes_nothing_and_no_table_sticks(seed):
    evening, rng = Evening(), Random(seed + SHIFT)
    people = [evening.session(name) for name in NAMES[:5]]
    people[0].do(c.New(GAMES[seed % 2], {} if seed % 2 else {"rounds": 1}))
    code, accepted, rescues = seen(people[0]).code, set(), 0
    for step in range(400):
        evening.clock.advance(1)
        person, chance = rng.choice(people), rng.random()
        if not list(evening.lobby):
            person.do(c.New(GAMES[seed % 2]))
            code = seen(person).code
        elif not person.at_table:
            if person.allows(arrival := rng.choice((c.Join, c.Join, c.Watch))(code)):
                person.do(arrival)
        elif chance < 0.02:
            for each in [each for each in people if each.at_table and each.at_table.seats]:
                each.disconnect()
        elif chance < 0.08:
            person.disconnect()
        elif chance < 0.4 and (match := seen(person).match) and match.actions:
            person.act(rng.choice(match.actions))
        elif chance < 0.9:
            before = everything_about(evening, people)
            offered = commands_of(person)
            by_seat = [
                replace(x, name=None) if isinstance(x, c.AboutASeat | PickNext) else x
                for x in offered
            ]
            for command in EVERY_COMMAND:
                if command not in by_seat:
                    with pytest.raises(Refusal):
                        person.do(with_text(command, step))
            assert everything_about(evening, people) == before
            kinds = list(dict.fromkeys(map(type, offered)))
            (kind,) = rng.choices(kinds, [1 if each in RARELY else 5 for each in kinds])
            person.do(with_text(rng.choice([x for x in offered if type(x) is kind]), step))
            accepted.add(kind)
        elif players := [p for p in people if p.at_table and not p.at_table.visit.watching]:
            if not any(seen(each).hosting for each in players):
                evening.clock.advance(HOST_WAIT)
            if not any(seen(each).hosting for each in players):  # Only latecomers are here.
                owner = next(p for p in people if p.player.id == person.at_table.table.owner)
                owner.do(c.Join(code))
                players.append(owner)
            (host,) = (each for each in players if seen(each).hosting)
            assert moves_the_table_on(host)
            rescues += 1
    assert len(accepted) > 8
    assert rescues


@pytest.mark.parametrize("number", range(32))
def test_each_offer_in_the_lobby_is_accepted(evening, number):
    evening.table(players=["ben"], start=False)[0].do(c.SetListed(True))
    ann = evening.session("ann")
    offers = [each for each in sendable(screens_of(ann, Medium.PROGRAM)) if not each.blank]
    assert len(offers) == 32
    ann.do(command := offers[number].request)
    assert bool(ann.at_table) == isinstance(command, c.Arrival)


def test_a_latecomer_is_seated_and_hosts_when_the_players_have_gone(evening):
    people = evening.table(players=2)
    (late := evening.session("cy")).do(c.Join(seen(people[0]).code))
    finish(people)
    for each in people:
        each.do(c.Leave())
    assert (seen(late).status, seen(late).names, seen(late).hosting) == ("waiting", ("Cy",), True)


def test_only_the_absent_are_marked_as_away(evening):
    ann, ben, cy = evening.table(first=0)
    for _ in range(4):
        ann.act(seen(ann).match.actions[0])
    cy.disconnect()
    said = spell(prompts.prompt(seen(ann)), seen(ann).names)
    assert said == "Locked in. Waiting for Ben and Cy (away) to lock in."
    assert spell(prompts.prompt(seen(ben)), seen(ben).names) == "How did Ann rank them?"


def test_a_player_who_goes_back_and_repeats_their_move_is_not_refused(evening):
    (ann,) = evening.table(players=1, start=False, first=0)
    for command in (c.AddPlayer("Ben"), c.Start()):
        ann.do(command)
    for _ in range(4):
        ann.act(action := seen(ann).match.actions[0])
    ann.do(c.GoBack())
    assert seen(ann).seat == 0
    ann.act(action)
    assert seen(ann).seat == 1
