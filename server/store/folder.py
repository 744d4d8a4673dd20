"""The data folder.

Hosted tables and this machine's own tables have a database each, so hot-seat play is saved even
while a server runs. One server has the first. Any number of terminals share the second.
"""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path, PurePath
from typing import Literal

import filelock
import platformdirs

from gamenight.engine.words.refusal import Refusal
from gamenight.server.store.journal import SqliteJournal, is_older

Role = Literal["server", "local"]

_SHARE = re.compile(r"\\\\(?![?.]\\[a-z]:)", re.IGNORECASE)
r"""How the drive `\\server\share` begins. `\\?\C:` is this machine's own."""


def check_is_on_this_machine(folder: PurePath) -> None:
    if _SHARE.match(folder.drive):
        raise Refusal(
            f"The data folder {folder} is on a network drive, where SQLite cannot keep games "
            "safely. Choose a --data-dir on this machine's own disk."
        )


class DataFolder:
    def __init__(self, path: Path | None) -> None:
        chosen = path or os.environ.get("GAMENIGHT_DATA_DIR")
        self.path = Path(chosen or platformdirs.user_data_dir("gamenight", appauthor=False))
        self.is_the_usual_one = not chosen

    def file(self, name: str) -> Path:
        self.path.mkdir(parents=True, exist_ok=True, mode=0o700)
        return self.path / name

    @contextmanager
    def journal(self, role: Role) -> Iterator[SqliteJournal]:
        """With the tables that no other gamenight has open."""
        check_is_on_this_machine(self.path.resolve())
        keeper, lock = next((n, lock) for n in count(1) if (lock := self._try_to_lock(role, n)))
        try:
            path = self.file(f"{role}.db")
            if keeper > 1 and (role == "server" or is_older(path)):
                raise self._in_use()
            with closing(SqliteJournal(path, keeper=keeper)) as journal:
                journal.take_over_tables(partial(self._has_ended, role))
                yield journal
        finally:
            lock.release()

    @contextmanager
    def beside_any_server(self, role: Role) -> Iterator[SqliteJournal]:
        """For erasing. A gamenight that is running notices by itself."""
        check_is_on_this_machine(self.path.resolve())
        if is_older(path := self.file(f"{role}.db")) and not self._has_ended(role, 1):
            raise self._in_use()
        with closing(SqliteJournal(path)) as journal:
            yield journal

    def erase_game(self, role: Role, match: str) -> None:
        with self.beside_any_server(role) as journal:
            journal.erase_game(match)

    def _try_to_lock(self, role: Role, keeper: int) -> filelock.BaseFileLock | None:
        lock = filelock.FileLock(self.file(f"{role}{keeper if keeper > 1 else ''}.lock"))
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            return None
        return lock

    def _has_ended(self, role: Role, keeper: int) -> bool:
        if lock := self._try_to_lock(role, keeper):
            lock.release()
        return lock is not None

    def _in_use(self) -> Refusal:
        return Refusal(
            f"The data folder {self.path} is in use by another gamenight. "
            "Stop that one, or choose another --data-dir."
        )

    def archive(self, role: Role) -> SqliteJournal:
        """A database to read only. That needs no lock."""
        check_is_on_this_machine(self.path.resolve())
        return SqliteJournal(self.path / f"{role}.db", read_only=True)
