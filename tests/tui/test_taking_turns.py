"""Watchers' screens take turns, and leave time for the players."""

from functools import partial
from itertools import pairwise

import pytest

from gamenight.tui.frame.alarm import RedrawQueue
from tests.support.clock import StillClock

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
