"""`--pack` and `gamenight pack`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from gamenight.engine.game.game import Progress
from gamenight.engine.life_style.content.packs.listing import Report
from gamenight.engine.life_style.game import LifeStyle
from gamenight.engine.life_style.rules.cards import Pack
from gamenight.engine.life_style.rules.model import BUILT_IN
from gamenight.engine.words.message import Words, say, sentences
from gamenight.server.cli.games import (
    AddCommand,
    CommandLine,
    add_path,
    check_distinct,
    progress_bar,
)
from gamenight.server.store.folder import DataFolder

_A_PACK = "a folder, a zip or a file of questions"


class LifeStyleCommandLine(CommandLine):
    def add_flags(self, group: Any) -> None:
        add_path(group, "--pack", "DIR", f"{_A_PACK}; repeatable", action="append")

    def add_commands(self, add_command: AddCommand, data_flags: ArgumentParser) -> None:
        help = "make or check a pack of questions and photos"
        pack = add_command("pack", help, "gamenight.server.life_style.pack_command")
        verbs = pack.add_subparsers(dest="verb", required=True)
        new = verbs.add_parser("new", help="write an example pack")
        add_path(new, "folder", "DIR", "a new folder")
        help = "say what a pack holds, or what is wrong"
        check = verbs.add_parser("check", help=help, parents=[data_flags])
        add_path(check, "folder", "DIR", _A_PACK)
        check.add_argument(
            "--preview", action="store_true", help="print its questions and pictures"
        )

    def game(self, arguments: Namespace, notes: list[str]) -> LifeStyle:
        packs = []
        for path in dict.fromkeys(getattr(arguments, "pack", ())):
            with progress_bar("Reading photos") as progress:
                pack, report = load_pack(path, DataFolder(arguments.data_dir), progress)
            packs.append(pack)
            notes += report.in_brief(pack.name)
        check_distinct("packs", [BUILT_IN, *(pack.name for pack in packs)])
        return LifeStyle(packs)

    def read_pictures(
        self, path: Path, data_dir: Path, progress: Progress
    ) -> Callable[[Any], Words]:
        pack, report = load_pack(path, DataFolder(data_dir), progress)

        def add_to(game: LifeStyle) -> Words:
            game.box.add(pack)
            added = say("The pack {name} is in the box.", name=pack.name)
            return sentences(added, *report.in_brief(pack.name))

        return add_to


def load_pack(path: Path, folder: DataFolder, progress: Progress) -> tuple[Pack, Report]:
    from gamenight.engine.life_style.content.packs.folder import read_pack  # It brings in Pillow.

    with suppress(RuntimeError):
        path = path.expanduser()
    report = Report()
    return read_pack(path, folder.file("thumbnails"), progress, report), report
