"""The database's tables, and the steps from each version of them to the next."""

import base64
import binascii
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec

from gamenight.engine.art.art import Jpeg
from gamenight.engine.game.codec import encode
from gamenight.engine.words.message import fingerprint

_VERSION_1 = (
    "CREATE TABLE tables (id TEXT PRIMARY KEY, record BLOB NOT NULL)",
    "CREATE TABLE matches (id TEXT PRIMARY KEY, table_id TEXT NOT NULL, ended REAL, summary BLOB)",
    "CREATE INDEX matches_by_table ON matches (table_id)",
    """CREATE TABLE moves (
        match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
        number INTEGER NOT NULL,
        events BLOB NOT NULL,
        PRIMARY KEY (match, number)
    )""",
    """CREATE TABLE attendance (
        player TEXT NOT NULL,
        match TEXT NOT NULL REFERENCES matches,
        seats BLOB NOT NULL,
        PRIMARY KEY (player, match)
    )""",
    "CREATE INDEX attendance_by_match ON attendance (match)",
    "CREATE TABLE profiles (player TEXT PRIMARY KEY, profile BLOB NOT NULL)",
)

# A holder is a match or a table. A photo goes with its last one.
_VERSION_2 = (
    "CREATE TABLE photos (digest TEXT PRIMARY KEY, jpeg BLOB NOT NULL)",
    """CREATE TABLE photo_uses (
        holder TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (holder, digest)
    ) WITHOUT ROWID""",
    "CREATE INDEX uses_by_photo ON photo_uses (digest)",
    *(
        f"""CREATE TRIGGER {holders}_let_go AFTER DELETE ON {holders}
        BEGIN DELETE FROM photo_uses WHERE holder = old.id; END"""
        for holders in ("matches", "tables")
    ),
    """CREATE TRIGGER unused_photos_go AFTER DELETE ON photo_uses
    WHEN NOT EXISTS (SELECT 1 FROM photo_uses WHERE digest = old.digest)
    BEGIN DELETE FROM photos WHERE digest = old.digest; END""",
)

# What someone brought to a table's games, once no record says so. `keepers` has the gamenight
# that has each table open, where several share the database.
_VERSION_4 = (
    """CREATE TABLE left_behind (
        player TEXT NOT NULL, table_id TEXT NOT NULL, mark TEXT NOT NULL,
        PRIMARY KEY (player, table_id, mark)
    ) WITHOUT ROWID""",
    """CREATE TRIGGER nothing_is_left_behind AFTER DELETE ON matches
    WHEN NOT EXISTS (SELECT 1 FROM matches WHERE table_id = old.table_id)
    BEGIN DELETE FROM left_behind WHERE table_id = old.table_id; END""",
    """CREATE TABLE keepers (
        table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE, keeper INTEGER NOT NULL
    )""",
)

# A fact outlives a game that was ended early, which is not kept, so it has no reference to it.
_VERSION_5 = (
    "CREATE TABLE groups (id TEXT PRIMARY KEY, record BLOB NOT NULL)",
    """CREATE TABLE group_tables (
        group_id TEXT NOT NULL REFERENCES groups ON DELETE CASCADE,
        table_id TEXT NOT NULL, counted TEXT NOT NULL, PRIMARY KEY (group_id, table_id)
    ) WITHOUT ROWID""",
    """CREATE TABLE group_facts (
        group_id TEXT NOT NULL REFERENCES groups ON DELETE CASCADE,
        match TEXT NOT NULL, player TEXT NOT NULL, other TEXT NOT NULL, fact BLOB NOT NULL
    )""",
    "CREATE INDEX facts_by_group ON group_facts (group_id)",
    """CREATE TABLE group_content (
        id TEXT PRIMARY KEY, group_id TEXT NOT NULL REFERENCES groups ON DELETE CASCADE,
        stored BLOB NOT NULL
    )""",
    """CREATE TRIGGER content_lets_go AFTER DELETE ON group_content
    BEGIN DELETE FROM photo_uses WHERE holder = old.id; END""",
)

