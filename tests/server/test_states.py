"""A program's states have named fields and the story, and do not grow as a game goes on."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from gamenight.engine import games, play_out
from gamenight.engine.life_choice.content.roads import built_in, read_road
from gamenight.engine.life_style.content.packs.folder import read_pack
from tests.support.evening import GAMES, Evening, in_phase, move, play_until, seen
from tests.support.games import Playing, games_with
from tests.support.process import SAMPLES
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


async def states_of(people):
    """What the first of them would be sent after each move."""
    program, rng, states = await Json().attach(people[0]), Random(0), []
    while seen(people[0]).status == "playing":
        move(people, rng)
        program.talk.report()
        states.append(program.wire.take()[-1])
    return states


@pytest.mark.parametrize("encounters", ["printed", "hard-choices"])
async def test_a_state_stays_its_size_on_a_long_road(encounters):
    road = built_in()[0]
    evening = Evening(offered=games_with(roads=[replace(road, name="Long", parts=road.parts * 4)]))
    sizes = list(map(len, await states_of(evening.table("life-choice", encounters=encounters))))
    evening.close()
    quarter = len(sizes) // 4
    assert max(sizes[3 * quarter :]) < 1.1 * max(sizes[quarter : 2 * quarter])


def arrays_in(value, name=""):
    if isinstance(value, list):
        yield name, value
    for key, each in value.items() if isinstance(value, dict) else ():
        yield from arrays_in(each, key)
    for each in value if isinstance(value, list) else ():
        yield from arrays_in(each, f"{name}[]")


@pytest.mark.parametrize(
    ("game", "options", "expected"),
    [
        ("life-style", {"advanced": True, "rounds": 8}, {"sprites", "translations"}),
        ("life-choice", {"road": "Standard road"}, {"hand", "discards", "dice", "food", "sprites"}),
        ("life-choice", {"encounters": "hard-choices"}, {"translations", "memories"}),
    ],
)
async def test_an_array_in_a_state_is_a_list_of_like_things(tmp_path, game, options, expected):
    pack = read_pack(SAMPLES / "pack-1-translated", tmp_path, lambda *_: None)
    evening = Evening(offered=games_with([pack], [read_road(SAMPLES / "road-2-translated.toml")]))
    states = await states_of(evening.table(game, **options))
    evening.close()
    arrays = [each for state in states for each in arrays_in(json.loads(state))]
    kinds = {(name, type(each)) for name, array in arrays for each in array if each is not None}
    assert {name for name, kind in kinds if kind is dict} >= expected
    assert {name for name, kind in kinds if kind is list} <= {"offered_by"}  # Lists of seats.
    assert {a for a, one in kinds for b, other in kinds if a == b and one != other} == {"line"}


async def test_a_challenge_has_a_phase_of_its_own(evening):
    people = evening.table("life-choice")
    program = await Json().attach(people[0])
    play_until(people, in_phase("Defending"))
    program.talk.report()
    state = json.loads(program.wire.take()[-1])
    phase = state["view"]["phase"]
    assert (phase["type"], [phase["seat"]]) == ("defending", state["waiting"])
    assert state["view"]["fight"] == phase


@pytest.mark.parametrize("game", GAMES)
async def test_json_has_the_story_in_english_and_no_words_of_the_screens(evening, game):
    last = (await states_of(evening.table(game, 2)))[-1]
    winners, told = json.loads(last)["winners"], json.loads(last)["view"]["story"][-1]
    assert [piece for piece in told["line"] if isinstance(piece, int)] == winners
    assert "win" in told["line"][-1]
    assert '"template"' not in last


@pytest.mark.parametrize("game", GAMES)
def test_a_strategy_reads_the_story_in_english(game):
    heard = []

    def listening(view, actions, rng):
        heard.append(view.story[-1].line)
        return games()[game].characters[0].choose(view, actions, rng)

    end = play_out(games()[game], [listening] * 2, seed=1)
    assert end.story[-1].line == (*end.phase.winners, " wins!")
    assert {type(piece) for line in heard for piece in line} == {str, int}


@pytest.mark.parametrize("game", GAMES)
def test_a_view_has_the_story_itself_and_no_copy(game):
    playing = Playing(games()[game], 2)
    assert playing.view(0).story is playing.state.story
