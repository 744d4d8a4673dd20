"""Everyone knows what happened: what a table and its presenters tell, on any front end."""

import re
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from gamenight.engine import games
from gamenight.engine.art.art import Jpeg
from gamenight.engine.game.scene import Medium
from gamenight.engine.life_choice.rules import model as choice
from gamenight.engine.life_choice.rules.view_facts import own_cards
from gamenight.engine.life_choice.screen import parts as road
from gamenight.engine.life_choice.story.wording import price
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.side_actions import LastRound
from gamenight.engine.life_style.screen import parts
from gamenight.engine.session import commands as c
from gamenight.engine.session import finished_games, prompts
from gamenight.engine.session.replay_screen import ShownReplay
from tests.support.cards import ENCOUNTERS
from tests.support.evening import Evening, finish, in_phase, move, play_until, seen
from tests.support.games import Playing
from tests.support.offers import screen_of
from tests.support.players import Player, placing
from tests.support.words import spell


def said(player, words):
    return spell(words, player.table.names)


def replay_of(people):
    finish(people)
    return ShownReplay(people[0], people[0].replay(seen(people[0]).match.id), Medium.PAGE)


# Life Choice


def food_each_morning_in(story, seat):
    held, mornings = 3, []
    for line in story:
        mornings += [held] if line.new_turn and line.seat == seat else []
        held += dict(line.food).get(seat, 0)
    return mornings


def test_own_changes_add_up_to_all_since_the_day_of_the_last_roll(evening):
    people, rng, reasons = evening.table("life-choice", 6), Random(2), set()
    ann = Player(people[0])
    while seen(people[0]).waiting:
        move(people, rng)
        texts = [said(ann, each.words) for each in ann.wait(30).parts.changes.each]
        view, story = ann.table.match.view, ann.table.match.story
        me, days = view.travellers[0], sum(x.sets_off and x.seat == 0 for x in story)
        then = me.diary.lives[days - 1] if days else 3
        assert then + sum(map(int, re.findall(r"([+-]\d)♥", " ".join(texts)))) == me.life
        food = food_each_morning_in(story, 0)[days - 1] if days else 3
        food += sum(map(int, re.findall(r"([+-]\d) food", " ".join(texts))))
        assert food == ann.scene.parts.tallies.each[0].cards
        reasons |= {text.partition("(")[2][:5] for text in texts}
    assert reasons >= {"fight", "gift ", "Food ", "eaten"}


def test_a_screen_that_has_just_come_has_the_same_scene_and_the_whole_log(evening):
    people, rng = evening.table("life-choice"), Random(0)
    ann = Player(people[0])
    while seen(people[0]).waiting:
        move(people, rng)
        for _ in range(1 if seen(people[0]).waiting else 10):  # The homecoming takes its time.
            ann.wait(30)
        assert Player(people[0]).wait(30) == ann.now
    log = Player(people[0]).presenter.told
    assert [each.number for each in log] == list(range(len(log)))
    assert len(log) > len(ann.table.match.view.story)


def test_the_first_move_tells_the_aim_and_cards_tell_what_they_cost_or_earn(evening):
    people, rng, effects = evening.table("life-choice", 5), Random(0), set()
    players = [Player(each) for each in people]
    first = next(each for each in players if each.wait(30) and each.my_move)
    assert "most Life Points" in spell(first.hint)
    while seen(people[0]).waiting:
        mover = next(each for each in players if each.wait(30) and each.my_move)
        cards = mover.scene.parts.hand.cards if mover.scene.parts.hand else ()
        effects |= {(card.kind, spell(card.effect)) for card in cards if card.effect}
        mover.session.act(rng.choice(mover.table.match.actions))
    assert effects == {("tainted", "costs 1♥"), ("single", "earns 1♥"), ("double", "earns 2♥")}


@pytest.mark.parametrize(
    ("key", "outcome", "means", "words"),
    [
        ("cabin", 1, (2, 3, 9), "lose 2 food"),
        ("cabin", 1, (1, 3, 9), "lose 1 food, -1♥ in place of food"),
        ("cabin", 1, (0, 3, 9), "-2♥ in place of food"),
        ("cabin", 1, (0, 0, 9), "no harm"),
        ("dog", 0, (1, 3, 9), "give 1 food, +2♥"),
        ("dog", 0, (0, 3, 9), "no food to give, +1♥ in all"),
        ("dog", 0, (0, 0, 9), "nothing to give"),
        ("grand-house", 0, (3, 0, 2), "back 2"),
    ],
)
def test_an_outcome_is_priced_at_what_it_really_costs(key, outcome, means, words):
    assert (
        spell(price(ENCOUNTERS[key].outcomes[outcome], choice.Means(*means), brief=True)) == words
    )


