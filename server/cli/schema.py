"""`gamenight schema`."""

import json
from argparse import Namespace

from gamenight.engine.game.registry import games
from gamenight.server.lines.json_schema import schema_of


def run(arguments: Namespace) -> int:
    print(json.dumps(schema_of(games()), indent=2))
    return 0
