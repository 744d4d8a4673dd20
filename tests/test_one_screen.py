"""Every front end offers the same controls, with the same confirmations, all evening."""

import json
from collections import deque
from copy import copy
from random import Random

import msgspec
import pytest

from gamenight.engine.game.codec import Request
from gamenight.engine.game.controls import Open, Play, controls_in
from gamenight.engine.game.scene import Medium
from gamenight.engine.session import commands as c
from gamenight.engine.session.table_screen import ShownTable
from gamenight.server.lines.json_protocol import sendable
from tests.support.browser import LocalPage
from tests.support.evening import GAMES, ON_THE_WEB, move, seen
from tests.support.offers import screen_of, screens_of
from tests.support.screen import open_screen
from tests.support.twins import Json, Plain
from tests.support.words import spell

ON_THE_BOARD = c.GetReady | c.Say | c.React | c.SetPreferences | c.Name
"""A front end with pictures has these on the cards or in the chat, and a program always."""


def as_pairs(controls):
    """Each command, with the question that it asks first."""
    return {
        (msgspec.json.encode(x.request), x.confirmation and spell(x.confirmation.question))
        for x in controls
        if x.step is None and isinstance(x.request, Request)
        if not isinstance(x.request, ON_THE_BOARD)
    }


def by_program(program):
    program.talk.report()
    state = json.loads(program.wire.take()[-1])
    asked = {json.dumps(each["command"]): each["question"] for each in state["confirmations"]}
    return {
        (msgspec.json.encode(each), asked.get(json.dumps(each)))
        for each in state["commands"]
        if each["type"] not in ("get_ready", "say", "react", "name")
    }


def by_numbers(plain):
    """It types the number of each choice that leads to more."""
    talk, found = plain.talk, []

    def explore():
        found.extend(offered := list(talk.offered))
        for number, control in enumerate(offered, 1):
            if getattr(getattr(control.request, "func", None), "__name__", "") == "append":
                talk.hear(str(number).encode())
                explore()
                talk.hear(b"back")

    talk.hear(b"")
    explore()
    talk.hear(b"menu")
    explore()
    talk.hear(b"back")
    return as_pairs(found)


def drawn_on(page):
    page.tab.redraw()
    page.wait(0)
    regions = page.tab._regions._regions.values()
    return [control for each in regions for control in each.drawing.controls.values()]


def by_taps(page):
    """A confirmation that is folded into a menu has only its Yes to tap."""
    found = []
    for opening in ("Menu", "Close"):
        drawn = drawn_on(page)
        screens = page.tab.navigation.screens.shown
        behind = {
            x.confirmed: x for each in screens for x in each.every_control() if x.confirmation
        }
        assert all(
            spell(x.confirmation.question) in page.text for y, x in behind.items() if y in drawn
        )
        found += [behind.get(each, each) for each in drawn]
        page.tap(opening)
    return as_pairs(found)


async def by_keys(terminal):
    """Its keys, and each row of its lists. A row is an entry, and leads to the entries inside."""
    found = []
    for key in ("escape", "escape"):
        terminal.app.changed()
        await terminal.wait(0)
        page = terminal.app.screen
        found += page.keyed_controls()
        if page.shown.menu:
            rows = [row.label for row in page.query_one("Menu")._rows]
            assert rows == [each.label for each in page.shown.menu]
            found += page.shown.every_control()
        await terminal.press(key)
    return as_pairs(found)


def an_evening(evening, game, rng):
    """It stops wherever it is worth looking, with the table at rest."""
    people = evening.table(game, start=False)
    host, code = people[0], seen(people[0]).code
    yield people
    host.do(c.AddBot())
    if host.allows(c.SetSharing()):
        host.do(c.SetSharing())
        people[1].do(c.AddQuestion("Where would you hide?"))
    evening.keyless("ben").do(c.ClaimSeat(code))
    yield people
    host.do(c.Start())
    evening.session("late").do(c.Join(code))
    while seen(host).status == "playing":
        if any(seen(each).my_move for each in people):
            move(people, rng)
        evening.clock.advance(5)
        if rng.random() < 0.1 and seen(host).status == "playing":
            paused = rng.random() < 0.3
            if paused:
                host.do(c.Pause())
            yield people
            if paused:
                host.do(c.Pause(paused=False))


