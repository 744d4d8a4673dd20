"""Children play the same Life Choice, in other words and pictures. And eight can play it."""

import re
from random import Random

import pytest

from gamenight.engine import games, play_out
from gamenight.engine.game.scene import Medium
from gamenight.engine.life_choice.content.built_in import phrasebook
from gamenight.engine.life_choice.content.encounters import built_in
from gamenight.engine.life_choice.content.texts import texts_of
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.session.table_screen import ShownTable
from gamenight.server.web.recap import recap_page
from tests.support.browser import LocalPage
from tests.support.evening import ON_THE_WEB, move, seen
from tests.support.games import Playing
from tests.support.words import spell

GAME = games()["life-choice"]
GRIM = re.compile(
    r"(?i)\b(kill\w*|cannibal\w*|dead|die[ds]|death|rob(s|bed|bery)?|thief|army|toxic|fights?"
    r"|starv\w*|cruel\w*|eat it|eats the dog|dinner over|rat|toadstool|cinders|raiders)\b"
)
GRIM_ART = "💀☢⚔🪖🍖🐀🦹"


@pytest.mark.parametrize("seed", range(10))
def test_the_gentle_telling_has_the_same_numbers(seed):
    def numbers(audience):
        options = {"audience": audience, "encounters": ("printed", "hard-choices")[seed % 2]}
        end = play_out(GAME, [x.choose for x in GAME.characters], seed, options)
        return [(each.diary.lives, each.diary.done, each.cards) for each in end.travellers]

    assert numbers("children") == numbers("everyone") == numbers("work")


def all_that_is_shown(evening, audience):
    evening.lobby.invitation = ON_THE_WEB
    people, rng = evening.table("life-choice", 8, audience=audience), Random(0)
    page, lines = LocalPage(people[0]), ShownTable(people[0], Medium.LINES)
    shown = [page.tap("Menu").tap("Rules").html]
    page.tap("Close")
    while seen(people[0]).waiting:
        move(people, rng)
        page.wait(9)
        lines.catch_up()
        shown += [page.html, *(spell(x.label, "ABCDEFGH") for x in lines.scene.controls)]
    replay = people[0].replay(seen(people[0]).match.id)
    shown += [spell(each, replay.names) for each in replay.story()]
    return " ".join((*shown, recap_page(replay).partition("<body")[2]))


@pytest.mark.parametrize(("audience", "is_grim"), [("children", False), ("everyone", True)])
@pytest.mark.slow
def test_children_are_shown_nothing_grim(evening, audience, is_grim):
    shown = all_that_is_shown(evening, audience)
    assert bool(set(GRIM.findall(shown))) == is_grim, set(GRIM.findall(shown))
    assert any(each.encode().hex() in shown for each in GRIM_ART) == is_grim


@pytest.mark.parametrize("deck", ["printed", "hard-choices"])
def test_every_card_has_a_gentle_telling_with_nothing_grim(deck):
    for card in built_in(deck):
        told = [card.gentle.title, card.gentle.told, *(tale for _, tale in card.gentle.tales)]
        told += [text for x in card.gentle.outcomes for text in (x.label, x.told, x.epilogue)]
        assert not GRIM.findall(" ".join(told)), card.key
        assert set(card.gentle.tales).isdisjoint(card.tales)


def test_no_gentle_epilogue_is_grim():
    for kind in phrasebook().values():
        assert not GRIM.findall(" ".join(texts_of(*kind.children)))


@pytest.mark.parametrize(("seats", "cards"), [(2, 60), (6, 60), (7, 71), (8, 81)])
def test_seven_and_eight_get_a_larger_deck(seats, cards):
    state = Playing(GAME, seats).state
    assert len(state.deck) + seats * m.STARTING_FOOD == cards
