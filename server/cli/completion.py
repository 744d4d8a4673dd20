"""`gamenight completion`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import shtab

from gamenight.server.cli.arguments import parser


def run(arguments: Namespace) -> int:
    _mark_paths(main := parser())
    print(shtab.complete(main, arguments.shell))
    return 0


def _mark_paths(command: ArgumentParser) -> None:
    """Done here, so that no other command waits for shtab to load."""
    for action in command._actions:
        if action.type is Path:
            vars(action)["complete"] = shtab.DIRECTORY if action.metavar == "DIR" else shtab.FILE
        elif isinstance(action.choices, dict):
            for subcommand in action.choices.values():
                _mark_paths(subcommand)
