"""What is timed in this process: long games, large databases and bots."""

import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, thread_time

from msgspec.structs import replace

from gamenight.engine import games
from gamenight.engine.life_choice.content.roads import built_in
from gamenight.engine.life_style.rules.model import Place
from gamenight.engine.session import commands as c
from tests.support.evening import GAMES, Evening, finish, seen
from tests.support.games import Playing, games_with


def timed(job):
    began = perf_counter()
    job()
    return (perf_counter() - began) * 1000


def move_costs(evening, game, times):
    """Milliseconds to store a move and make six views of it, in the last usual game's worth."""
    people = evening.table(game, 6, **{"rounds": 6 * times} if game == "life-style" else {})
    rng, costs = Random(0), []
    while waiting := (table := seen(people[0])).waiting:
        seat = people[waiting[0]]
        if isinstance(action := rng.choice(seen(seat).match.actions), Place):
            action = Place("ABCD" if waiting[0] == table.match.view.candidate else "BADC")
        cost = timed(lambda seat=seat, action=action: seat.act(action))
        costs.append(cost + sum(timed(each.view) for each in people))
        evening.clock.advance(10)
    return median(costs[-len(costs) // times :])


def bot_decisions(game, seats, **options):
    """Milliseconds of the event loop for each view, list of actions and choice, in long games."""
    game, rng = games()[game], Random(0)
    for seed in range(5):
        playing = Playing(game, seats, seed, **options)
        while playing.waiting:
            seat, began = playing.waiting[0], thread_time()
            bot = game.characters[seat % len(game.characters)]
            action = bot.choose(playing.view(seat), playing.actions(seat), rng)
            yield (thread_time() - began) * 1000
            playing.act(seat, action)


def measure(times):
    """With 100 finished games and games of the usual length, or `times` that."""
    road = built_in()[0]
    long_road = replace(road, parts=road.parts * times)
    with tempfile.TemporaryDirectory() as folder:
        evening = Evening(path := Path(folder, "db"))
        for number in range(100 * times):
            evening.clock.advance(5)
            finish(people := evening.table(GAMES[number % 2], 3), number)
            for each in people:
                each.do(c.Leave())
            evening.clock.advance(1)
        for number in range(10):
            evening.clock.advance(5)
            evening.table(GAMES[number % 2])
        evening.close()
        start_up = median(timed(lambda: Evening(path).journal.close()) for _ in range(15))
        evening = Evening(path, games_with(roads=[long_road]))
        return start_up, *(move_costs(evening, game, times) for game in GAMES)
