"""Life Style for up to 30, and what came with it: revealing together, and passing."""

from random import Random

import pytest

from gamenight.engine import games
from gamenight.engine.game.match_view import letters_for
from gamenight.engine.game.scene import Medium
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.side_actions import PickNext
from gamenight.engine.session import commands as c
from gamenight.engine.session.table_screen import PATIENCE, ShownTable
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.refusal import Refusal
from tests.support.evening import NAMES, finish, play_until, seen
from tests.support.games import Playing
from tests.support.twins import Plain

STYLE = games()["life-style"]
DEALING = (m.PickPile(1), m.PutBack(1), m.Ready())


def placed(seats, **options):
    playing = Playing(STYLE, seats, first=0, **options)
    for action in DEALING:
        playing.act(0, action)
    for seat in range(seats):
        playing.act(seat, m.Place("ABCD" if seat % 2 == 0 else "ABDC"))
    return playing


def dealt(evening, players=30, **options):
    people = evening.table(players=players, first=1, **options)
    for action in DEALING:
        people[1].act(action)
    return people


def candidates(people):
    finish(people)
    return [result.answer.seat for result in seen(people[0]).match.view.results]


@pytest.mark.parametrize(
    ("seats", "reveal", "next_to_reveal"),
    [(10, None, 1), (11, None, 0), (30, "in-turn", 1), (3, "together", 0)],
)
def test_above_ten_only_the_candidate_is_left_to_reveal(seats, reveal, next_to_reveal):
    assert placed(seats, reveal=reveal).waiting == (next_to_reveal,)


@pytest.mark.parametrize(("seats", "rounds"), [(4, 4), (10, 10), (11, 10), (30, 10)])
def test_a_crowd_plays_ten_rounds(seats, rounds):
    assert Playing(STYLE, seats).view().last_round == rounds


def test_a_guesser_is_called_on_once_and_their_reason_is_kept():
    playing = placed(30)
    playing.act(0, m.CallOn(7))
    playing.act(7, m.Explain("A hunch"))
    for seat, action in ((0, m.CallOn(7)), (0, m.CallOn(0)), (8, m.Explain("Me too"))):
        with pytest.raises(Refusal):
            playing.act(seat, action)
    playing.act(0, m.Reveal())
    assert {x.seat: x.why for x in playing.state.results[0].guesses if x.why} == {7: "A hunch"}


def test_the_candidate_need_not_wait_for_an_explanation():
    playing = placed(30)
    playing.act(0, m.CallOn(7))
    playing.act(0, m.Reveal())
    assert playing.state.figures[:3] == (0, 2, 4)


def test_a_scoring_shows_the_room_ones_own_result_and_the_best():
    playing = placed(30)
    playing.act(0, m.Reveal())
    reveal = STYLE.presenter(playing.match_view(5), Medium.PAGE).scene().parts.reveal
    assert [(x.places, x.right) for x in reveal.poll.each][2] == ((0, 0, 14, 15), 3)
    assert [(x.seat, x.points) for x in reveal.rows[:-1]] == [(5, 2), (2, 4), (4, 4), (6, 4)]
    assert ENGLISH.text(reveal.poll.best, NAMES) == "Best guessers: cy, eve and 12 others."


def test_a_crowd_that_reveals_in_turn_is_shown_a_few_rows_at_a_time():
    playing = placed(30, reveal="in-turn")
    for seat in range(1, 10):
        playing.act(seat, m.Reveal())
    reveal = playing.presenter(20).scene().parts.reveal
    assert ([row.seat for row in reveal.rows], reveal.poll.guessers) == ([20, 8, 9, 10, 0], 9)


def test_the_candidate_passes_once_in_a_round():
    playing = Playing(STYLE, 2, first=0)
    playing.act(0, m.PickPile(1))
    question = playing.state.phase.question
    playing.act(0, playing.actions(0)[5])
    playing.act(0, m.PickPile(2))
    assert (playing.state.round, playing.state.phase.question != question) == (1, True)
    assert question not in playing.state.face_up
    with pytest.raises(Refusal, match="only once"):
        playing.act(0, m.PassQuestion())
    playing.skip(0)
    playing.act(1, m.PickPile(1))
    assert m.PassQuestion() in playing.actions(1)


