"""Each person at a table reads their own language, and nobody has to choose it."""

import os
from random import Random

import pytest

from gamenight.engine.game.scene import Medium
from gamenight.engine.session import commands as c
from gamenight.engine.session.table_screen import ShownTable
from gamenight.engine.words.languages import asked_for_by_browser, asked_for_by_shell, language_of
from gamenight.engine.words.message import say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.config import WebConfig
from gamenight.server.ssh.access import Access
from tests.support.browser import TV, open_page
from tests.support.evening import move, seen
from tests.support.process import SAMPLES, run

WHAT_NAME = "What should the table call you?"


def said(code, english, **gaps):
    return language_of(code).text(say(english, **gaps))


def choose(connection, code):
    connection.do(c.SetPreferences({"language": code}))


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("de-CH,de;q=0.9,en;q=0.8", "de"),
        ("en;q=0.5, FR", "fr"),
        ("it, pl;q=0.1", "pl"),
        ("zh-Hans-CN", "zh"),
        ("en-US,es;q=0.9", "en"),
        ("es;q=0", None),
        ("*", None),
        ("../de;q=x;;", "de"),
        ("", None),
    ],
)
def test_a_browser_asks_for_the_best_that_there_is(header, code):
    assert asked_for_by_browser(header) is (code and language_of(code))


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE", "LC_MESSAGES": "fr_FR@euro", "LC_ALL": ""}, "fr"),
        ({"LC_MESSAGES": "fr_FR", "LC_ALL": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "de_DE", "LC_ALL": "C.UTF-8"}, None),
        ({}, None),
    ],
)
def test_a_shell_asks_with_its_first_variable(environment, code):
    assert asked_for_by_shell(environment) is (code and language_of(code))


async def test_one_table_is_read_in_four_languages_at_once(serve, phones):
    clients = await serve(web=WebConfig(0), language=language_of("es"))
    host = await clients.terminal("ann", "new life-choice", env={"LANG": "pl_PL.UTF-8"})
    await host.shows(said("pl", "Start the game"))
    code = next(iter(clients.evening.lobby)).record.code
    silent = await clients.terminal("ben", code)
    await silent.shows(said("es", "Change your name"))
    phone = await phones(clients, **{"Accept-Language": "zh-CN"}).open(f"/{code}")
    await phone.tap(said("zh", "Join the table"), "小明")
    await host.shows("小明")
    program = await clients.program("cy")
    assert "Waiting for" in (await program.ask("join", table=code))["prompt"]


async def test_json_is_english_until_that_client_asks(clients):
    program = await clients.program("ann")
    await program.ask("set_preferences", preferences={"language": "de"})
    why = "You are not at a table. Open one or join one first."
    assert (await program.ask("start"))["message"] == said("de", why)
    assert (await (await clients.program("ann")).ask("start"))["message"] == why


@pytest.mark.parametrize(
    ("shell", "flag", "code"), [("fr_FR.UTF-8", "de", "fr"), ("C.UTF-8", "de", "de")]
)
@pytest.mark.slow
def test_the_local_shell_decides_and_else_the_flag(shell, flag, code):
    asking = {"env": os.environ | {"LC_ALL": shell, "PYTHONUTF8": "1"}}
    done = run("--plain", "--language", flag, stdin="quit\n", **asking)
    assert said(code, "Change your name") in done.stdout
    done = run("replay", SAMPLES / "replay-1-life-choice.json", "--language", flag, **asking)
    assert {"fr": " une ", "de": " und "}[code] in done.stdout


def test_a_choice_is_remembered_and_is_not_taken_for_a_name(evening):
    choose(first := evening.keyless(""), "pl")
    again = type(first)(evening.lobby, first.player, "", asked_for=language_of("de"))
    assert (again.language.code, again.is_named) == ("pl", False)
    choose(again, "auto")
    assert again.language.code == "de"


def test_an_unknown_language_is_refused_with_those_that_there_are(evening):
    with pytest.raises(Refusal, match=r"no language “\.\./de”\. Choose auto, en, de"):
        choose(evening.session("ann"), "../de")


