"""`--board` and `gamenight board`."""

from argparse import ArgumentParser, Namespace
from typing import Any, ClassVar

from gamenight.engine.life_choice.content.boards import read_board
from gamenight.engine.life_choice.game import LifeChoice
from gamenight.engine.life_choice.rules.road import Road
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
        add_path(
            group, "--board", "FILE", "add a Life Choice road or cards; repeatable", action="append"
        )

    def add_commands(self, add_command: AddCommand, data_flags: ArgumentParser) -> None:
        help = "make or check a Life Choice road or sheet of cards"
        board = add_command("board", help, "gamenight.server.life_choice.board_command")
        verbs = board.add_subparsers(dest="verb", required=True)
        new = verbs.add_parser("new", help="write an example road, or cards if FILE ends in .csv")
        add_path(new, "file", "FILE", "a new file")
        check = verbs.add_parser("check", help="check a road or cards, and show them")
        add_path(check, "file", "FILE", "a TOML file, or a sheet")

    def game(self, arguments: Namespace, notes: list[str]) -> LifeChoice:
        paths = dict.fromkeys(getattr(arguments, "board", ()))
        boards = [read_board(path, notes) for path in paths]
        roads = [each for each in boards if isinstance(each, Road)]
        check_distinct("roads", [road.name for road in roads])
        return LifeChoice(roads, [each for each in boards if not isinstance(each, Road)])
