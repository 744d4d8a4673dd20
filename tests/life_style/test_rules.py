from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from gamenight.engine import Refusal, games
from gamenight.engine.game.codec import encode
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.story.insight import findings, readings
from gamenight.engine.life_style.story.narration import points_for
from tests.support.games import Playing
from tests.support.words import spell

GAME = games()["life-style"]


def begin(seats=3, figures=None, **options):
    game = Playing(GAME, seats, **{"first": 0} | options)
    if figures:
        game.state = replace(game.state, figures=figures)
    return game


def deal(game, until=m.Ready):
    for action in (m.PickPile(1), m.PutBack(5), m.Ready()):
        game.act(game.state.candidate, action)
        if isinstance(action, until):
            break
    return game


def play_round(game, *placements):
    """A placement for each seat, as an order or a `Place`."""
    deal(game)
    for seat, placed in enumerate(placements or ["ABCD"] * len(game.state.figures)):
        game.act(seat, m.Place(placed) if isinstance(placed, str) else placed)
    while isinstance(game.state.phase, m.Revealing):
        game.act(game.waiting[0], m.Reveal())
    return game


def rounds_until_the_end(game):
    count = 0
    while game.waiting:
        seats, candidate = len(game.state.figures), game.state.candidate
        play_round(game, *("ABCD" if seat == candidate else "BADC" for seat in range(seats)))
        count += 1
    return count


# The printed examples


def test_printed_ranking_puts_cycling_cricket_singing_reading_in_places_1_to_4():
    game = deal(begin(2))
    captions = ("bicycle", "reading", "singing", "cricket")
    pictures = (replace(p, caption=c) for p, c in zip(game.state.phase.pictures, captions))
    game.state = replace(game.state, phase=replace(game.state.phase, pictures=tuple(pictures)))
    for seat, action in ((0, m.Place("ADCB")), (1, m.Place("ABCD")), (1, m.Reveal())):
        game.act(seat, action)
    game.act(0, m.Reveal())
    told = [spell(line.words, ["Ann", "Ben"]) for line in game.state.story]
    assert "Ann ranked: 1, bicycle; 2, cricket; 3, singing; 4, reading." in told


def test_printed_scoring():
    game = play_round(
        begin(5, figures=(5,) * 5, advanced=True),
        m.Place("ADCB"),
        m.Place("ACBD", "A", 1),
        m.Place("ADBC", "C"),
        m.Place("BADC", "B", 2),
        m.Place("DACB", "C", 3),
    )
    assert game.view().figures == (6, 8, 8, 4, 9)
    assert [spell(points_for(score)) for score in game.view().results[0].scores] == [
        "shared favourite",
        "place 1, joker, shared favourite",
        "places 1 and 2, shared favourite",
        "wrong joker",
        "places 3 and 4, joker, shared favourite",
    ]


# Dealing


@pytest.mark.parametrize("pile", [1, 2])
def test_the_pile_decides_which_question_is_asked_and_the_card_stays_face_up(pile):
    game = begin()
    game.act(0, m.PickPile(pile))
    dealt = game.events[-1]
    cards = (card for deck in GAME.box.decks(m.Options()).values() for card in deck.questions)
    assert dealt.question == next(c for c in cards if c.id == dealt.card).questions[pile - 1]
    game.skip(0)
    piles = game.view().phase
    assert piles.face_up[pile - 1] == dealt.question
    assert (piles.piles[pile - 1], piles.piles[2 - pile]) == (35, 36)


def test_five_pictures_of_the_category_are_dealt_and_one_goes_back():
    game = deal(begin(categories=["vacation"]), until=m.PickPile)
    five = game.view().phase.pictures
    assert len({picture.id for picture in five if picture.id.startswith("vacation/")}) == 5
    game.act(0, m.PutBack(2))
    assert game.view().phase.pictures == (five[0], *five[2:])


def test_a_card_turns_once_and_at_most_three_turn():
    game = deal(begin(), until=m.PutBack)
    cards = game.state.phase.cards
    game.act(0, m.TurnOver("B"))
    with pytest.raises(Refusal, match="turns once"):
        game.act(0, m.TurnOver("B"))
    game.act(0, m.TurnOver("A"))
    game.act(0, m.TurnOver("D"))
    assert isinstance(game.view().phase, v.Placing)
    assert game.view().phase.pictures == tuple(
        card.front if letter == "C" else card.back for letter, card in zip("ABCD", cards)
    )


def test_nobody_can_preview_a_back():
    game = deal(begin(), until=m.PutBack)
    backs = [card.back.id.encode() for card in game.state.phase.cards]
    assert not any(back in encode(game.view(seat)) for back in backs for seat in (0, 1, None))


