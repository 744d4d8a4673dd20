"""Each game's presenter, with no screen."""

from random import Random

import pytest

from gamenight.engine import Refusal
from gamenight.engine.game.controls import Play
from gamenight.engine.game.scene import Medium
from gamenight.engine.life_choice.rules import model as choice
from gamenight.engine.life_choice.screen import parts as road
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.screen import parts
from gamenight.engine.session import commands as c
from gamenight.engine.session.replay_screen import ShownReplay
from tests.support.evening import GAMES, finish, move, play_until, seen
from tests.support.players import Player, placing
from tests.support.words import spell

# Any game


@pytest.mark.parametrize("medium", [Medium.TERMINAL, Medium.PAGE, Medium.LINES])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_controls_alone_play_a_game_to_its_end(evening, game, medium):
    players, rng = [Player(each, medium) for each in evening.table(game)], Random(0)
    for _ in range(20_000):
        if (player := rng.choice(players)).offered:
            player.use(control := rng.choice(player.offered), "Because" if control.blank else "")
        if all(each.wait(0.5) and each.ending for each in players):
            break
    assert [each.ending for each in players] == [True] * 3


@pytest.mark.parametrize("game", GAMES)
def test_a_tv_is_offered_nothing_and_scenes_are_values(evening, game):
    people, rng = evening.table(game), Random(0)
    (watcher := evening.session("tv")).do(c.Watch(seen(people[0]).code, tv=True))
    tv, twin = Player(watcher, Medium.TV), Player(watcher, Medium.TV)
    while seen(watcher).waiting:
        move(people, rng)
        assert not tv.offered
        assert (tv.now, hash(tv.now)) == (twin.now, hash(twin.now))


@pytest.mark.parametrize("game", GAMES)
def test_a_control_does_nothing_at_a_later_step_or_for_another_seat(evening, game):
    players = [Player(each, Medium.LINES) for each in evening.table(game)]
    mover, other, _ = sorted(players, key=lambda each: not each.my_move)
    (control, *_), version = mover.offered, mover.table.version
    with pytest.raises(Refusal, match="Too late"):
        other.use(control)
    mover.use(control)
    mover.catch_up()
    with pytest.raises(Refusal, match="Too late"):
        mover.use(control)
    assert mover.table.version == version + 1


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_offers_no_move_and_ends_on_the_result(evening, game):
    finish(people := evening.table(game))
    shown = ShownReplay(people[0], people[0].replay(seen(people[0]).match.id), Medium.PAGE)
    while not shown.screen().at_the_end:
        assert shown.screen().scene.controls + shown.screen().scene.buttons == ()
        shown.go_to(shown.step + 1)
    ending = (
        shown.screen().scene.parts.ending
        if game == "life-choice"
        else shown.screen().scene.parts.table
    )
    assert ending.winners.seats == seen(people[0]).match.winners


# Life Style


@pytest.mark.parametrize("medium", [Medium.TERMINAL, Medium.PAGE, Medium.TV])
def test_a_watcher_is_shown_each_scoring_from_its_start_however_fast_the_game(evening, medium):
    people = evening.table(first=0)
    (watcher := evening.session("tv")).do(c.Watch(seen(people[0]).code, tv=medium is Medium.TV))
    screen = Player(watcher, medium)
    for rounds in (1, 2):
        play_until(people, lambda table, n=rounds: len(table.match.view.results) == n)
        scoring = screen.now.parts.table
        assert scoring.fresh
        assert len(scoring.ranked.each) == (0 if medium is Medium.TERMINAL else 4)
        assert not screen.wait(6).parts.table.fresh


def test_a_draft_is_made_a_picture_at_a_time_and_only_locking_in_is_a_move(evening):
    ben = Player(placing(evening)[1])
    scene = ben.press("c", "a", "d", "Undo", "b")
    assert [spell(card.note) for card in scene.parts.cards.each] == ["2nd", "3rd", "1st", ""]
    with pytest.raises(Refusal, match="all four"):
        ben.press("Lock in")
    assert ben.table.match.view.phase.mine is None
    ben.press("d", "Lock in")
    assert ben.table.match.view.phase.mine == m.Place("CABD")