def test_one_press_goes_on_without_the_slow_guessers_but_not_the_candidate(evening):
    people = dealt(evening)
    for each in (people[0], people[2]):
        each.act(m.Place("ABCD"))
    shown = ShownTable(people[0], Medium.PAGE)
    assert (shown.catch_up(), shown.screen().controls) == (PATIENCE, ())
    evening.clock.advance(PATIENCE)
    shown.catch_up()
    people[0].do(command := shown.screen().controls[0].request)
    shown.catch_up()
    assert (shown.table.waiting, shown.screen().controls) == ((1,), ())
    assert ENGLISH.text(shown.announcement) == "27 players are skipped this round."
    assert not people[0].allows(command)


def test_only_the_host_of_a_crowd_goes_on_without_the_slow(evening):
    assert not dealt(evening, 4)[0].allows(c.SkipSlow())
    assert not dealt(evening, 11)[2].allows(c.SkipSlow())


async def test_in_plain_lines_a_round_of_30_is_told_briefly_with_ones_own_result(evening):
    people = dealt(evening)
    for each in people[:20]:
        each.act(m.Place("ABCD"))
    plain = await Plain().attach(people[0])
    assert "type skip" in "".join(plain.wire.take())
    plain.talk.hear(b"skip")
    assert "Place 1: 19 for" in "".join(plain.wire.take())
    people[1].act(m.Reveal())
    told = "".join(await plain.received()).split("You are at table")[0]
    assert "Ann moves 4 fields to 4 (all four)." in told
    assert len(told.splitlines()) < 10


def test_a_pick_before_the_question_takes_over_the_round(evening):
    people = evening.table(players=12, first=0, rounds=3)
    people[0].do(PickNext(9))
    assert candidates(people) == [9, 0, 1]


def test_a_pick_during_a_round_takes_the_turn_of_the_last_in_line(evening):
    people = dealt(evening, 12, rounds=3)
    people[0].do(PickNext(8))
    people[0].do(PickNext(9))
    assert candidates(people) == [1, 9, 2]


def test_nobody_is_picked_twice_or_when_everyone_has_a_turn(evening):
    assert not evening.table(players=10, first=0)[0].allows(PickNext(5))
    people = dealt(evening, 12)
    play_until(people, lambda table: table.match.view.round == 2)
    assert [people[0].allows(PickNext(x)) for x in (0, 1, 2, 12)] == [True, False, False, False]


@pytest.mark.parametrize("size", [4, 10, 11, 30])
@pytest.mark.parametrize("names", [NAMES, [f"Abc{'d' * n}" for n in range(30)], ["李"] * 30])
def test_figures_differ_from_each_other_and_from_the_markers(names, size):
    figures = letters_for(tuple(Random(size).sample(names, size)), STYLE.markers)
    assert len(set(figures) - set("ABCD?")) == size


def test_a_figure_begins_like_its_name():
    assert letters_for(("Ann", "Eve", "Blaze 2"), "ABCD") == ("An", "E", "B2")
    assert letters_for(("Ann", "Eve", "Blaze 2"), "") == ("A", "E", "B")


@pytest.mark.parametrize("markers", ["", "ABCD"])
def test_a_figure_keeps_an_initial_that_is_taken_or_wide(markers):
    names = ("Max", "Margaretha", "小明", "小红", "🙂")
    assert letters_for(names, markers) == ("M", "Ma", "小", "红", "1")


def test_one_character_can_fill_a_table(evening):
    (ann,) = evening.table(players=1, start=False)
    for _ in range(29):
        ann.do(c.AddBot("Blaze"))
    assert seen(ann).seats[-1].name == "Blaze 29"


def test_a_second_bot_of_one_character_is_introduced_like_the_first(evening):
    (ann,) = evening.table(players=1, start=False)
    for command in (c.AddBot("Blaze"), c.AddBot("Blaze"), c.Start()):
        ann.do(command)
    blaze = next(each.about for each in STYLE.characters if each.name == "Blaze")
    assert seen(ann).match.blurbs == (None, blaze, blaze)
