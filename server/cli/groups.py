"""`gamenight groups`. It works beside a running server."""

import sys
from argparse import Namespace
from contextlib import closing
from datetime import date

from gamenight.engine.clock import LoopClock
from gamenight.engine.game.registry import games
from gamenight.engine.group.group import Group
from gamenight.engine.group.groups import erase_stored, stored_groups
from gamenight.engine.group.record import GroupRecord
from gamenight.engine.group.spreadsheet import results_as_csv
from gamenight.engine.reading.files import counted
from gamenight.engine.table.table import Services
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import printable
from gamenight.server.cli.local import own_language
from gamenight.server.store.folder import DataFolder


def run(arguments: Namespace) -> int:
    folder = DataFolder(arguments.data_dir)
    with closing(folder.archive("server")) as journal:
        records = list(stored_groups(journal))
        if not (arguments.group or arguments.results or arguments.erase):
            print("\n".join(map(_line, records)) or "There are no groups.")
            return 0
        named = [each for each in records if arguments.group in (each.id, each.name)]
        if len(named) != 1:
            raise Refusal("Give the id of one group, from the list that gamenight groups prints.")
        if arguments.results:
            group = Group(Services(games(), journal, LoopClock()), named[0])
            sys.stdout.buffer.write(results_as_csv(group, own_language() or ENGLISH).encode())
    if arguments.erase:
        with folder.beside_any_server("server") as journal:
            erase_stored(journal, games(), named[0])
        print(f"Erased {printable(named[0].name)}.")
    elif not arguments.results:
        print(_line(named[0]))
    return 0


def _line(record: GroupRecord) -> str:
    leaders = ", ".join(each.name for each in record.members if each.is_leader)
    size, since = counted(len(record.members), "member"), date.fromtimestamp(record.founded)
    return printable(f"{record.id}  {record.name}: {size}, led by {leaders}, since {since}")
