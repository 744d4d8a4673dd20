"""The second deck, and what came with it: new roads, records and walking home alone."""

import dataclasses
from collections import Counter
from datetime import date
from functools import partial
from random import Random

import pytest
from msgspec.structs import replace

from gamenight.engine import Refusal, play_out
from gamenight.engine.art.scenes.staging import scene_svg
from gamenight.engine.game.codec import with_named_fields
from gamenight.engine.game.scene import Medium
from gamenight.engine.life_choice.content import roads
from gamenight.engine.life_choice.content.built_in import areas, phrasebook
from gamenight.engine.life_choice.content.encounters import built_in
from gamenight.engine.life_choice.rules import balance
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.new_roads import new_road, road_of_the_day
from gamenight.engine.life_choice.rules.road import Fork, steps_left, tiles
from gamenight.engine.life_choice.rules.side_actions import WalkHome
from gamenight.engine.life_choice.story.epilogues import epilogue
from gamenight.engine.life_choice.story.wording import life_points, price
from gamenight.engine.session import commands as c
from gamenight.engine.session import finished_games, prompts
from gamenight.engine.session.table_menus import TableMenus
from gamenight.engine.session.table_screen import ShownTable
from gamenight.server.web.recap import recap_page
from tests.life_choice.situations import (
    APPLE,
    EGG,
    GAME,
    PEAR,
    do,
    first,
    lives,
    situation,
    traveller,
)
from tests.support.evening import finish, play_until, seen
from tests.support.games import Playing
from tests.support.words import spell

CARDS = {card.key: card for card in built_in("hard-choices")}
HARD = {"encounters": "hard-choices"}
FLINT, CLOVER, JACKAL, COMPASS = (each.choose for each in GAME.characters)


def facing(key, *travellers, other=None):
    phase = m.Facing(key, "", "", other)
    return situation(*travellers, on=("H" * 30,), hard_choices=True, met=CARDS[key], phase=phase)


def answer(game, outcome, *faces, seat=None):
    return do(game, m.Choose(game.state.card.number_of(outcome)), *faces, seat=seat)


def with_bots(seed, cast=(FLINT, CLOVER, JACKAL, COMPASS), before=None, **options):
    playing, rng = Playing(GAME, len(cast), seed, before, **HARD | options), Random(seed)
    while seats := playing.waiting:
        playing.act(
            seats[0], cast[seats[0]](playing.view(seats[0]), playing.actions(seats[0]), rng)
        )
    return playing


# The cards


def test_the_deck_has_its_dilemmas_returns_and_cards_for_two():
    drawn = [card for card in CARDS.values() if card.pile != "later"]
    called_for = {x.friend or x.enemy for card in drawn for x in card.outcomes} - {""}
    assert (len(drawn), sum(card.for_two for card in drawn), len(called_for)) == (32, 6, 10)
    assert called_for == CARDS.keys() - {card.key for card in drawn}
    assert all(len(card.outcomes) > 1 and not card.by_die for card in CARDS.values())


def test_every_card_can_be_drawn_and_no_sentence_is_used_twice():
    tellings = [each for card in CARDS.values() for each in (card, card.gentle)]
    assert all(scene_svg(each.art, 10, 10) for each in tellings)
    endings = Counter(outcome.epilogue for each in tellings for outcome in each.outcomes)
    assert (max(endings.values()), "" in endings) == (1, False)


def test_the_printed_game_meets_none_of_them_and_the_second_deck_is_played_with_the_first():
    def met(**options):
        end = play_out(GAME, [COMPASS] * 4, 0, options)
        return {deed.card in CARDS for each in end.travellers for deed in each.diary.done}

    assert (met(), met(**HARD)) == ({False}, {False, True})


@pytest.mark.parametrize("hand", [(), (APPLE, PEAR, EGG)])
def test_a_refill_draws_up_to_its_number(hand):
    game = answer(facing("offerings", traveller(*hand)), "eat")
    assert (len(first(game).hand), first(game).life) == (4, 1)


@pytest.mark.parametrize(("face", "life"), [(3, 2), (4, 3)])
def test_a_risk_costs_on_one_to_three(face, life):
    assert first(answer(facing("toll", traveller()), "swim", face)).life == life


