"""Seeded random keys, clicks and resizes, with awkward text everywhere that text can go."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from gamenight.engine.life_choice.content.roads import built_in as built_in_roads
from gamenight.engine.life_choice.rules.road import Stretch
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.rules import cards
from gamenight.engine.session import commands as c
from gamenight.engine.words.text import printable
from tests.support.evening import GAMES, Evening, move, seen
from tests.support.fuzz import NASTY, SHIFT
from tests.support.games import games_with
from tests.support.screen import open_screen

pytestmark = pytest.mark.slow

PLAYING = (*"abcd" * 3, *"12345", *[" ", "enter"] * 5, "left", "right", "backspace")
WANDERING = (
    *"befgijklmnopqrstuvwxyz?09,*",
    "ctrl+p",
    "escape",
    "escape",
    "tab",
    "up",
    "down",
    "end",
    "pageup",
    "f5",
)
SIZES = ((80, 24), (44, 30), (40, 18), (120, 40), (75, 21), (76, 20), (200, 55), (320, 20), (3, 2))
OUR_CODES = re.compile(r"\x1b\[[\d;?]*[GHmhl]|\x1b]52;c;[A-Za-z0-9+/=]*\a|\r?\n")


def nasty_games():
    category = cards.Category("nasty", NASTY[0], "●")
    art = built_in.pack().decks[0].pictures[0].front.art
    questions = [cards.Question(category, text * 5) for text in NASTY]
    pictures = [cards.Picture(f"nasty/{n}", text * 2, art) for n, text in enumerate(NASTY * 2)]
    pack = cards.Pack(NASTY[1], (cards.deck(category, questions, pictures),))
    parts = tuple(Stretch(text, "ash", "FHL") for text in NASTY)
    return games_with(
        packs=[pack], roads=[replace(built_in_roads()[0], name=NASTY[4], parts=parts)]
    )


async def assert_sound(screen):
    """It was sent nothing but text and our own codes, and what it shows is not stale."""
    text = OUR_CODES.sub(" ", screen.received.decode()).replace("\a", "")
    assert printable(text) == text
    screen.received = b""
    shown = await screen.looks()
    screen.app.repaint()
    assert await screen.looks() == shown, await screen.text()


async def poke(screen, rng, wander):
    chance = rng.random()
    if chance < 0.01:
        await screen.resize(rng.choice(SIZES))
    elif chance < 0.03:
        await screen.paste(rng.choice(NASTY))
    elif chance < wander / 2:
        await screen.click_at(*map(rng.randrange, screen.size))
    else:
        await screen.press(rng.choice(WANDERING if chance < wander else PLAYING))
    if rng.random() < 0.04 and not screen.closed:
        await assert_sound(screen)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
async def test_random_keys_reach_the_end_of_a_game_full_of_awkward_text(game, seed):
    evening, rng = Evening(offered=nasty_games()), Random(seed + SHIFT)
    options = {"categories": ["nasty"], "advanced": True, "rounds": 2} if game == GAMES[0] else {}
    people = evening.table(game, NASTY[seed::2], **options)
    screens = [await open_screen(each, SIZES[number]) for number, each in enumerate(people)]
    for _ in range(20_000):
        if not (waiting := seen(people[0]).waiting):
            break
        screen = screens[rng.choice(waiting)] if rng.random() < 0.8 else rng.choice(screens)
        await poke(screen, rng, 0)
        if screen.size == SIZES[-1]:
            await screen.resize(SIZES[0])
        if rng.random() < 0.03:
            await screen.press("t", *rng.choice(NASTY), "enter")
        evening.clock.advance(0.2)
    assert seen(people[0]).status == "over"
    for screen in screens:
        await screen.wait()
        await screen.press("enter")
        await assert_sound(screen)


@pytest.mark.parametrize("seed", range(6))
async def test_random_keys_and_clicks_through_every_screen_trap_nobody(seed):
    evening, rng = Evening(offered=nasty_games() if seed % 2 else None), Random(seed + SHIFT)
    people = evening.table(GAMES[seed // 2 % 2], NASTY[:3], start=seed < 4)
    screens = [await open_screen(each) for each in people]
    for _ in range(400):
        await poke(rng.choice([each for each in screens if not each.closed] or screens), rng, 0.5)
        evening.clock.advance(0.3)
    for screen in (each for each in screens if not each.closed):
        await assert_sound(screen)
        await screen.resize(SIZES[0])
        assert await goes_home(screen), await screen.text()


async def goes_home(screen):
    """By keys alone, from wherever it has got to."""
    screen.session.do(c.SetPreferences({"language": "en"}))
    screen.app.changed()
    for _ in range(12):
        await screen.wait()
        if "quick start" in (text := await screen.text()):
            return True
        ways = {"? How to play": "q", "Yes, close the table": "y"}
        await screen.press(next((key for words, key in ways.items() if words in text), "escape"))
    return False


@pytest.mark.parametrize(("game", "players"), [(GAMES[0], 10), (GAMES[1], 8)])
async def test_a_window_can_be_dragged_to_any_size_at_any_moment(evening, game, players):
    people, rng = evening.table(game, players), Random(SHIFT)
    screen = await open_screen(people[0])
    while seen(people[0]).waiting:
        for _ in range(7):
            if seen(people[0]).waiting:
                move(people, rng)
        await screen.resize(
            (rng.randint(1, rng.choice((60, 320))), rng.randint(1, rng.choice((30, 100))))
        )
        screen.received = screen._unread = b""
    await screen.resize((80, 24))
    assert "Esc menu" in await screen.text()


@pytest.mark.parametrize("game", GAMES)
async def test_ascii_only_means_it_and_nothing_of_ours_becomes_a_question_mark(game):
    async def sent(ascii_only):
        evening, rng = Evening(served=False), Random(0)
        (ann := evening.session("ann")).do(c.SetPreferences({"ascii_only": ascii_only}))
        screen, frames = await open_screen(ann, (120, 40)), []
        await screen.press("?", "enter", "down", "escape", "escape", str(GAMES.index(game) + 1))
        for _ in range(60):
            await screen.press(*rng.choices(PLAYING, k=3))
            await screen.wait(3)
            frames.append(await screen.text())
        # Guesses that lie face down are laid out differently where there are no pictures.
        return screen.received, [re.sub(r"(\? +){3}\?", "", each).count("?") for each in frames]

    (plain, marks), (_, usual_marks) = await sent(True), await sent(False)
    assert plain.isascii()
    assert marks == usual_marks
