"""What a table shows and deals is true and fair, whoever shares it and whenever they came."""

import time
from collections import Counter
from random import Random

import pytest

from gamenight.engine import games
from gamenight.engine.art.art import Jpeg, Photo
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.side_actions import Guess
from gamenight.engine.session import commands as c
from gamenight.engine.session.table_menus import TableMenus
from gamenight.engine.words.message import DayAndTime
from tests.support.evening import Evening, finish, in_phase, play_until, seen
from tests.support.games import Playing
from tests.support.players import Player, placing
from tests.support.screen import open_screen
from tests.support.words import spell


def setting(person, label):
    return next(x for x in TableMenus(person).settings.all() if spell(x.label) == label)


def test_the_audience_outlasts_a_switch_of_game_a_rematch_and_a_restart(tmp_path):
    ann, _ = people = (evening := Evening(tmp_path / "db")).table(players=2, start=False)
    ann.do(c.SwitchGame("life-choice"))
    ann.do(c.SetOptions({"audience": "work"}))
    ann.do(c.SwitchGame("life-style"))
    assert spell(setting(ann, "Audience").value) == "Colleagues"
    for command in (c.SetOptions({"audience": "children"}), c.SwitchGame("life-choice"), c.Start()):
        ann.do(command)
    finish(people)
    ann.do(c.Start())
    assert seen(ann).match.view.gentle
    code = seen(ann).code
    evening.close()
    (ann := Evening(tmp_path / "db").session("ann")).do(c.Join(code))
    for command in (c.EndGame(), c.SwitchGame("life-style")):
        ann.do(command)
    assert spell(setting(ann, "Audience").value) == "Children"


@pytest.mark.parametrize("each_brings", [2, 10])
def test_each_guests_photos_and_questions_come_up_about_equally_often(each_brings):
    photos = [(Jpeg.of(f"{x}{n}".encode()), x) for x in "ABCD" for n in range(each_brings)]
    questions = {f"{guest}{n}?": "" for n in range(2) for guest in "ABCD"}
    game, dealt, asked = games()["life-style"].with_contributions(questions, photos), [], []
    for seed in range(600):
        (playing := Playing(game, 4, seed, first=0)).act(0, m.PickPile(1))
        phase = playing.view().phase
        dealt += [each.caption for each in phase.pictures if isinstance(each.art, Photo)]
        asked += [phase.question.text[0]] * (phase.question.text in questions)
    for counts, slack in ((Counter(dealt), 0.04), (Counter(asked), 0.07)):
        assert all(abs(counts[guest] / counts.total() - 0.25) < slack for guest in "ABCD"), counts


def test_the_writer_of_a_question_chooses_its_pictures(evening):
    ann, ben, cy = people = evening.table(start=False, rounds=8, finish=60)
    ann.do(c.SetSharing())
    ben.do(c.AddQuestion("What is for dinner?"))
    choice = next(x for x in TableMenus(ben).waiting_room() if spell(x.label) == "Its pictures")
    (command,) = (x.request for x in choice.controls if spell(x.label) == "Eat & Drink")
    assert not cy.allows(command)
    ben.do(command)
    ann.do(c.Start())
    finish(people)
    (own,) = (x for x in seen(ann).match.view.results if x.question.text == "What is for dinner?")
    assert {each.id.partition("/")[0] for each in own.pictures} == {"eat-drink"}


def test_those_who_share_a_phone_each_have_their_own_time_and_are_told_the_truth(evening):
    (ann,) = evening.table(players=1, start=False, first=0)
    for command in (c.AddPlayer("Ben"), c.AddPlayer("Cy"), c.SetTimer(45), c.Start()):
        ann.do(command)
    play_until([ann], in_phase("Placing"))
    for _ in range(2):
        evening.clock.advance(40)
        ann.act(seen(ann).match.actions[0])
    (phone := Player(ann)).uncover()
    phone.press("a")
    assert (seen(ann).seat, spell(phone.screen().time_left)) == (2, "45s left")
    evening.clock.advance(45)
    phone.catch_up()
    assert spell(phone.loss) == "Too late for that order: the game has gone on."


@pytest.mark.parametrize(("phase", "rounds"), [("Choosing", 1), ("Keeping", 2)])
def test_when_time_is_up_only_a_round_whose_question_is_drawn_is_played(evening, phase, rounds):
    ann, *_ = people = evening.table(minutes=10)
    player = Player(ann)
    play_until(people, lambda table: table.match.view.results and in_phase(phase)(table))
    player.wait(600)
    assert (seen(ann).status == "over") == (rounds == 1)
    finish(people)
    view = seen(ann).match.view
    assert (len(view.results), view.round) == (rounds, rounds)
    assert seen(ann).match.winners
    assert player.wait(60)


async def test_the_lengths_are_one_list_that_says_what_else_ends_the_game(evening):
    ann, _ = evening.table(players=2, start=False)
    await (screen := await open_screen(ann)).press(*["down"] * 5, "enter")
    assert "ends sooner if a figure reaches field 25" in await screen.text()
    await screen.press("down", "down", "enter")
    assert spell(setting(ann, "Length").value) == "15 minutes or field 25"


def test_someone_who_guessed_along_and_is_admitted_has_one_score(evening):
    ann, *_ = placing(evening)
    (dot := evening.session("dot")).do(c.Join(seen(ann).code))
    dot.do(Guess("ABCD"))
    assert seen(ann).watchers_points == (("Dot", 0),)
    ann.do(c.Admit("Dot"))
    assert seen(ann).watchers_points == ()


def test_a_round_with_a_passed_question_is_once_among_a_replays_marks(evening):
    ann, *_ = people = evening.table(first=0, rounds=2)
    ann.act(m.PickPile(1))
    ann.act(m.PassQuestion())
    finish(people)
    marks = ann.replay(seen(ann).match.id).landmarks()
    assert [spell(label) for label, _ in marks] == ["Round 1", "Round 2"]


@pytest.mark.parametrize(
    ("zone", "shown"),
    [("UTC", "12:00 UTC"), ("XXX-1", "13:00 UTC+1"), ("XXX+3:30", "08:30 UTC-3:30")],
)
def test_a_time_names_its_zone(monkeypatch, zone, shown):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        said = spell(DayAndTime(1_800_014_400 + Random(zone).random()))
    time.tzset()
    assert said == f"15 Jan {shown}"
