"""The journal, in SQLite.

A commit waits for the disk, so a move that was shown survives a power cut. Several processes may
share one database. Each is then the keeper of the tables that it has open.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from gamenight.engine.art.art import Jpeg
from gamenight.engine.faults import log
from gamenight.engine.game.codec import decoder, encode
from gamenight.engine.table import seating
from gamenight.engine.table.journal import Finish, Move
from gamenight.engine.table.record import Attendance, Profile, Record, Summary
from gamenight.engine.words.message import say, sentences
from gamenight.engine.words.refusal import Refusal
from gamenight.server.store import schema
from gamenight.server.store.groups import SqliteGroups

T = TypeVar("T")

HISTORY_SHOWN = 500
MOST_PHOTOS = 10_000
"""Past this many in all, guests can bring no more."""

_SETTINGS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON; -- Without it, macOS leaves a commit in the cache of the disk.
PRAGMA foreign_keys = ON;
PRAGMA busy_timeout = 200;
PRAGMA secure_delete = ON; -- An erased history is overwritten, not left in free pages.
"""

_RELEASE_OTHER_PHOTOS = "DELETE FROM photo_uses WHERE holder = ? AND NOT instr(?, digest)"

_RELEASE_UNNAMED_PHOTOS = """
DELETE FROM photo_uses WHERE holder = ?1
AND NOT EXISTS (SELECT 1 FROM moves WHERE match = ?1 AND instr(CAST(events AS TEXT), digest))
"""
_WITH_KEEPERS = """
SELECT id, record, coalesce(keeper, 1) AS keeper FROM tables LEFT JOIN keepers ON table_id = id
"""

_DAMAGE_ADVICE = "It was left as it is. Restore a backup, or move it away to start with no games."
_OWNERSHIP_ADVICE = "The data folder and its files must belong to the user who runs gamenight."


