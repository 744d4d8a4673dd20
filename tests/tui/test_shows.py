"""The reveal, the homecoming and the invitation, as a terminal shows them."""

import re
from base64 import b64decode
from dataclasses import replace

import pytest

from gamenight.engine.life_style.rules import model as m
from gamenight.engine.session import commands as c
from tests.support.evening import ON_THE_WEB, finish, in_phase, play_until, seen
from tests.support.screen import open_screen

SIZES = [(80, 24), (120, 36), (170, 48)]
REASONS = ("She said so at breakfast, twice, and would not hear of anything else", "A wild guess")


async def about_to_be_scored(evening, size=(80, 24), ascii_only=False, **options):
    """Ben has all four right. It returns the candidate's screen, and Cy's."""
    people = evening.table(first=0)
    people[2].do(c.SetPreferences({"ascii_only": ascii_only}))
    play_until(people, in_phase("Placing"))
    ann, ben, cy = [await open_screen(each, size, **options) for each in people]
    for each, order in zip(people, ("ADCB", "ADCB", "BCDA")):
        each.act(m.Place(order))
    for screen, reason in zip((ben, cy), REASONS):
        await screen.wait()
        await screen.type(reason)
    await ann.wait()
    return ann, cy


async def test_the_candidates_cards_turn_from_last_to_first(evening):
    ann, cy = await about_to_be_scored(evening, (170, 48))
    await ann.type("")
    face_up = []
    for _ in range(5):
        text = await cy.words()
        face_up.append("".join(re.findall(r"\b([A-D]) \d(?:st|nd|rd|th)", text)))
        evening.clock.advance(0.71)
    assert face_up == ["", "B", "CB", "DCB", "ADCB"]


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("depth", ["true", "none"])
@pytest.mark.slow
async def test_a_perfect_round_is_cheered_and_every_reason_stays_readable(evening, size, depth):
    ann, cy = await about_to_be_scored(evening, size, depth=depth)
    await ann.type("")
    assert "perfect" not in (await cy.text()).lower()
    await cy.wait()
    assert "perfect" in (await cy.text()).lower()
    text = await cy.text()
    assert all(word in text for reason in REASONS for word in reason.split())
    assert (text.count("✓"), text.count("✗")) == (4, 4)


async def test_the_reveal_can_be_read_in_ascii(evening):
    ann, cy = await about_to_be_scored(evening, ascii_only=True)
    await ann.type("")
    await cy.wait()
    assert cy.received.isascii()
    text = await cy.words()
    assert all(words in text for words in ("A perfect round!", *REASONS))


async def test_a_reveal_that_has_run_out_sends_nothing(evening):
    ann, cy = await about_to_be_scored(evening, (120, 36))
    await ann.type("")
    await cy.wait()
    sent = len(cy.received)
    await cy.wait(60)
    assert len(cy.received) == sent


async def at_the_sea(evening, size=(80, 24), **options):
    """A second game ends with these two watching, and its last move is acted out."""
    people = evening.table("life-choice", 4)
    finish(people)
    people[0].do(c.Start())
    screens = [await open_screen(each, size, **options) for each in people[:2]]
    finish(people)
    for _ in range(200):
        if "How it ended for" in await screens[0].text():
            break
        await screens[0].wait(0.5)
    return screens


def came(screen, text):
    return [x for x in seen(screen.session).names if f"How it ended for {x}" in text]


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.slow
async def test_travellers_come_home_one_by_one_and_the_winner_last(evening, size):
    ann, _ = await at_the_sea(evening, size)
    table, arrivals = seen(ann.session), []
    while names := came(ann, text := await ann.text()):
        assert "rematch" not in text
        assert "Wins tonight" not in text
        arrivals += names
        await ann.wait(9.01)
    lives = [table.match.view.travellers[table.names.index(x)].life for x in arrivals]
    assert lives == sorted(lives)
    winners = [table.names[seat] for seat in table.match.winners]
    assert sorted(arrivals + winners) == sorted(table.names)
    assert "rematch" in text
    sent = len(ann.received)
    await ann.wait(60)
    assert len(ann.received) == sent


async def test_a_key_skips_the_homecoming_for_that_player_alone(evening):
    ann, ben = await at_the_sea(evening)
    await ann.press("x")
    assert "rematch" in await ann.text()
    assert came(ben, await ben.text())
    await ann.press("s")
    await ben.wait(0)
    assert not came(ben, await ben.text())
    assert seen(ben.session).status != "over"


async def test_with_reduced_motion_there_is_no_homecoming(evening):
    people = evening.table("life-choice", 4)
    people[0].do(c.SetPreferences({"reduced_motion": True}))
    ann = await open_screen(people[0])
    finish(people)
    while "rematch" not in (text := await ann.text()):
        assert not came(ann, text)
        await ann.wait(1)


@pytest.mark.parametrize("size", [(44, 30), *SIZES], ids=str)
@pytest.mark.parametrize("host", ["10.0.0.7", "the-old-laptop-in-the-attic.example.org"])
async def test_the_invitation_is_whole_with_its_labels_and_one_key_copies_it(evening, size, host):
    way_in = evening.lobby.invitation = replace(ON_THE_WEB, address=host)
    ann, _ = evening.table(players=2, start=False)
    screen, code = await open_screen(ann, size), seen(ann).code
    text, facts = await screen.text(), (way_in.link(code), way_in.command(code))
    assert "On a phone" in text
    assert "Friends type" in text
    assert text.count(code) >= 3
    assert all(fact in text for fact in facts if len(fact) <= size[0] - 4)
    await screen.press("i")
    copied = screen.received.split(b"\x1b]52;c;")[1].split(b"\x07")[0]
    assert all(fact.encode() in b64decode(copied) for fact in facts)


async def test_the_link_to_the_pictures_is_whole_and_one_key_leads_back_to_the_game(evening):
    evening.lobby.invitation = replace(ON_THE_WEB, pictures_path=lambda *_: "see/ABCD/signed")
    play_until(people := evening.table(first=0), in_phase("Placing"))
    ben = await open_screen(people[1])
    await ben.press("escape", "o")
    assert "http://127.0.0.1:8222/see/ABCD/signed" in await ben.text()
    await ben.press("escape")
    await ben.type("dcba")
    assert seen(people[1]).match.view.phase.mine == m.Place("DCBA")


async def test_the_host_key_is_in_the_menu_where_the_room_has_no_row_for_it(evening):
    evening.lobby.invitation = ON_THE_WEB
    ann = await open_screen(evening.table(start=False)[0])
    await ann.press("escape", "i", "end")
    assert ON_THE_WEB.fingerprint in await ann.text()
