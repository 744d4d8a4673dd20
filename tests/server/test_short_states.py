"""A program can ask for states that do not grow with the rounds played."""

import json

from tests.support.evening import play_until
from tests.support.twins import Json


async def test_a_short_state_has_the_latest_round_alone_and_stays_its_size(evening):
    people = evening.table(rounds=40, finish=60)
    program = await Json().attach(people[0])

    def state_in(round, short):
        play_until(people, lambda table: table.match.view.round == round)
        program.talk.hear(json.dumps({"type": "short_states", "short": short}).encode())
        program.talk.report()
        return program.wire.take()[-1]

    early, late, whole = state_in(10, True), state_in(30, True), state_in(30, False)
    results = json.loads(whole)["view"]["results"]
    assert len(results) == 29
    assert json.loads(late)["view"]["results"] == results[-1:]
    assert len(late) < 1.2 * len(early) < len(whole) / 2
