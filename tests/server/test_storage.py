import os
import re
import shutil
import signal
import sqlite3
import stat
import subprocess
from contextlib import closing
from random import Random

import pytest

from gamenight.engine import Refusal
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.session import commands as c
from gamenight.engine.table.player import keyholder
from gamenight.server.store import schema
from gamenight.server.store.journal import SqliteJournal
from tests.support.evening import GAMES, Evening, finish, move, seen
from tests.support.process import COMMAND, LOOPBACK, ROOT, SAMPLES, on_a_terminal, run, serving
from tests.support.ssh import eventually, in_step
from tests.support.ssh import move as move_remotely

PLAYERS = ("ann", "ben", "cy")


def alter(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement, values)


@pytest.mark.slow
async def test_twenty_kills_lose_no_move_that_anyone_was_shown():
    rng, shown = Random(0), {}
    for _ in range(21):
        async with serving() as clients:
            tables = []
            for game, states in zip(GAMES, shown.values() or (None, None)):
                if not states:
                    options = {"advanced": True, "finish": 60} if game == GAMES[0] else {}
                    tables.append(await clients.table(game, **options))
                    continue
                tables.append(programs := [await clients.program(name) for name in PLAYERS])
                for program, (state, in_flight) in zip(programs, states):
                    back = await program.ask("join", table=state["table"])
                    told, now = state["view"]["story"], back["view"]["story"]
                    assert back["seat"] == state["seat"]
                    assert back["view"] == state["view"] or (in_flight and told[-1] in now)
                await in_step(programs)
            in_flight = rng.random() < 0.5
            for programs in tables:
                for _ in range(rng.randrange(4)):
                    if programs[0].state["waiting"]:
                        await move_remotely(programs, rng)
                if in_flight and (waiting := programs[0].state["waiting"]):
                    mover = programs[waiting[0]]
                    mover.send("act", action=mover.state["actions"][0])
            clients.process.kill()
            for game, programs in zip(GAMES, tables):
                for program in programs:
                    await program.ends()
                shown[game] = [(program.state, in_flight) for program in programs]


@pytest.mark.slow
async def test_sigterm_tells_the_players_and_the_host_key_lasts(data_dir):
    async with serving("--seed", 5) as clients:
        ann, ben = await clients.terminal("ann", "new life-style"), await clients.program("ben")
        code = await ann.code()
        clients.process.send_signal(signal.SIGTERM)
        await ann.ends()
        assert b"\x1b[?1049l\x1b[?25hThe server is stopping" in ann.received
        assert "stopping" in (await ben.next())["message"]
        assert await clients.process.wait() == 0
        log = clients.text + (await clients.process.stdout.read()).decode()
    assert "Open to this machine only" in log
    assert "every table has the same luck" in log
    assert "Warning" not in log
    assert stat.S_IMODE((data_dir / "host_key").stat().st_mode) == 0o600
    async with serving() as again:
        assert re.search(r"SHA256:\S+", log)[0] in again.text
        await (await again.terminal("ann")).shows(f"Resume {code}")


async def test_a_second_server_is_told_of_the_folder_or_the_port(tmp_path):
    async with serving() as clients:
        same_folder = run("serve", *LOOPBACK)
        same_port = run(
            "serve", *LOOPBACK, "--port", clients.port, "--data-dir", tmp_path / "other"
        )
    assert (same_folder.returncode, same_port.returncode) == (1, 1)
    assert "is in use by another gamenight" in same_folder.stderr
    assert f"Port {clients.port} is already in use" in same_port.stderr


@pytest.mark.slow
async def test_a_hot_seat_game_survives_a_kill_while_a_server_runs():
    async with serving():
        async with on_a_terminal(*COMMAND) as screen:
            await screen.shows("Play on this terminal")
            screen.type("o1aBen\rs11\r\rabcd\r")
            await screen.shows("(?s)Pass the terminal.*last player changes their mind")
            before = screen.text.splitlines()[:20]
        async with on_a_terminal(*COMMAND) as screen:
            await screen.shows("Resume Life Style")
            screen.type("r")
            await eventually(lambda: screen.text.splitlines()[:20] == before, lambda: screen.text)
            screen.type("\rabcd\r\r\rx")
            await screen.shows(r"\+4 all four")
            assert screen.received.count(b"\x1b[?1049h") == 1, "the scrollback gets nothing"