def test_an_encounters_prices_stay_as_they_were_once_it_is_paid(evening):
    people, rng, prices = evening.table("life-choice", 4), Random(1), {}
    ann = Player(people[0])
    while seen(people[0]).waiting:
        move(people, rng)
        while True:
            if isinstance(stage := ann.now.parts.stage, road.Meeting):
                met = [x.number for x in ann.presenter.told if x.encounter][-1]
                now = [spell(row.detail) for row in stage.spotlight.choices.each]
                assert prices.setdefault(met, now) == now
            if not ann.lingering:
                break
            ann.wait(0.4)
    assert any("in place of food" in price for each in prices.values() for price in each)


@pytest.mark.parametrize("seed", range(4))
def test_every_part_shows_the_game_as_it_stood_at_the_last_moment_told(seed):
    playing = Playing(game := games()["life-choice"], 2 + seed, seed, open_hands=True)
    state, stood, seconds = None, {}, [0]
    presenter = game.presenter(playing.match_view(0), Medium.PAGE, lambda: seconds[0])
    known = 0
    for _ in playing.at_random(seed):
        for event in playing.events[known:]:
            if (state := game.evolve(state, event)).story:
                stood.setdefault(state.story[-1].number, game.view(state, 0))
        known = len(playing.events)
        presenter.follow(playing.match_view(0))
        while presenter.advance():
            scene = presenter.scene()
            view = stood[presenter.told[-1].number]
            for tally, figure in zip(scene.parts.tallies.each, view.travellers, strict=True):
                assert (tally.life, tally.half_eaten) == (figure.life, bool(figure.half_eaten))
                assert [emoji for emoji, _ in tally.open_hand] == [x.emoji for x in figure.hand]
            assert (
                spell(scene.heading) == f"Day {max(1, *(x.diary.turns for x in view.travellers))}"
            )
            assert bool(scene.parts.hand) != bool(view.travellers[0].diary.came)
            if hand := scene.parts.hand:
                assert {x.id for x in hand.cards} == {x.id for x in own_cards(view)}
            seconds[0] += 0.3


def next_to_roll(evening):
    """Once the first traveller's turn is over, and before a screen has acted it out."""
    people = evening.table("life-choice", 2)
    first, second = sorted(people, key=lambda each: not seen(each).my_move)
    (waiting := Player(second)).wait(30)
    return waiting, lambda: play_until([second, first], lambda table: table.seat in table.waiting)


def test_a_readied_roll_says_how_to_take_it_back_and_can_be_until_it_is_made(evening):
    ben, end_the_turn = next_to_roll(evening)
    ben.press("Ready my roll")
    assert "again to take it back" in spell(ben.control("1").label)
    end_the_turn()
    assert ben.now
    assert ben.table.match.is_moving_by_itself
    ben.press("1")
    assert ben.wait(60)
    assert ben.my_move
    assert not ben.table.match.view.travellers[ben.table.seat].walked


def test_a_roll_can_be_readied_while_the_turn_before_it_is_still_acted_out(evening):
    ben, end_the_turn = next_to_roll(evening)
    end_the_turn()
    assert ben.now
    assert ben.lingering
    ben.press("Ready my roll")
    ben.wait(7)
    assert any(x.sets_off and x.seat == ben.table.seat for x in ben.table.match.story)


def test_a_traveller_is_told_that_they_were_skipped(evening):
    people = evening.table("life-choice")
    people[0].do(c.Skip(seat := seen(people[0]).waiting[0]))
    told = [Player(each) for each in people]
    assert [bool(each.wait(30) and each.announcement) for each in told] == [
        each == seat for each in range(3)
    ]


# Life Style


@pytest.mark.parametrize(
    ("command", "sentence"),
    [
        (LastRound(), "The host has called the last round."),
        (c.Skip(0), "Ann is skipped, so the round is void."),
        (c.Skip(1), "Ben is skipped this round."),
        (c.Admit("Dot"), "Dot joins the game, level with the last figure."),
        (c.EndGame(), "The host ended the game. Nobody wins it."),
    ],
)
def test_what_is_out_of_the_ordinary_is_announced_while_it_matters(evening, command, sentence):
    people = placing(evening)
    (dot := evening.session("dot")).do(c.Join(seen(people[0]).code))
    ben = Player(people[1])
    people[0].do(command)
    for each in (ben, Player(people[1]), Player(dot)):
        each.wait(30)
        assert said(each, each.announcement) == sentence
    if not ben.scene:
        people[0].do(c.Start())
    play_until([*people, dot], lambda table: table.status == "over" or in_phase("Keeping")(table))
    assert not Player(people[1]).announcement


