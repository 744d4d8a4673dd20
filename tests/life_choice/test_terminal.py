import re
from random import Random

import pytest

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.view_facts import own_cards
from gamenight.engine.session import commands as c
from tests.support.evening import finish, in_phase, move, play_until, seen
from tests.support.screen import open_screen


async def deciding(evening, moment, size=(80, 24)):
    people = evening.table("life-choice", 6)
    play_until(people, moment)
    screen = await open_screen(people[seen(people[0]).waiting[0]], size)
    await screen.wait()
    return screen, seen(screen.session).match.view


@pytest.mark.parametrize("size", [(80, 24), (44, 30), (120, 40)])
@pytest.mark.slow
async def test_everyones_life_points_are_always_in_view(evening, size):
    people, rng = evening.table("life-choice", 6), Random(0)
    screens = [await open_screen(each, size) for each in people]
    for _ in range(25):
        table = seen(people[0])
        screen = screens[table.waiting[0]]
        await screen.wait()
        for name, traveller in zip(table.names, table.match.view.travellers):
            assert f"{name} ♥{traveller.life} ♦" in await screen.text()
        idle = next(each for n, each in enumerate(screens) if n not in table.waiting)
        asked = [
            bool(re.search("(?m)^ ▸ [A-Z][a-z]+[ ,]", await each.text())) for each in (screen, idle)
        ]
        assert asked == [True, False], "the prompt is marked for the one whose move it is"
        move(people, rng)


@pytest.mark.parametrize("size", [(80, 24), (44, 30)])
async def test_a_fork_shows_both_roads(evening, size):
    screen, view = await deciding(evening, in_phase("Forking"), size)
    fork = view.road.parts[1]
    for road in (fork.long, fork.short):
        assert f"{road.name}, {len(road.tiles)} tiles" in await screen.text()
    assert (await screen.text()).count("Lands on") == 2


async def test_an_encounter_shows_its_tale_and_what_each_face_would_do(evening):
    screen, view = await deciding(
        evening, lambda t: t.match.view.encounter and t.match.view.encounter.key == "cabin"
    )
    text = await screen.text()
    assert all(word in text for word in view.phase.tale.split())
    assert "1-3 A hidden stash draw 1 food" in await screen.words()
    assert (len(own_cards(view)), view.travellers[view.seat].life) == (1, 0)
    assert "4-6 Spooked lose 1 food" in await screen.words()


async def test_one_key_eats_and_rolls_and_the_result_waits_for_the_die(evening):
    screen, view = await deciding(evening, in_phase("Eating"))
    await screen.press("1")
    story = seen(screen.session).match.view.story
    roll = next(each for each in story if each.number > view.story[-1].number and each.dice)
    told = f"{seen(screen.session).names[view.seat]} rolls {roll.dice[0][1]}."
    assert told not in await screen.line(21)
    evening.clock.advance(0.9)
    assert told in await screen.line(21)


async def test_the_whole_map_is_one_key_away(evening):
    screen, view = await deciding(evening, in_phase("Eating"))
    await screen.press("m")
    assert "★" in await screen.text()
    assert view.road.parts[-1].name in await screen.text()


async def test_the_ending_tells_every_story_unclipped(evening):
    finish(people := evening.table("life-choice", 6))
    text = await (await open_screen(people[0])).text()
    assert len(re.findall(r"\d+\s+days", text)) == 6
    assert "…" not in text


@pytest.mark.parametrize("open_hands", [True, False])
@pytest.mark.slow
async def test_on_one_terminal_a_hand_shows_only_while_its_owner_decides(evening, open_hands):
    (ann,) = evening.table("life-choice", 1, start=False, open_hands=open_hands)
    ann.do(c.AddPlayer("Ben"))
    ann.do(c.Start())
    screen, checked = await open_screen(ann, (120, 40)), 0
    while (table := seen(ann)).waiting:
        await screen.wait()
        if "Pass the terminal" in await screen.text():
            assert not open_hands
            assert "meal" not in await screen.text()
            await screen.press("enter")
        elif not open_hands and not table.match.secret:
            assert not re.search("1 meal(?! to)", await screen.text())
        if isinstance(table.match.view.phase, m.Eating):
            views = [ann.at_table.table.match.view(seat) for seat in ann.at_table.seats]
            hand = {card.name for card in own_cards(views[table.waiting[0]])}
            other = {card.name for card in own_cards(views[1 - table.waiting[0]])} - hand
            text = await screen.text()
            assert all(name in text for name in hand)
            assert not any(f" {name} " in text for name in other)
            checked += 1
        await screen.press("1" if "Space" not in await screen.line(-1) else " ")
        assert "meal" not in await screen.text() or seen(ann).match.actions
    assert checked


async def test_arriving_is_a_scene_and_whoever_waits_at_the_coast_can_cheer(evening):
    people = evening.table("life-choice", 2)
    play_until(people, lambda table: table.match.view.travellers[0].diary.turns > 5)
    screens, rng = [await open_screen(each) for each in people], Random(0)
    while not (
        there := [
            n for n, each in enumerate(seen(people[0]).match.view.travellers) if each.diary.came
        ]
    ):
        await screens[0].wait()
        move(people, rng)
    walker, shown = screens[1 - there[0]], ""
    for _ in range(30):
        await walker.wait(0.3)
        shown += await walker.words()
    assert "reaches the coast" in shown
    assert "Cheer them on" in await screens[there[0]].words()
    await screens[there[0]].press("*")
    assert "Bravo!" in await walker.text()


async def test_a_number_gets_the_next_meal_ready_and_the_same_takes_it_back(evening):
    ann, _ = people = evening.table("life-choice", 2)
    play_until(people, lambda table: len(table.match.early_moves) > 1)
    screen = await open_screen(ann)
    await screen.press("2")
    assert seen(ann).match.readied == seen(ann).match.early_moves[1]
    assert "You are ready" in await screen.text()
    await screen.press("2")
    assert "You are ready" not in await screen.text()


async def test_eight_travellers_all_show_on_the_start_tile_and_in_the_tallies(evening):
    people = evening.table("life-choice", 8)
    screen = await open_screen(people[0])
    await screen.wait()
    assert (await screen.text()).count("♥3 ♦3") == 8
