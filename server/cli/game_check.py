"""`gamenight game check`."""

import sys
import traceback
from argparse import Namespace

from gamenight.engine.game.registry import games, shelf
from gamenight.engine.words.refusal import Refusal
from gamenight.server.cli.games import progress_bar
from gamenight.server.testing import Fault, check_game


def run(arguments: Namespace) -> int:
    key, count = arguments.game, arguments.games
    if key not in games() and (error := shelf().broken.get(key)):
        traceback.print_exception(error)
        raise Refusal(f"{key} cannot be loaded, for the reason above.")
    if not (game := games().get(key)):
        installed = ", ".join(games())
        raise Refusal(
            f"{key} is not installed beside gamenight. Install its folder as its README says, "
            f"or try {installed}."
        )
    try:
        with progress_bar(f"Checking {game.title}") as progress:
            check_game(type(game), games=count, seed=arguments.seed or 0, progress=progress)
    except Fault as fault:
        if fault.__cause__:
            print("".join(traceback.format_exception(fault.__cause__)), file=sys.stderr)
        raise Refusal(str(fault)) from None
    print(f"{game.title}: nothing wrong in {count} random {'game' if count == 1 else 'games'}.")
    return 0
