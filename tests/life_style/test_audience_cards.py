"""A Life Style table is dealt only those of the box's cards that suit its audience."""

import csv
import re
from random import Random

import pytest
from PIL import Image

from gamenight.engine import games
from gamenight.engine.art.art import Jpeg
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.content.packs.folder import read_pack
from gamenight.engine.life_style.content.texts import texts
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.session import commands as c
from tests.support.evening import Evening, finish, seen
from tests.support.games import games_with

ROWS = [
    row
    for path in built_in.BOX.glob("*.csv")
    for row in csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="|")
]
each_audience = pytest.mark.parametrize("audience", ["everyone", "work", "children"])


def suiting(audience):
    return {row["id"] for row in ROWS if audience in row["audiences"].split()}


def from_the_box(cards):
    return {card.id.rpartition("/")[2] for card in cards if card} & {row["id"] for row in ROWS}


def dealt(game, rounds=150, **options):
    """Every question, front and back of that many draws in a row."""
    rng, state, cards = Random(0), None, []
    for event in game.open(m.Options(**options), 3, rng, None):
        state = game.evolve(state, event)
    for _ in range(rounds):
        events = game.decide(state, state.candidate, m.PickPile(rng.choice((1, 2))), rng)
        cards.append(events[0].question)
        cards += [side for card in events[0].pictures for side in (card.front, card.back) if side]
        for event in (*events, m.Voided()):
            state = game.evolve(state, event)
    return cards


def game_with_a_pack(tmp_path, questions="", photos_in=None):
    (folder := tmp_path / "ours").mkdir()
    if questions:
        (folder / "questions.csv").write_text(f"category,question\n{questions}\n", "utf-8")
    if photos_in is not None:
        (folder / photos_in).mkdir(exist_ok=True)
        for number in range(5):
            Image.new("RGB", (9, 9), (50 * number, 0, 0)).save(folder / photos_in / f"{number}.png")
    return games_with(packs=[read_pack(folder, tmp_path / "cache", lambda *_: None)])["life-style"]


@each_audience
def test_no_question_front_or_back_is_dealt_that_does_not_suit_the_audience(audience):
    assert from_the_box(dealt(games()["life-style"], audience=audience)) <= suiting(audience)


@each_audience
@pytest.mark.parametrize(
    "pack",
    [
        {"questions": "Situations,Why?"},
        {"questions": "any,Why?"},
        {"photos_in": "Situations"},
        {"photos_in": ""},
    ],
    ids=["pictures", "any pictures", "questions", "questions for any photos"],
)
def test_what_is_lent_to_a_pack_suits_the_audience(tmp_path, pack, audience):
    cards = dealt(game_with_a_pack(tmp_path, **pack), 50, packs=("ours",), audience=audience)
    assert set() < from_the_box(cards) <= suiting(audience)


@each_audience
@pytest.mark.parametrize("questions", [[], ["Why?"]])
def test_what_is_lent_to_guests_photos_suits_the_audience(questions, audience):
    game = games()["life-style"].with_contributions(
        dict.fromkeys(questions, ""), [(Jpeg.of(b"photo"), "Ours")]
    )
    decks = game.box.decks(m.Options(audience=audience))
    brought, heard = decks["this table"], [decks["this table"].questions[0].id]
    question_cards = (*brought.questions, *game.box.in_reserve(decks, heard, audience))
    questions = from_the_box(each for card in question_cards for each in card.questions)
    pictures = from_the_box(side for card in brought.pictures for side in (card.front, card.back))
    assert set() < questions <= suiting(audience)
    assert set() < pictures <= suiting(audience)


@each_audience
def test_questions_for_guests_photos_suit_the_audience_once_their_own_are_asked(audience):
    photos = [(Jpeg.of(b"photo %d" % number), "") for number in range(600)]
    game = games()["life-style"].with_contributions({"Why?": ""}, photos)
    assert from_the_box(dealt(game, audience=audience)) <= suiting(audience)


def test_peoples_own_questions_are_not_filtered(tmp_path):
    game = game_with_a_pack(tmp_path, "any,Which is best on a first date?")
    question, *_ = dealt(game, 1, packs=("ours",), audience="children")
    assert question.text == "Which is best on a first date?"


def test_a_rematch_keeps_to_the_audience_that_was_chosen_for_it():
    people = Evening().table(categories=["situations"], rounds=11, finish=60)
    finish(people)
    for audience in ("children", "work", "everyone"):
        people[0].do(c.Reopen())
        people[0].do(c.SetOptions({"audience": audience}))
        people[0].do(c.Start())
        finish(people)
        results = seen(people[0]).match.view.results
        cards = (card for each in results for card in (each.question, *each.pictures))
        assert set() < from_the_box(cards) <= suiting(audience)


@pytest.mark.parametrize(
    ("audience", "unsuitable"),
    [
        ("work", "first date|blind date|honeymoon|love of your life|your boss|casino"),
        ("children", r"\bdate\b|honeymoon|wedding|wine|beer|poker|casino|horror|[🍺🍻🍷🥂🍸🍹🥃]"),
    ],
)
def test_the_plainest_cases_are_tagged_as_unsuitable(audience, unsuitable):
    ids = suiting(audience)
    texts = (" ".join(row.values()) for row in ROWS if row["id"] in ids)
    assert [text for text in texts if re.search(unsuitable, text, re.IGNORECASE)] == []


def test_translators_are_given_the_cards_of_every_audience():
    assert from_the_box(x.words for x in texts() if not isinstance(x.words, str)) == {
        row["id"] for row in ROWS
    }