def test_a_full_disk_refuses_the_move_and_the_table_goes_on_once_there_is_room(tmp_path):
    evening = Evening(tmp_path / "db")
    ann, *_ = people = evening.table(rounds=20)
    db, rng = evening.journal.connection, Random(0)
    db.execute("PRAGMA max_page_count = 1")

    def play_on():
        while True:
            views.append(seen(ann))
            move(people, rng)

    views = []
    with pytest.raises(Refusal, match=r"could not be saved \(database or disk is full\)"):
        play_on()
    assert seen(ann) == views[-1]
    db.execute("PRAGMA max_page_count = 100000")
    finish(people)
    assert ann.replay(seen(ann).match.id).view(-1) == seen(ann).match.view


@pytest.mark.faulty
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET record = x'00ff' WHERE id = substr(?, 1, 12)",
        "UPDATE moves SET events = '[{' WHERE match = ? AND number = 1",
        "DELETE FROM moves WHERE match = ? AND number = 1",
        "DELETE FROM moves WHERE match = ?",
    ],
)
def test_one_damaged_table_does_not_stop_the_rest(tmp_path, damage):
    evening = Evening(path := tmp_path / "db")
    spoilt, sound = evening.table(), evening.table(players=("dot", "eve"))
    for people in (spoilt, sound) * 3:
        move(people, Random(0))
    match, before = seen(spoilt[0]).match.id, seen(sound[0])
    evening.close()
    alter(path, damage, match)
    (dot := (evening := Evening(path)).session("dot")).do(c.Join(before.code))
    assert (evening.lobby.damaged, seen(dot).match.view) == (1, before.match.view)


@pytest.mark.parametrize("newer", [True, False])
def test_a_newer_or_unreadable_database_is_refused_untouched(data_dir, newer):
    data_dir.mkdir()
    database = shutil.copy(SAMPLES / "journal-1.db", data_dir / "server.db")
    if newer:
        alter(database, "PRAGMA user_version = 99")
    else:
        database.write_bytes(b"not a database" * 100)
    before = database.read_bytes()
    refused = run("serve", *LOOPBACK)
    assert refused.returncode == 1
    assert ("newer gamenight (format 99" if newer else "not a database") in refused.stderr
    assert database.read_bytes() == before


def test_a_later_format_needs_only_its_own_step(tmp_path, monkeypatch):
    SqliteJournal(tmp_path / "db").close()
    steps = [*schema.STEPS, lambda db: db.execute("CREATE TABLE later (one)")]
    monkeypatch.setattr(schema, "STEPS", steps)
    db = SqliteJournal(tmp_path / "db").connection
    assert db.execute("SELECT count(*) FROM later").fetchone() == (0,)
    assert db.execute("PRAGMA user_version").fetchone() == (len(steps),)


def test_a_version_1_database_still_opens_whole(tmp_path):
    evening = Evening(shutil.copy(SAMPLES / "journal-1.db", tmp_path / "db"))
    ann = evening.session("ann")
    assert (evening.lobby.damaged, ann.profile.bell) == (0, True)
    assert sorted(each.summary.game for each in ann.history()) == sorted(GAMES)
    assert all(ann.replay(each.summary.id).view(-1).phase.winners for each in ann.history())
    tables = {each.title: each.code for each in ann.tables()}
    assert len(tables) == 2
    for title, code in tables.items():
        people = [evening.session(name) for name in PLAYERS]
        for each in people:
            each.do(c.Join(code))
        assert seen(people[0]).chat[0].text == "Good luck"
        if title == "Life Style":
            assert seen(people[1]).match.view.phase.mine == m.Place("DCBA", "A", 2)
        finish(people)


def test_a_version_3_database_still_opens_whole(tmp_path):
    evening = Evening(shutil.copy(SAMPLES / "journal-3.db", tmp_path / "db"))
    ann, _, cy = people = [evening.session(name) for name in PLAYERS]
    for each in people:
        each.do(join := c.Join("DWBN"))
    assert seen(cy).match.readied.card == 17
    evening.session("tv").do(c.Watch("DWBN", tv=True))
    with pytest.raises(Refusal, match="removed you"):
        evening.session("eve").do(join)
    finish(people)
    for command in (c.SwitchGame("life-style"), c.Lock(locked=False), c.LetBack("Eve")):
        ann.do(command)
    for name in ("dot", "eve"):
        evening.session(name).do(join)
    assert (seen(ann).names[3:], seen(ann).wins[3:]) == (("Dot", "Eve"), (1, 0))
    ann.do(c.Start())
    assert (seen(ann).match.view.advanced, seen(ann).waiting) == (True, (1,))


