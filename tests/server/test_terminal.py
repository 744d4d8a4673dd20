"""The traps of running many Textual apps behind one SSH server."""

import asyncio
import gc
import re
import sys

import asyncssh
import pytest

from gamenight.server.ssh import terminal
from gamenight.server.ssh.keyboard import Keyboard
from gamenight.server.ssh.session import BACKLOG
from gamenight.tui.app import GameNightApp
from gamenight.tui.lobby.home import Home
from tests.support.clock import StillClock
from tests.support.ssh import Client, eventually

RESTORED = b"\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?1049l\x1b[?25h"


async def at_home(door, name="ann", **options):
    screen = await door.terminal(name, **options)
    await screen.shows("Open a table")
    return screen


def depth(screen):
    codes = b";".join(re.findall(rb"\x1b\[([\d;]*)m", screen.received))
    marks = {"true": rb"48;2;", "256": rb"48;5;", "16": rb"\b4[0-7]\b"}
    return next((name for name, mark in marks.items() if re.search(mark, codes)), "none")


async def test_apps_that_end_out_of_order_leave_the_standard_streams_alone(door):
    streams = sys.stdout, sys.stderr
    for screen in [await at_home(door, name) for name in ("ann", "ben")]:
        assert (sys.stdout, sys.stderr) == streams
        screen.type("q")
        await screen.ends()
    assert (sys.stdout, sys.stderr) == streams


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("server", [{"NO_COLOR": "1", "TERM": "dumb"}, {"COLORTERM": "truecolor"}])
async def test_each_client_gets_its_own_colours_whoever_came_first(
    door, monkeypatch, server, order
):
    for name, value in server.items():
        monkeypatch.setenv(name, value)
    clients = [
        ("alacritty", {}, "true"),
        ("xterm-ghostty", {}, "true"),
        ("xterm-kitty", {}, "true"),
        ("tmux-256color", {}, "256"),
        ("never-heard-of-it", {}, "256"),
        ("linux", {}, "16"),
        ("xterm", {"COLORTERM": "truecolor"}, "true"),
        ("xterm-kitty", {"NO_COLOR": "1"}, "none"),
    ]
    for term, environment, expected in clients[::order]:
        assert depth(await at_home(door, term=term, env=environment)) == expected, term


async def test_a_player_overrides_their_colours_and_it_lasts(door):
    (first := await at_home(door)).type("s\x1b[C")
    await first.shows("True colour")
    assert depth(await at_home(door)) == "true"
    assert depth(await at_home(door, "ben")) == "256"


async def test_one_players_key_repaints_another_in_that_ones_own_context(door, monkeypatch):
    from textual._context import active_app

    contexts, repaint = [], GameNightApp.on_game_night_app_repaint
    monkeypatch.setattr(
        GameNightApp,
        "on_game_night_app_repaint",
        lambda app: contexts.append(active_app.get() is app) or repaint(app),
    )
    ann, ben = await at_home(door), await at_home(door, "ben")
    ann.type("n1")
    await ben.shows("Join [A-Z]{4} Life Style")
    assert set(contexts) == {True}