def test_a_gift_is_paid_in_food_and_then_in_life_and_only_by_those_who_can():
    game = answer(facing("radio", traveller(APPLE, life=2)), "night")
    assert (first(game).hand, first(game).life) == ((), 3)
    assert facing("radio", traveller(APPLE, life=1)).actions(0) == (m.Choose(0),)


def test_a_friend_is_met_once_at_the_first_encounter_seven_steps_on():
    game, met = answer(facing("looter", traveller(tile=1)), "lift", 6), []
    for face in (6, 1, 1):
        game.state = replace(game.state, turn=0, phase=m.Rolling())
        met.append(do(game, m.Roll(), face).state.card.key)
    assert met == ["thief", "looter-again", "thief"]


@pytest.mark.parametrize(
    ("picks", "after"),
    [(("silent", "silent"), [4, 4]), (("blame", "silent"), [3, 2]), (("blame", "blame"), [1, 1])],
)
def test_on_a_card_for_two_each_gets_what_both_choices_come_to(picks, after):
    game = facing("checkpoint", traveller(), traveller(APPLE, PEAR), other=1)
    assert answer(game, picks[1], seat=1).waiting == (0,)
    with pytest.raises(Refusal, match="already chosen"):
        game.act(1, m.Choose(0))
    assert lives(answer(game, picks[0], seat=0)) == after


@pytest.mark.parametrize(("alone", "other"), [((), 2), ((2,), 1)])
def test_the_nearest_traveller_who_is_played_is_drawn_in(alone, other):
    walkers = (traveller(tile=9), traveller(tile=2), traveller(tile=12), traveller(tile=31))
    game = situation(*walkers, on=("H" * 30,), hard_choices=True, alone=alone)
    assert do(game, m.Roll(), 1, card="checkpoint").waiting == (0, other)


def test_the_plain_thing_on_a_card_for_two_betrays_nobody():
    pairs = (card for card in CARDS.values() if card.for_two)
    plain = [x.outcomes[facing(x.key, traveller(), other=1).actions(0)[0].outcome] for x in pairs]
    assert [each.key for each in plain] == ["halve", "tend", "silent", "heave", "rescue", "pretend"]


def test_a_shared_screen_is_covered_for_each_choice_even_with_open_hands(evening):
    (ann,) = evening.table("life-choice", 1, start=False, open_hands=True, **HARD)
    for name in ("Ben", "Cy", "Dot"):
        ann.do(c.AddPlayer(name))
    ann.do(c.Start())
    play_until([ann], lambda table: getattr(table.match.view.phase, "other", None) is not None)
    shown = ShownTable(ann, Medium.LINES)
    for _ in range(2):
        shown.catch_up()
        assert shown.covered
        shown.uncover()
        shown.use(shown.scene.controls[0])


def test_each_road_of_a_fork_has_its_own_cards_and_the_short_roads_are_met_nowhere_else():
    met = set()
    for seed in range(3):
        playing = Playing(GAME, 4, seed, **HARD)
        for _ in playing.at_random(seed):
            state = playing.state
            if isinstance(state.phase, m.Facing) and state.card.key in CARDS:
                way = tiles(state.road)[state.walker.tile].road
                met |= {(way, state.card.road)} if state.card.pile != "later" else set()
    assert {pair for pair in met if pair[0] != "any"} == {("long", "long"), ("short", "short")}
    assert {road for way, road in met if way == "any"} == {"any", "long"}


@pytest.mark.parametrize(("options", "singles", "doubles"), [({}, 30, 23), (HARD, 48, 5)])
def test_only_hard_choices_swaps_three_doubles_in_four_for_singles(options, singles, doubles):
    state = Playing(GAME, 4, 0, **options).state
    food = (*state.deck, *(card for each in state.travellers for card in each.hand))
    assert Counter(x.kind for x in food) == {"single": singles, "double": doubles, "tainted": 7}


@pytest.mark.parametrize(
    ("key", "outcome", "words"),
    [
        ("mother", "both", "give all your food, 0♥ in all, a friend ahead"),
        ("sleeper", "steal", "refill to 4 (+2 food), trouble ahead"),
        ("toll", "swim", "-1♥ on a roll of 1-3"),
        ("checkpoint", "silent", "you both do: +1♥; only you: -1♥"),
    ],
)
def test_a_choice_shows_its_stakes(key, outcome, words):
    chosen = CARDS[key].outcomes[CARDS[key].number_of(outcome)]
    assert spell(price(chosen, m.Means(2, 3, 9), brief=True)) == words


