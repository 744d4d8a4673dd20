"""Real browsers, and a light client that speaks to a page's socket as the script does."""

import asyncio
import html
import json
import math
import re
import shutil
import time

import aiohttp
from axe_playwright_python.base import AXE_SCRIPT

from gamenight.server.web.drawing import new_renderer
from gamenight.server.web.tab import Tab
from tests.support.ssh import PATIENCE, eventually

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
NAME = "party.test"
"""Unlike localhost, it is no secure context, as on a LAN."""
_FEATURES_OFF = (
    # The address bar's pop-ups are pages too, and take over a second to load for each visitor.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess,"
    # This list replaces Playwright's, so the rest is a copy of that.
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "SuppressFullscreenFromUnfocusedView,TcpPortRandomizationWin,ThirdPartyStoragePartitioning"
)
FLAGS = [
    f"--disable-features={_FEATURES_OFF}",
    "--disable-background-networking",
    "--disable-component-update",
    f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PHONE, SIDEWAYS, TV = (360, 640), (844, 390), (1920, 1080)
_DOUBLE_TAP_SECONDS, _NEARBY_PX = 0.5, 80

NEXT_TAP = """() => {
    const one = (selector) => document.querySelector(selector);
    if (one("body.ending")) return null;
    const cards = [...document.querySelectorAll(".card:not(.ranked) > [data-do]")];
    return one("#actions .main:enabled, #actions .quiet") ?? cards.at(-1)
        ?? one("main button[data-do]:not(.icon, [aria-pressed])")
}"""
_GRAVE_VIOLATIONS = """async () => {
    document.getAnimations().forEach((each) => each.finish());
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations
        .filter((each) => ["serious", "critical"].includes(each.impact))
        .flatMap((each) => each.nodes.map((node) => [each.id, node.html]));
}"""


async def open_page(browser, url, size=PHONE, **options):
    """As a new visitor. Its `faults` are its script's errors and breaches of its policy."""
    viewport = {"width": size[0], "height": size[1]}
    options = {"locale": "el"} | options  # No catalogue has it, so the server's default holds.
    options.setdefault("color_scheme", "dark")
    context = await browser.new_context(viewport=viewport, has_touch=size != TV, **options)
    context.set_default_timeout(PATIENCE * 1000)
    page = await context.new_page()
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("console", lambda note: "Policy" in note.text and page.faults.append(note.text))
    await page.goto(url)
    return page


async def come_in(page, name):
    await page.get_by_label("What should the table call you?").fill(name)
    await page.keyboard.press("Enter")
    await page.locator(".welcome").wait_for(state="detached")
    return page


async def press(page, label):
    """It waits if the page could take this tap for the second half of a double tap."""
    button = page.get_by_role("button", name=label).first
    box = await button.bounding_box()
    spot = box and (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    if box and not 0 <= box["y"] <= page.viewport_size["height"] - box["height"]:
        spot = None  # It will be scrolled to, or is sliding in, so where it is tapped is not known.
    last_spot, last_time = getattr(page, "last_press", (None, -math.inf))
    if not (spot and last_spot) or math.dist(spot, last_spot) < _NEARBY_PX:
        await asyncio.sleep(max(0, last_time + _DOUBLE_TAP_SECONDS - time.monotonic()))
    await button.tap()
    page.last_press = spot, time.monotonic()


async def tap_on(page, unless=()):
    """Whatever takes the game on, unless one of these selectors is on the page by then."""
    click = "new MouseEvent('click', { bubbles: true, cancelable: true, composed: true })"
    is_held = "unless.some((each) => document.querySelector(each))"
    tap = f"({NEXT_TAP})()?.dispatchEvent({click})"
    await page.evaluate(f"(unless) => void ({is_held} || {tap})", list(unless))


async def body_is(page, name):
    return await page.evaluate("name => document.body.classList.contains(name)", name)


class Parts:
    """It keeps the parts that a page is sent, and finds controls by their words."""

    def __init__(self):
        self.parts, self.updates, self.number = {}, [], 0

    def take(self, update):
        self.updates.append(update)
        self.parts |= update.get("parts", {})
        self.number = update.get("number", self.number)

    @property
    def html(self):
        return "\n".join(self.parts.values())

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.html)).split())

    @property
    def meta(self):
        found = re.findall(r'data-(\w+)="([^"]*)"', self.parts["meta"])
        return {name: html.unescape(value) for name, value in found}

    def control(self, words):
        return next(iter(self.controls(words)), None)

    def controls(self, words):
        controls = re.findall(r'(?s)<(button|form)[^>]* data-do="(\w+)"(.*?)</\1>', self.html)
        return [token for _, token, inside in controls if words in inside]

    def tap_message(self, control, text=""):
        return {"type": "tap", "control": control, "seen": self.number, "text": text}


