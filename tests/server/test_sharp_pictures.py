"""Pixels through real SSH, decoded at the other end."""

import asyncio
from random import Random

import pytest
from PIL import Image

from gamenight.engine.art.compose import compose
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.session import commands as c
from gamenight.engine.session.session import Session
from gamenight.engine.table.player import keyholder
from gamenight.tui.terminal.abilities import Abilities
from gamenight.tui.terminal.key_parser import Answer, KeyParser
from gamenight.tui.terminal.pictures.encoding import sixel
from tests.support.clock import StillClock
from tests.support.evening import in_phase, play_until, seen
from tests.support.games import games_with
from tests.support.graphics import ANSWERS, CELL, difference, pixel_terminal, read_sixel
from tests.support.ssh import eventually, key_of

each_protocol = pytest.mark.parametrize("kind", ["kitty", "sixel"])
TOLERANCE = 8
"""For the colours of any one cell, from 0 to 255. Pictures have a palette."""


def connection_of(clients, name):
    return Session(clients.evening.lobby, keyholder(key_of(name).public_data, name), name)


async def ranking(clients, kind, size=(80, 24), **options):
    """Ann's terminal, as she ranks four pictures."""
    ann, ben = people = [connection_of(clients, name) for name in ("ann", "ben")]
    ann.do(c.New("life-style", {"first": 0, **options}))
    ben.do(c.Join(seen(ann).code))
    ann.do(c.Start())
    play_until(people, in_phase("Placing"))
    screen = await pixel_terminal(clients, kind, "ann", seen(ben).code, size)
    await screen.shows("Rank the pictures")
    await screen.is_sharp()
    return screen, ben


def assert_cards_are_shown(screen, ben):
    lines, tiles = screen.text.split("\n"), screen.tiles
    top, bottom = min(y for _, y in tiles), max(y for _, y in tiles)
    for letter, picture in zip("ABCD", seen(ben).match.view.phase.pictures):
        left = lines[top].index(f" {letter} ")
        columns = next(n for n in range(320) if (left + n, top + 1) not in tiles)
        image = compose(picture.art, columns * CELL[0], (bottom + 1 - top) * CELL[1])
        assert screen.shows_as_pixels(image, left, top) <= TOLERANCE


@pytest.mark.parametrize("size", [(1, 1), (7, 5), (300, 13)])
def test_sixel_gives_back_every_pixel(size):
    image = Image.frombytes("RGB", size, Random(0).randbytes(3 * size[0] * size[1])).quantize(255)
    assert difference(read_sixel(sixel(image).encode()), image.convert("RGB")) < 1.5


@each_protocol
async def test_cards_are_their_pictures_and_a_key_or_a_remark_sends_little(clients, kind):
    screen, ben = await ranking(clients, kind)
    assert_cards_are_shown(screen, ben)
    assert b"48;2;" in screen.received, "it said that it has true colour"
    assert seen(ben).match.view.phase.question.category.symbol * 5 == "".join(
        glyph for glyph in screen.text if glyph in "♣♪§⌂‼☼Ψ"
    )
    sent = screen.picture_bytes
    ben.do(c.Say("Again"))
    await screen.shows("Again")
    assert screen.picture_bytes == sent
    screen.type("b")
    await screen.shows(" B +1st")
    await screen.is_sharp()
    screen.type("\x7f")
    await eventually(lambda: " 1st " not in screen.text.split("\n")[min(screen.tiles)[1] - 1])
    await screen.is_sharp()
    assert screen.picture_bytes - sent < 8000
    assert_cards_are_shown(screen, ben)


@each_protocol
@pytest.mark.slow
async def test_nothing_is_left_behind_by_a_dialog_a_resize_or_leaving(clients, kind):
    screen, ben = await ranking(clients, kind)
    sent = screen.picture_bytes
    screen.type("?")
    await screen.shows("One player is the candidate")
    assert not screen.tiles
    screen.type("\x1b")
    await screen.is_sharp()
    assert kind == "sixel" or screen.picture_bytes == sent, "kitty still holds them"
    screen.resize(120, 30)
    await eventually(lambda: "Table" in screen.text.split("\n")[0][100:])
    await screen.is_sharp()
    assert_cards_are_shown(screen, ben)
    screen.type("\x03")
    await screen.shows("Leave in the middle")
    screen.type("\x03")
    await screen.ends()
    assert (screen.tiles, screen.images) == ({}, {})