@pytest.mark.slow
def test_bots_answer_in_character():
    def gifts(bot):
        games = (with_bots(seed, [bot, COMPASS]).state.travellers[0] for seed in range(200))
        done = [deed for each in games for deed in each.diary.done if deed.card in CARDS]
        chosen = (CARDS[x.card].outcomes[CARDS[x.card].number_of(x.outcome)] for x in done)
        return sum(each.lose > 0 for each in chosen) / len(done)

    assert gifts(CLOVER) > 1.3 * gifts(JACKAL)


# The aims of docs/balance.md

SET_OUT = partial(GAME.set_out, m.Options(encounters="hard-choices"))


def figure(samples, name):
    named = [each for each in samples if each.name == name]
    return sum(each.amount for each in named) / sum(each.out_of for each in named)


def test_travellers_go_hungry_and_face_dilemmas_but_seldom_end_on_nothing():
    samples = [x for seed in range(100) for x in balance.among_equals(SET_OUT, 4, seed)]
    assert 0.06 <= figure(samples, "hungry_turn_share") <= 0.15
    assert figure(samples, "ending_on_zero_share") <= 0.15
    assert figure(samples, "dilemmas_per_player") >= 6
    assert figure(samples, "turns_per_player") <= 17.1


@pytest.mark.slow
@pytest.mark.parametrize("habit", ["first_choice", "kindest_choice"])
def test_answering_by_habit_seldom_wins_and_no_common_dilemma_has_one_right_answer(habit):
    samples = [x for seed in range(400) for x in balance.contest(habit, SET_OUT, 4, seed)]
    assert figure(samples, f"{habit}_win_share") <= 0.15
    answers = [x for x in samples if x.name == "top_other_answer_share"]
    offered, given = Counter(x.case for x in answers), Counter(x.case for x in answers if x.amount)
    assert max(given[x] / times for x, times in offered.items() if times >= 50) <= 0.85


@pytest.mark.slow
def test_few_end_on_nothing_at_the_quick_starts_table():
    samples = [x for seed in range(1000) for x in GAME.quick_start_trial(seed)]
    assert figure(samples, "quick_start_on_zero_share") <= 0.15


def test_the_quick_start_that_is_measured_is_the_one_that_is_played(evening, monkeypatch):
    (ann := evening.session("ann")).do(c.QuickStart("life-choice"))
    opened, real = [], GAME.open
    monkeypatch.setattr(GAME, "open", lambda *given: opened.append(given[:2]) or real(*given))
    GAME.trial(m.Options(road="Short road"), 2, 0)
    played = ann.at_table.table.match.state
    options, seats = opened[-1]
    assert options == m.Options(challenges=played.challenges, encounters="hard-choices")
    assert (seats, played.hard_choices) == (len(played.travellers), True)


# What is told


def test_an_epilogue_remembers_only_what_that_traveller_chose():
    playing = with_bots(0)
    for seat, each in enumerate(playing.view().travellers):
        done = [(CARDS[x.card], x.outcome) for x in each.diary.done if x.card in CARDS]
        theirs = {card.outcomes[card.number_of(key)].epilogue for card, key in done}
        sentences = epilogue(phrasebook(), playing.view(), seat).items
        told = [x.text for x in sentences if hasattr(x, "text")]
        assert len(told) == 2
        assert set(told) <= theirs


@pytest.mark.parametrize("encounters", ["printed", "hard-choices"])
def test_five_games_running_rarely_repeat_a_sentence_of_an_epilogue(encounters):
    read, before = Counter(), None
    for seed in range(5):
        playing = with_bots(seed, before=before, encounters=encounters)
        before = playing.state
        told = [epilogue(phrasebook(), playing.view(), x).items for x in range(4)]
        read.update(getattr(x, "template", None) or x.text for each in told for x in each)
    assert read.total() - len(read) <= 0.03 * read.total()


def test_a_new_table_goes_on_from_the_wordings_of_its_hosts_last_game(evening):
    finish(people := evening.table("life-choice", 2, road="Short road"))
    assert seen(people[0]).match.view.wordings == ()
    assert seen(evening.table("life-choice", 2)[0]).match.view.wordings


