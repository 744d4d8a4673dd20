import gc
import json
import logging
import os
import subprocess
import sys
from contextlib import AsyncExitStack, closing

import psutil
import pytest
from playwright.async_api import async_playwright

from gamenight.engine import lobby
from gamenight.engine.art.worker import WorkerProcess
from gamenight.engine.life_choice.content.roads import read_road
from gamenight.engine.rates import Guesses
from gamenight.server.admission import Limits
from gamenight.server.config import WebConfig
from gamenight.server.running import open_to_browsers
from gamenight.server.ssh.access import Access
from gamenight.server.ssh.server import Server
from gamenight.tui.terminal.pictures.gallery import Gallery
from tests.support.browser import CHROMIUM, FLAGS, NAME, Phone
from tests.support.evening import Evening
from tests.support.screen import close_screens
from tests.support.ssh import Clients, key_of


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_collection_modifyitems(config, items):
    """Slow tests are left out, unless they are asked for by --all, a path, -k or -m."""
    is_a_choice = config.args_source == config.ArgsSource.ARGS or config.option.keyword
    if not (config.option.all or is_a_choice or config.option.markexpr != "not newest"):
        config.hook.pytest_deselected(items=[x for x in items if x.get_closest_marker("slow")])
        items[:] = [each for each in items if not each.get_closest_marker("slow")]


def pytest_collection_finish():
    """As in the server, the collector is kept from walking every module again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 5)


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """No test touches the user's own games."""
    monkeypatch.setenv("GAMENIGHT_DATA_DIR", str(folder := tmp_path / "data"))
    monkeypatch.delenv("GAMENIGHT_PASSWORD", raising=False)
    return folder


@pytest.fixture(autouse=True)
def no_language_is_asked_for(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)


@pytest.fixture(autouse=True)
def no_hidden_fault(request, caplog):
    """The product survives a bug by logging it, so a test must not pass over that log line."""
    yield
    if not request.node.get_closest_marker("faulty"):
        records = caplog.get_records("call")
        assert not [each.getMessage() for each in records if each.levelno >= logging.ERROR]


@pytest.fixture(autouse=True)
async def screens_are_closed():
    yield
    await close_screens()


@pytest.fixture(autouse=True)
def no_pause_after_a_wrong_password(monkeypatch):
    monkeypatch.setattr("gamenight.server.ssh.access.WRONG_PASSWORD_SECONDS", 0)


@pytest.fixture
def guesses_never_return(monkeypatch):
    """So that a slow machine counts wrong guesses as a fast one does."""
    monkeypatch.setattr(Guesses, "SECONDS_EACH", 10**9)


@pytest.fixture
async def one_table_code(monkeypatch):
    """For twin evenings, whose tables must not differ by chance."""
    monkeypatch.setattr(lobby, "CODE_LETTERS", "B")
    monkeypatch.setattr(lobby.secrets, "token_hex", lambda _: "one table")


@pytest.fixture
def evening():
    yield (evening := Evening())
    evening.close()


@pytest.fixture(scope="session")
def worker():
    with closing(WorkerProcess()) as shared:
        yield shared


@pytest.fixture
def gallery(worker):
    return Gallery(worker)


@pytest.fixture
async def serve(gallery):
    """Starts a real SSH server in this process, and returns clients of it."""
    async with AsyncExitStack() as stack:

        async def start(access=None, limits=None, web=None, **services):
            evening = Evening(live=True, **{"bot_pace": 0} | services)
            stack.callback(evening.close)
            server = Server(evening.lobby, gallery, access or Access(), limits or Limits())
            await server.listen("127.0.0.1", 0, key_of("the host"))
            stack.push_async_callback(server.stop)
            clients = await stack.enter_async_context(Clients(server.invitation.port))
            clients.server, clients.evening = server, evening
            if web:
                clients.site = await open_to_browsers(server, web, "127.0.0.1")
                stack.push_async_callback(clients.site.stop)
                clients.site.origins.names.add(NAME)
                clients.url = f"http://{NAME}:{server.invitation.web_port}"
            return clients

        yield start


@pytest.fixture
async def clients(serve):
    return await serve()


@pytest.fixture
async def web(serve):
    return await serve(web=WebConfig(0))


@pytest.fixture
async def phones():
    """Makes light clients of a server's site, each with cookies of its own."""
    async with AsyncExitStack() as stack:

        def new(clients, **headers):
            phone = Phone(f"http://127.0.0.1:{clients.server.invitation.web_port}", headers)
            stack.push_async_callback(phone.close)
            return phone

        yield new


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """The address of the one browser that all of this worker's tests share."""
    if not CHROMIUM:
        pytest.skip("the browser tests need Chromium on the PATH")
    settings = {"executablePath": CHROMIUM, "args": FLAGS, "host": "127.0.0.1"}
    (file := tmp_path_factory.mktemp("chromium") / "settings.json").write_text(json.dumps(settings))
    # Playwright's driver is a Node.js program, which starts sooner from compiled code.
    os.environ["NODE_COMPILE_CACHE"] = str(file.parent / "node")
    command = [sys.executable, "-m", "playwright", "launch-server", "--browser", "chromium"]
    with psutil.Popen([*command, "--config", file], stdout=subprocess.PIPE, text=True) as launcher:
        yield launcher.stdout.readline().strip()
        for driver in launcher.children():
            driver.terminate()


@pytest.fixture
async def browser(chromium):
    """A test sees only the visitors that it opens, and they go with it."""
    async with async_playwright() as playwright:
        yield (browser := await playwright.chromium.connect(chromium))
        pages = [page for context in browser.contexts for page in context.pages]
        await browser.close()
        assert not [fault for page in pages for fault in getattr(page, "faults", ())]


@pytest.fixture
def road_from(tmp_path):
    """Reads text or bytes as a road's file, which is called mine.toml."""

    def read(text):
        (path := tmp_path / "mine.toml").write_bytes(text.encode() if type(text) is str else text)
        return read_road(path)

    return read
