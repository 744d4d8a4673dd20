"""Seeded random games, at every table size."""

from collections import Counter

import pytest
from msgspec.structs import replace

from gamenight.engine import games, play_out
from gamenight.engine.game.codec import encode
from gamenight.engine.life_choice.content.built_in import menu
from gamenight.engine.life_choice.rules.food import DOG, Food
from gamenight.engine.life_style.rules import model as style
from gamenight.engine.table.match import Match
from tests.support.evening import NAMES
from tests.support.games import Playing
from tests.support.words import spell

STYLE, CHOICE = games().values()
TABLES = [(game, seats) for game in (STYLE, CHOICE) for seats in game.seats if seats <= 11]
TABLES.append((STYLE, STYLE.seats[-1]))
OPTIONS = {
    STYLE: [
        {},
        {"advanced": True},
        {"reveal": "together"},
        {"to_finish": True, "finish": 10, "categories": ["vacation"]},
    ],
    CHOICE: [
        {},
        {"challenges": False},
        {"road": "Short road"},
        {"road": "New road", "encounters": "hard-choices"},
    ],
}
every_table = pytest.mark.parametrize(
    ("game", "seats"), TABLES, ids=[f"{game.key}-{seats}" for game, seats in TABLES]
)


@every_table
@pytest.mark.slow
def test_a_random_game_ends_never_sticks_and_replays_to_the_same_state(game, seats):
    for seed, options in enumerate(OPTIONS[game] * 2):
        playing = Playing(game, seats, seed, **options)
        for _ in playing.at_random(seed):
            assert all(playing.actions(seat) for seat in playing.waiting)
            assert bool(playing.waiting) != bool(playing.winners)
        assert not any(playing.actions(seat) for seat in range(seats))
        assert Match.restored(game, [encode(playing.events)], {}.get).state == playing.state


@every_table
@pytest.mark.slow
def test_every_action_on_offer_is_accepted_and_can_be_put_in_words(game, seats):
    playing = Playing(game, seats, seats)
    for _ in playing.at_random():
        for seat in playing.waiting[:1]:
            presenter = playing.presenter(seat)
            assert all(spell(line, NAMES) for line in presenter.situation())
            for action in playing.actions(seat):
                assert game.decide(playing.state, seat, action, playing.rng)
                assert all(spell(step, NAMES) for step in presenter.describe(action))


@every_table
def test_every_bot_plays_to_the_end(game, seats):
    cast = [each.choose for each in (game.characters * 4)[seats % 3 :][:seats]]
    assert play_out(game, cast, seats).phase.winners


@pytest.mark.parametrize("seats", [seats for game, seats in TABLES if game is STYLE])
def test_a_hidden_placement_changes_nobody_elses_view_at_any_table_size(seats):
    for hider in range(seats) if seats <= 10 else (0, 1, seats - 1):
        twins = [Playing(STYLE, seats, advanced=True, first=0) for _ in range(2)]
        while hider not in [each.seat for each in getattr(twins[0].state.phase, "shown", ())]:
            for seat in {*range(seats), None} - {hider}:
                assert twins[0].view(seat) == twins[1].view(seat)
                assert seat is None or twins[0].actions(seat) == twins[1].actions(seat)
            seat = twins[0].waiting[0]
            secret = seat == hider and isinstance(twins[0].state.phase, style.Placing)
            for twin, pick in zip(twins, (0, -1 if secret else 0)):
                twin.act(seat, twin.actions(seat)[pick])
            if twins[0].state.results:
                break
        assert twins[0].view() != twins[1].view()


@pytest.mark.parametrize("seats", CHOICE.seats)
def test_no_card_appears_or_vanishes_and_life_points_never_go_below_0(seats):
    for seed in range(6):
        playing = Playing(CHOICE, seats, seed)
        box = Counter(menu().cards(playing.state.road.deck, seats, gentle=False))
        for _ in playing.at_random(seed):
            state = playing.state
            held = [card for each in state.travellers for card in each.cards]
            cards = Counter((*held, *state.deck, *state.discards))
            assert cards.pop(DOG, 0) <= 1
            assert cards == box
            assert min(each.life for each in state.travellers) >= 0


@pytest.mark.parametrize("seats", CHOICE.seats)
def test_swapping_the_faces_in_one_hand_changes_nobody_elses_view(seats):
    playing = Playing(CHOICE, seats, seats)
    for _ in playing.at_random(seats):
        holder, *rest = playing.state.travellers
        hand = tuple(Food(900 + n, "tainted", "Rat", "🐀") for n in range(len(holder.hand)))
        other = replace(playing.state, travellers=(replace(holder, hand=hand), *rest))
        assert CHOICE.waiting(other) == playing.waiting
        for seat in (*range(1, seats), None):
            assert CHOICE.view(other, seat) == playing.view(seat)
            assert seat is None or CHOICE.actions(other, seat) == playing.actions(seat)


def test_the_story_never_names_a_card_that_was_drawn_or_stolen():
    playing = Playing(CHOICE, 6, 1)
    for _ in playing.at_random():
        pass
    rat = Food(900, "tainted", "Rat", "🐀")
    state, swapped = None, Counter()
    for event in playing.events:
        before, state = state, CHOICE.evolve(state, event)
        if (kind := type(event).__name__) == "Drew":
            other = replace(event, cards=(rat,) * len(event.cards))
        elif kind == "Stole":
            other = replace(event, card=before.travellers[event.victim].hand[0])
        else:
            continue
        assert CHOICE.evolve(before, other).story == state.story
        swapped[kind] += 1
    assert len(swapped) == 2


def test_a_seed_gives_the_game_that_it_gave_in_earlier_releases():
    assert play_out(STYLE, [each.choose for each in STYLE.characters[:3]], 1).figures == (7, 9, 8)