class LocalPage(Parts):
    """A page with no socket, for a connection on a still clock. It is always up to date."""

    def __init__(self, session, path="/", renderer=None):
        super().__init__()
        self.tab = Tab(session, lambda: None, renderer or new_renderer())
        self.tab.hear(json.dumps({"type": "hello", "path": path}))
        self.take(self.tab.update())

    @property
    def html(self):
        self.take(self.tab.update() or {})
        return super().html

    def wait(self, seconds):
        self.take(self.tab.update() or {})
        self.tab.session.clock.advance(seconds)
        self.take(self.tab.update() or {})

    def tap(self, words, text=""):
        control = self.control(words)
        assert control, self.text
        self.tab.hear(json.dumps(self.tap_message(control, text)))
        self.take(self.tab.update())
        return self


class Phone(Parts):
    def __init__(self, site, headers=None):
        super().__init__()
        self.site, self.page, self.dead_sockets = site, "first", []
        jar = aiohttp.CookieJar(unsafe=True)
        self.http = aiohttp.ClientSession(site, cookie_jar=jar, headers=headers)

    async def open(self, path="/", keep=None):
        await (page := await self.http.get(path)).read()
        path = page.url.raw_path
        self.parts, self.socket = {}, await self.http.ws_connect(f"/socket?page={self.page}")
        self.reading = asyncio.create_task(self._read(self.socket))
        await self.socket.send_json({"type": "hello", "path": path, "keep": keep})
        await eventually(lambda: self.parts or self.reading.done())
        return self

    async def reconnect(self):
        """As after a lost link: the server has not been told that the old socket is dead."""
        self.reading.cancel()
        self.dead_sockets.append(self.socket)
        return await self.open(self.meta["path"], json.loads(self.meta["keep"] or "null"))

    async def close(self):
        await self.http.close()

    async def _read(self, socket):
        async for message in socket:
            self.take(json.loads(message.data))

    async def shows(self, pattern):
        return await eventually(lambda: re.search(pattern, self.text), lambda: self.text)

    async def tap(self, words, text=""):
        control = await eventually(lambda: self.control(words), lambda: self.text)
        told = len(self.updates)
        await self.socket.send_json(tap := self.tap_message(control, text))
        await eventually(lambda: self.updates[told:], lambda: self.text)
        return tap

    async def catch_up(self):
        told = len(self.updates)
        await self.socket.send_json({"type": "ping"})
        await eventually(lambda: self.updates[told:])


async def seated(phone, code, name="Dot"):
    await (await phone.open(f"/{code}")).tap("Join the table", name)
    await phone.shows("Life")
    return phone


async def assert_accessible(page):
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE_SCRIPT)
    assert not await page.evaluate(_GRAVE_VIOLATIONS)
    assert await page.evaluate("document.querySelector('main').scrollWidth <= innerWidth")


async def at_a_ranking(browser, url, without_a_code=False):
    page = await open_page(browser, url)
    if without_a_code:
        await press(page, "I have no code")
    await come_in(page, "Ann")
    await press(page, "Quick start")
    for label in ("Pile 1", "Put back 1", "Play these four", "Rank C", "Rank A"):
        await press(page, label)
    await page.get_by_text("2nd").wait_for()
    return page
