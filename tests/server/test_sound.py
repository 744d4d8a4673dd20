"""What Chromium is asked to play."""

import pytest

from gamenight.engine.life_style.rules import model as m
from tests.support.browser import TV, come_in, open_page, press
from tests.support.evening import GAMES, in_phase, play_until, seen

pytestmark = pytest.mark.slow

LISTEN = """() => {
    window.notes = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        notes.push(`${this.type} ${this.frequency.value}`);
        start.call(this, at);
    };
}"""


async def listening(page):
    await page.locator("[data-sound], [aria-label=Menu]").first.wait_for()
    await page.evaluate(LISTEN)
    return page


async def notes(page):
    return await page.evaluate("notes.splice(0)")


async def notes_when_locking_in(person, page):
    cue = await page.evaluate("document.querySelector('[data-cue=lock]')?.dataset.key ?? ''")
    person.act(m.Place("ABCD"))
    await page.locator(f"[data-cue=lock]:not([data-key='{cue}'])").wait_for(state="attached")
    return await notes(page)


async def tv_of(web, browser, people):
    return await listening(await open_page(browser, f"{web.url}/{seen(people[0]).code}/tv", TV))


async def test_the_tv_is_silent_until_one_press_and_can_be_muted(web, browser):
    play_until(people := web.evening.table(players=5, first=0), in_phase("Placing"))
    tv = await tv_of(web, browser, people)
    assert not await notes_when_locking_in(people[0], tv)
    await tv.get_by_text("Press OK for sound").wait_for()
    await tv.keyboard.press("Enter")
    await notes(tv)
    assert await notes_when_locking_in(people[1], tv)
    await tv.get_by_text("Mute").click()
    await tv.keyboard.press("ArrowDown")
    assert not await notes_when_locking_in(people[2], tv)


async def test_a_phone_is_silent_however_it_is_tapped_until_it_is_asked(web, browser):
    play_until(people := web.evening.table(players=5, first=0), in_phase("Placing"))
    phone = await come_in(await open_page(browser, f"{web.url}/{seen(people[0]).code}"), "Zed")
    await press(await listening(phone), "Menu")
    assert not await notes_when_locking_in(people[0], phone)
    await press(phone, "Play sounds")
    await notes(phone)
    assert await notes_when_locking_in(people[1], phone)
    await press(phone, "Mute")
    assert not await notes_when_locking_in(people[2], phone)


async def test_an_iphone_plays_past_its_silent_switch_only_while_sound_is_on(web, browser):
    tv = await tv_of(web, browser, web.evening.table())
    await tv.evaluate("navigator.audioSession = { type: 'auto' }")
    for session in ("playback", "auto"):
        await tv.keyboard.press("Enter")
        assert await tv.evaluate("navigator.audioSession.type") == session


async def test_each_game_has_its_own_voice(web, browser):
    heard = []
    for game, names in zip(GAMES, (("ann", "ben"), ("cy", "dot"))):
        tv = await tv_of(web, browser, web.evening.table(game, names))
        await tv.keyboard.press("Enter")
        heard.append(set(await notes(tv)))
    assert all(heard)
    assert heard[0].isdisjoint(heard[1])
