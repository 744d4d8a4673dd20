"""Twin phones on twin servers get the same random taps. One keeps losing its socket or its server.

After each loss, its page must equal the one that was never cut.
"""

import io
import re
from contextlib import AsyncExitStack
from random import Random

import pytest
from PIL import Image

from gamenight.engine import lobby
from gamenight.engine.session import commands as c
from gamenight.engine.table.table import Table
from gamenight.server.admission import Admission, Limits
from gamenight.server.config import WebConfig
from gamenight.server.group_content import ContentReader
from gamenight.server.signatures import Signatures
from gamenight.server.web.site import Site
from tests.support.browser import NAME, come_in, open_page
from tests.support.evening import ON_THE_WEB, Evening, finish, seen
from tests.support.fuzz import SHIFT
from tests.support.ssh import eventually, key_of

pytestmark = pytest.mark.slow

OPTIONS = {"life-style": {"advanced": True, "rounds": 2}, "life-choice": {"road": "Short road"}}
STEPS = 120
NEVER_TAPPED = "Leave|erase|Remove|end it|Change game|Pause|Skip their|Go on without|private"

_WATCH_THE_SOCKET = """
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (data) { window.socket = this; send.call(this, data); };
// Answers come in order, so all that was sent before a ping has been drawn after its answer.
window.caughtUp = () => new Promise((resolve) => {
    socket.addEventListener("message", () => setTimeout(resolve, 5), { once: true });
    socket.send('{"type": "ping"}');
});
"""
_CONTROLS = """() => [...document.querySelectorAll("[data-do], summary")]
    .filter((each) => each.checkVisibility() && !each.closest("[inert]"))"""
_LOOKS = """() => [...document.querySelectorAll("body, body *")]
    .filter((each) => each.checkVisibility() && !each.closest("svg, video, #uploads, [role=log]"))
    .map((each) => [
        !/\\d/.test(each.id) && each.id, each.nodeName, each.className, each.disabled, each.inert,
        each.open, each.nodeName === "INPUT" && each.value, each.ariaPressed, "do" in each.dataset,
        [...each.childNodes].map((node) => node.nodeValue).join("").trim(),
    ].join(" "))"""


