"""The data folder.

Hosted tables and this terminal's own tables have a database each, with one owner each. That is
how hot-seat play is saved even while a server runs.
"""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

import filelock
import platformdirs

from gamenight.engine.words.refusal import Refusal
from gamenight.server.store.journal import SqliteJournal

Role = Literal["server", "local"]


class InUse(Refusal):
    """Another process owns this part of the folder."""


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
        lock = filelock.FileLock(self.file(f"{role}.lock"))
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise InUse(
                f"The data folder {self.path} is in use by another gamenight. "
                "Stop that one, or choose another --data-dir."
            ) from None
        try:
            with closing(SqliteJournal(self.file(f"{role}.db"))) as journal:
                yield journal
        finally:
            lock.release()

    def archive(self, role: Role) -> SqliteJournal:
        """A database to read only. That needs no lock."""
        return SqliteJournal(self.path / f"{role}.db", read_only=True)