class SqliteJournal:
    def __init__(self, path: Path | None, *, read_only: bool = False, keeper: int = 1) -> None:
        """With no path, nothing outlasts the process."""
        self.erasures, self._keeper = 0, keeper
        self._data_version = 0
        self.groups = SqliteGroups(
            self._read, self._transaction, self._check_room_for_photos, self._after_erasing
        )
        self._reading_a_photo = threading.Lock()
        try:
            if path and not read_only and not path.exists():
                _create(path)
            version = _version(path) if path and path.exists() else 0
            if version > (known := len(schema.STEPS)):
                raise Refusal(
                    f"{path} was written by a newer gamenight (format {version}; this one reads "
                    f"{known}). It was left untouched. Upgrade, or choose another --data-dir."
                )
            if path and read_only and version:
                self.connection = _read_only(path)
                return
            on_disk = path if path and not read_only else None
            self.connection = sqlite3.connect(on_disk or ":memory:", check_same_thread=False)
            self.connection.executescript(_SETTINGS)
            if on_disk:
                _check_integrity(on_disk, self.connection)
            schema.bring_up_to_date(self.connection, version)
            self._shrink_from_now_on()
        except sqlite3.OperationalError as error:
            is_barred = error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY"))
            advice = f" {_OWNERSHIP_ADVICE}" if is_barred else ""
            raise Refusal(f"Cannot open {path}: {error}.{advice}") from None
        except sqlite3.Error as error:
            raise Refusal(f"{path} is damaged: {error}. {_DAMAGE_ADVICE}") from None

    def close(self) -> None:
        with self._reading_a_photo:
            self.connection.close()

    def write(self, record: Record, move: Move | None = None, finish: Finish | None = None) -> None:
        with self._transaction() as db:
            self._save(db, record)
            if not move:
                db.execute(_RELEASE_OTHER_PHOTOS, (record.id, _photos_at(record)))
            in_mid_game = move and move.number
            deleted = not in_mid_game and schema.delete_unheld_games(db, record.id, record.match)
            if move and move.number == 0:
                ids = record.match, record.id
                db.execute("INSERT INTO matches VALUES (?, ?, NULL, NULL)", ids)
            if move:
                row = (record.match, move.number, move.events)
                db.execute("INSERT INTO moves VALUES (?, ?, ?)", row)
                for photo in move.photos:
                    schema.keep_photo(db, str(record.match), photo)
            if finish:
                ending = (finish.summary.ended, encode(finish.summary), record.match)
                db.execute("UPDATE matches SET ended = ?, summary = ? WHERE id = ?", ending)
                db.executemany(
                    "INSERT INTO attendance (player, match, seats) VALUES (?, ?, ?)",
                    [(who, record.match, encode(seats)) for who, seats in finish.audience.items()],
                )
        if deleted:
            self.scrub()

    def keep_photo(self, record: Record, photo: Jpeg) -> None:
        self._check_room_for_photos(1)
        with self._transaction() as db:
            self._save(db, record)
            schema.keep_photo(db, record.id, photo)

    def forget(self, record: Record) -> None:
        note = """
            INSERT OR IGNORE INTO left_behind SELECT ?1, ?2, ?3
            WHERE EXISTS (SELECT 1 FROM matches WHERE table_id = ?2)
        """
        with self._transaction() as db:
            db.execute("DELETE FROM tables WHERE id = ?", (record.id,))
            schema.delete_unheld_games(db, record.id, None)
            db.executemany(note, [(each.player, record.id, each.mark) for each in record.brought])
        self.scrub()

    def left_behind(self, player: str) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        query = "SELECT table_id, mark FROM left_behind WHERE player = ?"
        for table, mark in self._read(query, player):
            found.setdefault(table, set()).add(mark)
        return found

    def matches_at(self, table: str) -> list[str]:
        return [row[0] for row in self._read("SELECT id FROM matches WHERE table_id = ?", table)]

    def rewrite(self, match: str, moves: Mapping[bytes, bytes]) -> None:
        update = "UPDATE moves SET events = ? WHERE match = ? AND CAST(events AS BLOB) = ?"
        with self._transaction() as db:
            db.executemany(update, [(new, match, old) for old, new in moves.items()])
            db.execute(_RELEASE_UNNAMED_PHOTOS, (match,))
        self._after_erasing()

    def tables(self) -> list[bytes]:
        query = f"SELECT CAST(record AS BLOB) FROM ({_WITH_KEEPERS}) WHERE keeper = ?"
        return [row[0] for row in self._read(query, self._keeper)]

    def take_over_tables(self, has_ended: Callable[[int], bool]) -> None:
        """Become the keeper of those whose own keeper has ended."""
        query = f"SELECT id, keeper FROM ({_WITH_KEEPERS}) WHERE keeper != ?"
        with self._transaction() as db:
            db.execute("BEGIN IMMEDIATE")
            for table, keeper in db.execute(query, (self._keeper,)).fetchall():
                if has_ended(keeper):
                    db.execute(
                        "INSERT OR REPLACE INTO keepers VALUES (?, ?)", (table, self._keeper)
                    )

    def seats(self, player: str) -> bool:
        """Whether an open table keeps a seat for this player."""
        records = self._decoded(Record, "SELECT CAST(record AS BLOB) FROM tables")
        return any(
            player in (*seating.people(each), each.host_needs_no_seat and each.host)
            for each in records
        )

    def moves(self, match: str, *, whole: bool = True) -> list[bytes]:
        query = "SELECT number, CAST(events AS BLOB) FROM moves WHERE match = ? ORDER BY number"
        rows = self._read(query, match)
        if whole and any(number != expected for expected, (number, _) in enumerate(rows)):
            raise Refusal(say("This saved game is damaged: a move is missing."))
        return [events for _, events in rows]

    def photo(self, digest: str) -> bytes:
        with self._reading_a_photo:
            rows = self._read("SELECT jpeg FROM photos WHERE digest = ?", digest)
        if not rows:
            raise Refusal(say("That photo is no longer here."))
        return bytes(rows[0][0])

    def history(self, player: str) -> list[Attendance]:
        query = """
            SELECT summary, seats FROM attendance JOIN matches ON match = id
            WHERE player = ? ORDER BY ended DESC LIMIT ?
        """
        rows = self._read(query, player, HISTORY_SHOWN)
        read = ((_decode(Summary, text), _decode(tuple[int, ...], seats)) for text, seats in rows)
        return [Attendance(summary, seats or ()) for summary, seats in read if summary]

    def finished(self) -> list[Summary]:
        """Every game in a player's history, for the owner of the data folder."""
        return list(self._decoded(Summary, f"SELECT summary FROM matches WHERE {schema.IS_HELD}"))

    def finished_game(self, match: str) -> Summary | None:
        query = f"SELECT summary FROM matches WHERE id = ? AND {schema.IS_HELD}"
        return next(self._decoded(Summary, query, match), None)

    def erase_history(self, player: str, only: str | None = None) -> None:
        theirs = "player = ?1 AND match = coalesce(?2, match)"
        query = (
            f"SELECT DISTINCT table_id FROM attendance JOIN matches ON match = id WHERE {theirs}"
        )
        with self._transaction() as db:
            tables = db.execute(query, (player, only)).fetchall()
            db.execute(f"DELETE FROM attendance WHERE {theirs}", (player, only))
            naming_them = "?1 IN (player, other) AND match = coalesce(?2, match)"
            db.execute(f"DELETE FROM group_facts WHERE {naming_them}", (player, only))
            if not only:
                db.execute("DELETE FROM left_behind WHERE player = ?", (player,))
            for (table,) in tables:
                record = self._record_of(table)
                schema.delete_unheld_games(db, table, record.match if record else None)
        self._after_erasing()

    def erase_game(self, match: str) -> None:
        """From everyone's history, and from its table if that still shows it."""
        with self._transaction() as db:
            db.execute("DELETE FROM attendance WHERE match = ?", (match,))
            db.execute("DELETE FROM group_facts WHERE match = ?", (match,))
            for (table,) in self._read("SELECT table_id FROM matches WHERE id = ?", match):
                if (record := self._record_of(table)) and record.match == match:
                    self._save(db, seating.cleared(record))
            db.execute("DELETE FROM matches WHERE id = ?", (match,))
        self._after_erasing()

    def profile(self, player: str) -> Profile | None:
        query = "SELECT profile FROM profiles WHERE player = ?"
        return next(self._decoded(Profile, query, player), None)

    def save_profile(self, player: str, profile: Profile) -> None:
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO profiles VALUES (?, ?)", (player, encode(profile)))

    def knows(self, player: str) -> bool:
        attended = self._read("SELECT 1 FROM attendance WHERE player = ? LIMIT 1", player)
        return bool(attended or self.profile(player) or self.left_behind(player))

    def scrub(self) -> None:
        """What was deleted is still in the log, and in the file until the log is folded in."""
        with suppress(sqlite3.Error):
            self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def was_changed_by_another(self) -> bool:
        """Whether another process has written since the last call. It may have erased a game."""
        version: int = self._read("PRAGMA data_version")[0][0]
        changed, self._data_version = version != self._data_version, version
        self.erasures += changed
        return changed

    def _check_room_for_photos(self, more: int) -> None:
        if more and self._read("SELECT count(*) FROM photos")[0][0] + more > MOST_PHOTOS:
            why = say("This server holds {most} photos, and takes no more.", most=MOST_PHOTOS)
            raise Refusal(why)

    def _save(self, db: sqlite3.Connection, record: Record) -> None:
        db.execute(
            "INSERT INTO tables VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET record = ?2",
            (record.id, encode(record)),
        )
        if self._keeper != 1:
            db.execute("INSERT OR IGNORE INTO keepers VALUES (?, ?)", (record.id, self._keeper))

    def _record_of(self, table: str) -> Record | None:
        query = "SELECT CAST(record AS BLOB) FROM tables WHERE id = ?"
        return next(self._decoded(Record, query, table), None)

    def _after_erasing(self) -> None:
        self.erasures += 1
        self.scrub()

    def _shrink_from_now_on(self) -> None:
        """SQLite gives freed pages back only in a file that was rebuilt with that setting.

        On a full disk the rebuilding fails and changes nothing. The next start tries again.
        """
        with suppress(sqlite3.Error):
            if not self.connection.execute("PRAGMA auto_vacuum").fetchone()[0]:
                self.connection.executescript("PRAGMA auto_vacuum = FULL; VACUUM;")
                self.scrub()

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self.connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise Refusal(
                say("The saved games cannot be read: {error}.", error=str(error))
            ) from None

    def _decoded(self, kind: type[T], query: str, *values: object) -> Iterator[T]:
        return filter(None, (_decode(kind, stored) for (stored,) in self._read(query, *values)))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self.connection:
                yield self.connection
        except sqlite3.Error as error:
            log.warning("Could not save: %s", error)
            advice = say("Nothing changed. Try again once the host has made room or mended it.")
            failure = say("That could not be saved ({error}).", error=str(error))
            raise Refusal(sentences(failure, advice)) from None


