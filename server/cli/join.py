"""`gamenight join`."""

import asyncio
import select
import sys
from argparse import Namespace

from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.refusal import Refusal
from gamenight.server.cli.ssh_client import Destination, connect
from gamenight.server.lan import discovery
from gamenight.server.store.folder import DataFolder
from gamenight.tui.frame.local_controls import NOTHING_NEARBY, Nearby

_POLL_SECONDS = 0.05


def run(arguments: Namespace) -> int:
    destination = Destination.read(arguments.address) if arguments.address else asyncio.run(_ask())
    folder = DataFolder(arguments.data_dir)
    return connect(destination, folder, arguments.table, plain=arguments.plain)


class _Listing:
    """The games that have answered. Each keeps its number, even if it goes and comes back."""

    def __init__(self) -> None:
        self._numbers: dict[Nearby, int] = {}
        self._games: dict[int, Nearby] = {}

    def show(self, found: list[Nearby]) -> None:
        numbers, before = self._numbers, self._games
        self._games = now = {numbers.setdefault(e, len(numbers) + 1): e for e in found}
        lines = [f"{n}. {e.name} has gone." for n, e in before.items() if n not in now]
        lines += [f"{n}. {e.name}, at {e.address}" for n, e in now.items() if n not in before]
        if found and not lines:
            return
        # The empty line keeps these clear of an address that is half typed.
        print("", *lines or [ENGLISH.text(NOTHING_NEARBY)], sep="\n", flush=True)

    def chosen_by(self, answer: str) -> Destination | None:
        """None while that game has not answered."""
        if answer and not answer.isdecimal():
            return Destination.read(answer)
        if answer and not (len(answer) < 4 and int(answer)):
            raise Refusal(f"No game has the number {answer}.")
        game = self._games.get(int(answer) if answer else min(self._games, default=1))
        return Destination.read(game.address) if game else None


async def _ask() -> Destination:
    print("Looking for games on this network…")
    print("Type a game's number or an address. Enter alone takes the first game.", flush=True)
    news: asyncio.Queue[list[Nearby]] = asyncio.Queue()
    looking = asyncio.create_task(discovery.look(news.put_nowait))
    listing, answer, by_hand = _Listing(), None, sys.stdin.isatty()
    while not looking.done():
        await asyncio.sleep(_POLL_SECONDS)
        while not news.empty():
            listing.show(news.get_nowait())
        # A person may change their mind. A pipe gives one answer, and the rest is for the game.
        typed = _typed_line() if answer is None or by_hand else None
        answer = answer if typed is None else typed
        try:
            if answer is not None and (destination := listing.chosen_by(answer)):
                return destination
        except Refusal as refusal:
            if not by_hand:
                raise
            print(refusal, flush=True)
            answer = None
        else:
            if typed is not None:
                print(f"Waiting for {f'game {typed}' if typed else 'a game'}…", flush=True)
    return looking.result()


def _typed_line() -> str | None:
    """It reads no further than the line, and leaves no thread waiting for keys meant for ssh."""
    if sys.platform == "win32":
        import msvcrt

        ready = msvcrt.kbhit() or not sys.stdin.isatty()
    else:
        ready = bool(select.select([sys.stdin], [], [], 0)[0])
    if not ready:
        return None
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as unbuffered:
        line = unbuffered.readline()
    if not line:
        raise Refusal("No address was given. Try: gamenight join ADDRESS")
    return line.decode(sys.stdin.encoding, "replace").strip()