def test_a_draft_outlasts_the_others_moves_and_its_loss_is_told(evening):
    ann, ben, cy = placing(evening)
    (drafting := Player(ben)).press("d", "c")
    for each in (ann, cy):
        each.act(m.Place("ABCD"))
    assert drafting.now.parts.slots.order == "DC"
    ann.do(c.Skip(1))
    assert (drafting.now.parts.slots, spell(drafting.loss)[:8]) == (None, "Too late")


@pytest.mark.parametrize(("medium", "order"), [(Medium.TERMINAL, "B"), (Medium.PAGE, "ACD")])
def test_over_a_finished_order_a_key_starts_again_and_a_tap_takes_back(evening, medium, order):
    assert Player(placing(evening)[1], medium).press(*"abcdb").parts.slots.order == order


@pytest.mark.parametrize("saved", ["AAB//", "E//", "ABCD/A/9", "\0", "AB"])
def test_what_is_no_draft_is_not_restored(evening, saved):
    (ben := Player(placing(evening, advanced=True)[1])).presenter.restore_draft(saved)
    assert ben.now.parts.slots.order == ""


def test_a_scoring_shows_no_point_and_moves_no_figure_before_the_markers_are_turned(evening):
    people = placing(evening)
    ben = Player(people[1], Medium.TERMINAL)
    for each in people:
        each.act(m.Place("ABCD"))
    for each in (*people[1:], people[0]):
        each.act(m.Reveal())
    moments = []
    while ben.now and ben.presenter.animating:
        scoring, figures = ben.scene.parts.table, ben.scene.parts.track.figures
        moments.append((len(scoring.ranked.each), scoring.reveal.rows[0].points, figures[1]))
        assert spell(ben.scene.heading).startswith("Round 1")
        ben.wait(0.1)
    turning = [(turned, None, 0) for turned in range(5)]
    assert list(dict.fromkeys(moments)) == turning + [(4, 4, field) for field in range(5)]
    assert isinstance(ben.wait(60).parts.table, parts.Scoring), "it stays to be talked about"


# Life Choice


def test_a_roll_is_shown_before_what_comes_of_it(evening):
    people = evening.table("life-choice")
    walker = Player(next(each for each in people if seen(each).my_move), Medium.TERMINAL)
    before = walker.wait(30).parts
    rolling = walker.press("Roll the die").parts
    assert rolling.stage.dice.tumble
    assert (rolling.walkers, rolling.tallies, rolling.hand.cards) == (
        before.walkers, before.tallies, before.hand.cards,
    )  # fmt: skip
    assert walker.wait(30).parts.walkers != before.walkers


@pytest.mark.parametrize("medium", [Medium.TERMINAL, Medium.PAGE])
def test_the_pack_and_the_tally_show_one_moment_and_no_move_is_offered_early(evening, medium):
    people, rng = evening.table("life-choice"), Random(3)
    ann = Player(people[0], medium)
    while seen(people[0]).waiting:
        move(people, rng)
        while ann.now and ann.lingering:
            if hand := ann.scene.parts.hand:
                assert len(hand.cards) == ann.scene.parts.tallies.each[0].cards
            assert not any(isinstance(each.request, Play) for each in ann.offered)
            ann.wait(0.2)


def test_each_choice_on_the_stage_or_in_the_hand_has_its_control(evening):
    people, rng, stages = evening.table("life-choice", 4), Random(1), set()
    players = [Player(each) for each in people]
    while seen(people[0]).waiting:
        mover = next(each for each in players if each.wait(30) and each.my_move)
        moves = {each.request.action for each in mover.offered if isinstance(each.request, Play)}
        assert moves == set(mover.table.match.actions)
        stages.add(type(mover.scene.parts.stage))
        mover.session.act(rng.choice(mover.table.match.actions))
    assert stages >= {road.Camp, road.Fork, road.Meeting, road.Challenges, road.RollOff}


def test_the_control_that_readies_a_roll_takes_it_back(evening):
    ben = Player(next(each for each in evening.table("life-choice") if not seen(each).my_move))
    ben.press("Ready my roll")
    assert (ben.table.match.readied, ben.control("1").chosen) == (choice.Roll(), True)
    ben.press("1")
    assert (ben.table.match.readied, ben.control("1").chosen) == (None, False)
