"""The server's password. It is never a flag's value, where other users could read it."""

import os
from argparse import Namespace
from getpass import getpass

from gamenight.engine.content.files import read_text
from gamenight.engine.game import Refusal


def read_password(arguments: Namespace) -> str | None:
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
