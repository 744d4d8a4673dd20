"""No group sees or disturbs another, and what is erased is gone from a group too."""

import json
from contextlib import closing, suppress
from random import Random
from typing import get_args

import msgspec
import pytest

from gamenight.engine import Refusal
from gamenight.engine.group.spreadsheet import results_as_csv
from gamenight.engine.session import commands as c
from gamenight.engine.words.language import ENGLISH
from tests.engine.test_erasing import on_disk
from tests.support import a_group as g
from tests.support.browser import LocalPage
from tests.support.evening import ON_THE_WEB, Evening, finish, move, seen
from tests.support.fuzz import SHIFT
from tests.support.groups import found_in, noisy_photo
from tests.support.twins import Json, Plain

NAMES = ["Zuzanna", "Yorick", "Xerxes"]
QUESTIONS = "category,question\n" + "".join(
    f"Qcategory,Is Qsecret{n} the best?\n" for n in range(3)
)
CARDS = (
    g.LESSON.replace("The new kid", "Ktitle")
    .replace("Walk on", "Kanswer")
    .replace("She has", "Ktale")
)


def every_group_command(name, id=""):
    """Aimed at that member, and at that file."""
    return [
        *(
            c.RenameMember(name, "Mine"),
            c.RemoveMember(name),
            c.SetLeader(name),
            c.LetMemberBack(name),
        ),
        *(c.PlaceMember(name), c.RemoveContent(id), c.SetGroup(chat=False), c.ShowOnTv("knowing")),
        *(c.RenewInvitation(), c.NewSeason(), c.SeatEveryone("life-style"), c.StartAll()),
        *(c.PauseAll(), c.EndAll(), c.CloseTables(), c.LeaveGroup(), c.EraseGroup()),
    ]


def test_the_commands_tried_are_all_that_concern_a_group():
    assert set(map(type, every_group_command(""))) == set(get_args(c.InAGroup | c.ForAClass))


@pytest.mark.parametrize("seed", range(3))
async def test_another_groups_leader_receives_nothing_of_it_and_changes_nothing(
    evening, tmp_path, seed
):
    evening.lobby.invitation, rng = ON_THE_WEB, Random(seed + SHIFT)
    theirs = g.a_group(evening, NAMES, "Qgroup")
    upload = g.add_file(theirs[0], tmp_path / "q.csv", "Is Qsecret the best?\n", "life-style")
    g.sit_down(theirs)
    group, table = g.group_of(theirs[0]), theirs[0].at_table.table
    program, plain = (
        await Json().attach(evening.session("mallory")),
        await Plain().attach(evening.session("mal")),
    )
    page, received = LocalPage(evening.session("mallory")), []
    for _ in range(120):
        move(theirs, rng) if seen(theirs[0]).waiting else theirs[0].do(c.Start())
        before = group.record, table.record, table.match
        if not program.talk.session.in_group:
            evening.clock.advance(5)
            program.talk.hear(b'{"type": "new_group", "name": "Mine"}')
            plain.talk.hear(f"join {g.invitation_of(program.talk.session)}".encode())
        command = rng.choice(every_group_command(rng.choice([*NAMES, "Mal"]), upload.id))
        for line in (msgspec.json.encode(command), b'{"type":"results"}', b'{"type":"tables"}'):
            with suppress(Refusal):
                program.talk.hear(line)
        with suppress(Refusal):
            plain.talk.hear(rng.choice([b"look", b"back", b"1", b"2", b"3", b"4"]))
        received += [*program.wire.take(), *plain.wire.take(), page.text]
        assert (group.record, table.record, table.match) == before
    secrets = [
        *NAMES,
        "Qgroup",
        "Qsecret",
        group.record.invitation,
        group.record.id,
        table.record.code,
    ]
    assert found_in("\n".join(received), secrets) == []
    assert {"group", "results"} <= {json.loads(x)["type"] for x in received if x.startswith("{")}


