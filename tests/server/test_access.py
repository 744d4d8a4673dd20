import asyncio
import subprocess

import asyncssh
import pytest

from gamenight.server.admission import Limits
from gamenight.server.ssh.access import Access
from gamenight.server.ssh.authorized_keys import AuthorizedKey
from tests.support.process import started
from tests.support.ssh import eventually, key_of, openssh

LISTED = [AuthorizedKey(key_of("ann").public_data)]
CLOSED = {
    "password": Access("sesame"),
    "keys": Access(keys=LISTED),
    "both": Access("sesame", LISTED),
}
WAYS = {
    "nothing": {"key": None},
    "a listed key": {"key": "ann"},
    "another key": {"key": "eve"},
    "the password": {"key": None, "password": "sesame"},
    "a wrong password": {"key": None, "password": "barley"},
}


async def gets_in(clients, **login):
    try:
        return (await clients.program("ann", **login)).hello["protocol"] == 2
    except asyncssh.PermissionDenied:
        return False


@pytest.mark.parametrize(
    ("closed_by", "admitted"),
    [
        (None, list(WAYS)),
        ("password", ["the password"]),
        ("keys", ["a listed key"]),
        ("both", ["a listed key", "the password"]),
    ],
)
async def test_each_way_in_with_right_and_wrong_credentials(serve, closed_by, admitted):
    clients = await serve(CLOSED.get(closed_by))
    assert [way for way, login in WAYS.items() if await gets_in(clients, **login)] == admitted


