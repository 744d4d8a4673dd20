"""Seeded random keys and clicks, with awkward text everywhere that text can go."""

from random import Random

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from gamenight.engine import games
from gamenight.engine.content import built_in
from gamenight.engine.content.roads import built_in as built_in_roads
from gamenight.engine.life_choice.road import Stretch
from gamenight.engine.life_style import cards
from gamenight.engine.play import commands as c
from gamenight.engine.text import printable
from gamenight.tui.display import Display, strip
from tests.support.evening import GAMES, Evening, seen
from tests.support.fuzz import NASTY, SHIFT
from tests.support.screen import Screen

PLAYING = (*"abcd" * 3, *"12345", *[" ", "enter"] * 5, "left", "right", "backspace")
WANDERING = (*"bgijkmnpqrstuxyz?09", "escape", "escape", "tab", "up", "down", "end", "ctrl+c", "f5")
SIZES = ((80, 24), (44, 30), (44, 20), (120, 40), (75, 21), (76, 20), (200, 55), (320, 20), (3, 2))


def nasty_games():
    category = cards.Category("nasty", NASTY[0], "●")
    art = built_in.pack().decks[0].pictures[0].front.art
    questions = [cards.Question(category, text * 5) for text in NASTY]
    pictures = [cards.Picture(f"nasty/{n}", text * 2, art) for n, text in enumerate(NASTY * 2)]
    pack = cards.Pack(NASTY[1], (cards.deck(category, questions, pictures),))
    parts = tuple(Stretch(text, "ash", "FHL") for text in NASTY)
    return games(packs=[pack], roads=[replace(built_in_roads()[0], name=NASTY[4], parts=parts)])


def assert_sound(screen):
    for row in screen.draw().rows:
        text = "".join(cell[0] for cell in row)
        assert cell_len(text) == screen.size[0], text
        assert printable(text) == text


def poke(screen, rng, wander):
    chance = rng.random()
    if chance < 0.01:
        screen.size = rng.choice(SIZES)
    elif chance < 0.03:
        screen.shell.paste(rng.choice(NASTY))
    elif chance < wander / 2:
        screen.shell.click(*map(rng.randrange, screen.size))
    else:
        screen.shell.press(rng.choice(WANDERING if chance < wander else PLAYING))
    assert_sound(screen)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_random_keys_reach_the_end_of_a_game_full_of_awkward_text(game, seed):
    evening, rng = Evening(offered=nasty_games()), Random(seed + SHIFT)
    options = {"categories": ["nasty"], "advanced": True, "rounds": 2} if game == GAMES[0] else {}
    people = evening.table(game, NASTY[seed::2], **options)
    screens = [Screen(each, SIZES[number]) for number, each in enumerate(people)]
    for _ in range(20_000):
        if not (waiting := seen(people[0]).waiting):
            break
        screen = screens[rng.choice(waiting)] if rng.random() < 0.8 else rng.choice(screens)
        poke(screen, rng, 0)
        if rng.random() < 0.03:
            screen.press("tab", *rng.choice(NASTY), "enter", "escape", "escape")
            del screen.shell.pages[2:]
        if screen.size == SIZES[-1]:
            screen.size = SIZES[0]
        evening.clock.advance(0.2)
    assert seen(people[0]).status == "over"
    for screen in screens:
        screen.settle()
        screen.press("enter")
        assert_sound(screen)


@pytest.mark.parametrize("seed", range(6))
def test_random_keys_and_clicks_through_every_page_trap_nobody(seed):
    evening, rng = Evening(offered=nasty_games() if seed % 2 else None), Random(seed + SHIFT)
    people = evening.table(GAMES[seed // 2 % 2], NASTY[:3], start=seed < 4)
    screens = [Screen(each) for each in people]
    for _ in range(1200):
        poke(rng.choice(screens), rng, 0.5)
        evening.clock.advance(0.3)
    for screen in screens:
        screen.size = SIZES[0]
        assert goes_home(screen), screen.text


def goes_home(screen):
    """By keys alone, from wherever it has got to."""
    for _ in range(12):
        screen.settle()
        if "quick start" in screen.text:
            return True
        screen.press("q" if "Leave the table" in screen.text else "escape")
    return False


@pytest.mark.parametrize("game", GAMES)
def test_ascii_only_means_it_and_nothing_of_ours_becomes_a_question_mark(game):
    evening, rng = Evening(), Random(0)
    (ann := evening.connection("ann")).do(c.SetPreferences({"ascii_only": True}))
    ann.do(c.QuickStart(game))
    screen = Screen(ann, (120, 40), pictures=True)
    for _ in range(400):
        screen.shell.press(rng.choice(PLAYING))
        evening.clock.advance(2)
        for row in screen.draw().rows:
            plain = strip(tuple(row), Display("16", ascii_only=True)).text
            assert plain.isascii()
            assert plain.count("?") == sum(cell[0] == "?" for cell in row), plain
