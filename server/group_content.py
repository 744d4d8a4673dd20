"""Reading the files that a group's leaders add. That happens in a process of its own."""

import asyncio
import re
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from gamenight.engine.art.worker import WorkerProcess
from gamenight.engine.game.for_groups import Content, TakesContent
from gamenight.engine.group import content
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words, joined, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean

LARGEST_FILE = 80 * 2**20
READING_SECONDS = 120
TOO_LARGE = say(
    "That file was not added: {why}",
    why=say("it is larger than {most} MB.", most=LARGEST_FILE >> 20),
)


class ContentReader:
    def __init__(self) -> None:
        self._worker = WorkerProcess()
        self.places = asyncio.Semaphore(4)
        """Whoever holds one may have a file in memory."""
        self._turn = asyncio.Lock()

    def close(self) -> None:
        self._worker.close()

    async def add(self, session: Session, path: Path, data: bytes | None = None) -> Words:
        """With `data`, only the path's name counts. Returns what checking the file says."""
        (in_group := session.group_that_it_is_in()).check_is_a_leader()
        games = [(key, x) for key, x in session.games.items() if isinstance(x, TakesContent)]
        games.sort(key=lambda each: each[1].takes_any_file)
        job = partial(_read, [(key, game.content_reader) for key, game in games], path, data)
        try:
            async with self._turn, asyncio.timeout(READING_SECONDS):
                game, read = await self._worker.make(job)
        except (TimeoutError, RuntimeError, MemoryError):
            self._worker.close()
            self._worker = WorkerProcess()
            why = say("the server could not read it. Try a smaller copy.")
            raise Refusal(say("That file was not added: {why}", why=why)) from None
        if session.in_group is not in_group:
            raise Refusal(say("You are not in a group. Start one or join one first."))
        in_group.check_is_a_leader()
        return joined("\n", content.add(in_group.group, session.player.id, game, read).report)


def _read(
    readers: Sequence[tuple[str, str]], path: Path, data: bytes | None
) -> tuple[str, Content]:
    """What was sent is read from a folder of its own, under a name that cannot lead out of it."""
    if data is None:
        return _read_by_one_of(readers, path.expanduser())
    name = re.sub(r'[\\/:*?"<>|]', "_", clean(path.name)).lstrip(".")[-60:] or "file"
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, name)).write_bytes(data)

        def plainly(text: str) -> str:
            return text.replace(str(file), name)

        try:
            game, read = _read_by_one_of(readers, file)
        except Refusal as refusal:
            raise Refusal(plainly(str(refusal))) from None
        return game, read._replace(report=tuple(map(plainly, read.report)))


def _read_by_one_of(readers: Sequence[tuple[str, str]], path: Path) -> tuple[str, Content]:
    for game, reader in readers:
        if read := resolve_name(reader)(path):
            return game, read
    raise Refusal(f"{path.name}: no game here can use it.")
