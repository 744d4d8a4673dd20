"""`gamenight join`."""

import asyncio
from argparse import Namespace

from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.refusal import Refusal
from gamenight.server.cli.ssh_client import Destination, connect
from gamenight.server.lan import discovery
from gamenight.server.store.folder import DataFolder
from gamenight.tui.frame.local_controls import NOTHING_NEARBY


def run(arguments: Namespace) -> int:
    destination = Destination.read(arguments.address or _ask())
    return connect(destination, DataFolder(arguments.data_dir), arguments.table)


def _ask() -> str:
    print("Looking for games on this network…", flush=True)
    found = {str(number): game for number, game in enumerate(asyncio.run(discovery.nearby()), 1)}
    for number, game in found.items():
        print(f"{number}. {game.name}, at {game.address}")
    if not found:
        print(ENGLISH.text(NOTHING_NEARBY))
    try:
        answer = input("Which number, or what address? [1] " if found else "Address: ").strip()
    except EOFError:
        raise Refusal("No address was given. Try: gamenight join ADDRESS") from None
    chosen = found.get(answer or "1")
    if not chosen and answer.isdigit():
        raise Refusal(f"No game has the number {answer}.")
    return chosen.address if chosen else answer