def test_a_timed_game_shows_the_time_left_and_it_stands_still_in_a_pause(evening):
    ann = Player(evening.table(minutes=30)[0])
    assert (spell(prompts.game_time_left(ann.table)), ann.catch_up()) == ("30 minutes left", 60)
    ann.wait(29 * 60)
    ann.session.do(c.Pause())
    ann.wait(600)
    assert spell(prompts.game_time_left(ann.table)) == "1 minute left"
    ann.session.do(c.Pause(paused=False))
    ann.wait(60)
    assert spell(ann.announcement) == "Time is up: this round is the last."
    assert not prompts.game_time_left(seen(evening.table(players=["dot", "eve"])[0]))


def test_whoever_is_asked_why_sees_their_own_order_and_nobody_else_does(evening):
    people = placing(evening)
    for each in people:
        each.act(m.Place("DBCA"))
    rows = [Player(each).now.parts.table.rows[0] for each in people]
    assert ["".join(x.letter for x in row.own_markers) for row in rows] == ["", "DBCA", ""]
    lines = Player(people[1], Medium.LINES).presenter.situation()
    told = " ".join(spell(each, seen(people[1]).names) for each in lines)
    assert f"Your order: 1, {spell(rows[1].own_markers[0].caption)};" in told


@pytest.mark.parametrize("seat", [0, 1])
def test_the_hint_on_how_to_rank_goes_at_lock_in_and_returns_with_a_change_of_mind(evening, seat):
    player = Player(placing(evening)[seat], Medium.TERMINAL)
    how_to_rank = player.now.hint
    assert "still change" in spell(player.press(*"abcd", "enter").hint)
    assert player.press("backspace").hint == how_to_rank


def test_whoever_sits_a_round_out_is_not_told_how_to_rank(evening):
    ann, ben, _ = placing(evening)
    ann.do(c.Skip(1))
    assert "Guess" not in spell(Player(ben).now.hint)


def test_each_step_of_an_advanced_guess_has_its_name_and_its_hint(evening):
    ben = Player(placing(evening, advanced=True)[1])
    scenes = [ben.now, ben.press(*"abcd"), ben.press("a")]
    for scene, word in zip(scenes, ("order", "own", "joker"), strict=True):
        assert word in spell(scene.parts.slots.step)
        assert word in spell(scene.hint)
    assert len({scene.hint for scene in scenes}) == 3
    assert spell(ben.scene.parts.slots.jokers[1].label) == "★ Joker on 2nd"


@pytest.mark.parametrize("keys", ["abcdc2", "3ab", "abcd2c3d", "abca1"])
def test_undo_undoes_the_last_step_whatever_it_was_even_after_a_reconnect(evening, keys):
    ben = Player(connection := placing(evening, advanced=True)[1])
    steps = [ben.now.parts.slots, *(ben.press(key).parts.slots for key in keys)]
    (again := Player(connection)).presenter.restore_draft(ben.presenter.save_draft())
    for each in (ben, again):
        assert [each.press("Undo").parts.slots for _ in keys] == steps[-2::-1]
        assert each.control("Undo").why_not


def test_a_change_after_locking_in_says_that_it_is_not_locked_in(evening):
    ben = Player(placing(evening, advanced=True)[1])
    assert not ben.press(*"abcda1", "Lock in").parts.slots.unsaved
    assert ben.press("2").parts.slots.unsaved
    assert "not locked in yet" in spell(ben.prompt)
    assert not ben.press("Undo").parts.slots.unsaved


def test_a_shared_device_waits_once_all_on_it_have_locked_in(evening):
    ann, _ = evening.table(players=2, start=False, first=0)
    for command in (c.AddPlayer("Bob"), c.Start()):
        ann.do(command)
    play_until([ann], in_phase("Placing"))
    shared = Player(ann)
    for _ in range(2):
        assert shared.now
        assert shared.covered
        shared.uncover()
        shared.press(*"abcd", "Lock in")
    assert (shared.covered, shared.offered, shared.scene.parts.slots) == (False, [], None)
    assert said(shared, shared.prompt) == "Waiting for Ben to lock in."
    (go_back,) = shared.screen().controls
    ann.do(go_back.request)
    assert shared.now
    assert (shared.covered, shared.table.seat) == (True, 2)