def test_a_ban_of_version_2_holds_until_the_host_lifts_it(tmp_path):
    path = shutil.copy(SAMPLES / "journal-2.db", tmp_path / "db")
    banning = "json_set(CAST(record AS TEXT), '$.banned', json_array(?))"
    eve = keyholder(b"one key", "eve").id
    alter(path, f"UPDATE tables SET record = CAST({banning} AS BLOB)", eve)
    evening = Evening(path)
    ann, eve = evening.session("ann"), evening.session("eve")
    ann.do(join := c.Join(ann.tables()[0].code))
    assert not eve.allows(join)
    ann.do(c.LetBack("earlier guests"))
    assert eve.allows(join)


def test_an_erased_history_is_gone_from_the_disk_and_from_its_table(tmp_path):
    evening = Evening(tmp_path / "db")
    (ann,) = evening.table(players=1, start=False)
    for command in (c.AddPlayer("Quillon"), c.Start(), c.Say("a private remark")):
        ann.do(command)
    finish([ann])
    ann.disconnect()

    def on_disk():
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("db*"))
        return [word in stored for word in (b"Quillon", b"a private remark", b"caption")]

    assert on_disk() == [True] * 3
    ann.do(c.EraseHistory())
    assert (on_disk(), ann.tables(), ann.history()) == ([False] * 3, [], [])


@pytest.mark.parametrize("damage", ["emptied", "an index"])
def test_a_damaged_database_stops_the_start_and_is_left_as_it_is(data_dir, damage):
    data_dir.mkdir()
    database = shutil.copy(SAMPLES / "journal-1.db", data_dir / "server.db")
    with closing(sqlite3.connect(database)) as db:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = db.execute(query, ["attendance_by_match"]).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        if damage == "emptied":
            file.truncate(0)
        else:
            file.write(b"\xff" * size)
    before = database.read_bytes()
    refused = run("serve", *LOOPBACK)
    assert refused.returncode == 1
    assert "server.db is damaged" in refused.stderr
    assert database.read_bytes() == before


async def test_a_second_local_gamenight_saves_its_game_and_leaves_the_firsts_alone():
    async with on_a_terminal(*COMMAND) as first:
        await first.shows("Play on this terminal")
        first.type("2")
        await first.shows("Life Choice · ")
        async with on_a_terminal(*COMMAND) as second:
            await second.shows("Play on this terminal")
            assert "Resume" not in second.text
            second.type("11")
            await second.shows("Put one picture back")
    offered = run("--plain", stdin="quit\n").stdout
    assert sorted(re.findall("Resume (Life \\w+)", offered)) == ["Life Choice", "Life Style"]


def test_a_commit_waits_for_the_disk(tmp_path):
    with closing(SqliteJournal(tmp_path / "db")) as journal:
        settings = (f"PRAGMA {name}" for name in ("synchronous", "fullfsync"))
        assert [journal.connection.execute(each).fetchone()[0] for each in settings] == [2, 1]


def test_plain_lines_read_a_consoles_own_code_page():
    console = {"encoding": "cp850", "env": os.environ | {"PYTHONIOENCODING": "cp850"}}
    assert "Zoë" in run("--plain", stdin="name Zoë\nnew life-style\n", **console).stdout


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="sqlite3 is not installed")
async def test_the_manuals_backup_is_private_and_its_restore_gives_the_owner_a_game(
    data_dir, tmp_path
):
    def follow(steps):
        script = steps.replace("/var/lib/gamenight", str(data_dir))
        script = script.replace("/var/backups/gamenight", "backup")
        subprocess.run(["sh", "-ec", script], cwd=tmp_path, check=True)

    manual = (ROOT / "docs/server.md").read_text("utf-8")
    back_up, restore = re.findall(r"(?s)```sh\n([^`]*server\.db[^`]*)```", manual)
    async with serving() as clients:
        ann, *_ = await clients.table("life-choice")
        follow(back_up)
        await ann.ask("end_game")
    assert {each.stat().st_mode & 0o077 for each in (tmp_path / "backup").iterdir()} == {0}
    if os.geteuid() == 0:
        os.chown(data_dir, 61234, 61234)
    follow(restore)
    assert {each.stat().st_uid for each in data_dir.iterdir()} == {data_dir.stat().st_uid}
    async with serving() as again:
        state = await (await again.program("ann")).ask("join", table=ann.state["table"])
        assert state["status"] == "playing"
