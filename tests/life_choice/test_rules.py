import pytest
from msgspec.structs import replace

from gamenight.engine import Refusal
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.food import DOG
from gamenight.engine.life_choice.rules.view_facts import prospects
from tests.life_choice.situations import (
    APPLE,
    EGG,
    GAME,
    LOAF,
    PEAR,
    RAT,
    STOCK,
    Loaded,
    do,
    first,
    lives,
    meet,
    next_turn_of,
    road,
    situation,
    traveller,
)
from tests.support.cards import ENCOUNTERS
from tests.support.games import Playing

# Set-up and end


@pytest.mark.parametrize("seats", range(2, 7))
def test_everyone_starts_on_the_first_tile_with_3_food_and_3_life_points(seats):
    figures = Playing(GAME, seats).view().travellers
    assert [(each.tile, each.cards, each.life) for each in figures] == [(0, 3, 3)] * seats


def test_highest_roll_goes_first_and_only_those_tied_roll_again():
    game = Playing(GAME, 2)
    game.happen(GAME.open(m.Options(), 3, Loaded(5, 2, 5, 1, 4), None))
    assert game.waiting == (2,)


def test_nobody_eats_on_their_first_turn():
    game = Playing(GAME, 2)
    assert game.actions(game.waiting[0]) == (m.Roll(),)


def test_the_end_needs_no_exact_roll_and_whoever_arrived_takes_no_more_turns():
    game = do(situation(traveller(APPLE, tile=29)), m.Roll(), 6)
    assert first(game).tile == 31
    do(game, game.actions(1)[0], 1)
    assert (game.waiting, first(game).hand) == ((1,), (APPLE,))


@pytest.mark.parametrize(("life", "winners"), [(2, (1,)), (3, (0, 1)), (4, (0,))])
def test_most_life_points_wins_once_all_have_arrived_and_ties_share(life, winners):
    game = situation(traveller(tile=30, life=life), traveller(tile=31))
    assert game.winners == ()
    assert do(game, m.Roll(), 1).winners == winners


# Eating


def test_a_single_feeds_one_turn_and_the_player_chooses_it():
    game = next_turn_of(traveller(APPLE, LOAF), traveller())
    assert set(game.actions(0)) == {m.Eat(APPLE.id), m.Eat(LOAF.id)}
    do(game, m.Eat(APPLE.id), 4)
    assert (game.state.discards, first(game).tile, first(game).life) == ((APPLE,), 4, 3)


def test_a_double_lies_half_eaten_in_public():
    game = do(next_turn_of(traveller(APPLE, LOAF), traveller()), m.Eat(LOAF.id), 1)
    assert (game.view(1).travellers[0].half_eaten, game.state.discards) == (LOAF, ())


def test_half_eaten_food_is_finished_first():
    game = next_turn_of(traveller(APPLE, PEAR, half_eaten=LOAF), traveller())
    assert (first(game).cards, game.state.discards) == ((APPLE, PEAR), (LOAF,))


@pytest.mark.parametrize(("life", "left"), [(3, 2), (0, 0)])
def test_whoever_holds_only_tainted_food_must_eat_it_and_pay(life, left):
    game = next_turn_of(traveller(RAT, life=life), traveller(APPLE))
    assert (first(game).life, first(game).cards, game.state.hungry) == (left, (), False)