def test_the_tv_follows_the_host_unless_it_is_told_otherwise(evening):
    host, guest = evening.table(players=2)
    (tv := evening.session("", asked_for=language_of("es"))).do(c.Watch(seen(host).code, tv=True))
    choose(host, "fr")
    choose(guest, "de")
    assert tv.language.code == "fr"
    host.disconnect()
    assert tv.language.code == "fr"
    choose(tv, "zh")
    assert tv.language.code == "zh"


@pytest.mark.parametrize("game", ["life-style", "life-choice"])
def test_a_shared_device_follows_whoever_is_to_move(evening, game):
    (device,) = evening.table(game, 1, start=False)
    choose(device, "de")
    device.do(c.AddPlayer("Ola"))
    device.do(c.SetLanguage("Ola", "pl"))
    device.do(c.Start())
    shown, rng, read = ShownTable(device, Medium.TERMINAL), Random(0), set()
    for _ in range(12):
        for _ in range(10):
            shown.catch_up()
            evening.clock.advance(5)
        read.add((device.at_table.name, device.language.code))
        move([device], rng)
    assert read == {("Ann", "de"), ("Ola", "pl")}


def test_nobody_sets_the_language_of_someone_on_another_device(evening):
    host, guest = evening.table(players=2, start=False)
    host.do(c.AddPlayer("Ola"))
    with pytest.raises(Refusal, match="Ola"):
        guest.do(c.SetLanguage("Ola", "pl"))


async def test_a_page_changes_language_whole_and_remembers_it(web, browser):
    page = await open_page(browser, web.url, locale="fr-CA")
    await page.get_by_label(said("fr", WHAT_NAME)).wait_for()
    await page.get_by_role("combobox").select_option(label="Polski")
    await page.get_by_label(said("pl", WHAT_NAME)).wait_for()
    offline = said("pl", "Waiting for the server. Nothing is lost.")
    for _ in range(2):
        assert await page.locator("html").get_attribute("lang") == "pl"
        assert await page.locator("#waiting").text_content() == offline
        await page.reload()
        await page.get_by_label(said("pl", WHAT_NAME)).wait_for()


async def test_the_tv_has_its_own_choice_during_a_game(web, browser):
    host, _ = web.evening.table(players=2)
    choose(host, "es")
    page = await open_page(browser, f"{web.url}/{seen(host).code}/tv", TV, locale="fr")
    await page.locator("html[lang=es]").wait_for()
    await page.get_by_role("combobox").select_option(label="Deutsch")
    await page.locator("html[lang=de]").wait_for()


async def test_the_password_is_asked_for_in_the_browsers_language(serve, phones):
    phone = phones(await serve(Access("secret"), web=WebConfig(0)), **{"Accept-Language": "de"})
    assert said("de", "What is the password?") in await (await phone.http.get("/")).text()


async def test_an_input_method_is_not_disturbed_by_what_others_do(web, browser):
    (host,) = web.evening.table(players=1, start=False)
    page = await open_page(browser, f"{web.url}/{seen(host).code}", locale="zh-CN")
    await page.get_by_label(said("zh", WHAT_NAME)).fill("小明")
    await page.keyboard.press("Enter")
    await page.get_by_role("button", name=said("zh", "Chat")).tap()
    await page.locator("#panel input").focus()
    keyboard = await page.context.new_cdp_session(page)
    half_typed = {"text": "nihao", "selectionStart": 5, "selectionEnd": 5}
    await keyboard.send("Input.imeSetComposition", half_typed)
    host.do(c.Say("Hello there"))
    await page.locator("#panel").get_by_text("Hello there").wait_for()
    await keyboard.send("Input.insertText", {"text": "你好"})
    await page.keyboard.press("Enter")
    await page.locator("#panel").get_by_text("你好").wait_for()
    assert seen(host).chat[-1].text == "你好"


def test_a_companion_keeps_their_language_when_the_seats_are_handed_over(evening):
    host, guest = evening.table(players=2, start=False)
    guest.do(c.AddPlayer("Ola"))
    guest.do(c.SetLanguage("Ola", "pl"))
    guest.disconnect()
    (phone := evening.keyless("Wen")).do(c.Watch(seen(host).code))
    host.do(c.GiveSeat(1, "Wen"))
    assert [each.language for each in phone.at_table.companions.values()] == ["pl"]
