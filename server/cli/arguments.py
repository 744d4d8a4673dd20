"""Every command and flag."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

from gamenight.engine.table.invitation import Outside
from gamenight.engine.words.languages import AUTOMATIC, own_names
from gamenight.engine.words.refusal import Refusal
from gamenight.server.address import Address
from gamenight.server.admission import Limits
from gamenight.server.cli.games import add_path, command_lines

DEFAULT_PORT, DEFAULT_WEB_PORT = 2222, 8222

# Flags that several commands share get their defaults here, so that they work on either side of
# a command's name: a subcommand's own default would overwrite what came before it.
_SHARED_DEFAULTS = {
    "data_dir": None, "seed": None, "bot_pace": 1.0, "host": None,
    "port": DEFAULT_PORT, "ask_password": False, "password_file": None, "authorized_keys": None,
    "address_shown": None, "web": False, "no_web": False, "web_port": None, "public_url": "",
    "trusted_proxy": (), "relay": None, "tunnel": False, "language": AUTOMATIC, "plain": False,
    "max_connections": Limits.connections, "max_per_address": Limits.per_address,
}  # fmt: skip


def parse(argv: Sequence[str] | None) -> Namespace:
    arguments = parser().parse_args(argv)
    return Namespace(**_SHARED_DEFAULTS | vars(arguments))


def parser() -> ArgumentParser:
    data, content, serving, plain = _data(), _content(), _serving(), _plain()
    main = ArgumentParser(
        prog="gamenight",
        usage="gamenight [COMMAND] [options]",
        description="Game night in a terminal. With no command, it opens the home screen.",
        epilog="Each command has its own --help.",
        parents=[plain, data, content, serving],
    )
    main.add_argument(
        "--version", dest="module", action="store_const", const="version", help="print the version"
    )
    main.set_defaults(module="play", hosting=False)
    commands = main.add_subparsers(title="commands", metavar="COMMAND", prog="gamenight")

    def command(name: str, help: str, *parents: ArgumentParser, **defaults: Any) -> ArgumentParser:
        added = commands.add_parser(name, help=help, description=help, parents=parents)
        added.set_defaults(**{"module": name} | defaults)
        return added

    help = "play here and invite friends"
    command("host", help, plain, data, content, serving, module="play", hosting=True)
    command("serve", "run the server with no screen", data, content, serving)

    join = command("join", "find a game on the LAN and connect to it", plain, data)
    join.add_argument("address", nargs="?", metavar="ADDRESS", help="[NAME@]HOST[:PORT]")
    join.add_argument(
        "table", nargs="?", metavar="CODE", help="a table's code, or the server's invitation"
    )

    replay = command("replay", "list, watch, export or erase finished games", data)
    replay.add_argument("game", nargs="?", metavar="GAME", help="an id, 'last', or a replay file")
    add_path(replay, "--export", "FILE", "write a replay file for another machine")
    add_path(replay, "--html", "FILE", "write a one-page recap")
    replay.add_argument("--erase", action="store_true", help="erase that game, for everyone")
    _language(replay)

    groups = command("groups", "list the server's groups, get one's results, or erase it", data)
    groups.add_argument("group", nargs="?", metavar="GROUP", help="its id or its name")
    doing = groups.add_mutually_exclusive_group()
    doing.add_argument("--results", action="store_true", help="print its results as CSV")
    doing.add_argument("--erase", action="store_true", help="erase it, for everyone")

    games = command_lines()
    for each in games.values():
        each.add_commands(lambda name, help, module: command(name, help, module=module), data)

    simulate = command("simulate", "measure a game's balance with bots", data, content)
    simulate.add_argument("game", metavar="GAME", help=" or ".join(games))
    simulate.add_argument("--games", type=_whole_number(1, 10**7), default=500, help="default: 500")
    simulate.add_argument("--players", type=_whole_number(1, 99), help="default: 4")
    help = "play your own function against the game's bots, and report how often it wins"
    simulate.add_argument("--bot", metavar="MODULE:FUNCTION", help=help)
    for name, told in (x for each in games.values() for x in each.simulated_options.items()):
        simulate.add_argument(f"--{name}", **told)
    simulate.add_argument("--json", action="store_true", help="print JSON, not a table")

    about_games = command("game", "write a game of your own, or check one")
    verbs = about_games.add_subparsers(title="commands", metavar="COMMAND", required=True)
    help = "write a package with a small, whole game to start from"
    new = verbs.add_parser("new", help=help, description=help)
    add_path(new, "folder", "DIR", "a new folder, whose name becomes the game's")
    new.set_defaults(module="game_new")
    help = "play an installed game at random, and name what is wrong with it"
    check = verbs.add_parser("check", help=help, description=help)
    check.add_argument("game", metavar="KEY", help=" or ".join(games))
    check.add_argument("--games", type=_whole_number(1, 10**6), default=20, help="default: 20")
    check.add_argument("--seed", type=int, default=SUPPRESS, help="the first game's (default: 0)")
    check.set_defaults(module="game_check")

    command("schema", "print the JSON Schema of every message, view and action")
    completion = command("completion", "print a script that completes this command in a shell")
    completion.add_argument("shell", choices=["bash", "zsh", "tcsh"])
    return main


def _plain() -> ArgumentParser:
    shared = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    help = "play in plain lines, for screen readers"
    shared.add_argument("--plain", action="store_true", help=help)
    return shared


def _data() -> ArgumentParser:
    shared = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    add_path(shared, "--data-dir", "DIR", "where games and keys are kept (or GAMENIGHT_DATA_DIR)")
    return shared


def _content() -> ArgumentParser:
    shared = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    group = shared.add_argument_group("content")
    for each in command_lines().values():
        each.add_flags(group)
    group.add_argument("--seed", type=int, metavar="N", help="fix the luck, for tests and demos")
    group.add_argument(
        "--bot-pace", type=_pace, metavar="X", help="scale the bots' pauses; 0 for none"
    )
    return shared


def _serving() -> ArgumentParser:
    shared = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    _language(shared)
    group = shared.add_argument_group("hosting")
    group.add_argument("--host", metavar="H", help="the address to listen on (default: all)")
    shown = "the address or name to show friends, with :PORT if SSH has another port outside"
    group.add_argument("--address", dest="address_shown", type=_outside, metavar="A", help=shown)
    group.add_argument(
        "--port", type=_whole_number(0, 65535), metavar="N", help=f"default: {DEFAULT_PORT}"
    )
    group.add_argument(
        "--ask-password", action="store_true", help="prompt for a password (or GAMENIGHT_PASSWORD)"
    )
    add_path(group, "--password-file", "FILE", "read the password from this file's first line")
    add_path(group, "--authorized-keys", "FILE", "let in the SSH keys that are listed here")
    for flag, default in (("connections", Limits.connections), ("per-address", Limits.per_address)):
        help = f"default: {default}"
        group.add_argument(f"--max-{flag}", type=_whole_number(1, 10**5), metavar="N", help=help)
    group = shared.add_argument_group("browsers")
    group.add_argument("--web", action="store_true", help="serve browsers too, as host does")
    group.add_argument("--no-web", action="store_true", help="serve no browsers")
    help = f"default: {DEFAULT_WEB_PORT}"
    group.add_argument("--web-port", type=_whole_number(0, 65535), metavar="N", help=help)
    help = "where friends far away reach this server, such as https://games.example.org"
    group.add_argument("--public-url", type=_url, metavar="URL", help=help)
    help = "believe this proxy's X-Forwarded-For; an address or a network; repeatable"
    group.add_argument("--trusted-proxy", type=_network, action="append", metavar="A", help=help)
    group = shared.add_argument_group("friends far away (a password is made if you give none)")
    help = "let friends in through an SSH server that you can log in to: [USER@]HOST[:PORT]"
    group.add_argument("--relay", type=_relay, metavar="ADDRESS", help=help)
    help = "let browsers in through a Cloudflare quick tunnel; needs cloudflared"
    group.add_argument("--tunnel", action="store_true", help=help)
    return shared


def _language(parent: ArgumentParser) -> None:
    parent.add_argument(
        "--language",
        choices=[AUTOMATIC, *own_names()],
        default=SUPPRESS,
        help="for players whose shell or browser asks for none of these (default: en)",
    )


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isascii() and text.isdigit() and least <= int(text) <= most):
            raise ArgumentTypeError(f"expected a whole number from {least} to {most}")
        return int(text)

    return read


def _outside(text: str) -> Outside:
    with suppress(ValueError):
        return Outside(str(ip_address(text)))
    with suppress(Refusal):
        user, host, port = Address.read(text)
        if not user and host.isascii():
            return Outside(host, port)
    raise ArgumentTypeError("expected an IP address or a host name, and then :PORT if you like")


def _relay(text: str) -> str:
    try:
        Address.read(text)
    except Refusal as refusal:
        raise ArgumentTypeError(str(refusal)) from None
    return text


def _url(text: str) -> str:
    found = re.fullmatch(r"(https?)://([\w.-]+|\[[\da-f:]+])(:\d{1,5})?/?", text.lower(), re.ASCII)
    if not found:
        raise ArgumentTypeError("expected http://NAME or https://NAME, with no path")
    usual = {"http": ":80", "https": ":443"}[found[1]]
    return f"{found[1]}://{found[2]}{'' if found[3] in (None, usual) else found[3]}"


def _network(text: str) -> IPv4Network | IPv6Network:
    with suppress(ValueError):
        return ip_network(text)
    raise ArgumentTypeError("expected an IP address, or a network such as 10.0.0.0/8")


def _pace(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 10:
            return float(text)
    raise ArgumentTypeError("expected a number from 0 to 10")
