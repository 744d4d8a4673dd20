"""A scene of shared parts needs no board: every front end draws it, or tells it."""

import pytest
from msgspec import Struct

from gamenight.engine.art.art import picture
from gamenight.engine.game import parts as p
from gamenight.engine.game.controls import Control, Play
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Verbatim
from tests.support.browser import LocalPage
from tests.support.evening import Evening, seen
from tests.support.matchsticks import Matchsticks, MatchsticksPresenter, Take
from tests.support.screen import open_screen

ART = picture("felt", "🎲")
SIZES = [(40, 18), (80, 24), (150, 45)]


class Weather(Struct, frozen=True):
    """It has no drawing."""

    lines = (Verbatim("Drizzle"),)


PARTS = {
    "cards": (
        p.Cards((p.Card(ART, Verbatim("Ace"), label="A", note=Verbatim("trump")),)),
        ["A: Ace, trump"],
    ),
    "choices": (
        p.ChoiceList((p.Choice(Verbatim("Swim"), None, Verbatim("wet"), tag=Verbatim("1-3")),)),
        ["1-3 Swim: wet"],
    ),
    "spotlight": (
        p.Spotlight(
            ART, Verbatim("Ford"), Verbatim("Deep"), p.ChoiceList((p.Choice(Verbatim("Wade")),))
        ),
        ["Ford", "Deep", "Wade"],
    ),
    "standings": (p.Standings((p.Standing(1, 12345), p.Standing(0, -7))), ["Ben: 12345; Ann: -7"]),
    "log": (p.Log((Verbatim("Dawn"), Verbatim("Noon"))), ["Dawn", "Noon"]),
    "winners": (p.Winners((0,), Verbatim("Hooray")), ["Hooray"]),
    "words": (Verbatim("[b]Hello<b>"), ["[b]Hello<b>"]),
    "undrawn": (Weather(), ["Drizzle"]),
}


@pytest.fixture
def table():
    """Two people at a game whose scene is what the function gives for its presenter."""
    evenings = []

    def table(scene=MatchsticksPresenter.scene):
        game = Matchsticks()
        game.presenter = type("Presenter", (MatchsticksPresenter,), {"scene": scene})
        evenings.append(Evening(offered={"matchsticks": game}))
        return evenings[-1].table("matchsticks", 2)

    yield table
    for each in evenings:
        each.close()


def scene_of(presenter, *parts):
    controls = tuple(p.controls_of(parts))
    return presenter.scene_of(parts, controls, picks=controls)


def showing(*parts):
    return lambda presenter, ending=False: scene_of(presenter, *parts)


@pytest.mark.parametrize(("part", "lines"), PARTS.values(), ids=PARTS)
async def test_a_part_says_the_same_in_words_in_a_terminal_and_on_a_page(table, part, lines):
    ann, ben = table(showing(part))
    assert [ENGLISH.text(each, ("Ann", "Ben")) for each in p.in_words(part)] == lines
    words = [word.strip(":;,") for line in lines for word in line.split()]
    page, screen = LocalPage(ben), await open_screen(ann)
    for text in (page.text, await screen.text()):
        assert [word for word in words if word not in text] == []


async def test_a_card_that_lies_face_down_keeps_its_caption_to_itself(table):
    cards = p.Cards((p.Card(None, Verbatim("Joker")),))
    ann, ben = table(showing(cards))
    assert [ENGLISH.text(each) for each in cards.lines] == ["face down"]
    assert "face down" in (html := LocalPage(ben).html)
    assert "Joker" not in html + await (await open_screen(ann)).text()


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("kind", ["cards", "choices"])
async def test_arrow_keys_reach_the_last_of_more_than_fit_under_a_long_text(table, size, kind):
    def scene(presenter, ending=False):
        names = [Verbatim(f"No{number}") for number in range(1, 61)]
        controls = [
            Control(x, Play(Take(2 if x is names[-1] else 1)), presenter.step) for x in names
        ]
        many = p.ChoiceList(tuple(map(p.Choice, names, controls)))
        if kind == "cards":
            many = p.Cards(tuple(p.Card(ART, x.label, x) for x in controls))
        return scene_of(presenter, Verbatim("word " * 300), many)

    ann, _ = table(scene)
    screen = await open_screen(ann, size)
    await screen.press("left")
    assert "No60" in await screen.text()
    await screen.press("enter")
    assert seen(ann).match.view.matches == 5


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_a_choice_is_taken_by_a_click_or_a_tap_and_goes_into_the_log(table, size):
    ann, ben = table()
    screen = await open_screen(ann, size)
    await screen.click("Take 2")
    assert "Ben takes 1. Ann takes 2." in LocalPage(ben).tap("Take 1").text.replace(" .", ".")
    text = await screen.text()
    assert all(each in text for each in ("Ann takes 2.", "Ben takes 1.", "4 left."))


async def test_the_help_of_a_game_with_no_board_is_its_rules(table):
    screen = await open_screen(table()[0])
    await screen.press("?")
    assert "Take one or two." in await screen.text()
    assert "full rules" not in await screen.text()