def _photos_at(record: Record) -> str:
    return " ".join(each.photo for each in record.brought if each.photo)


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)


def _create(path: Path) -> None:
    """Whole or not at all, so that a file with nothing in it is known to be damaged."""
    (new := path.with_name(f"{path.name}.new")).unlink(missing_ok=True)
    new.touch(mode=0o600)  # It will hold hidden hands.
    with closing(sqlite3.connect(new)) as db:
        schema.bring_up_to_date(db, 0)
    for leftover in ("wal", "shm"):  # They belong to a database that was moved away.
        path.with_name(f"{path.name}-{leftover}").unlink(missing_ok=True)
    new.replace(path)


def is_older(path: Path) -> bool:
    """Whether opening it would upgrade it."""
    with suppress(OSError, sqlite3.Error):
        return _version(path) < len(schema.STEPS)
    return False


def _version(path: Path) -> int:
    if path.stat().st_size:  # SQLite would take an empty file for a new one, and drop its log.
        with closing(_read_only(path)) as db:
            if version := int(db.execute("PRAGMA user_version").fetchone()[0]):
                return version
    raise Refusal(f"{path} is damaged: it is empty. {_DAMAGE_ADVICE}")


def _check_integrity(path: Path, db: sqlite3.Connection) -> None:
    """All but the photos, which may be gigabytes, and whose loss costs only a picture."""
    query = "SELECT finding.* FROM sqlite_master, pragma_integrity_check(name) AS finding"
    for (finding,) in db.execute(f"{query} WHERE type = 'table' AND name != 'photos'").fetchall():
        if finding != "ok":
            raise Refusal(f"{path} is damaged: {finding.splitlines()[-1]}. {_DAMAGE_ADVICE}")
    db.executescript("BEGIN IMMEDIATE; DELETE FROM profiles WHERE 0; COMMIT;")  # It can be written.


def _decode(kind: Any, stored: bytes) -> Any:
    """A damaged row reads as nothing, so that it does not hide the others."""
    try:
        return decoder(kind).decode(stored)
    except (ValueError, TypeError):
        return None
