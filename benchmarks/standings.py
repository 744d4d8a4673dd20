"""What a group's standings cost to show, as its games add up."""

from timeit import repeat

from benchmarks.figures import report
from gamenight.engine.session import commands as c
from tests.support.a_group import a_group, dialog, sit_down, told
from tests.support.evening import Evening, finish


def play(evening, people, games):
    """Short games, each at a table of its own. Everyone ends on the group's screen."""
    for seed in range(games):
        evening.clock.advance(60)
        sit_down(people, start=False)
        people[0].do(c.SetOptions({"rounds": 1}))
        people[0].do(c.Start())
        finish(people, seed)
        for each in people:
            each.do(c.Leave())


async def standings():
    """The time is that of opening them and putting them into words."""
    people, costs = a_group(evening := Evening()), []
    for more in (50, 450):
        play(evening, people, more)
        times = repeat(lambda: told(dialog(people[0], "standings")), number=1, repeat=200)
        costs.append(min(times) * 1000)
    evening.close()
    report("A group's standings after 500 games, and after 50", costs[1], "ms", costs[0], 2)
