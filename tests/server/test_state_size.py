"""A program's states do not grow with the rounds played."""

import json

from tests.support.evening import play_until
from tests.support.twins import Json


async def test_a_state_has_the_latest_round_alone_and_stays_its_size(evening):
    people = evening.table(rounds=40, finish=60)
    program = await Json().attach(people[0])

    def state_in(round):
        play_until(people, lambda table: table.match.view.round == round)
        program.talk.report()
        return program.wire.take()[-1]

    early, late = state_in(10), state_in(30)
    assert [each["round"] for each in json.loads(late)["view"]["results"]] == [29]
    assert len(late) < 1.2 * len(early)
