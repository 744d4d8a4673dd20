"""All that is sent and received in JSON fits the schema that `gamenight schema` prints."""

import json
from functools import cache
from random import Random

import pytest
from jsonschema import Draft202012Validator

from gamenight.engine import games
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.server.cli import main
from gamenight.server.lines.json_schema import schema_of
from gamenight.server.starter.game import MyGame
from tests.support.games import games_with
from tests.support.process import SAMPLES
from tests.support.ssh import in_step, move

TABLES = [
    ("life-style", {"advanced": True, "rounds": 2}),
    ("life-style", {"reveal": "together", "rounds": 1, "packs": ["pack-1"]}),
    ("life-choice", {"encounters": "hard-choices"}),
    ("my-game", {"rounds": 3}),
]


def closed(schema):
    """The printed one allows fields that a later release may add. This one allows none."""
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    more = {"additionalProperties": False} if "properties" in schema and "type" in schema else {}
    return more | {key: closed(each) for key, each in schema.items()}


@cache
def validator(name):
    whole = closed(schema_of(games() | {"my-game": MyGame()}))
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": whole["$defs"]})


def test_the_command_prints_a_valid_schema_that_tells_of_each_views_fields(capsys):
    assert main(["schema"]) == 0
    Draft202012Validator.check_schema(schema := json.loads(capsys.readouterr().out))
    cards = schema["$defs"]["life-choice.Figure"]["properties"]["cards"]
    assert (cards["type"], cards["description"][:24]) == ("integer", "How many are in the hand")
    untyped = [
        (name, field)
        for name, each in schema["$defs"].items()
        for field, told in each.get("properties", {}).items()
        if not told.keys() - {"description"}
    ]
    assert untyped == []


@pytest.mark.parametrize(("game", "options"), TABLES)
async def test_real_traffic_fits_it(serve, tmp_path, game, options):
    offered = games_with([read_pack(SAMPLES / "pack-1", tmp_path, lambda *_: None)]) | {
        "my-game": MyGame()
    }
    clients = await serve(offered=offered)
    ann, *_ = programs = await clients.table(game, ("ann", "ben"), **options)
    guest, rng = await clients.program("cy", key=None), Random(0)
    await guest.ask("watch", table=ann.state["table"])
    for kind, fields in [("say", {"text": "Hi"}), ("react", {"feeling": "wow"}), ("dance", {})]:
        await ann.ask(kind, **fields)
    await in_step(programs)
    while not ann.state["winners"]:
        await move(programs, rng)
    await ann.ask("replay", id=(await ann.ask("history"))["games"][0]["summary"]["id"])
    await ann.ask("leave")
    lines = dict.fromkeys((ann.all_received + guest.all_received).splitlines()[:-1])
    messages = list(map(json.loads, lines))
    kinds = {"hello", "state", "tables", "history", "replay", "done", "error"}
    assert {each["type"] for each in messages} == kinds
    states = [each for each in messages if each["type"] == "state" and each["view"]]
    phases = {str(each["view"].get("phase", {}).get("type")): each for each in states}
    for message in (*(x for x in messages if x not in states), *states[::15], *phases.values()):
        validator("received").validate(message)
    for state in phases.values():
        validator(f"{game}.view").validate(state["view"])
        for action in state["actions"][:5]:
            validator(f"{game}.action").validate(action)
            validator("sent").validate({"type": "act", "action": action})
    validator(f"{game}.options").validate(options)
    assert not validator(f"{game}.view").is_valid(states[0]["view"] | {"more": 1})
    assert not validator("sent").is_valid({"type": "join"})
