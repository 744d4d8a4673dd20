"""A photo is stored once, and goes when nothing refers to it."""

import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from gamenight.engine import Refusal, games
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.session import commands as c
from gamenight.engine.session.replay import Replay
from gamenight.engine.table.match import Match
from gamenight.server.store.journal import SqliteJournal
from tests.support.evening import Evening, finish, seen
from tests.support.games import games_with
from tests.support.process import SAMPLES


@pytest.fixture
def photo_evening(tmp_path):
    pack = read_pack(SAMPLES / "pack-1", tmp_path / "cache", lambda *_: None)
    return Evening(tmp_path / "db", games_with(packs=[pack]))


def photo_game(evening, players):
    finish(people := evening.table(players=players, categories=["our-holidays"]))
    return people


def stored(evening):
    return [row[0] for row in evening.journal.connection.execute("SELECT jpeg FROM photos")]


def test_photos_are_stored_once_and_go_with_the_last_game_that_has_them(photo_evening, tmp_path):
    evening = photo_evening
    first, second = (photo_game(evening, names) for names in (("ann", "ben"), ("cy", "dot")))
    photos = stored(evening)
    assert len(photos) == 6
    assert max(map(len, evening.journal.moves(seen(first[0]).match.id))) < 3000
    for people, left in ((first, photos), (second, [])):
        for command in (c.Leave(), c.EraseHistory()):
            for each in people:
                each.do(command)
            evening.clock.advance(1)
        assert stored(evening) == left
    on_disk = b"".join(path.read_bytes() for path in tmp_path.glob("db*"))
    assert not any(photo in on_disk for photo in photos)


def test_an_exported_game_has_each_photo_once_and_notices_a_missing_one(photo_evening):
    ann, _ = photo_game(photo_evening, 2)
    file = json.loads(data := ann.replay(seen(ann).match.id).to_file())
    assert (file["version"], len(file["photos"])) == (3, 6)
    assert Replay.from_file(games(), data).view(-1).results == seen(ann).match.view.results
    file["photos"].popitem()
    with pytest.raises(Refusal, match="a photo is missing"):
        Replay.from_file(games(), json.dumps(file).encode())


def everything_in(path):
    """As the engine reads it, without changing it."""
    with closing(SqliteJournal(path, read_only=True)) as journal:
        db = journal.connection
        # The upgrade sets these.
        private = "'$.listed', '$.has_owners_content', '$.stand_ins', '$.notes', '$.watchers'"
        tables = f"id, json_remove(CAST(record AS TEXT), {private}) FROM tables"
        wanted = (tables, "* FROM matches", "player, match, seats FROM attendance")
        rows = [db.execute(f"SELECT {each}").fetchall() for each in (*wanted, "* FROM profiles")]
        game = games()["life-style"]
        states = [Match.restored(game, journal.moves(m[0]), journal.photo).state for m in rows[1]]
        photos = [p.art.jpeg.data for s in states for each in s.results for p in each.pictures]
        return rows, states, photos


def opens_or_is_killed(path, at_statement):
    if not (child := os.fork()):
        connect, statements = sqlite3.connect, count()

        def maybe_die(_):
            if next(statements) == at_statement:
                os.kill(os.getpid(), signal.SIGKILL)

        def traced(*arguments, **options):
            (db := connect(*arguments, **options)).set_trace_callback(maybe_die)
            return db

        try:
            sqlite3.connect = traced
            SqliteJournal(path)
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] == 0


@pytest.mark.slow
def test_the_migration_survives_a_kill_before_any_statement_and_keeps_everything(tmp_path):
    before = everything_in(shutil.copy(SAMPLES / "journal-1-photos.db", tmp_path / "before"))
    assert before[2]
    for statement in count():
        path = shutil.copy(SAMPLES / "journal-1-photos.db", tmp_path / str(statement))
        opened = opens_or_is_killed(path, statement)
        with closing(SqliteJournal(path)) as journal:
            moves = journal.connection.execute("SELECT max(length(events)) FROM moves").fetchone()
        assert moves[0] < 3000
        assert everything_in(path) == before
        if opened:
            break
    assert statement > 40


async def test_a_program_is_told_which_photo_it_is_but_is_not_sent_it(serve, photo_evening):
    clients = await serve(offered=photo_evening.lobby.services.games)
    ann, *_ = await clients.table("life-style", first=0, categories=["our-holidays"])
    state = await ann.ask("act", action=ann.state["actions"][0])
    jpeg = state["view"]["phase"]["pictures"][0]["art"]["jpeg"]
    assert (list(jpeg), len(jpeg["sha256"])) == (["sha256"], 64)