def test_a_guest_with_a_tables_code_plays_there_and_learns_nothing_of_its_group(evening):
    evening.lobby.invitation = ON_THE_WEB
    g.sit_down(people := g.a_group(evening, 2, "Qgroup", options={"rounds": 1}), start=False)
    (guest := evening.session("guest")).do(c.Join(code := seen(people[0]).code))
    assert not people[0].allows(c.SetListed(True))
    people[0].do(c.Start())
    finish([*people, guest])
    pages = [
        LocalPage(guest, f"/{code}").tap("Menu").tap("Invite"),
        LocalPage(evening.keyless("x"), f"/{code}/tv"),
    ]
    assert found_in("".join(x.html for x in pages), ["Qgroup", g.invitation_of(people[0])]) == []
    assert (guest.in_group, set(g.standings(people[0]))) == (None, {"Ann", "Ben"})
    assert g.dialog(guest, "standings").parts == ()


@pytest.mark.parametrize("going", [c.LeaveGroup(), c.EraseHistory()], ids=["leaves", "erases"])
def test_a_member_who_leaves_or_erases_is_gone_from_all_that_adds_up(tmp_path, going):
    with closing(Evening(tmp_path / "db")) as evening:
        g.sit_down(people := g.a_group(evening, NAMES, options={"rounds": 3}))
        finish(people)
        leader, gone, _ = people
        kept = g.standings(leader)["Xerxes"].rating
        gone.do(going)
        shown = [g.told(g.dialog(leader, name)) for name in ("standings", "knowing")]
        shown.append(results_as_csv(g.group_of(leader), ENGLISH))
        assert [("Yorick" in each, "Xerxes" in each) for each in shown] == [(False, True)] * 3
        assert g.standings(leader)["Xerxes"].rating == kept
        facts = evening.journal.groups.facts(g.group_of(leader).record.id)
        assert gone.player.id not in str(facts)


def test_a_game_that_one_member_erases_no_longer_counts_for_them(evening):
    g.sit_down(people := g.a_group(evening, options={"rounds": 1}))
    for _ in range(2):
        finish(people)
        people[0].do(c.Start())
    people[1].do(c.EraseGame(people[1].history()[0].summary.id))
    assert {name: x.games for name, x in g.standings(people[0]).items()} == {
        "Ann": 2,
        "Ben": 1,
        "Cy": 2,
    }


@pytest.mark.parametrize("how", ["removes", "erases their history", "erases the group"])
def test_a_leaders_files_leave_no_byte_behind_and_the_games_still_open(tmp_path, how):
    (folder := tmp_path / "data").mkdir()
    sent, kept = noisy_photo(Random(0))
    with closing(Evening(folder / "db")) as evening:
        leader, ben, _ = people = g.a_group(evening, options={"rounds": 12, "finish": 60})
        g.add_file(leader, tmp_path / "Qfile.csv", QUESTIONS.replace("Qcategory", ""), "life-style")
        g.add_file(leader, tmp_path / "Qcaption.png", sent, "life-style")
        g.add_file(leader, tmp_path / "Kfile.csv", CARDS, "life-choice")
        g.sit_down(people)
        finish(people)
        for each in people:  # That table closes, and another has a game in progress.
            each.do(c.Leave())
        evening.clock.advance(3 * 3600)
        leader.do(c.SetGroup(game="life-choice"))
        g.sit_down(people)
        finish(people)
        leader.do(c.Start())
        secrets = ["Qsecret", "Qcaption", "Qfile", "Kfile", "Ktitle", "Kanswer", "Ktale"]
        assert found_in(on_disk(folder).decode("latin-1"), secrets) == secrets
        scores = [each.summary.scores for each in ben.history()]
        removals = [c.RemoveContent(each.id) for each in g.group_of(leader).record.uploads]
        commands = {"removes": removals, "erases the group": [c.EraseGroup()]}
        for command in commands.get(how, [c.EraseHistory()]):
            leader.do(command)
        assert found_in(on_disk(folder).decode("latin-1"), secrets) == []
        assert kept[-200:] not in on_disk(folder)
        for seen_before, wanted in zip(ben.history(), scores, strict=True):
            replay = ben.replay(seen_before.summary.id)
            assert b"erased" in replay.to_file()
            assert replay.game.scores(replay._steps[-1].state) == wanted
        if how != "erases the group":
            finish(people)
            assert "Ktitle" not in g.told(g.dialog(leader, "dilemmas"))
