"""The traps of running many Textual apps behind one SSH server."""

import asyncio
import gc
import re
import sys

import asyncssh
import pytest

from gamenight.server.ssh import terminal
from gamenight.server.ssh.channel import BACKLOG
from gamenight.server.ssh.terminal import Keyboard
from gamenight.tui.app import GameNightApp
from gamenight.tui.widgets.game_box import GameBox
from tests.support.clock import StillClock
from tests.support.ssh import Client, eventually
from tests.support.words import spell

RESTORED = b"\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?1049l\x1b[?25h"


async def at_home(clients, name="ann", **options):
    screen = await clients.terminal(name, **options)
    await screen.shows("Open a table")
    return screen


def depth(screen):
    codes = b";".join(re.findall(rb"\x1b\[([\d;]*)m", screen.received))
    marks = {"true": rb"48;2;", "256": rb"48;5;", "16": rb"\b4[0-7]\b"}
    return next((name for name, mark in marks.items() if re.search(mark, codes)), "none")


async def test_apps_that_end_out_of_order_leave_the_standard_streams_alone(clients):
    streams = sys.stdout, sys.stderr
    for screen in [await at_home(clients, name) for name in ("ann", "ben")]:
        assert (sys.stdout, sys.stderr) == streams
        screen.type("q")
        await screen.ends()
    assert (sys.stdout, sys.stderr) == streams


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("server", [{"NO_COLOR": "1", "TERM": "dumb"}, {"COLORTERM": "truecolor"}])
@pytest.mark.slow
async def test_each_client_gets_its_own_colours_whoever_came_first(
    clients, monkeypatch, server, order
):
    for name, value in server.items():
        monkeypatch.setenv(name, value)
    terminals = [
        ("alacritty", {}, "true"),
        ("xterm-ghostty", {}, "true"),
        ("xterm-kitty", {}, "true"),
        ("tmux-256color", {}, "256"),
        ("never-heard-of-it", {}, "256"),
        ("linux", {}, "16"),
        ("xterm", {"COLORTERM": "truecolor"}, "true"),
        ("xterm-kitty", {"NO_COLOR": "1"}, "none"),
    ]
    for term, environment, expected in terminals[::order]:
        assert depth(await at_home(clients, term=term, env=environment)) == expected, term


async def test_a_player_overrides_their_colours_and_it_lasts(clients):
    (first := await at_home(clients)).type(",\x1b[C")
    await first.shows("True colour")
    assert depth(await at_home(clients)) == "true"
    assert depth(await at_home(clients, "ben")) == "256"


async def test_one_players_key_repaints_another_in_that_ones_own_context(clients, monkeypatch):
    from textual._context import active_app

    contexts, repaint = [], GameNightApp.arrange_pages
    monkeypatch.setattr(
        GameNightApp,
        "arrange_pages",
        lambda app: contexts.append(active_app.get() is app) or repaint(app),
    )
    ann, ben = await at_home(clients), await at_home(clients, "ben")
    ann.type("o1")
    ben.type(f"f{await ann.code()}\r")
    await ann.shows("Players, 2 of")
    ann.type("b\r")
    await ben.shows("Players, 3 of")
    assert set(contexts) == {True}