def test_fronts_then_backs_are_all_dealt_before_any_picture_repeats_even_across_rematches():
    dealt, state = [], None
    for _ in range(4):
        game = begin(2, before=state, categories=["vacation"], rounds=5)
        rounds_until_the_end(game)
        dealt += [c.front for e in game.events if isinstance(e, m.Dealt) for c in e.pictures]
        state = game.state
    deck = GAME.box.decks(m.Options())["vacation"]
    assert set(dealt[:50]) == {card.front for card in deck.pictures}
    assert set(dealt[50:]) == {card.back for card in deck.pictures}


def test_an_empty_pile_shuffles_the_used_cards_back_into_both():
    game = begin(2, categories=["vacation"], rounds=9, finish=60)
    for _ in range(4):
        play_round(game)
    assert game.view().phase.piles == (1, 5)
    assert play_round(game).view().phase.piles == (5, 5)
    assert max(Counter(e.card for e in game.events if isinstance(e, m.Dealt)).values()) == 1


@pytest.mark.parametrize("categories", [[], ["cheese"]])
def test_a_table_needs_at_least_one_known_category(categories):
    with pytest.raises(Refusal, match="category"):
        begin(categories=categories)


# Placing and revealing


def test_a_player_may_change_their_mind_until_the_last_has_locked_in():
    game = deal(begin())
    game.act(1, m.Place("ABCD"))
    with pytest.raises(Refusal, match="already locked"):
        game.act(1, m.Place("ABCD"))
    game.act(1, m.Place("DCBA"))
    game.act(0, m.Place("ABCD"))
    game.act(2, m.Place("ABCD"))
    with pytest.raises(Refusal, match="Too late"):
        game.act(1, m.Place("ABCD"))
    assert game.view(1).phase.mine == m.Place("DCBA")


@pytest.mark.parametrize(
    ("advanced", "seat", "placement"),
    [
        (False, 1, m.Place("AABC")),
        (False, 1, m.Place("ABCD", "A")),
        (False, 1, m.Place("ABCD", None, 1)),
        (True, 1, m.Place("ABCD")),
        (True, 1, m.Place("ABCD", "A", 5)),
        (True, 0, m.Place("ABCD", None, 1)),
    ],
)
def test_an_illegal_placement_is_refused(advanced, seat, placement):
    with pytest.raises(Refusal, match="Place A to D once each"):
        deal(begin(advanced=advanced)).act(seat, placement)


def test_guessers_reveal_from_the_candidates_left_and_the_candidate_last():
    game, order = deal(begin(4, first=2)), []
    for seat in range(4):
        game.act(seat, m.Place("ABCD"))
    with pytest.raises(Refusal, match="not your move"):
        game.act(2, m.Reveal())
    for _ in range(4):
        order += game.waiting
        game.act(order[-1], m.Reveal("\x1b[2J because"))
    assert order == [3, 0, 1, 2]
    assert game.view().results[0].answer.why == "[2J because"
    assert game.view().candidate == 3


# Scoring


def test_each_match_moves_one_field_and_the_candidate_stays():
    game = play_round(begin(4), "ABCD", "ABCD", "ABDC", "BCDA")
    assert game.view().figures == (0, 4, 2, 0)


def test_wrong_joker_never_moves_a_figure_behind_the_start():
    game = play_round(begin(2, advanced=True), "ABCD", m.Place("BCDA", "B", 1))
    assert game.view().figures == (0, 0)


def test_gains_and_losses_are_summed_before_the_figure_moves():
    game = play_round(begin(2, advanced=True), "ABCD", m.Place("BACD", "B", 1))
    assert game.view().figures == (0, 1)


def test_a_favourite_earns_one_field_however_many_share_it():
    guess = m.Place("BCDA", "A")
    game = play_round(begin(4, advanced=True), "ABCD", guess, guess, guess)
    assert game.view().figures == (1, 1, 1, 1)


def test_a_skipped_guesser_scores_nothing_and_has_no_favourite():
    game = deal(begin(advanced=True))
    game.act(0, m.Place("ABCD"))
    game.act(1, m.Place("ABCD", "A"))
    game.skip(2)
    game.act(1, m.Reveal())
    game.act(0, m.Reveal())
    assert game.view().figures == (1, 5, 0)


def test_an_order_that_was_locked_in_is_scored_though_its_owner_is_skipped():
    game = deal(begin())
    for seat, order in enumerate(("ABCD", "ABCD", "ABDC")):
        game.act(seat, m.Place(order))
    for seat in (1, 2, 0):
        game.skip(seat)
    assert game.view().figures == (0, 4, 2)