@pytest.mark.parametrize(("face", "steps"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_hunger_costs_a_life_point_and_halves_the_roll(face, steps):
    game = do(next_turn_of(traveller(), traveller()), m.Roll(), face)
    assert (first(game).life, first(game).tile) == (2, steps)


def test_nobody_is_eliminated():
    game = next_turn_of(traveller(life=0), traveller())
    assert (first(game).life, game.actions(0)) == (0, (m.Roll(),))


# Donations


@pytest.mark.parametrize(("card", "reward", "left"), [(APPLE, 1, None), (LOAF, 2, LOAF)])
def test_a_gift_is_eaten_at_once_and_rewarded(card, reward, left):
    game = do(next_turn_of(traveller(), traveller(card)), m.Offer(card.id))
    assert (lives(game), first(game).half_eaten) == ([3, 3 + reward], left)
    assert first(do(game, m.Roll(), 6)).tile == 6


def test_tainted_and_half_eaten_food_cannot_be_donated_but_their_holder_is_still_asked():
    game = next_turn_of(traveller(), traveller(RAT, half_eaten=LOAF))
    assert game.actions(1) == (m.Pass(),)
    with pytest.raises(Refusal, match="whole, untainted"):
        game.act(1, m.Offer(RAT.id))


def test_all_who_hold_a_card_are_asked_at_once_unless_they_have_arrived():
    arrived = traveller(EGG, tile=31)
    game = next_turn_of(traveller(), traveller(APPLE), arrived, traveller(PEAR), traveller())
    assert game.waiting == (1, 3)


def test_an_offer_is_hidden_until_all_have_answered():
    def after(answer):
        return do(next_turn_of(traveller(), traveller(APPLE), traveller(PEAR)), answer).view(2)

    assert after(m.Offer(APPLE.id)) == after(m.Pass())


def test_donors_roll_off_and_only_the_highest_gives():
    game = next_turn_of(traveller(), traveller(APPLE), traveller(LOAF), traveller(PEAR))
    do(game, m.Offer(APPLE.id))
    do(game, m.Offer(LOAF.id))
    do(game, m.Offer(PEAR.id), 6, 6, 1, 2, 3)
    assert lives(game) == [3, 3, 5, 3]
    assert [each.hand for each in game.state.travellers[1:]] == [(APPLE,), (), (PEAR,)]


def test_if_nobody_offers_the_traveller_goes_hungry():
    game = do(next_turn_of(traveller(), traveller(APPLE)), m.Pass())
    assert (lives(game), game.view().hungry) == ([2, 3], True)


# Drawing


def test_a_food_tile_draws_one():
    assert len(first(do(situation(traveller()), m.Roll(), 3)).hand) == 1


def test_an_empty_deck_is_refilled_from_the_discards():
    game = meet("bunker", traveller(), deck=(APPLE,), discards=STOCK)
    assert (first(game).hand[0], len(first(game).hand)) == (APPLE, 4)
    assert (len(game.state.deck), game.state.discards) == (3, ())


def test_with_no_discards_either_nothing_is_drawn():
    assert first(do(situation(traveller(), deck=()), m.Roll(), 3)).hand == ()


# Encounters. The traveller lands on tile 13 with two cards and 3 Life Points.

ROLLS = [
    ("thief", (2, 4, 6), 1, 3, 13),
    ("thief", (1, 3, 5), 2, 3, 13),
    ("cannibals", (2, 4, 6), 2, 2, 13),
    ("cannibals", (1, 3, 5), 2, 3, 10),
    ("army", (1,), 2, 3, 3),
    ("army", (2, 3, 4, 5, 6), 2, 3, 13),
    ("gas-station", (1, 2, 3, 4), 4, 3, 13),
    ("gas-station", (5, 6), 2, 1, 13),
    ("city-block-house", (1, 2), 3, 3, 13),
    ("city-block-house", (3, 4, 5, 6), 2, 3, 11),
    ("grand-house", (1, 2), 2, 2, 8),
    ("grand-house", (3, 4, 5, 6), 4, 3, 13),
    ("cabin", (1, 2, 3), 3, 3, 13),
    ("cabin", (4, 5, 6), 0, 3, 13),
]


@pytest.mark.parametrize(
    ("card", "face", "expected"),
    [(card, face, tuple(rest)) for card, faces, *rest in ROLLS for face in faces],
)
def test_every_face_of_every_card(card, face, expected):
    game = do(meet(card, traveller(APPLE, PEAR, tile=12)), m.Roll(), face)
    if isinstance(game.state.phase, m.Paying):
        do(game, m.GiveUp(APPLE.id))
    assert (len(first(game).cards), first(game).life, first(game).tile) == expected
    assert game.waiting == (1,)


def test_a_bunker_draws_four_with_no_roll():
    assert len(first(meet("bunker", traveller())).hand) == 4


@pytest.mark.parametrize(
    ("card", "choice", "hand", "hand_after", "life"),
    [
        ("old-guy", 0, (APPLE,), (), 4),
        ("old-guy", 1, (APPLE,), (APPLE,), 2),
        ("dog", 0, (APPLE,), (), 5),
        ("dog", 1, (APPLE,), (APPLE,), 2),
        ("dog", 2, (APPLE,), (APPLE, DOG), 1),
        ("old-guy", 0, (), (), 3),
        ("dog", 0, (), (), 4),
    ],
)
def test_every_choice_with_food_and_with_a_life_point_in_its_place(
    card, choice, hand, hand_after, life
):
    game = do(meet(card, traveller(*hand)), m.Choose(choice))
    assert (first(game).hand, first(game).life) == (hand_after, life)


def test_with_no_food_and_no_life_point_nothing_can_be_given():
    assert meet("dog", traveller(life=0)).actions(0) == (m.Choose(1), m.Choose(2))
    assert meet("old-guy", traveller(life=0)).waiting == (1,)


@pytest.mark.parametrize(("hand", "life"), [((APPLE,), 2), ((), 1)])
def test_each_missing_card_costs_a_life_point_and_nobody_else_may_pay(hand, life):
    game = do(meet("cabin", traveller(*hand)), m.Roll(), 6)
    assert (lives(game), game.state.turn) == ([life, 3], 1)


def test_the_loser_picks_the_cards_and_half_eaten_food_is_one():
    game = do(meet("cabin", traveller(APPLE, RAT, half_eaten=LOAF)), m.Roll(), 6)
    do(do(game, m.GiveUp(LOAF.id)), m.GiveUp(RAT.id))
    assert (first(game).cards, first(game).life) == ((APPLE,), 3)


@pytest.mark.parametrize("holder", [traveller(DOG), traveller(half_eaten=DOG)])
def test_the_dog_is_out_of_the_deck_while_it_is_held(holder):
    game = do(situation(traveller(), holder, on=("HHH",)), m.Roll(), 1)
    assert game.rng.offered == ["thief", "cannibals", "old-guy", "army"]


def test_the_dog_returns_to_the_human_deck_when_used_up():
    game = next_turn_of(traveller(half_eaten=DOG), traveller())
    game.state = replace(game.state, road=road("HHH"))
    assert "dog" in do(game, m.Roll(), 1).rng.offered
    assert game.state.discards == ()


def test_the_dog_returns_to_the_human_deck_when_lost():
    game = do(meet("thief", traveller(DOG)), m.Roll(), 2)
    assert game.state.discards == ()
    assert "dog" in do(game, game.actions(1)[0], 1).rng.offered


def test_each_encounter_has_several_tellings_that_fit_the_card():
    assert len(ENCOUNTERS) == 10
    for card in ENCOUNTERS.values():
        assert len(dict(card.tales)) == len(dict(card.gentle.tales)) == 4


# Forks and moving back. The fork is after tile 2: long is 3 to 8, short is 9 to 12.

FORKED = ("FF", "LLLLLF|HHHH", "FFFFFF")


@pytest.mark.parametrize(("way", "tile", "kind"), [("long", 5, "location"), ("short", 11, "human")])
def test_at_a_fork_the_walk_goes_on_with_the_steps_that_are_left(way, tile, kind):
    game = do(situation(traveller(), on=FORKED), m.Roll(), 5)
    assert game.state.phase == m.Forking(3)
    assert prospects(game.view(0), 3)[m.WAYS.index(way)].lands_on == kind
    assert first(do(game, m.Take(way))).tile == tile


def test_moving_back_never_passes_the_start():
    assert first(do(meet("army", traveller(tile=3)), m.Roll(), 1)).trail == (0,)


def flee_from(trail):
    facing = m.Facing("cannibals", "", "")
    game = situation(
        traveller(APPLE, trail=trail), on=FORKED, phase=facing, met=ENCOUNTERS["cannibals"]
    )
    do(game, m.Roll(), 1)
    assert first(game).hand == (APPLE,), "the tile that they end on is ignored"
    game.state = replace(game.state, turn=0, phase=m.Rolling())
    return game


def test_moving_back_retraces_the_road_that_was_taken():
    assert first(flee_from((0, 1, 2, 9, 10, 11, 12, 13))).tile == 10


@pytest.mark.parametrize(
    ("trail", "roll", "tile"), [((0, 1, 2, 9, 10, 11), 1, 3), ((0, 1, 2, 3, 4), 2, 9)]
)
def test_backing_onto_or_past_a_fork_forces_the_other_road(trail, roll, tile):
    assert first(do(flee_from(trail), m.Roll(), roll)).tile == tile


def test_backing_into_a_road_without_reaching_its_fork_keeps_that_road():
    game = flee_from((0, 1, 2, 9, 10, 11, 12))
    assert (first(game).forced, first(do(game, m.Roll(), 1)).tile) == ((), 10)


# Challenges


def rivals(me, rival, challenges=True):
    return do(situation(me, rival, challenges=challenges), m.Roll(), 1)


@pytest.mark.parametrize(("tile", "in_reach"), [(2, False), (3, True), (7, True), (8, False)])
def test_a_challenge_reaches_two_steps(tile, in_reach):
    game = rivals(traveller(tile=4), traveller(APPLE, PEAR, tile=tile))
    assert isinstance(game.state.phase, m.Challenging) == in_reach


@pytest.mark.parametrize(
    ("me", "rival", "option"),
    [
        (traveller(), traveller(APPLE, PEAR), False),
        (traveller(life=0), traveller(APPLE, PEAR), True),
        (traveller(), traveller(life=0), True),
        (traveller(tile=29), traveller(APPLE, tile=31), True),
        (traveller(tile=30), traveller(APPLE, tile=30), True),
    ],
    ids=["option off", "no stake", "nothing to take", "rival arrived", "challenger arrived"],
)
def test_no_challenge_is_offered(me, rival, option):
    assert not isinstance(rivals(me, rival, option).state.phase, m.Challenging)


def test_the_rival_must_have_what_is_named():
    assert rivals(traveller(), traveller()).actions(0) == (m.Pass(), m.Challenge(1, "life"))


@pytest.mark.parametrize(
    ("stake", "faces", "life", "cards"),
    [
        ("life", (6, 1), [4, 2], 1),
        ("food", (3, 3, 5, 4), [3, 3], 2),
        ("life", (1, 6), [2, 4], 1),
        ("food", (2, 2, 1, 2), [2, 4], 1),
    ],
)
def test_a_challenge_is_rolled_off_once_a_turn(stake, faces, life, cards):
    game = do(rivals(traveller(), traveller(APPLE, PEAR, EGG)), m.Challenge(1, stake), faces[0])
    for at in range(1, len(faces), 2):  # After a tie the challenger has rolled again.
        do(game, m.Roll(), *faces[at : at + 2], seat=1)
    assert (lives(game), len(first(game).hand), game.state.turn) == (life, cards, 1)


def test_a_skipped_player_eats_sound_food_and_walks_on():
    game = next_turn_of(traveller(RAT, APPLE), traveller(PEAR, EGG))
    game.rng = Loaded(2)
    game.skip(0)
    assert (game.state.discards, first(game).tile, game.waiting) == ((APPLE,), 2, (1,))