_HAD_A_SEAT = "CAST(seats AS TEXT) != '[]'"
IS_HELD = f"EXISTS (SELECT 1 FROM attendance WHERE match = matches.id AND {_HAD_A_SEAT})"
"""Whether a row of `matches` is in the history of someone who played it."""

# Nobody's text can look like this, since its quotation marks would be escaped.
_EMBEDDED = re.compile(rb'"jpeg":\{"data":"([A-Za-z0-9+/=]+)"}')


def bring_up_to_date(db: sqlite3.Connection, version: int) -> None:
    """In one transaction, so that a process killed here leaves the old version whole."""
    if not (steps := STEPS[version:]):
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in steps:
            step(db)
        db.execute(f"PRAGMA user_version = {len(STEPS)}")


def delete_unheld_games(db: sqlite3.Connection, table: str, on_show: str | None) -> int:
    """Delete the games of a table that are in nobody's history, and return how many there were."""
    query = f"SELECT id FROM matches WHERE table_id = ? AND id IS NOT ? AND NOT {IS_HELD}"
    unheld = db.execute(query, (table, on_show)).fetchall()
    db.executemany("DELETE FROM attendance WHERE match = ?", unheld)
    db.executemany("DELETE FROM matches WHERE id = ?", unheld)
    return len(unheld)


def keep_photo(db: sqlite3.Connection, holder: str, photo: Jpeg) -> None:
    if not db.execute("SELECT 1 FROM photos WHERE digest = ?", (photo.digest,)).fetchone():
        db.execute("INSERT INTO photos VALUES (?, ?)", (photo.digest, photo.data))
    db.execute("INSERT OR IGNORE INTO photo_uses VALUES (?, ?)", (holder, photo.digest))


def _execute(statements: Iterable[str], db: sqlite3.Connection) -> None:
    for statement in statements:
        db.execute(statement)


def _store_each_photo_once(db: sqlite3.Connection) -> None:
    _execute(_VERSION_2, db)
    rows = db.execute("SELECT rowid FROM moves WHERE instr(CAST(events AS TEXT), 'jpeg')")
    for (row,) in rows.fetchall():
        query = "SELECT match, CAST(events AS BLOB) FROM moves WHERE rowid = ?"
        match, events = db.execute(query, (row,)).fetchone()
        for embedded in set(_EMBEDDED.findall(events)):
            try:
                photo = Jpeg.of(base64.b64decode(embedded))
            except binascii.Error:  # A damaged move stays as it is.
                continue
            keep_photo(db, match, photo)
            events = events.replace(b'{"data":"%b"}' % embedded, encode(photo))
        db.execute("UPDATE moves SET events = ? WHERE rowid = ?", (events, row))


def _note_bans_and_scores(db: sqlite3.Connection) -> None:
    _name_the_bans(db)
    _note_the_scores(db)


def _note_the_scores(db: sqlite3.Connection) -> None:
    """Version 2 had Life Choice's road and Life Points only in the moves."""
    finished = "SELECT id, CAST(summary AS BLOB) FROM matches WHERE summary IS NOT NULL"
    moves = "SELECT CAST(events AS BLOB) FROM moves WHERE match = ? ORDER BY number"
    for match, stored in db.execute(finished).fetchall():
        with suppress(ValueError, LookupError, TypeError):  # A damaged game stays as it is.
            if (summary := msgspec.json.decode(stored))["game"] != "life-choice":
                continue
            rows = db.execute(moves, (match,))
            started, *events = (each for (row,) in rows for each in msgspec.json.decode(row))
            summary["course"] = {"road": started["road"]["name"], "encounters": "printed"}
            summary["scores"] = [3] * len(started["hands"])
            for change in (each for each in events if each["type"] == "life-changed"):
                summary["scores"][change["seat"]] += change["by"]
            db.execute("UPDATE matches SET summary = ? WHERE id = ?", (encode(summary), match))