@pytest.mark.parametrize("seed", range(40))
def test_nobody_loses_a_turn_to_a_latecomer_or_to_a_void_round(seed):
    rng = Random(seed)
    seats = rng.randint(2, 5)
    game = begin(seats, first=rng.randrange(seats), finish=60)
    skipped, late = set(), 0
    while game.waiting:
        chance, candidate = rng.random(), game.state.candidate
        if chance < 0.2 and late < 2:
            game.happen(GAME.admit(game.state, rng))
            late += 1
        elif chance < 0.4 and candidate not in skipped:
            skipped.add(candidate)
            game.skip(candidate)
        else:
            deal(game)
            while game.waiting and not isinstance(game.state.phase, m.Choosing):
                seat = game.waiting[0]
                game.act(seat, rng.choice(game.actions(seat)))
    turns = Counter(result.answer.seat for result in game.view().results)
    each = {2: 3, 3: 2}.get(seats, 1)
    assert [turns[seat] for seat in range(seats)] == [each] * seats
    assert all(turns[seat] >= 1 for seat in range(seats, seats + late))
    assert game.view().round == game.view().last_round


def test_a_skipped_candidate_voids_the_round_and_reveals_nothing():
    game = deal(begin())
    game.act(1, m.Place("DCBA"))
    game.skip(0)
    assert (game.view().candidate, game.view().results) == (1, ())
    assert b"DCBA" not in encode(game.view(2))


# The end


@pytest.mark.parametrize(("seats", "rounds"), [(2, 6), (3, 6), (4, 4), (10, 10)])
def test_default_length(seats, rounds):
    assert rounds_until_the_end(begin(seats)) == rounds


def test_an_agreed_number_of_rounds_does_not_count_a_void_one():
    game = begin(rounds=2)
    game.skip(0)
    assert rounds_until_the_end(game) == 2


def test_the_furthest_figure_wins_counting_fields_past_the_finish():
    game = play_round(begin(figures=(0, 24, 23)), "ABCD", "ABDC", "ABCD")
    assert (game.view().figures, game.winners) == ((0, 26, 27), (2,))


def test_those_tied_all_win():
    assert play_round(begin(rounds=1)).winners == (1, 2)


def test_playing_to_the_finish_outlasts_the_default_length():
    game = begin(2, to_finish=True, finish=20)
    while game.waiting:
        play_round(game)
    assert (game.view().round, game.view().figures) == (9, (16, 20))


def test_when_time_is_up_the_round_in_progress_is_finished():
    game = begin(minutes=10)
    assert GAME.time_limit(game.state) == 600
    game.happen(GAME.run_out_of_time(game.state))
    assert rounds_until_the_end(game) == 1


@pytest.mark.parametrize("options", [{"finish": 9}, {"finish": 61}, {"first": 3}, {"speed": 1}])
def test_impossible_options_are_refused(options):
    with pytest.raises(Refusal):
        begin(**options)


def test_the_first_candidate_is_random_unless_the_host_picks():
    assert {Playing(GAME, 3, seed).view().candidate for seed in range(20)} == {0, 1, 2}


# Who knows whom


def test_findings_name_the_best_pair_and_the_hardest_to_read():
    game = begin(rounds=3)
    play_round(game, "ABCD", "ABCD", "ABDC")
    play_round(game, "ABCD", "ABCD", "ACDB")
    play_round(game, "DCBA", "DCBA", "ABCD")
    view = game.view()
    assert readings(view) == {
        (1, 0): [4], (2, 0): [2], (0, 1): [4], (2, 1): [1], (0, 2): [0], (1, 2): [0],
    }  # fmt: skip
    assert [spell(line, ["Ann", "Ben", "Cy"]) for line in findings(view)] == [
        "Best-matched pair: Ann and Ben, with 8 of 8 markers right.",
        "Hardest to read: Cy, with 0 of 8 markers right.",
        f"A big surprise: Cy put “{view.results[2].pictures[0].caption}” first, asked: "
        + view.results[2].question.text,
    ]


def test_a_tie_is_told_as_a_tie():
    game = begin(rounds=3)
    play_round(game, "ABCD", "ABCD", "ABCD")
    play_round(game, "ABCD", "ABCD", "BADC")
    play_round(game, "ABCD", "BADC", "ABCD")
    assert [spell(line, ["Ann", "Ben", "Cy"]) for line in findings(game.view())] == [
        "Best-matched pairs: Ann and Ben; Ann and Cy, with 16 of 16 markers right.",
        "Hardest to read: Ben and Cy, with 8 of 16 markers right.",
    ]


def test_nothing_is_claimed_when_the_rounds_single_nobody_out():
    game = begin(rounds=3)
    for _ in range(3):
        play_round(game)
    assert findings(game.view()) == []
