"""`--board` and `gamenight board`."""

from argparse import ArgumentParser, Namespace
from typing import Any, ClassVar

from gamenight.engine.life_choice.content.roads import read_road
from gamenight.engine.life_choice.game import LifeChoice
from gamenight.server.cli.games import AddCommand, CommandLine, add_path, check_distinct


class LifeChoiceCommandLine(CommandLine):
    simulated_options: ClassVar = {
        "road": {"metavar": "NAME", "help": "Life Choice's road, such as 'New road'"},
        "encounters": {
            "choices": ["printed", "hard-choices"],
            "help": "Life Choice's; default: printed",
        },
    }

    def add_flags(self, group: Any) -> None:
        add_path(group, "--board", "FILE", "offer a Life Choice road; repeatable", action="append")

    def add_commands(self, add_command: AddCommand, data_flags: ArgumentParser) -> None:
        help = "make or check a Life Choice road and its cards"
        board = add_command("board", help, "gamenight.server.life_choice.board_command")
        verbs = board.add_subparsers(dest="verb", required=True)
        new = verbs.add_parser("new", help="write an example road")
        add_path(new, "file", "FILE", "a new file")
        check = verbs.add_parser("check", help="check a road and show it")
        add_path(check, "file", "FILE", "a TOML file")

    def game(self, arguments: Namespace, notes: list[str]) -> LifeChoice:
        roads = [read_road(path, notes) for path in dict.fromkeys(getattr(arguments, "board", ()))]
        check_distinct("roads", [road.name for road in roads])
        return LifeChoice(roads)
