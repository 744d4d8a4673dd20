"""The mover is answered first. Watchers' screens take turns, and leave time for the players."""

from functools import partial
from itertools import pairwise

import pytest

from gamenight.tui.frame.alarm import RedrawQueue
from tests.support.clock import StillClock
from tests.support.screen import open_screen
from tests.support.ssh import eventually

LARGE = 200 * 100


def gaps_between_turns(cost):
    def redraw():
        began.append(clock.now())
        clock.seconds += cost

    clock, began = StillClock(), []
    queue = RedrawQueue(clock)
    for _ in range(3):
        queue.queue(partial(redraw), LARGE)
    clock.advance(60)
    return [later - earlier for earlier, later in pairwise(began)]


@pytest.mark.parametrize("cost", [0.05, 0.2])
def test_a_watcher_who_takes_long_is_followed_by_as_long_a_rest(cost):
    assert gaps_between_turns(cost) == pytest.approx([2 * cost] * 2)


def test_a_busy_server_still_gets_round_to_its_watchers():
    assert gaps_between_turns(5) == pytest.approx([5.48] * 2)


async def test_the_mover_is_answered_before_anyone_else_is_told(evening):
    people, order = evening.table(first=2), []
    screens = [await open_screen(each) for each in people]
    screens[2].write = lambda _: order.append("the mover's frame")
    people[0].subscribe(lambda: order.append("news for another"), print)
    screens[2].app.press("1")
    await eventually(lambda: len(set(order)) == 2)
    assert order[0] == "the mover's frame"
