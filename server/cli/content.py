"""Loading the packs and roads that the command line names."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from gamenight.engine.game.game import AnyGame, Progress
from gamenight.engine.game.registry import games
from gamenight.engine.life_choice.content.roads import read_road
from gamenight.engine.life_style.content.packs.report import Report
from gamenight.engine.life_style.rules.cards import Pack
from gamenight.engine.life_style.rules.model import BUILT_IN
from gamenight.engine.words.refusal import Refusal
from gamenight.server.store.folder import DataFolder


def load_games(arguments: Namespace, notes: list[str]) -> dict[str, AnyGame]:
    """`notes` gets what the packs go on without."""
    folder, packs = DataFolder(arguments.data_dir), []
    roads = [read_road(path) for path in dict.fromkeys(arguments.board)]
    for path in dict.fromkeys(arguments.pack):
        with progress_bar("Reading photos") as progress:
            pack, report = load_pack(path, folder, progress)
        packs.append(pack)
        notes += report.in_brief(pack.name)
    _check_distinct("roads", [road.name for road in roads])
    _check_distinct("packs", [BUILT_IN, *(pack.name for pack in packs)])
    return games(packs=packs, roads=roads)


def load_pack(path: Path, folder: DataFolder, progress: Progress) -> tuple[Pack, Report]:
    from gamenight.engine.life_style.content.packs.folder import read_pack  # It brings in Pillow.

    with suppress(RuntimeError):
        path = path.expanduser()
    report = Report()
    return read_pack(path, folder.file("thumbnails"), progress, report), report


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """On standard error, and only if that is a terminal."""
    import rich.console
    import rich.progress

    console = rich.console.Console(stderr=True)
    with rich.progress.Progress(
        console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _check_distinct(what: str, names: Sequence[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise Refusal(f"Two {what} are called {name}. Rename one, so that tables can choose.")
