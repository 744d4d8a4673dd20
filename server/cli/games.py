"""What a game adds to the command line: flags for its content, and commands of its own."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar

from gamenight.engine.game.game import AnyGame, Progress
from gamenight.engine.game.registry import shelf
from gamenight.engine.words.message import Words
from gamenight.engine.words.refusal import Refusal

AddCommand = Callable[[str, str, str], ArgumentParser]
"""Takes a command's name, its help, and the module whose `run` carries it out."""


class CommandLine:
    """This one adds nothing. Every start imports a game's own, so that should import little."""

    simulated_options: ClassVar[dict[str, dict[str, Any]]] = {}
    """Options of the game that `simulate` takes as flags, with what argparse is told of each."""

    def __init__(self, kind: type[AnyGame]) -> None:
        self.kind = kind

    def add_flags(self, group: Any) -> None:
        """To every command that plays. One that is not given must be left unset."""

    def add_commands(self, add_command: AddCommand, data_flags: ArgumentParser) -> None:
        pass

    def game(self, arguments: Namespace, notes: list[str]) -> AnyGame:
        """With the content that its flags name. `notes` gets what that goes on without."""
        return self.kind()

    def read_pictures(
        self, path: Path, data_dir: Path, progress: Progress
    ) -> Callable[[Any], Words]:
        """For a game with pictures, in a thread. The result adds them to a game, and says so."""
        raise NotImplementedError


def command_lines() -> dict[str, CommandLine]:
    return {
        kind.key: (resolve_name(kind.command_line) if kind.command_line else CommandLine)(kind)
        for kind in shelf().kinds
    }


def load_games(arguments: Namespace, notes: list[str]) -> dict[str, AnyGame]:
    return {key: each.game(arguments, notes) for key, each in command_lines().items()}


def add_path(parent: Any, name: str, metavar: str, help: str, **more: Any) -> None:
    parent.add_argument(name, type=Path, metavar=metavar, help=help, **more)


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


def check_distinct(what: str, names: Sequence[str]) -> None:
    for name in names:
        if names.count(name) > 1:
            raise Refusal(f"Two {what} are called {name}. Rename one, so that tables can choose.")