async def test_no_key_reaches_the_hosts_machine(clients, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    screen = await at_home(clients)
    screen.type("\x10screenshot\r\x1a\x11\x13\x1b[24~,q")
    await screen.shows("Your settings")
    screen.type("\x1b")
    await screen.shows("Open a table")
    assert "Screenshot" not in screen.received.decode()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.faulty
async def test_a_crash_ends_one_connection_plainly_and_keeps_the_seat(clients, monkeypatch, caplog):
    ann, ben = await clients.table("life-choice", ("ann", "ben"))
    secret = "a hidden " + "hand"
    screen = await clients.terminal("ann", ann.state["table"])
    await screen.shows("Day 1")
    monkeypatch.setattr(
        "gamenight.tui.screens.table.TablePage._show_the_chat", lambda *_: int(secret)
    )
    screen.type("t")
    assert await screen.ends() == 1
    assert screen.received.endswith(RESTORED + spell(terminal.CRASHED).encode() + b"\r\n")
    assert "ValueError" in caplog.text
    assert secret not in caplog.text
    assert (await ben.ask("say", text="still here"))["players"][0]["away"]
    assert (await (await clients.program("ann")).ask("join", table=ann.state["table"]))["seat"] == 0


@pytest.mark.faulty
async def test_a_crash_in_the_first_frame_restores_the_terminal_too(clients, monkeypatch):
    monkeypatch.setattr(GameBox, "paint", lambda *_: 1 / 0)
    assert await (screen := await clients.terminal("ann")).ends() == 1
    assert RESTORED in screen.received


async def test_markup_and_escape_codes_in_a_name_stay_text(clients):
    (screen := await at_home(clients, "[b]x[/")).type("c\x1b[200~[red]\u202e\x07日本[\x1b[201~\r")
    await screen.shows(re.escape("Hello, [red]日本["))
    assert b"\x07" not in screen.received


async def test_a_character_split_between_packets_arrives_whole(clients):
    (screen := await at_home(clients)).type(b"cZo\xc3")
    await screen.shows("Zo ")
    screen.type(b"\xab\r")
    await screen.shows("Hello, Zoë")


@pytest.mark.parametrize(
    "junk", [b"\xff\xfe\xc3", b"\x1b[", b"\x1b[<0;", b"\x1b[200~abc", b"\x1b[<0;-1;999999M", b"\0"]
)
@pytest.mark.slow
async def test_broken_input_leaves_the_keyboard_working(clients, junk):
    (screen := await at_home(clients)).type(junk)
    await keep_typing(screen, "o", "Which game")


@pytest.mark.parametrize(
    "half", [b"\x1b[<0;1", b"\x1b[1;", b"\x1b[?1;2c", b"\x1b[?1;2" + b";1" * 20]
)
@pytest.mark.slow
async def test_half_an_escape_sequence_is_not_taken_for_key_presses(clients, half):
    (screen := await at_home(clients)).type(half)
    await asyncio.sleep(0.6)
    assert list(clients.evening.lobby) == [], "a 1 would have started a game"
    await keep_typing(screen, "o", "Which game")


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
@pytest.mark.slow
async def test_a_flood_is_refused_and_none_of_it_is_taken_for_commands(clients, flood):
    (screen := await at_home(clients)).type(flood)
    await screen.shows("too much input")
    assert (await clients.table("life-style"))[0].state["status"] == "playing"
    await keep_typing(screen, "o", "Which game")


async def test_a_click_presses_what_is_under_it(clients):
    (screen := await at_home(clients)).type("\x1b[<0;20;8M\x1b[<0;20;8m")
    await screen.shows("Round 1")


@pytest.mark.parametrize(("reported", "rows"), [((0, 0), 24), ((80, 9999), 100)])
async def test_an_impossible_size_is_defaulted_or_clamped(clients, reported, rows):
    screen = await at_home(clients, size=reported)
    await screen.shows("q quit")
    assert "q quit" in screen.text.splitlines()[rows - 1]


async def test_a_break_and_a_thousand_resizes_cost_a_few_frames(clients):
    screen = await at_home(clients)
    screen.channel.send_break(100)
    for number in range(1000):
        screen.channel.change_terminal_size(44 + number % 200, 20 + number % 50)
    screen.resize(100, 30)
    await eventually(lambda: "q quit" in screen.text.splitlines()[29], lambda: screen.text)
    assert screen.received.count(b" quit") < 50
    screen.resize(20, 5)
    await screen.shows("Too small: 20x5")


@pytest.mark.parametrize("command", [None, "ABCD"])
async def test_with_no_terminal_a_client_is_told_how_to_connect(clients, command):
    client = await clients.session(Client, "ann", command)
    assert await client.ends() == 1
    assert f"ssh -t -p {clients.port} ann@127.0.0.1 ABCD" in client.text


async def test_a_command_never_reaches_a_shell(clients, tmp_path):
    for command in (f"touch {tmp_path}/x", f"scp -t {tmp_path}", f"$(touch {tmp_path}/x)"):
        assert await (screen := await clients.terminal("ann", command)).ends() == 1
        assert "gamenight does not know" in screen.text
    assert list(tmp_path.iterdir()) == []


async def test_sftp_and_forwarding_are_refused(clients):
    connection = await clients.connect("ann")
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.start_sftp_client()
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection("127.0.0.1", clients.port)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", clients.port)
    await at_home(clients)
    assert not any(each.connection._agent_forwarding for each in clients.server.clients)


async def test_a_client_that_stops_reading_grows_no_buffer_and_is_repainted_later(clients):
    stalled = await at_home(clients, window=4096)
    (session,) = clients.server.links
    stalled.channel.pause_reading()
    for _ in range(300):
        stalled.type(",")
        await asyncio.sleep(0.005)
        stalled.type("\x1b[27u")
        await asyncio.sleep(0.02)
        if session.congested:
            break
    assert session.congested
    held = session._channel.get_write_buffer_size()
    stalled.type("\x1b[27ucZed\ro1")
    await eventually(lambda: [x for x in clients.evening.lobby if x.present])
    assert session._channel.get_write_buffer_size() == held < 2 * BACKLOG
    stalled.channel.resume_reading()
    await stalled.shows("Zed host, you")
    await eventually(lambda: "quick start" not in stalled.text, lambda: stalled.text)


async def test_an_idle_screen_sends_nothing_even_with_a_cursor(clients):
    (screen := await clients.terminal("ann", "new life-style")).type("thi")
    await screen.shows(" hi ")
    await asyncio.sleep(0.3)
    before = screen.received
    await asyncio.sleep(1.2)
    assert screen.received == before


@pytest.mark.parametrize("way", ["q", "\x03", "eof", "stop"])
async def test_leaving_by_any_way_restores_the_terminal(clients, way):
    screen = await at_home(clients)
    if way == "stop":
        await clients.server.stop()
    elif way == "eof":
        screen.channel.write_eof()
    else:
        screen.type(way)
    assert await screen.ends() == 0
    assert RESTORED in screen.received


@pytest.mark.slow
async def test_clients_that_vanish_at_any_moment_leave_no_app_and_no_task(clients):
    def apps():
        gc.collect()
        return sum(type(each) is GameNightApp for each in gc.get_objects())

    before = len(asyncio.all_tasks()), apps()
    for number in range(12):
        screen = await clients.terminal(f"guest{number}", "new life-choice")
        await asyncio.sleep(number * 0.004)
        screen.vanish()
    await eventually(lambda: len(asyncio.all_tasks()) == before[0] and apps() <= before[1])
    assert not clients.server.links


def test_a_paste_that_has_ended_does_not_cut_the_next_one_short():
    clock, heard = StillClock(), []
    keyboard = Keyboard(clock, heard.append, print)
    keyboard.feed(b"\x1b[200~one ")
    keyboard.feed(b"two\x1b[201~")
    clock.advance(1.9)
    keyboard.feed(b"\x1b[200~three ")
    clock.advance(0.2)
    keyboard.feed(b"four\x1b[201~")
    assert [getattr(each, "text", each) for each in heard] == ["one two", "three four"]