def with_photos(evening, count, **options):
    people = evening.table(start=False, first=0, **options)
    people[0].do(c.SetSharing())
    for number in range(count):
        people[1].add_photo(Jpeg.of(b"photo %d" % number), f"Ours {number}")
    people[0].do(c.Start())
    return people


@pytest.mark.parametrize("count", [1, 7])
def test_a_guests_photo_is_dealt_once_in_a_game_and_again_in_the_next(evening, count):
    people, rng = with_photos(evening, count, rounds=14, finish=60), Random(0)
    for _ in range(2):
        dealt = Counter()
        while seen(people[0]).waiting:
            if in_phase("Keeping")(table := seen(people[0])):
                dealt.update(x.caption for x in table.match.view.phase.pictures)
            move(people, rng)
        assert [dealt[f"Ours {number}"] for number in range(count)] == [1] * count
        people[0].do(c.Start())


def test_the_candidate_is_asked_to_turn_no_more_cards_than_have_a_back(evening):
    people = with_photos(evening, 3, rounds=14, finish=60)
    play_until(
        people,
        lambda t: any(x.caption == "Ours 0" for x in getattr(t.match.view.phase, "pictures", ())),
    )
    (candidate := people[seen(people[0]).waiting[0]]).act(m.PutBack(5))
    assert "or turn 1 over." in spell(prompts.prompt(seen(candidate)))


# Replays, the chat and the lobby


def test_a_replay_captions_each_scoring_with_its_own_round_from_either_direction(evening):
    shown = replay_of(evening.table(rounds=3))
    for steps in (range(shown.last_step), reversed(range(shown.last_step))):
        scorings = set()
        for step in steps:
            shown.go_to(step)
            shown.presenter.skip()
            if isinstance(table := shown.screen().scene.parts.table, parts.Scoring):
                scorings.add(number := table.reveal.round)
                for words in (shown.screen().prompt, shown.screen().scene.heading):
                    assert spell(words, "ABC").startswith(f"Round {number}")
        assert scorings == {1, 2, 3}


@pytest.mark.parametrize(("game", "unit"), [("life-style", "Round"), ("life-choice", "Day")])
def test_a_replay_jumps_to_the_start_of_each_round_or_day(evening, game, unit):
    def step_after(key):
        return next(each.request.step for each in shown.screen().shortcuts if each.key == key)

    shown = replay_of(evening.table(game))
    *marks, end = shown.screen().jumps
    assert len(marks) > 3
    for number, mark in enumerate(marks, 1):
        assert (shown.step, spell(mark.label)) == (mark.request.step, f"{unit} {number}")
        shown.presenter.skip()
        assert spell(shown.screen().scene.heading).split()[:2] == [unit, str(number)]
        shown.go_to(step_after("down"))
    assert shown.step == step_after("down") == end.request.step
    assert step_after("up") == marks[-1].request.step
    assert "win" in spell(shown.screen().prompt, "ABC")


def test_the_unread_mark_outlasts_a_dropped_connection_and_a_restart(tmp_path):
    with closing(Evening(tmp_path / "db")) as evening:
        ann, ben, _ = evening.table()
        ben.do(c.Say("read"))
        Player(ann).catch_up(reading_the_chat=True)
        ann.disconnect()
        for text in ("one", "two"):
            ben.do(c.Say(text))
        code = seen(ben).code
    with closing(Evening(tmp_path / "db")) as evening:
        for name, unread in (("ann", 2), ("ben", 0), ("cy", 3)):
            (back := evening.session(name)).do(c.Join(code))
            assert Player(back).talk.unread == unread


def test_two_games_on_one_day_have_rows_that_differ(evening):
    finish(people := evening.table(rounds=1))
    evening.clock.advance(300)
    people[0].do(c.Start())
    finish(people)
    rows = {spell(finished_games.finished_game(people[0], each)) for each in people[0].history()}
    assert len(rows) == 2
    assert all(re.fullmatch(r"\d+ Jan \d\d:\d\d UTC\S* Life Style", row) for row in rows)


def test_the_lobby_says_that_a_table_has_finished(evening):
    people, dot = evening.table(rounds=1), evening.session("dot")
    people[0].do(c.SetListed(True))
    assert spell(screen_of(dot).listed_tables[0].detail).startswith("playing: ")
    finish(people)
    assert spell(screen_of(dot).listed_tables[0].detail).startswith("finished: ")