class Twin:
    """A server on a still clock, a phone at its table, and another player for the test to move."""

    def __init__(self, database):
        self._database, self._port, self.evening = database, 0, None

    async def start(self):
        seconds = self.evening.clock.seconds if self.evening else 0
        self.evening = Evening(self._database)
        self.evening.clock.seconds, self.evening.lobby.invitation = seconds, ON_THE_WEB
        admission = Admission(Limits(), None, self.evening.clock.now)
        signatures = Signatures(key_of("host"))
        self.site = Site(self.evening.lobby, admission, WebConfig(0), signatures, ContentReader())
        self.site.origins.names.add(NAME)
        self._port = await self.site.listen("127.0.0.1", self._port)
        self.other = self.evening.session("ann")
        if self.other.tables():
            self.other.do(c.Join("BBBB"))

    async def stop(self):
        await self.site.stop()
        self.evening.close()

    async def sit_down(self, browser, game):
        self.other.do(c.New(game, OPTIONS[game]))
        if game == "life-style":
            self.other.do(c.SetSharing())
        self.page = await open_page(browser, "about:blank", reduced_motion="reduce")
        await self.page.add_init_script(_WATCH_THE_SOCKET)
        await self.page.goto(f"http://{NAME}:{self._port}/BBBB")
        await come_in(self.page, "Ben")

    async def cut(self, restart):
        await self.page.evaluate("window.lost = socket")
        if restart:
            await self.stop()
            await self.start()
        else:
            next(iter(*self.site.sockets.values())).close()
        await self.page.wait_for_function(
            "() => socket !== lost && !document.documentElement.classList.contains('offline')"
        )

    async def settle(self):
        """Whatever passes by itself is let pass: animations, notices and fresh chat."""
        for _ in range(2):
            await self.page.evaluate("caughtUp()")
            self.evening.clock.advance(15)
        await self.page.evaluate("caughtUp()")

    def finish_and_start_again(self):
        """So that there is an ending that was missed, and a game to replay."""
        (socket,) = next(iter(self.site.sockets.values()))
        if seen(self.other).status == "waiting":
            self.other.do(c.Start())
        finish([self.other, socket.tab.session])
        self.other.do(c.Start())

    async def step(self, seed):
        rng, page, table = Random(seed), self.page, seen(self.other)
        picker = page.get_by_role("button", name="Add your photos")
        if (chance := rng.random()) < 0.3 and table.status == "waiting":
            self.other.do(c.Start())
        elif chance < 0.35 and table.my_move:
            self.other.act(rng.choice(table.match.actions))
        elif chance > 0.96:
            self.other.do(c.Say(f"Line {seed}"))
        elif chance > 0.85 and await picker.count():
            await self._add_a_photo(picker, rng)
        else:
            await self._use_a_control(rng)

    async def _use_a_control(self, rng):
        controls = await self.page.evaluate_handle(_CONTROLS)
        labels = await controls.evaluate("all => all.map(x => x.textContent + x.ariaLabel)")
        weights = [
            0
            if re.search(NEVER_TAPPED, x)
            else 8
            if re.search("Rank|Lock|Next|finished|Life", x)
            else 1
            for x in labels
        ]
        (number,) = rng.choices(range(len(labels)), weights)
        await controls.evaluate(
            """(all, [number, text]) => {
                const control = all[number];
                if (control.nodeName !== "FORM") return control.click();
                control.elements.text.value += text;
                if (text === "!") control.requestSubmit();
            }""",
            [number, rng.choice("ab!")],
        )

    async def _add_a_photo(self, picker, rng):
        table = self.other.at_table.table
        before, colour = len(table.record.brought), rng.randrange(2**24)
        Image.new("RGB", (60, 40), colour).save(photo := io.BytesIO(), "PNG")
        async with self.page.expect_file_chooser() as opening:
            await picker.click()
        file = {"name": "photo.png", "mimeType": "image/png", "buffer": photo.getvalue()}
        await (await opening.value).set_files(file)
        await eventually(lambda: len(table.record.brought) > before)

    async def looks(self):
        return [re.sub(r"\b\w{12}-\d+\S*", "", each) for each in await self.page.evaluate(_LOOKS)]


@pytest.mark.parametrize("game", OPTIONS)
async def test_a_page_that_comes_back_equals_one_that_was_never_cut(
    browser, tmp_path, monkeypatch, game
):
    monkeypatch.setattr(lobby, "CODE_LETTERS", "B")
    # A restart starts a table's luck afresh, so here each move has luck of its own.
    monkeypatch.setattr(
        Table,
        "_luck",
        property(lambda table: Random(table.match.moves if table.match else 0), lambda *_: None),
        raising=False,
    )
    rng, cut_with = Random(SHIFT), set()
    async with AsyncExitStack() as stack:
        whole, broken = twins = [Twin(tmp_path / name) for name in ("whole", "broken")]
        for twin in twins:
            await twin.start()
            stack.push_async_callback(twin.stop)
            await twin.sit_down(browser, game)
        for step in range(STEPS):
            for twin in twins:
                if step == STEPS // 2:
                    twin.finish_and_start_again()
                await twin.settle()
            if rng.random() < 0.25:
                await broken.cut(restart=rng.random() < 0.3)
                for twin in twins:
                    await twin.settle()
                cut_with |= set(
                    re.findall("panel-title|rank|own-photo|Replay", " ".join(await whole.looks()))
                )
            assert await broken.looks() == await whole.looks(), f"step {step}"
            for twin in twins:
                await twin.step(f"{SHIFT} {step}")
    assert cut_with >= {"panel-title", "Replay"}
