"""A leader's cards in play: who meets them, what is counted, and how they are erased."""

from functools import reduce
from random import Random

import pytest
from msgspec import json

from gamenight.engine.game.codec import encode, read_events
from gamenight.engine.life_choice.content.boards import read_board, read_content
from gamenight.engine.life_choice.game import LifeChoice
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.screen.playback import Playback
from tests.life_choice.situations import do, road, situation, traveller
from tests.support.games import Playing
from tests.support.process import SAMPLES
from tests.support.words import spell

CONTENT = read_content(SAMPLES / "cards-1" / "cards.csv")
OWN = read_board(SAMPLES / "cards-1" / "cards.csv", [])
GAME = LifeChoice().with_content([CONTENT.stored], None)


def played(game, seed, seats=3, **options):
    list((playing := Playing(game, seats, seed, **options)).at_random(seed))
    return playing


def story_of(events):
    state, story = None, []
    for event in events:
        state = GAME.evolve(state, event)
        story += GAME.new_lines(state, event, len(story))
    return story


def erased(events):
    stored = [GAME.blanked(each, CONTENT.marks) for each in json.decode(encode(events))]
    return read_events(stored, m.Event, None)


@pytest.mark.parametrize(
    "parts",
    [(), ("F",), ("HLHLH",), ("F" * 20,), ("F" * 9, "FFFFFFFFFFFFH|H"), ("FFFFFFFFFH|L", "H")],
)
@pytest.mark.parametrize("encounters", ["printed", "hard-choices"])
def test_every_traveller_meets_each_marked_card_once_and_in_order(parts, encounters):
    cards = [OWN, read_board(SAMPLES / "cards-2.toml", [])]
    marked = [x.key for each in cards for x in each.cards if x.is_for_everyone]
    game = LifeChoice([road(*parts)] if parts else [], cards)
    for seed in range(4):
        for each in played(game, seed, encounters=encounters).state.travellers:
            assert [x.card for x in each.diary.done if x.card in marked] == marked


def test_marked_cards_are_spread_out_from_the_first_day():
    game = situation(traveller(), own_cards=OWN)
    do(do(game, m.Roll(), 1), m.Choose(1))
    assert [x.card for x in game.state.travellers[0].diary.done] == [OWN.cards[0].key]
    assert game.state.turn == 1


def test_a_second_card_in_one_day_shows_no_answer_as_given():
    game = do(do(situation(traveller(), on=("FFF",), own_cards=OWN), m.Roll(), 1), m.Choose(1))
    now = Playback(game.view(0), game.state.story, None)
    assert (now.met.title, now.outcomes) == ("The lost purse", {})


def test_food_from_a_card_on_a_food_tile_is_put_down_to_the_card():
    game = do(do(situation(traveller(), on=("FFF",), own_cards=OWN), m.Roll(), 1), m.Choose(1))
    story = do(game, m.Choose(1)).state.story
    gains = [spell(x.words, []) for line in story for x in line.changes if x.food > 0]
    assert gains == ["+1 food (Food tile)", "+2 food (The lost purse)"]


def test_a_traveller_with_nothing_may_still_give_any_answer_to_a_marked_card():
    game = do(situation(traveller(life=0), on=("H" * 30,), own_cards=OWN), m.Roll(), 1)
    assert game.actions(0) == (m.Choose(0), m.Choose(1))
    assert do(game, m.Choose(0)).state.travellers[0].life == 2


def test_content_plays_beside_a_road_s_cards_and_leaves_the_original_game_alone():
    original = LifeChoice([own := read_board(SAMPLES / "road-2.toml", [])])
    stored = (SAMPLES / "cards-1" / "stored.json").read_bytes()
    both = Playing(original.with_content([stored, stored], None), 2).state.own_cards
    assert both.cards == own.own_cards.cards + OWN.cards
    assert Playing(original, 2).state.own_cards == own.own_cards


def test_an_erased_sheet_leaves_no_word_and_the_same_scores():
    playing = played(GAME, 1, seats=5)
    events = erased(playing.events)
    for card in OWN.cards:
        answers, emoji = (x.label for x in card.outcomes), card.art.sprites[0].emoji
        for words in (card.title, *card.tales[0], *answers, emoji):
            assert words in encode(playing.events).decode()
            assert words not in encode(events).decode()
    assert GAME.scores(reduce(GAME.evolve, events, None)) == GAME.scores(playing.state)
    story = story_of(events)
    assert any("An erased card" in spell(line.words, "ABCDE") for line in story)
    assert not {x.dilemma.key for x in GAME.choices_made(story)} & set(CONTENT.marks)


def test_a_game_goes_on_from_an_erased_card_and_deals_it_no_more():
    playing = Playing(GAME, 3)
    next(_ for _ in playing.at_random() if isinstance(playing.state.phase, m.Facing))
    playing.state, playing.events = reduce(GAME.evolve, erased(playing.events), None), []
    assert playing.state.card.is_erased
    list(playing.at_random())
    assert not [x for x in playing.events if isinstance(x, m.Met) and x.encounter in CONTENT.marks]


def test_choices_are_those_that_seats_made_among_several_and_a_card_has_one_dilemma():
    dilemmas, for_two = set(), 0
    for seed in range(4):
        playing, rng, made = Playing(GAME, 4, seed, encounters="hard-choices"), Random(seed), []
        playing.happen([m.LeftAlone(3, alone=True)])
        while playing.waiting:
            action = rng.choice(playing.actions(seat := playing.waiting[0]))
            if seat == 3 or rng.random() < 0.1:
                playing.skip(seat)
                continue
            if isinstance(action, m.Choose):
                made.append((seat, playing.state.card.title, action.outcome))
                for_two += playing.state.card.for_two
            playing.act(seat, action)
        told = list(GAME.choices_made(story_of(playing.events)))
        assert sorted((x.seat, x.dilemma.title.text, x.answer) for x in told) == sorted(made)
        dilemmas |= {each.dilemma for each in told}
    assert for_two
    assert len(dilemmas) == len({each.key for each in dilemmas})
    assert {x.key for x in dilemmas if x.is_for_everyone} == set(CONTENT.marks[:2])


def test_progress_runs_from_nothing_to_all():
    playing = Playing(GAME, 3)
    seen = [
        GAME.progress(playing.view()),
        *(GAME.progress(playing.view()) for _ in playing.at_random()),
    ]
    assert (seen[0], seen[-1]) == (0, 1)
    assert all(0 <= each < 1 for each in seen[:-1])