def test_the_recap_lists_who_chose_what_but_not_what_was_done_for_them(evening):
    people = evening.table("life-choice", 3, **HARD)
    people[2].do(WalkHome())
    finish(people)
    replay = people[0].replay(seen(people[0]).match.id)
    _, _, _, *chapters = replay.game.presenter(replay.match_view(-1)).recap()
    told = " ".join(spell(line, replay.names) for each in chapters for line in each.lines)
    made = [sum(x.was_a_choice for x in t.diary.done) for t in replay.view(-1).travellers]
    assert [told.count(f"{name} on day") for name in replay.names] == made
    assert made[0] > 5 > made[2] == 0
    assert recap_page(replay).count(" on day ") == sum(made)
    walked_home = with_named_fields(replay.view(-1).travellers[2].diary.done)
    assert {each["was_a_choice"] for each in walked_home} == {False}


# New roads


def test_new_roads_differ_and_follow_the_books_rules_for_forks():
    made = [new_road(areas(), Random(seed)) for seed in range(300)]
    assert len(set(made)) == len(made)
    for long, short in ((x.long.tiles, x.short.tiles) for r in made for x in r.parts[1::2]):
        assert len(long) > len(short)
        assert long.count("F") / len(long) >= 0.5 > 0.2 > short.count("F") / len(short)
    assert all(33 <= steps_left(road)[0] <= 50 for road in made)
    assert {type(part) for road in made for part in road.parts[1::2]} == {Fork}


def test_todays_road_is_the_same_for_everyone_and_new_tomorrow():
    today = {Playing(GAME, 2 + seed, seed, road="Today's road").state.road for seed in range(3)}
    assert today == {road_of_the_day(areas(), road.day) for road in today}
    one, other = (road_of_the_day(areas(), date(2027, 1, day)) for day in (1, 2))
    assert one.parts != other.parts
    assert (one.parts[0].name, one.parts[1].long.tiles) == ("Stump Country", "FHHFFLF")


def test_every_built_in_place_is_listed():
    names = {tile.stretch.name for road in roads.built_in() for tile in tiles(road)}
    assert names <= {place.name for place in areas().all}


def test_history_has_a_players_best_and_record_on_each_road(evening):
    results = []
    for options in ({}, {}, HARD):
        finish(
            people := evening.table("life-choice", 2, road="Short road", **options), len(results)
        )
        match = seen(people[0]).match
        results.append((match.view.travellers[1].life, int(1 in match.winners)))
        evening.clock.advance(60)
    (one, won), (two, also), (hard, last) = results
    assert list(map(spell, finished_games.bests(people[1], people[1].history()))) == [
        f"Short road, Hard choices: best {spell(life_points(hard))}, won {last} of 1",
        f"Short road: best {spell(life_points(max(one, two)))}, won {won + also} of 2",
    ]


# Walking home alone


def test_nobody_waits_for_a_traveller_who_walks_home_alone_until_their_player_is_back(evening):
    ann, ben = people = evening.table("life-choice", 2, **HARD)
    ben.do(WalkHome())
    play_until(people, lambda table: 1 in table.waiting or table.match.view.travellers[1].tile > 20)
    assert seen(ann).waiting == (0,)
    assert "walking home alone" in spell(prompts.prompt(seen(ben)))
    assert not ann.allows(WalkHome(False, 1))
    ben.do(WalkHome(False))
    play_until(people, lambda table: table.waiting != (0,))
    assert 1 in seen(ann).waiting


def test_when_the_last_one_walks_home_the_game_ends_with_its_whole_story(evening):
    people = evening.table("life-choice", 2)
    for each in people:
        each.do(WalkHome())
    story = seen(people[0]).match.story
    assert seen(people[0]).status == "over"
    assert [line.number for line in story] == list(range(len(story)))
    assert len(story) > 100


def test_walking_home_is_suggested_only_to_whoever_is_far_behind(evening):
    people = evening.table("life-choice", 2, **HARD)
    assert not any(TableMenus(each).suggested_by_the_game() for each in people)
    table = people[0].at_table.table
    leader, other = table.match.state.travellers
    state = replace(table.match.state, travellers=(replace(leader, life=30), other))
    table.match = dataclasses.replace(table.match, state=state)
    assert [bool(TableMenus(each).suggested_by_the_game()) for each in people] == [False, True]