@pytest.mark.parametrize("closed_by", [None, *CLOSED])
async def test_ssh_says_whose_password_it_asks_for(serve, closed_by):
    clients = await serve(access=CLOSED.get(closed_by, Access()))
    command = openssh(clients.port, "-oBatchMode=yes", "ann@127.0.0.1", "json")
    async with started(*command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as ssh:
        said = await ssh.stderr.read()
    assert said.count(b"Ask its host") == (closed_by == "password")


async def test_wrong_passwords_are_slowed_and_never_logged(serve, caplog, guesses_never_return):
    clients = await serve(CLOSED["password"])
    for _ in range(10):
        assert not await gets_in(clients, **WAYS["a wrong password"])
    assert not await gets_in(clients, **WAYS["the password"])
    assert (await clients.program("ben", **WAYS["the password"])).hello, "Ben has his own guesses"
    assert "Wrong password from 127.0.0.1" in caplog.text
    assert "barley" not in caplog.text


async def test_the_right_password_forgives_a_persons_typos(serve, guesses_never_return):
    clients = await serve(CLOSED["password"])
    for _ in range(2):
        for _ in range(9):
            assert not await gets_in(clients, **WAYS["a wrong password"])
        assert await gets_in(clients, **WAYS["the password"])


@pytest.mark.parametrize("has_key", [True, False])
async def test_openssh_gets_in_without_a_question(clients, tmp_path, has_key):
    key_of("ann").write_private_key(key := tmp_path / "key")
    key.chmod(0o600)
    options = ["-i", key, "-oBatchMode=yes"] if has_key else []
    command = openssh(clients.port, *options, "ann@127.0.0.1", "json")
    async with started(*command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as ssh:
        hello = await ssh.stdout.read()
    assert hello.startswith(b'{"type":"hello","protocol":2')
    assert (b"rejoin" in hello) != has_key


@pytest.mark.parametrize(
    ("name", "login"), [("ann", {"key": "eve"}), ("ann", {"key": None}), ("Ann", {"key": "ann"})]
)
async def test_nobody_gets_a_seat_by_its_name(clients, name, login):
    ann, *_ = await clients.table("life-choice")
    ann.vanish()
    answer = await (await clients.program(name, **login)).ask("join", table=ann.state["table"])
    assert "The name Ann is taken" in answer["message"]


async def test_showing_a_public_key_without_proving_it_gives_no_seat(clients):
    ann, *_ = await clients.table("life-choice")
    (forged := asyncssh.load_keypairs([key_of("eve")])[0]).public_data = key_of("ann").public_data
    forger = await clients.program("ann", key=forged)
    assert (
        "The name Ann is taken" in (await forger.ask("join", table=ann.state["table"]))["message"]
    )


async def test_two_names_on_one_key_are_two_players(clients):
    ann, ben = [await clients.program(name, key="laptop") for name in ("ann", "ben")]
    code = (await ann.ask("new", game="life-style"))["table"]
    assert (await ben.ask("join", table=code))["seat"] == 1


async def test_a_keyless_guest_returns_by_rejoin_code(clients):
    first = await clients.terminal("ann", "new life-style", login={"key": None})
    await first.shows("Note your rejoin code: Esc, then r")
    first.type("\x1b")
    await first.shows("Your rejoin code")
    first.type("r")
    code = (await first.shows(r"rejoin code is (\S+)"))[1]
    second = await clients.terminal("someone", f"rejoin {code}", login={"key": None})
    await second.shows("Ann host, you")
    await first.shows("taken over by your newer connection")


async def test_a_watcher_gets_the_public_view_and_the_chat(clients):
    ann, *_ = await clients.table("life-choice")
    watcher = await clients.terminal("tv", f"watch {ann.state['table']}", size=(200, 55))
    await watcher.shows("watching")
    watcher.type("thello\r")
    await eventually(lambda: ann.state["chat"])
    assert ann.state["chat"][0]["name"] == "Tv (watching)"
    state = await (await clients.program("eve")).ask("watch", table=ann.state["table"])
    assert (state["seat"], state["actions"], state["view"]["hand"]) == (None, [], [])


async def test_two_hundred_people_log_in_at_once(serve):
    clients = await serve(limits=Limits(per_address=200))
    people = await asyncio.gather(*(clients.program(f"guest{number}") for number in range(200)))
    assert {each.hello["type"] for each in people} == {"hello"}


async def test_someone_with_many_keys_gets_in_by_the_last_of_them(serve):
    clients = await serve(CLOSED["keys"])
    keys = [*(key_of(f"old key {number}") for number in range(9)), key_of("ann")]
    assert await gets_in(clients, key=keys)


@pytest.mark.parametrize(
    ("limits", "message"),
    [(Limits(connections=2), "server is full"), (Limits(per_address=2), "from your address")],
)
async def test_past_a_limit_comes_a_clear_refusal_and_the_table_goes_on(serve, limits, message):
    clients = await serve(limits=limits)
    ann, ben = await clients.table("life-style", ("ann", "ben"))
    async with started(*openssh(clients.port, "cy@127.0.0.1"), stderr=subprocess.PIPE) as ssh:
        assert message in (await ssh.stderr.read()).decode()
    ben.vanish()
    await eventually(lambda: ann.state["players"][1]["away"])
    assert await gets_in(clients)


async def test_connections_that_never_log_in_are_limited_and_timed_out(serve):
    clients = await serve(limits=Limits(before_login=1, login_seconds=2))
    reader, writer = await asyncio.open_connection("127.0.0.1", clients.port)
    await reader.readline()
    with pytest.raises(asyncssh.DisconnectError, match="logging in at once"):
        await clients.connect("ann")
    await reader.read()
    writer.close()
    await eventually(lambda: not clients.server.clients)
    assert await gets_in(clients)


async def test_one_connection_holds_only_a_few_sessions(clients):
    connection = await clients.connect("ann")
    held = [await connection.create_process("json") for _ in range(4)]
    with pytest.raises(asyncssh.ChannelOpenError, match=f"{len(held)} sessions"):
        await connection.create_process("json")


async def test_keepalives_find_a_dead_link(serve):
    clients = await serve(limits=Limits(keepalive_seconds=0.5))
    ann, ben = await clients.table("life-style", ("ann", "ben"))
    ben.channel.get_connection()._transport.pause_reading()
    await eventually(lambda: ann.state["players"][1]["away"])
    assert ann.state["status"] == "playing"
