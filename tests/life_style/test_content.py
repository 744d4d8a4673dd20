"""What is in the Life Style box."""

import csv
from collections import Counter
from random import Random
from statistics import fmean

import pytest
from rich.cells import cell_len

from gamenight.engine import games, play_out
from gamenight.engine.art.scenes.backdrops import BACKDROPS, SEA
from gamenight.engine.art.scenes.sprites import figure, sprite_file
from gamenight.engine.game.settings import AUDIENCES
from gamenight.engine.life_choice.content.built_in import menu
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.content.built_in import bots
from gamenight.engine.words.fields import CAPTION_CELLS
from gamenight.tui.terminal.canvas import Ink, wrap
from gamenight.tui.terminal.display import Display
from gamenight.tui.terminal.pictures.cells import render
from tests.support.cards import ENCOUNTERS


def questions_in(decks):
    return list(dict.fromkeys(q for d in decks for card in d.questions for q in card.questions))


def pictures_in(decks):
    sides = (side for d in decks for card in d.pictures for side in (card.front, card.back))
    return list(dict.fromkeys(side for side in sides if side))


DECKS = built_in.pack().decks
EVERY_DECK = [deck for audience in AUDIENCES for deck in built_in.pack(audience).decks]
QUESTIONS, PICTURES = questions_in(EVERY_DECK), pictures_in(EVERY_DECK)
each_audience = pytest.mark.parametrize("audience", AUDIENCES)
each_deck = pytest.mark.parametrize("deck", EVERY_DECK, ids=lambda deck: deck.category.key)


def lines(text, width):
    return len(wrap(((text, Ink(0)),), width))


def test_the_box_holds_72_question_cards_and_700_pictures_in_7_categories():
    assert (len(DECKS), len(questions_in(DECKS)), len(pictures_in(DECKS))) == (7, 144, 700)
    assert {len(deck.questions) for deck in DECKS} == {10, 11}
    assert {len(deck.pictures) for deck in DECKS} == {50}


@each_audience
def test_every_audience_has_120_questions_and_70_pictures_in_each_category(audience):
    decks = built_in.pack(audience).decks
    assert len(questions_in(decks)) >= 120
    assert min(len(questions_in([deck])) for deck in decks) >= 17
    assert min(len(pictures_in([deck])) for deck in decks) >= 70


def test_every_card_has_an_id_of_its_own_and_names_only_audiences_that_exist():
    rows = []
    for path in built_in.BOX.glob("*.csv"):
        rows += csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="|")
    assert len({row["id"] for row in rows}) == len(rows)
    assert [row for row in rows if not set(row["audiences"].split()) <= set(AUDIENCES)] == []


def test_no_question_or_caption_occurs_twice():
    assert len({each.text.casefold() for each in QUESTIONS}) == len(QUESTIONS)
    assert len({each.caption.casefold() for each in PICTURES}) == len(PICTURES)


@pytest.mark.slow
def test_no_rendered_picture_occurs_twice():
    assert len({render(each.art, 18, 9, Display()) for each in PICTURES}) == len(PICTURES)


@each_deck
def test_no_sprite_leads_more_than_two_pictures_of_a_category(deck):
    leads = Counter(sprite_file(side.art.sprites[0].emoji) for side in pictures_in([deck]))
    assert [lead.name for lead, count in leads.items() if count > 2] == []


def test_every_sprite_and_backdrop_exists():
    scenes = [each.art for each in (*PICTURES, *ENCOUNTERS.values())]
    scenes += [each.gentle.art for each in ENCOUNTERS.values()]
    sprites = {sprite.emoji for scene in scenes for sprite in scene.sprites}
    sprites |= menu().dishes.keys()
    assert [each for each in sprites if not sprite_file(each).is_file()] == []
    assert {scene.backdrop for scene in scenes} <= set(BACKDROPS)


def test_no_sprite_that_brings_its_own_sky_or_water_floats_in_a_frame():
    placed = [(p, sprite, figure(sprite.emoji)) for p in PICTURES for sprite in p.art.sprites]
    assert [p.caption for p, s, drawn in placed if drawn.own_sky and s.spot != "main"] == []
    wet = {name for name, backdrop in BACKDROPS.items() if backdrop.ground == SEA}
    assert [p.caption for p, _, drawn in placed if drawn.afloat and p.art.backdrop not in wet] == []


@pytest.mark.parametrize("emoji", ["⛴", "✈", "🏙", "🕵"])
def test_an_emoji_is_staged_the_same_with_the_selector_that_keyboards_add(emoji):
    assert figure(f"{emoji}\ufe0f") == figure(emoji)


@each_audience
def test_there_are_questions_that_fit_any_photos(audience):
    texts = {each.text for each in built_in.questions_for_any_photos(DECKS[0].category, audience)}
    assert len(texts) >= 30
    assert max(lines(f"* {text}", 78) for text in texts) <= 2


def test_all_text_fits_80_columns():
    assert [q.text for q in QUESTIONS if lines(f"* {q.text}", 78) > 2] == []
    assert [p.caption for p in PICTURES if cell_len(p.caption) > CAPTION_CELLS] == []
    assert [p.caption for p in PICTURES if lines(p.caption, 18) > 2] == []
    assert [p.caption for p in PICTURES if lines(p.caption, 14) > 3] == []


def test_every_card_has_traits():
    assert all(each.traits for each in (*QUESTIONS, *PICTURES))


def test_there_are_at_least_eight_characters_and_no_two_share_a_taste():
    assert len({tuple(bot.taste.items()) for bot in bots().personalities()}) >= 8


def test_bots_can_be_read_and_they_learn():
    samples = [each for seed in range(15) for each in games()["life-style"].trial(None, 4, seed)]

    def mean(name):
        return fmean(each.amount / each.out_of for each in samples if each.name == name)

    assert mean("matches_knowing_the_character") >= 2
    assert mean("matches_learning_after_3_rounds") >= 1.4
    assert 0.8 < mean("matches_at_random") < 1.2


def test_a_bot_candidate_gives_a_reason_that_names_its_first_or_last_picture():
    cast = [bot.choose for bot in Random(0).sample(bots().personalities(), 4)]
    results = play_out(games()["life-style"], cast, 0, {"rounds": 12, "finish": 60}).results
    explained = [result for result in results if result.answer.why]
    assert len(explained) >= 10
    for result in explained:
        first, *_, last = (result.pictures["ABCD".index(x)] for x in result.answer.placement.order)
        starts = (f"“{first.caption}” comes first.", f"“{last.caption}” comes last.")
        assert result.answer.why.startswith(starts)
