"""A process whose terminal or pipe has closed ends, and lets go of the data folder."""

import asyncio
import os
import subprocess

import psutil
import pytest

from tests.support.process import COMMAND, LOOPBACK, started
from tests.support.ssh import Terminal, eventually

pytestmark = pytest.mark.slow

pty, fcntl, termios = map(pytest.importorskip, ("pty", "fcntl", "termios"))

PIPES = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
BEHIND_A_SHELL = ("sh", "-c", 'trap : HUP; "$@"; exit', "sh")
"""The terminal's SIGHUP goes to the shell alone, which keeps it, as it does after `disown`."""


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def ends_with_its_terminal(command, showing):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    terminal, loop = Terminal(), asyncio.get_running_loop()
    loop.add_reader(ours, lambda: terminal.data_received(os.read(ours, 65536), None))
    async with started(
        *command,
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        env=os.environ | {"TERM": "xterm-256color"},
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    ) as process:
        try:
            await terminal.shows(showing)
        finally:
            family = [first := psutil.Process(process.pid), *first.children(recursive=True)]
            loop.remove_reader(ours)
            os.close(ours)
            os.close(theirs)
        try:
            await eventually(lambda: not any(map(is_running, family)))
        finally:
            for each in filter(is_running, family):
                each.kill()


@pytest.mark.parametrize("shell", [(), BEHIND_A_SHELL], ids=["SIGHUP", "no signal"])
@pytest.mark.parametrize(
    ("words", "showing"),
    [
        (["--plain"], "Type help"),
        ([], "Join a game"),
        (["host", *LOOPBACK, "--web-port", "0"], "Which game"),
    ],
    ids=["plain", "screen", "host"],
)
async def test_play_ends_with_its_terminal(shell, words, showing, tmp_path):
    await ends_with_its_terminal([*shell, *COMMAND, *words, "--data-dir", tmp_path], showing)
    assert not (tmp_path / "gamenight.log").exists()


@pytest.mark.parametrize("shell", [(), BEHIND_A_SHELL], ids=["SIGHUP", "no signal"])
async def test_join_ends_with_its_terminal(shell, clients, tmp_path):
    join = ("join", f"ann@127.0.0.1:{clients.port}", "--data-dir", tmp_path / "guest")
    await ends_with_its_terminal([*shell, *COMMAND, *join], "Open a table")


async def test_a_screen_that_goes_on_drawing_for_a_closed_terminal_still_ends(tmp_path):
    """Its keys come by a second terminal, so that it draws for longer than it otherwise could."""
    (keys, their_keys), (screen, their_screen) = pty.openpty(), pty.openpty()
    streams = {"stdin": their_keys, "stdout": their_screen, "stderr": their_screen}
    environment = os.environ | {"TERM": "xterm-256color"}
    async with started(*COMMAND, "--data-dir", tmp_path, env=environment, **streams) as process:
        drawn = b""
        while b"Join a game" not in drawn:
            drawn += await asyncio.to_thread(os.read, screen, 65536)
        os.close(screen)
        for _ in range(60):
            os.write(keys, b"\x1b[B")
            await asyncio.sleep(0.05)
        process.terminate()
        await eventually(lambda: process.returncode is not None)
    for each in (keys, their_keys, their_screen):
        os.close(each)


@pytest.mark.parametrize("then", ["a line", "SIGTERM"])
async def test_plain_play_ends_once_nobody_reads_it(then, tmp_path):
    ours, theirs = os.pipe()
    command = (*COMMAND, "--plain", "--data-dir", tmp_path)
    async with started(*command, stdout=theirs, **PIPES) as process:
        os.close(theirs)
        with open(ours) as output:  # noqa: PTH123 - it is a descriptor
            process.stdin.write(b"nonsense\n")
            await asyncio.to_thread(any, ("nonsense" in line for line in output))
        if then == "SIGTERM":
            process.terminate()
        else:
            process.stdin.write(b"help\n")
        await eventually(lambda: process.returncode is not None)
        assert (process.returncode, await process.stderr.read()) == (1, b"")
    assert not (tmp_path / "gamenight.log").exists()
