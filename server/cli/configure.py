"""From flags to a `Config`."""

import os
import shlex
import shutil
import subprocess
import sys
from argparse import Namespace
from getpass import getpass
from pathlib import Path

from gamenight.engine.reading.files import UNICODE_OR_WESTERN, read_text
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.languages import chosen
from gamenight.engine.words.refusal import Refusal
from gamenight.server.admission import Limits
from gamenight.server.cli.arguments import DEFAULT_WEB_PORT
from gamenight.server.cli.games import load_games
from gamenight.server.config import Config, WebConfig
from gamenight.server.store.folder import DataFolder


def configure(arguments: Namespace) -> Config:
    notes: list[str] = []
    folder = DataFolder(arguments.data_dir)
    return Config(
        folder=folder,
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
        web=_web(arguments),
        replay_command=_command("replay", folder),
        groups_command=_command("groups", folder),
        relay=arguments.relay,
        tunnel=arguments.tunnel,
        language=chosen(arguments.language) or ENGLISH,
    )


def _command(name: str, folder: DataFolder) -> str:
    """One that works in any shell here. From a checkout, `gamenight` is not on the path."""
    installed = shutil.which("gamenight")
    is_this_one = installed and Path(installed).resolve() == Path(sys.argv[0]).resolve()
    program = ["gamenight"] if is_this_one else [sys.executable, "-m", "gamenight.server"]
    words = [*program, name]
    if not folder.is_the_usual_one:
        words += ["--data-dir", str(folder.path.absolute())]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _web(arguments: Namespace) -> WebConfig | None:
    """`serve` opens this door only when it is told to, so that an upgrade opens none."""
    serving, port = arguments.module == "serve", arguments.web_port
    asked = arguments.web or port is not None
    if arguments.no_web and asked:
        raise Refusal("--no-web cannot go with --web or --web-port.")
    if arguments.no_web and arguments.tunnel:
        raise Refusal("--tunnel is for browsers, so it cannot go with --no-web.")
    if arguments.no_web or (serving and not (asked or arguments.relay or arguments.tunnel)):
        if arguments.public_url or arguments.trusted_proxy:
            raise Refusal("--public-url and --trusted-proxy are for browsers, so they need --web.")
        return None
    port = port if port is not None else DEFAULT_WEB_PORT if arguments.port else 0
    return WebConfig(port, serving, arguments.public_url, tuple(arguments.trusted_proxy))


def _password(arguments: Namespace) -> str | None:
    """It is never a flag's value, where other users could read it."""
    if arguments.ask_password:
        password, source = getpass("Password for players: "), "that you typed"
    elif path := arguments.password_file:
        text = read_text(path, 4096, UNICODE_OR_WESTERN)
        password, source = text.partition("\n")[0], f"in {path}"
    elif "GAMENIGHT_PASSWORD" in os.environ:
        password, source = os.environ["GAMENIGHT_PASSWORD"], "in GAMENIGHT_PASSWORD"
    else:
        return None
    if not password.strip() or not password.isprintable():
        raise Refusal(f"The password {source} is empty, or holds a control character.")
    return password
