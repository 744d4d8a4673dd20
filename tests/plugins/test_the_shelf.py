"""The home screen and the lobby have room for every game, be there one or ten."""

from contextlib import closing

import pytest

from gamenight.engine import say
from gamenight.server.starter.game import MyGame
from tests.support.browser import LocalPage
from tests.support.evening import Evening, seen
from tests.support.screen import open_screen

NAMES = "Rockets Octopus Encore Foxtrot Doughnuts Siege Hatrack Puzzle Lanterns Marbles".split()  # noqa: SIM905


@pytest.mark.parametrize("size", [(40, 18), (80, 24), (150, 45)], ids=str)
@pytest.mark.parametrize("count", [1, 3, 10])
async def test_every_game_and_the_menu_are_in_sight_and_a_click_starts_the_last(count, size):
    kinds = (type(x, (MyGame,), {"key": x.lower(), "name": say(x)}) for x in NAMES[:count])
    with closing(Evening(offered={kind.key: kind() for kind in kinds})) as evening:
        screen, page = (
            await open_screen(ann := evening.session("ann"), size),
            LocalPage(evening.session("ben")),
        )
        for text in (await screen.text(), page.text):
            assert [
                x for x in (*NAMES[:count], "Open a table", "Join by code") if x not in text
            ] == []
        await screen.click(NAMES[count - 1])
        assert (seen(ann).game.key, seen(ann).status) == (NAMES[count - 1].lower(), "playing")
