"""Keys mean what was pressed."""

import pytest
from textual import events

from gamenight.engine.session import commands as c
from gamenight.tui.terminal.key_parser import KeyParser
from tests.support.clock import StillClock
from tests.support.evening import in_phase, play_until, seen
from tests.support.screen import open_screen


def parsed(*steps):
    """Each step is bytes, or seconds of silence."""
    clock, found = StillClock(), []
    parser = KeyParser(now=clock.now)
    for step in steps:
        if isinstance(step, bytes):
            found += parser.feed(step)
        else:
            clock.advance(step)
            found += parser.tick()
    return [each.key if isinstance(each, events.Key) else type(each).__name__ for each in found]


@pytest.mark.parametrize(
    ("steps", "meant"),
    [
        ((b"\x1bO", 0.15, b"C"), ["right"]),
        ((b"\x1b[", 0.7, b"C"), ["right"]),
        ((b"\x1b", 0.7, b"[C"), ["escape", "right"]),
        ((b"\x1b[1;", 2, b"5Ca"), ["ctrl+right", "a"]),
        ((b"\x1b[M ab\x1b[M#ab",), ["MouseDown", "MouseUp"]),
        ((b"\x1b[M \xc3", 0.3, b"\xa9"), ["MouseDown"]),
        ((b"\x1bP>|XTerm(379)", 1, b"\x1b\\a"), ["Answer", "a"]),
        ((b"\xc3", 1, b"\xa9"), ["é"]),
    ],
)
def test_a_split_or_old_sequence_is_never_typed_out(steps, meant):
    assert parsed(*steps) == meant


def test_the_linux_consoles_f1_is_no_letter():
    assert parsed(b"\x1b[[A") in ([], ["f1"])


async def placing(evening):
    people = evening.table(players=2, first=1)
    play_until(people, in_phase("Placing"))
    return people, await open_screen(people[0])


async def send(screen, data):
    screen.terminal.receive(data.encode())
    await screen.rest()


@pytest.mark.parametrize("keys", ["вифс", "ВИФС", "δβαψ", "גנשב", "ｄｂａｃ"])
async def test_the_key_in_that_position_works_on_other_layouts(evening, keys):
    (ann, _), screen = await placing(evening)
    await send(screen, f"{keys}\r")
    assert seen(ann).match.view.phase.mine.order == "DBAC"


async def test_a_french_digit_key_chooses_and_other_letters_get_a_hint(evening):
    screen = await open_screen(ann := evening.session("ann"))
    await send(screen, "ก")
    assert "Switch to a Latin layout" in await screen.words()
    await send(screen, "&")
    assert seen(ann).game.key == "life-style"


async def test_in_a_text_field_letters_are_themselves(evening):
    (ann, _), screen = await placing(evening)
    await send(screen, "еВы & я\r")
    assert seen(ann).chat[0].text == "Вы & я"


@pytest.mark.parametrize("enter", ["\r", "\n", "\r\n", "\r\0"])
async def test_enter_is_one_press_however_it_is_sent(evening, enter):
    ann, ben = people = evening.table(players=2, first=0)
    play_until(people, in_phase("Turning"))
    await send(screen := await open_screen(ann), enter)
    assert seen(ben).my_move
    assert screen.app.notice is None, "a second press would be told to place the pictures first"


async def test_shift_by_itself_is_no_key_press(evening):
    screen = await open_screen(evening.session("ann"))
    screen.app.warn("Until the next key")
    await send(screen, "\x1b[57441;2u")
    assert "Until the next key" in await screen.text()


async def test_an_order_that_comes_too_late_is_not_published_as_a_reason(evening):
    (_, ben), screen = await placing(evening)
    await send(screen, "abcd\rcb")
    ben.act(seen(ben).match.actions[0])
    await screen.rest()
    await send(screen, "ad\r")
    assert not seen(ben).match.view.phase.shown
    await send(screen, "It is lovely\r")
    assert [each.why for each in seen(ben).match.view.phase.shown] == ["It is lovely"]


async def test_a_figure_has_its_own_initial_in_any_script(evening):
    people = evening.table(players=("Émile", "Оля", "Otto"), start=False)
    text = await (await open_screen(people[0])).text()
    assert all(badge in text for badge in ("É  Émile", "О  Оля", "Ot Otto"))


@pytest.mark.parametrize("name", ["प्रिया सिंह", "👨\u200d🌾👍🏽", "🫨 ❤\ufe0f"])
async def test_nothing_moves_beside_a_name_whose_width_terminals_dispute(evening, name):
    """The emulator counts these otherwise than we do, as many terminals will."""

    async def the_menu_beside_it():
        return [[cell.data for cell in row[30:]] for row in (await screen.cells())[5:-3]]

    ann, ben = evening.table(players=2, start=False)
    screen = await open_screen(ann)
    before = await the_menu_beside_it()
    ben.do(c.Name(name))
    assert name[0] in await screen.text()
    assert await the_menu_beside_it() == before


async def test_an_old_terminal_gets_ascii_and_a_dumb_one_plain_lines(clients):
    old, dumb = [await clients.terminal("ann", term=term) for term in ("vt100", "dumb")]
    await old.shows("Open a table")
    await dumb.shows("against bots")
    assert old.received.isascii()
    assert b"\x1b" not in dumb.received
