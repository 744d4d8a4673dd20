"""Groups, in the journal's database."""

import json
import sqlite3
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from gamenight.engine.art.art import Jpeg
from gamenight.engine.table.journal import StoredFact
from gamenight.server.store.schema import keep_photo

_UPDATE = "UPDATE groups SET record = ? WHERE id = ?"
"""It does not bring back a group that the owner has just erased, from another process."""


@dataclass(frozen=True)
class SqliteGroups:
    read: Callable[..., list[Any]]
    transaction: Callable[[], AbstractContextManager[sqlite3.Connection]]
    check_room_for_photos: Callable[[int], None]
    after_erasing: Callable[[], None]

    def records(self) -> dict[str, bytes]:
        if not self.read("SELECT 1 FROM sqlite_master WHERE name = 'groups'"):
            return {}  # An older database, which is only being read.
        return dict(self.read("SELECT id, CAST(record AS BLOB) FROM groups"))

    def write(self, group: str, record: bytes, *, is_new: bool = False) -> None:
        with self.transaction() as db:
            db.execute("INSERT INTO groups VALUES (?2, ?1)" if is_new else _UPDATE, (record, group))

    def erase(self, group: str) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM groups WHERE id = ?", (group,))
        self.after_erasing()

    def tables(self, group: str) -> dict[str, str]:
        query = "SELECT table_id, counted FROM group_tables WHERE group_id = ?"
        return dict(self.read(query, group))

    def count(self, group: str, table: str, match: str, facts: Sequence[StoredFact]) -> None:
        with self.transaction() as db:
            db.execute(
                "INSERT OR REPLACE INTO group_tables VALUES (?, ?, ?)", (group, table, match)
            )
            rows = [(group, *each) for each in facts]
            db.executemany("INSERT INTO group_facts VALUES (?, ?, ?, ?, ?)", rows)

    def facts(self, group: str) -> list[StoredFact]:
        query = """
            SELECT match, player, other, CAST(fact AS BLOB) FROM group_facts
            WHERE group_id = ? ORDER BY rowid
        """
        return self.read(query, group)

    def forget(self, group: str, record: bytes, names: Collection[str]) -> None:
        facts = """
            DELETE FROM group_facts WHERE group_id = ?1
            AND (player IN (SELECT value FROM json_each(?2))
                 OR other IN (SELECT value FROM json_each(?2)))
        """
        content = """
            DELETE FROM group_content WHERE group_id = ? AND id IN (SELECT value FROM json_each(?))
        """
        with self.transaction() as db:
            db.execute(_UPDATE, (record, group))
            for statement in (facts, content):
                db.execute(statement, (group, json.dumps(list(names))))
        self.after_erasing()

    def hand_over(self, group: str, record: bytes, old: str, new: str) -> None:
        with self.transaction() as db:
            db.execute(_UPDATE, (record, group))
            for column in ("player", "other"):
                statement = (
                    f"UPDATE group_facts SET {column} = ? WHERE group_id = ? AND {column} = ?"
                )
                db.execute(statement, (new, group, old))
        self.after_erasing()

    def add_content(
        self, group: str, record: bytes, id: str, stored: bytes, photos: Collection[Jpeg]
    ) -> None:
        self.check_room_for_photos(len(photos))
        with self.transaction() as db:
            db.execute(_UPDATE, (record, group))
            db.execute("INSERT INTO group_content VALUES (?, ?, ?)", (id, group, stored))
            for photo in photos:
                keep_photo(db, id, photo)

    def content(self, id: str) -> bytes:
        return bytes(self.read("SELECT stored FROM group_content WHERE id = ?", id)[0][0])