def _name_the_bans(db: sqlite3.Connection) -> None:
    """Version 2 kept a table's bans in one list with no names, so they are lifted together."""
    for table, stored in db.execute("SELECT id, CAST(record AS BLOB) FROM tables").fetchall():
        with suppress(ValueError):  # A damaged table stays as it is.
            record = msgspec.json.decode(stored, type=dict)
            if banned := record.pop("banned", None):
                record["bans"] = [{"name": "earlier guests", "marks": banned}]
                db.execute("UPDATE tables SET record = ? WHERE id = ?", (encode(record), table))


def _delete_games_that_only_watchers_hold(db: sqlite3.Connection) -> None:
    """Their players have erased them. A column `holds`, which 1.2.0 added, is no longer read."""
    closed = "SELECT DISTINCT table_id FROM matches WHERE table_id NOT IN (SELECT id FROM tables)"
    for (table,) in db.execute(closed).fetchall():  # The lobby sees to the open ones.
        delete_unheld_games(db, table, None)


def _keep_tables_private(db: sqlite3.Connection) -> None:
    _execute(_VERSION_4, db)
    _delete_games_that_only_watchers_hold(db)
    records = {}
    for table, stored in db.execute("SELECT id, CAST(record AS BLOB) FROM tables").fetchall():
        with suppress(ValueError, LookupError, TypeError):  # A damaged table stays as it is.
            record = msgspec.json.decode(stored, type=dict)
            players = [each["player"] for each in record["members"] if each["player"]]
            record |= {"listed": False, "has_owners_content": True, "stand_ins": players}
            record["watchers"] = record.pop("onlookers", [])
            record["notes"] = [
                {"player": each.pop("player"), "name": each.pop("name"), "note": each}
                for each in record.pop("bystanders", ())
            ]
            db.execute("UPDATE tables SET record = ? WHERE id = ?", (encode(record), table))
            records[table] = record
    for match, table in db.execute("SELECT id, table_id FROM matches").fetchall():
        with suppress(ValueError, LookupError, TypeError):  # So does a damaged game.
            _note_who_may_have_brought_what(db, match, table, records.get(table, {}))


def _note_who_may_have_brought_what(
    db: sqlite3.Connection, match: str, table: str, record: dict[str, Any]
) -> None:
    """Version 3 forgot that once a thing had left its table. Any of the players may erase it."""
    query = "SELECT CAST(events AS BLOB) FROM moves WHERE match = ? AND instr(events, ?)"
    rows = db.execute(query, (match, b'"this table"')).fetchall()
    marks = {x for (row,) in rows for event in msgspec.json.decode(row) for x in _marks_in(event)}
    for each in record.get("brought", ()):
        marks.discard(each.get("photo") or fingerprint(each["text"].encode()))
    query = f"SELECT player FROM attendance WHERE match = ? AND {_HAD_A_SEAT}"
    players = {player for (player,) in db.execute(query, (match,))}
    if record.get("match") == match:
        players.update(record["stand_ins"])
    rows = [(player, table, mark) for player in players for mark in marks]
    db.executemany("INSERT OR IGNORE INTO left_behind VALUES (?, ?, ?)", rows)


def _marks_in(event: dict[str, Any]) -> Iterator[str]:
    if event["type"] != "dealt" or event["question"]["category"]["key"] != "this table":
        return
    mark = fingerprint(event["question"]["text"].encode())
    if event["question"].get("id", mark).endswith(mark):  # Those of the box have other ids.
        yield mark
    for picture in (side for card in event["pictures"] for side in card.values() if side):
        if photo := picture["art"].get("jpeg"):
            yield photo["sha256"]


STEPS: list[Callable[[sqlite3.Connection], None]] = [
    partial(_execute, _VERSION_1),
    _store_each_photo_once,
    _note_bans_and_scores,
    _keep_tables_private,
    partial(_execute, _VERSION_5),
]
"""Each makes the next version from the one before, so a database's version counts its steps."""