async def test_konsole_gets_no_sixel_since_that_would_leave_strips_of_old_pictures(clients):
    screen, ben = await ranking(clients, "konsole")
    assert_cards_are_shown(screen, ben)
    assert screen.images
    assert b"\x1bP0;1;0q" not in screen.received


@each_protocol
async def test_a_cover_hides_every_picture(clients, kind):
    screen = await pixel_terminal(clients, kind, command="new life-style")
    await screen.code()
    screen.type("aBen\rs11")
    await screen.shows("Play these")
    await screen.is_sharp()
    screen.type("\r")
    await screen.shows("Pass the terminal")
    assert not screen.tiles


@each_protocol
async def test_zoom_shows_the_whole_photo(serve, tmp_path, kind):
    (folder := tmp_path / "Italy").mkdir()
    for number in range(5):
        photo = Image.new("RGB", (300, 900), (40 * number, 200, 0))
        photo.paste("blue", (0, 0, 300, 60))
        photo.paste("red", (0, 840, 300, 900))
        photo.save(folder / f"{number}.png")
    pack = read_pack(folder, tmp_path / "cache", lambda *_: None)
    screen, _ = await ranking(await serve(offered=games_with(packs=[pack])), kind, packs=["Italy"])

    def ends():
        middles = [tile.getpixel((4, 10)) for tile in screen.tiles.values()]
        return [any(colour[channel] > 240 for colour in middles) for channel in (0, 2)]

    assert ends() == [False, False]
    screen.type("z")
    await eventually(lambda: ends() == [True, True])


@each_protocol
@pytest.mark.slow
async def test_pictures_that_are_overtaken_on_a_slow_link_leave_nothing_behind(clients, kind):
    screen, _ = await ranking(clients, kind, (200, 50))
    screen.holding_back, sent = True, screen.picture_bytes
    screen.type("z")
    await eventually(lambda: screen.held_back and screen.picture_bytes > sent)
    screen.type("z?")
    await screen.shows("Esc back|One player is the candidate")
    screen.release()
    await screen.shows("One player is the candidate")
    assert not screen.tiles


@pytest.mark.parametrize("kind", ["tmux", "silent"])
async def test_a_terminal_without_pixels_gets_cells_until_its_player_says_otherwise(clients, kind):
    screen = await pixel_terminal(clients, kind)
    await screen.shows("(?s)▖.*Open a table")
    assert not screen.picture_bytes
    screen.type(",\x1b[A\x1b[C\x1b[C")
    await screen.shows("Sixel")
    screen.type("\x1b")
    await eventually(lambda: screen.tiles)


@each_protocol
async def test_answers_that_come_late_and_byte_by_byte_are_no_keys(clients, kind):
    screen = await pixel_terminal(clients, kind, holding_back=True)
    await screen.shows("(?s)▖.*Open a table")
    held, screen.held_back = screen.held_back, b""
    for byte in held:
        screen.type(bytes([byte]))
        await asyncio.sleep(0)
    screen.release()
    await screen.is_sharp()
    assert "Open a table" in screen.text
    assert not list(clients.evening.lobby)


@pytest.mark.parametrize("pause", [0.05, 1, 60])
def test_an_answer_split_anywhere_is_never_a_letter_or_a_digit(pause):
    for answer in {each for answers in ANSWERS.values() for each in answers.values()}:
        for at in range(1, len(answer)):
            parser = KeyParser(now=(clock := StillClock()).now)
            heard = [*parser.feed(answer[:at])]
            clock.advance(pause)
            heard += [*parser.tick(), *parser.feed(answer[at:])]
            keys = [each.key for each in heard if not isinstance(each, Answer)]
            assert keys in ([], ["escape"]), (answer, at)


@pytest.mark.parametrize("term", ["linux", "vt100", "dumb"])
async def test_a_terminal_that_would_print_a_question_is_asked_none(clients, term):
    await (screen := await clients.terminal("ann", term=term)).shows("Life Choice")
    assert not any(question in screen.received for question in ANSWERS["kitty"])


def test_sixel_needs_the_size_of_a_cell():
    abilities = Abilities("xterm")
    for answer in ANSWERS["sixel"].values():
        abilities.hear(answer.decode())
    assert abilities.graphics("auto") is None
    abilities.measure(9, 20)
    assert abilities.graphics("auto") == ("sixel", (9, 20), 255)