@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
@pytest.mark.parametrize("game", GAMES)
async def test_every_front_end_offers_the_same_controls_and_confirmations(evening, game, seat):
    evening.lobby.invitation, ends, questions = ON_THE_WEB, None, set()
    for people in an_evening(evening, game, Random(seat)):
        person = people[seat]
        ends = ends or (
            await Json().attach(person),
            await Plain().attach(person),
            LocalPage(person, f"/{seen(person).code}"),
            await open_screen(person),
        )
        program, plain, page, terminal = ends
        # A setting's present value, and Start with too few players, are shown but change nothing.
        changes = {
            msgspec.json.encode(each.request)
            for each in sendable(screens_of(person, Medium.PROGRAM))
            if not each.chosen
        }
        wanted, *others = (
            {each for each in offered if each[0] in changes}
            for offered in (
                by_program(program),
                by_numbers(plain),
                by_taps(page),
                await by_keys(terminal),
            )
        )
        assert [wanted ^ each for each in others] == [set()] * 3
        questions |= {question for _, question in wanted if question}
    assert len(questions) >= (2 if seat == 0 else game == "life-choice")


async def test_every_front_end_offers_the_same_in_the_lobby(evening):
    evening.lobby.invitation = ON_THE_WEB
    ann, *_ = evening.table()
    evening.table("life-choice", ["dot", "eve"], start=False)[0].do(c.SetListed(True))
    ann.step_away()
    wanted = as_pairs(screen_of(ann, Medium.PROGRAM).every_control())
    kinds = {json.loads(x)["type"] for x, _ in wanted}
    assert kinds == {"quick_start", "new", "join", "watch", "new_group"}
    (program := await Json().attach(ann)).talk.hear(b'{"type": "tables"}')
    sent = json.loads(program.wire.take()[-1])["commands"]
    plain, terminal = await Plain().attach(ann), await open_screen(ann)
    keyed = [*terminal.app.screen.keyed_controls(), *terminal.app.screen._entries()]
    await terminal.press("o")
    keyed += terminal.app.screen._entries()
    offered = (
        {(msgspec.json.encode(each), None) for each in sent},
        as_pairs(plain.talk.offered),
        as_pairs(drawn_on(LocalPage(ann))),
        as_pairs(controls_in(keyed)),
    )
    assert [wanted - each for each in offered] == [set()] * 4


def moves_within_reach(person, medium):
    """All that can be played by pressing a board's controls, in any order."""
    (shown := ShownTable(person, medium)).catch_up()
    shown.presenter.skip()
    found, looked_at, presenters = set(), set(), deque([shown.presenter])
    while presenters:
        presenter = presenters.popleft()
        scene = presenter.in_small_steps() if medium is Medium.LINES else presenter.scene()
        draft = presenter.save_draft().rpartition(" ")[2]  # The rest is for undoing.
        if (
            look := (
                draft,
                presenter.small_steps.question,
                scene.prompt,
                *(each.label for each in scene.controls),
            )
        ) in looked_at:
            continue
        looked_at.add(look)
        assert len(looked_at) < 3000
        for control in (each for each in scene.controls if not each.why_not):
            if isinstance(control.request, Play):
                found.add(control.request.action)
            elif not isinstance(control.request, Request | Open):
                (after := copy(presenter)).small_steps = copy(presenter.small_steps)
                after.use(control)
                presenters.append(after)
    return found


@pytest.mark.parametrize("game", GAMES)
def test_every_board_leads_to_the_moves_that_a_program_is_offered(evening, game):
    people, rng = evening.table(game), Random(0)
    for _ in range(20):
        mover = next(each for each in people if seen(each).my_move)
        describe = seen(mover).game.presenter(seen(mover).match).describe
        wanted = set(map(describe, seen(mover).match.actions))  # Like cards make one move.
        for medium in (Medium.TERMINAL, Medium.PAGE, Medium.LINES):
            assert set(map(describe, moves_within_reach(mover, medium))) == wanted
        move(people, rng)


@pytest.mark.parametrize("game", GAMES)
def test_the_tv_offers_nothing_that_changes_the_table(evening, game):
    evening.lobby.invitation, tv = ON_THE_WEB, None
    for people in an_evening(evening, game, Random(0)):
        tv = tv or LocalPage(evening.keyless("tv"), f"/{seen(people[0]).code}/tv")
        requests = {type(each.request) for each in drawn_on(tv)}
        assert requests == {c.SetPreferences}


def test_a_control_with_a_confirmation_does_nothing_until_yes_is_pressed(evening):
    host, *_ = evening.table()
    screens = screens_of(host)
    menu = screens.dialog_over(Open("menu"), screens.shown[0])
    screens.press(next(each for each in menu.every_control() if each.request == c.EndGame()))
    screens.catch_up()
    no, yes = screens.shown[-1].menu
    assert (seen(host).status, spell(no.label)) == ("playing", "No, go back")
    screens.press(yes)
    screens.catch_up()
    assert (seen(host).status, len(screens.shown)) == ("waiting", 1)
