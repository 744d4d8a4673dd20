"""Hard choices on the full screen."""

import dataclasses

import pytest
from msgspec.structs import replace

from gamenight.engine.life_choice.content.encounters import built_in
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.story.wording import price
from tests.support.evening import finish, seen
from tests.support.screen import open_screen
from tests.support.words import spell


@pytest.mark.parametrize("size", [(80, 24), (44, 30)])
async def test_every_card_is_shown_with_its_whole_tale_and_all_its_stakes(evening, size):
    people = evening.table("life-choice", 4, encounters="hard-choices")
    table = people[0].at_table.table
    turn = table.match.state.turn
    travellers = tuple(
        replace(x, hand=x.hand[:1], trail=(0,) * 9) for x in table.match.state.travellers
    )
    table.match = dataclasses.replace(
        table.match, state=replace(table.match.state, travellers=travellers)
    )
    screen = await open_screen(people[turn], size)
    cards = built_in("hard-choices")
    for card in (*cards, *(each.gentle for each in cards)):
        id, tale = max(card.tales, key=lambda each: len(each[1]))
        other = (turn + 1) % 4 if card.for_two else None
        met, facing = m.Met(card.key, tale, id, card, other), m.Facing(card.key, tale, id, other)
        table.interject([met, m.Awaited(facing)])
        await screen.wait()
        shown = await screen.words()
        stakes = [spell(price(x, travellers[turn].means, brief=True)) for x in card.outcomes]
        assert all(each in shown for each in (tale, *stakes)), await screen.text()


async def test_walking_home_alone_from_the_menu_and_the_best_in_the_history(evening):
    people = evening.table("life-choice", 2, road="Short road")
    screen = await open_screen(people[0])
    await screen.wait()
    await screen.press("escape", "g", "y")
    await screen.wait()
    assert "Your traveller is walking home alone." in await screen.words()
    finish(people)
    await screen.wait(20)
    await screen.press("escape", "l")
    life = seen(people[0]).match.view.travellers[0].life
    assert f"Short road: best {life} Life Point" in await screen.words()