async def test_no_key_reaches_the_hosts_machine(door, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    screen = await at_home(door)
    screen.type("\x10\x1a\x11\x13\x1b[24~sq")
    await screen.shows("Your settings")
    screen.type("\x1b")
    await screen.shows("Open a table")
    assert "Screenshot" not in screen.received.decode()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.faulty
async def test_a_crash_ends_one_connection_plainly_and_keeps_the_seat(door, monkeypatch, caplog):
    ann, ben = await door.table("life-choice", ("ann", "ben"))
    secret = "a hidden " + "hand"
    screen = await door.terminal("ann", ann.state["table"])
    await screen.shows("Day 1")
    monkeypatch.setattr("gamenight.tui.table.page.TablePage.intercept", lambda *_: int(secret))
    screen.type("x")
    assert await screen.ends() == 1
    assert screen.received.endswith(RESTORED + terminal.CRASHED.encode() + b"\r\n")
    assert "ValueError" in caplog.text
    assert secret not in caplog.text
    assert (await ben.ask("say", text="still here"))["players"][0]["away"]
    assert (await (await door.program("ann")).ask("join", table=ann.state["table"]))["seat"] == 0


@pytest.mark.faulty
async def test_a_crash_in_the_first_frame_restores_the_terminal_too(door, monkeypatch):
    monkeypatch.setattr(Home, "draw", lambda *_: 1 / 0)
    assert await (screen := await door.terminal("ann")).ends() == 1
    assert RESTORED in screen.received


async def test_markup_and_escape_codes_in_a_name_stay_text(door):
    (screen := await at_home(door, "[b]x[/")).type("c\x1b[200~[red]\u202e\x07日本[\x1b[201~\r")
    await screen.shows(re.escape("Hello, [red]日本["))
    assert b"\x07" not in screen.received


async def test_a_character_split_between_packets_arrives_whole(door):
    (screen := await at_home(door)).type(b"cZo\xc3")
    await screen.shows("Zo ")
    screen.type(b"\xab\r")
    await screen.shows("Hello, Zoë")


@pytest.mark.parametrize(
    "junk", [b"\xff\xfe\xc3", b"\x1b[", b"\x1b[<0;", b"\x1b[200~abc", b"\x1b[<0;-1;999999M", b"\0"]
)
async def test_broken_input_leaves_the_keyboard_working(door, junk):
    (screen := await at_home(door)).type(junk)
    await keep_typing(screen, "s", "Your settings")


@pytest.mark.parametrize(
    "half", [b"\x1b[<0;1", b"\x1b[1;", b"\x1b[?1;2c", b"\x1b[?1;2" + b";1" * 20]
)
async def test_half_an_escape_sequence_is_not_taken_for_key_presses(door, half):
    (screen := await at_home(door)).type(half)
    await asyncio.sleep(0.6)
    assert list(door.evening.lobby) == [], "a 1 would have started a game"
    await keep_typing(screen, "s", "Your settings")


async def test_a_click_that_a_slow_link_splits_still_arrives():
    clock, heard = StillClock(), []
    keyboard = Keyboard(clock, heard.append, print)
    keyboard.feed(b"\x1b[<0;20")
    clock.advance(0.3)
    keyboard.feed(b";8M")
    assert [(each.x, each.y) for each in heard] == [(19, 7)]


async def keep_typing(screen, key, until):
    for _ in range(80):
        await asyncio.sleep(0.6)
        if until in screen.text:
            return
        screen.type(key)
    raise AssertionError(screen.text)


@pytest.mark.parametrize(
    "flood", [b"\x1b[200~" + b"q" * 10**7 + b"\x1b[201~", b"\x1b[B" * 5000], ids=["paste", "key"]
)
async def test_a_flood_is_refused_and_none_of_it_is_taken_for_commands(door, flood):
    (screen := await at_home(door)).type(flood)
    await screen.shows("too much input")
    assert (await door.table("life-style"))[0].state["status"] == "playing"
    await keep_typing(screen, "s", "Your settings")


async def test_a_click_presses_what_is_under_it(door):
    (screen := await at_home(door)).type("\x1b[<0;20;8M\x1b[<0;20;8m")
    await screen.shows("Round 1")


@pytest.mark.parametrize(("reported", "rows"), [((0, 0), 24), ((80, 9999), 100)])
async def test_an_impossible_size_is_defaulted_or_clamped(door, reported, rows):
    screen = await at_home(door, size=reported)
    await screen.shows("q quit")
    assert "q quit" in screen.text.splitlines()[rows - 1]


async def test_a_break_and_a_thousand_resizes_cost_a_few_frames(door):
    screen = await at_home(door)
    screen.channel.send_break(100)
    for number in range(1000):
        screen.channel.change_terminal_size(44 + number % 200, 20 + number % 50)
    screen.resize(100, 30)
    await eventually(lambda: "q quit" in screen.text.splitlines()[29], lambda: screen.text)
    assert screen.received.count(b" quit") < 50
    screen.resize(20, 5)
    await screen.shows("Too small: 20x5")


@pytest.mark.parametrize("command", [None, "ABCD"])
async def test_with_no_terminal_a_client_is_told_how_to_connect(door, command):
    client = await door.session(Client, "ann", command)
    assert await client.ends() == 1
    assert f"ssh -t -p {door.port} 127.0.0.1 ABCD" in client.text


async def test_a_command_never_reaches_a_shell(door, tmp_path):
    for command in (f"touch {tmp_path}/x", f"scp -t {tmp_path}", f"$(touch {tmp_path}/x)"):
        assert await (screen := await door.terminal("ann", command)).ends() == 1
        assert "gamenight does not know" in screen.text
    assert list(tmp_path.iterdir()) == []


async def test_sftp_and_forwarding_are_refused(door):
    connection = await door.connect("ann")
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.start_sftp_client()
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection("127.0.0.1", door.port)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", door.port)
    await at_home(door)
    assert not any(each.connection._agent_forwarding for each in door.server.clients)


async def test_a_client_that_stops_reading_grows_no_buffer_and_is_repainted_later(door):
    stalled = await at_home(door, window=4096)
    (session,) = door.server.sessions
    stalled.channel.pause_reading()
    for _ in range(300):
        stalled.type("s")
        await asyncio.sleep(0.005)
        stalled.type("\x1b[27u")
        await asyncio.sleep(0.02)
        if session.congested:
            break
    assert session.congested
    held = session._channel.get_write_buffer_size()
    stalled.type("\x1b[27ucZed\rn1")
    await (await at_home(door, "ben")).shows("Life Style +Zed")
    assert session._channel.get_write_buffer_size() == held < 2 * BACKLOG
    stalled.channel.resume_reading()
    await stalled.shows("Zed host, you")
    await eventually(lambda: "quick start" not in stalled.text, lambda: stalled.text)


async def test_an_idle_screen_sends_nothing_even_with_a_cursor(door):
    (screen := await door.terminal("ann", "new life-style")).type("thi")
    await screen.shows(" hi ")
    await asyncio.sleep(0.3)
    before = screen.received
    await asyncio.sleep(1.2)
    assert screen.received == before


@pytest.mark.parametrize("way", ["q", "\x03", "eof", "stop"])
async def test_leaving_by_any_way_restores_the_terminal(door, way):
    screen = await at_home(door)
    if way == "stop":
        await door.server.stop()
    else:
        screen.channel.write_eof() if way == "eof" else screen.type(way)
    assert await screen.ends() == 0
    assert RESTORED in screen.received


async def test_clients_that_vanish_at_any_moment_leave_no_app_and_no_task(door):
    def apps():
        gc.collect()
        return sum(type(each) is GameNightApp for each in gc.get_objects())

    before = len(asyncio.all_tasks()), apps()
    for number in range(12):
        screen = await door.terminal(f"guest{number}", "new life-choice")
        await asyncio.sleep(number * 0.004)
        screen.vanish()
    await eventually(lambda: len(asyncio.all_tasks()) == before[0] and apps() <= before[1])
    assert not door.server.sessions
