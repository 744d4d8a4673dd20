"""A traveller whom the host lets in, once the game has begun."""

from collections import Counter
from random import Random

import pytest

from gamenight.engine import Refusal, games
from gamenight.engine.checking.screens import check_screens
from gamenight.engine.game.codec import encode, with_named_fields
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.food import DOG
from gamenight.engine.session import commands as c
from gamenight.engine.session.replay import Replay
from gamenight.engine.table.match import Match
from gamenight.server.web.recap import recap_page
from tests.life_choice.situations import APPLE, STOCK, do, situation, traveller
from tests.life_choice.test_for_groups import GAME, OWN
from tests.support.browser import LocalPage
from tests.support.evening import finish, play_until, seen
from tests.support.games import Playing
from tests.support.screen import open_screen
from tests.support.words import spell

JOINS = "Eve joins the game, at the start of the road."


def admit(game):
    game.happen(GAME.admit(game.state, game.rng))
    return game.state.travellers[-1]


def all_food(state):
    held = (card for each in state.travellers for card in each.cards if card.id != DOG.id)
    return [*state.deck, *state.discards, *held]


def on_day(day):
    return lambda table: table.match.view.travellers[0].diary.turns >= day


@pytest.mark.parametrize("seed", range(14))
def test_a_game_with_latecomers_ends_is_drawn_and_replays_the_same(seed):
    rng = Random(seed)
    options = {
        "road": "Short road",
        "encounters": rng.choice(["printed", "hard-choices"]),
        "audience": rng.choice(["everyone", "children"]),
        "open_hands": rng.random() < 0.5,
    }
    game = Playing(GAME, first := 2 + seed % 6, seed, **options)
    for _ in game.at_random(seed):
        seats = len(game.state.travellers)
        if (
            rng.random() < 0.1
            and seats < 8
            and not any(x.diary.came for x in game.state.travellers)
        ):
            waiting, late = game.waiting, admit(game)
            assert (late.tile, late.life, len(late.hand), game.waiting) == (0, 3, 3, waiting)
            for seat in (None, 0, seats):
                check_screens(GAME, game.match_view(seat), rng)
                encode(with_named_fields(GAME.for_programs(game.view(seat))))
            assert 0 <= GAME.progress(game.view()) < 1
    state, seats = game.state, len(game.state.travellers)
    assert seats > first
    assert game.winners
    assert GAME.progress(game.view()) == 1
    check_screens(GAME, game.match_view(seats - 1), rng)
    assert Match.restored(GAME, [encode(game.events)], None).state == state

    marked = [card.key for card in OWN.cards if card.is_for_everyone]
    assert marked
    for each in state.travellers:
        assert [x.card for x in each.diary.done if x.card in marked] == marked

    food, usual = all_food(state), all_food(Playing(GAME, seats, **options).state)
    assert len({card.id for card in food}) == len(food)
    assert Counter(x.emoji for x in food) == Counter(x.emoji for x in usual)


def test_nobody_else_learns_a_latecomers_hand():
    one, other = twins = Playing(GAME, 6), Playing(GAME, 6)
    other.rng = Random(1)
    assert len({admit(each).hand for each in twins}) == 2
    assert all(one.view(seat) == other.view(seat) for seat in (None, *range(6)))


def test_a_deck_too_small_for_a_latecomer_is_refilled_from_the_discards():
    game = situation(traveller(), deck=(APPLE,), discards=STOCK)
    assert (len(admit(game).hand), len(game.state.deck), game.state.discards) == (3, 4, ())
    assert admit(situation(traveller(), deck=(APPLE,))).hand == (APPLE,)


def test_nobody_is_admitted_once_someone_has_arrived():
    game = do(situation(traveller(), on=("FF",)), m.Roll(), 6)
    with pytest.raises(Refusal, match="Someone has reached the coast"):
        admit(game)


def test_a_full_table_has_no_ninth_seat():
    game = Playing(GAME, 8)
    with pytest.raises(Refusal, match="Every seat at this table is taken"):
        admit(game)
    with pytest.raises(ValueError, match="no seat left"):
        game.happen([m.Admitted((), ())])


async def test_a_latecomer_is_on_every_screen_and_in_their_own_replay(evening):
    ann, ben = people = evening.table("life-choice", 2, road="Short road")
    play_until(people, on_day(2))
    code, eve = seen(ann).code, evening.session("eve")
    eve.do(c.Join(code))
    terminals = [await open_screen(each) for each in (ann, eve)]
    pages = [LocalPage(ben, f"/{code}"), LocalPage(evening.keyless(""), f"/{code}/tv")]
    await terminals[0].press("y")
    assert seen(eve).seat == 2
    for each in terminals:
        await each.wait()
        assert "Eve ♥3 ♦3" in await each.words()
    for each in pages:
        each.wait(10)
        assert JOINS in each.text

    finish([*people, eve])
    replay = eve.replay(seen(eve).match.id)
    assert "Eve" in str(recap_page(replay))
    for step in range(len(replay)):
        check_screens(GAME, replay.match_view(step), Random(step))
    copy = Replay.from_file(games(), replay.to_file())
    assert [len(copy.match_view(step).seats) for step in (0, -1)] == [2, 3]
    assert JOINS in [spell(line, copy.names) for line in copy.story()]
    page = LocalPage(eve, f"/{code}").tap("Menu").tap("Your finished games").tap("Life Choice")
    assert "Replay" in page.text
    for _ in range(len(replay)):
        page.tap("Next")
    assert page.control("Again")


def test_a_leader_seats_a_late_pupil_in_the_game_in_progress(evening):
    leader, ann, ben, eve = map(evening.session, ("leader", "ann", "ben", "eve"))
    leader.do(c.NewGroup("Class"))
    joining = c.JoinGroup(leader.in_group.group.record.invitation)
    for pupil in (ann, ben):
        pupil.do(joining)
    leader.do(c.SeatEveryone("life-choice"))
    leader.do(c.StartAll())
    play_until([ann, ben], on_day(2))
    eve.do(joining)
    leader.do(c.PlaceMember("Eve"))
    assert (seen(eve).seat, len(seen(eve).match.view.hand)) == (2, 3)
    finish([ann, ben, eve])
    assert seen(eve).match.view.travellers[2].diary.came
