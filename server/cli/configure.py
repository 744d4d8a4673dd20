"""From flags to a `Config`."""

import os
from argparse import Namespace
from getpass import getpass

from gamenight.engine.content.files import read_text
from gamenight.engine.game import Refusal
from gamenight.server.admission import Limits
from gamenight.server.cli.content import load_games
from gamenight.server.config import Config
from gamenight.server.store.folder import DataFolder


def configure(arguments: Namespace) -> Config:
    notes: list[str] = []
    return Config(
        folder=DataFolder(arguments.data_dir),
        games=load_games(arguments, notes),
        notes=notes,
        seed=arguments.seed,
        bot_pace=arguments.bot_pace,
        host=arguments.host,
        port=arguments.port,
        address=arguments.address_shown,
        password=_password(arguments),
        authorized_keys=arguments.authorized_keys,
        limits=Limits(arguments.max_connections, arguments.max_per_address),
    )


def _password(arguments: Namespace) -> str | None:
    """It is never a flag's value, where other users could read it."""
    if arguments.ask_password:
        password, source = getpass("Password for players: "), "that you typed"
    elif path := arguments.password_file:
        password, source = read_text(path, 4096).partition("\n")[0], f"in {path}"
    elif "GAMENIGHT_PASSWORD" in os.environ:
        password, source = os.environ["GAMENIGHT_PASSWORD"], "in GAMENIGHT_PASSWORD"
    else:
        return None
    if not password.strip() or not password.isprintable():
        raise Refusal(f"The password {source} is empty, or holds a control character.")
    return password
