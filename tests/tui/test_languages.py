"""Other languages on the full screen."""

import os
import re
from random import Random

import pytest

from gamenight.engine.life_style.rules.model import Place
from gamenight.engine.session import commands as c
from gamenight.engine.words.languages import language_of, own_names
from gamenight.engine.words.message import say
from gamenight.tui.terminal.canvas import Ink, wrap
from tests.support.cuts import cuts
from tests.support.evening import (
    GAMES,
    ON_THE_WEB,
    Evening,
    finish,
    in_phase,
    move,
    play_until,
    seen,
)
from tests.support.screen import open_screen
from tests.support.words import spell

OPTIONS = {
    "life-style": {"advanced": True, "rounds": 3},
    "life-choice": {"road": "Short road", "encounters": "hard-choices"},
}
SEED = int(os.environ.get("GAMENIGHT_FUZZ", "1"))


async def switch(screen, code):
    screen.session.do(c.SetPreferences({"language": code}))
    screen.app.changed()
    await screen.rest()


async def test_the_first_screen_offers_each_language_by_its_own_name(evening):
    screen = await open_screen(evening.session("ann"))
    assert "Deutsch Español Français Polski 简体中文" in await screen.text()
    await screen.press("u")
    await screen.click("Polski")
    assert language_of("pl").text(say("Open a table")) in await screen.text()


@pytest.mark.parametrize("game", GAMES)
async def test_a_change_in_mid_game_leaves_nothing_of_the_language_before(evening, game):
    people = evening.table(game)
    play_until(people, lambda table: table.version > 25)
    shown = []
    for first in ("de", "zh"):
        (watcher := evening.keyless("Wen")).do(c.SetPreferences({"language": first}))
        watcher.do(c.Watch(seen(people[0]).code))
        shown.append(await open_screen(watcher, (120, 36)))
    await shown[0].press("escape", "u", str(1 + list(own_names()).index("zh")), "escape")
    for screen in shown:
        await screen.wait(60)
    changed, fresh = [(await each.text()).split("\n")[1:] for each in shown]
    assert changed == fresh


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
async def test_what_english_shows_whole_at_80x24_every_language_does(game):
    evening, lost = Evening(seed=SEED), set()

    async def look(*keys):
        await screen.press(*keys)
        await switch(screen, "en")
        in_english = await cuts(screen)
        for code in list(own_names())[1:]:
            await switch(screen, code)
            for widget, texts in (await cuts(screen)).items():
                lost.update((code, widget, x) for x in texts if widget not in in_english)

    evening.lobby.invitation = ON_THE_WEB
    screen = await open_screen(host := evening.session("ann"))
    for keys in ((), ",", ("escape", "l"), ("escape", "o")):
        await look(*keys)
    await screen.press("escape")
    host.do(c.New(game, OPTIONS[game]))
    people, rng = [host, *map(evening.session, ("ben", "cy"))], Random(SEED)
    for each in people[1:]:
        each.do(c.Join(seen(host).code))
    for _ in range(16):
        await look("down")
    host.do(c.Start())
    await look("escape")
    await screen.press("escape")
    while seen(host).status == "playing":
        move(people, rng)
        for _ in range(3):
            await screen.wait(4)
        await look()
    for _ in range(5):
        await screen.wait(9)
        await look()
    evening.close()
    assert not lost, "\n".join(map(str, sorted(lost)))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Ann 走了三步，来到路口。", ["Ann 走了三", "步，来到路", "口。"]),
        ("一二三四五，六七八“九十”", ["一二三四", "五，六七八", "“九十”"]),
        ("Qui gagne ? « Le chien »", ["Qui", "gagne ?", "« Le", "chien »"]),
        ("„Der Hund“ ist da", ["„Der Hund“", "ist da"]),
    ],
)
def test_lines_break_where_the_language_allows(text, lines):
    assert [line[0][0] for line in wrap(((text, Ink(0)),), 10)] == lines


async def test_chinese_from_an_input_method_arrives_whole_at_the_cursor(evening):
    host, _ = evening.table(players=2)
    screen = await open_screen(host)
    await screen.press("t")
    before = screen.app.cursor_position
    screen.terminal.receive((typed := "你好，世界".encode())[:4])
    screen.terminal.receive(typed[4:])
    await screen.rest()
    assert screen.app.cursor_position - before == (10, 0)
    await screen.press("enter")
    assert seen(host).chat[-1].text == "你好，世界"


@pytest.mark.parametrize("code", own_names())
async def test_no_letter_becomes_a_question_mark_in_ascii(evening, code):
    host, _ = evening.table("life-choice", 2)
    host.do(c.SetPreferences({"language": code, "ascii_only": True}))
    screen = await open_screen(host, (100, 60))
    await screen.press("?", "d")
    assert (text := await screen.text()).isascii()
    assert len(text) > 2000
    assert [word for word in text.split() if "?" in word[1:-1].rstrip('"')] == []


def sharing_with_a_spaniard(evening, game, **options):
    (ann := evening.session("ann")).do(c.New(game, options))
    for command in (c.AddPlayer("Bea"), c.SetLanguage("Bea", "es")):
        ann.do(command)
    return ann


async def test_a_shared_screen_has_the_question_in_both_languages(evening):
    (ann := sharing_with_a_spaniard(evening, "life-style", first=0)).do(c.Start())
    play_until([ann], in_phase("Placing"))
    screen = await open_screen(ann)
    await screen.press("enter")
    question = seen(ann).match.view.phase.question.words
    assert f"{spell(question)} / {language_of('es').text(question)}" in await screen.words()


async def test_a_shared_screen_tells_a_score_in_the_language_of_whoever_made_it(evening):
    (ann := sharing_with_a_spaniard(evening, "life-style", first=0)).do(c.Start())
    play_until([ann], in_phase("Placing"))
    for _ in range(2):
        ann.act(Place("ABCD"))
    play_until([ann], in_phase("Choosing"))
    screen = await open_screen(ann)
    spanish = language_of("es").text(say("all four"))
    assert re.search(rf"A perfect round!.* / ¡.*Bea \+\d {spanish}", await screen.words())


async def test_a_shared_screen_gives_each_their_own_story_and_all_the_winner(evening):
    screen = await open_screen(ann := sharing_with_a_spaniard(evening, "life-choice"), (150, 45))
    await screen.click("Play with open hands")
    assert "Play with open hands" not in await screen.text()
    ann.do(c.Start())
    play_until([ann], lambda table: table.match.view.travellers[0].diary.turns > 2)
    await screen.wait(60)
    await screen.press("l")
    assert re.search("Ann rolls.*Bea saca.*Ann rolls", await screen.words())
    await screen.press("escape")
    finish([ann])
    await screen.wait(600)
    await screen.press("space")
    ending = screen.app.session_screens.shown[0].scene.parts.ending
    told = {x.seat: language_of("en").text(x.tellings[0], ["Ann", "Bea"]) for x in ending.epilogues}
    assert (" the " in told[0], " the " in told[1]) == (True, False)
    assert re.search(r"wins?.* / .*¡", await screen.words())
