"""Encounter cards in a road's file."""

from random import Random

import pytest

from gamenight.engine import Refusal, games, play_out
from gamenight.engine.game.game import at_random
from gamenight.engine.life_choice.content.built_in import BOX
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.session import commands as c
from tests.support.evening import Evening, finish, move, seen
from tests.support.fuzz import mutations
from tests.support.games import Playing, games_with
from tests.support.process import SAMPLES, run
from tests.support.words import spell

SAMPLE = (SAMPLES / "road-2.toml").read_text(encoding="utf-8")
ROAD = '[[stretch]]\ntiles = "H H H H H H H H H H H H"\n'
CARD = '[[card]]\ntitle = "Ferry"\ntellings = "It is late."\n'
OUTCOME = '[[card.outcome]]\nlabel = "Go"\n'


def cards_met(road, **options):
    game, met = games_with(roads=[road])["life-choice"], {}
    for seed in range(6):
        list((playing := Playing(game, 4, seed, **options)).at_random(seed))
        met |= {each.encounter: each.card for each in playing.events if isinstance(each, m.Met)}
    return met


def test_a_version_2_road_adds_retells_and_leaves_out_cards(road_from):
    met = cards_met(road_from(SAMPLE))
    assert {"the-new-kid", "a-good-turn", "the-big-puddle", "the-last-bun", "dog"} <= met.keys()
    assert not {"cannibals", "army"} & met.keys()
    thief = met["thief"]
    assert (thief.title, thief.outcomes[0].label, thief.outcomes[0].lose) == (
        "A seagull",
        "Snatched",
        1,
    )
    assert spell(thief.telling_of(thief.outcomes[1], 0, 3), ["Ann"]) == "Ann rolls 3: Scared off."


def test_for_children_a_retold_card_is_gentle_where_it_was_not_retold(road_from):
    thief = cards_met(road_from(SAMPLE), audience="children")["thief"]
    assert (thief.title, thief.outcomes[1].label) == ("A seagull", "Shooed away")


def test_a_game_goes_on_and_replays_without_the_file(road_from, tmp_path):
    evening = Evening(tmp_path / "db", games_with(roads=[road_from(SAMPLE)]))
    move(people := evening.table("life-choice", 4), Random(0))
    code = seen(people[0]).code
    assert seen(people[0]).match.view.road.own_cards is None
    evening.close()
    evening = Evening(tmp_path / "db")
    for each in (people := [evening.again(each) for each in people]):
        each.do(c.Join(code))
    finish(people)
    replay = people[0].replay(seen(people[0]).match.id)
    assert "The new kid" in " ".join(spell(line, replay.names) for line in replay.story())
    evening.close()


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (CARD, 3, "needs 1 to 6"),
        (CARD + OUTCOME + "lose = 1", 3, "must cost no food"),
        (CARD + OUTCOME + 'die = "1-5"', 3, "this card has 1 2 3 4 5"),
        (CARD + OUTCOME + 'die = "7"', 8, "die must be faces"),
        (CARD + OUTCOME + 'die = "6-1"', 8, "die must be faces"),
        (CARD + OUTCOME + "life = 12", 8, "life must be a whole number from -9 to 9"),
        (CARD + OUTCOME + "food = 1", 8, "unknown key “food”"),
        (CARD + OUTCOME + "keep_dog = true", 8, "unknown key “keep_dog”"),
        (CARD + OUTCOME + 'friend = "Nobody"', 8, "no card with deck"),
        (CARD + OUTCOME + 'told = "{name} goes."', 8, "nothing fills {name}"),
        (CARD + OUTCOME + "both.life = 1\nback = 1", 9, "has only draw, fill and life"),
        (CARD + 'art = "cat"\n' + OUTCOME, 6, "no picture for “c”"),
        (CARD + 'art = "🐈🐈🐈🐈"\n' + OUTCOME, 6, "1 to 3 emoji"),
        (CARD + 'backdrop = "moon"\n' + OUTCOME, 6, "unknown backdrop “moon”"),
        (CARD + 'deck = "later"\n' + OUTCOME, 6, "nobody would meet this"),
        ((CARD + OUTCOME) * 2, 8, "another card has the id"),
        ('[[card]]\nid = "dog"\n[[card.outcome]]\nid = "fed"\nlife = 5', 7, "unknown key “life”"),
        ('[[card]]\ntitle = "Ferry"\n' + OUTCOME, 3, "telling"),
        ('[[stretch]]\nname = "Two"\ntiles = "F X"', 5, "unknown tile “X”"),
    ],
    ids=range(19),
)
def test_a_mistake_gets_its_line_and_its_cause(road_from, text, line, message):
    with pytest.raises(Refusal, match=rf"mine\.toml: line {line}: .*{message}"):
        road_from(ROAD + text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("title = Ferry", "Put text in quotes"),
        ('title = "The "Ferry""', "speech marks"),
        ("title = “Ferry”", "straight quotes"),
        ('title = "A"\ntitle = "B"\n', "Each card begins"),
    ],
)
def test_a_slip_of_the_keyboard_gets_its_line_and_advice(road_from, text, advice):
    with pytest.raises(Refusal, match=f"(?s)That line is: title.*{advice}"):
        road_from(f"{ROAD}[[card]]\n{text}")


def test_all_mistakes_are_named_at_once(road_from):
    with pytest.raises(Refusal, match=r"(?s)line 1: no printed card.*line 9: draw must be"):
        road_from('leave_out = ["wolf"]\n' + ROAD + CARD + OUTCOME + "draw = -1")


@pytest.mark.parametrize("art", ["⛴ 🧓", "⛴🧓", "⛴️  🧓"])
def test_emoji_need_no_spaces(road_from, art):
    (card,) = road_from(f'{ROAD}{CARD}art = "{art}"\n{OUTCOME}').own_cards.cards
    assert [(x.emoji[0], x.spot) for x in card.art.sprites] == [("⛴", "main"), ("🧓", "left")]


@pytest.mark.parametrize("cards", ["", f"{CARD}{OUTCOME}back = 20"])
def test_a_game_ends_with_no_cards_or_with_one_that_always_sends_back(road_from, cards):
    printed = 'leave_out = "thief, cannibals, old guy, army, dog"\n'
    game = games_with(roads=[road_from(printed + ROAD + cards)])["life-choice"]
    assert play_out(game, [at_random] * 2, 0).phase.winners


def test_a_fuzzed_road_with_cards_plays_or_is_refused(road_from):
    refused, bots = 0, [each.choose for each in games()["life-choice"].characters]
    for data in mutations(SAMPLE.encode(), Random(0), 150):
        try:
            road = road_from(data)
        except Refusal:
            refused += 1
            continue
        assert play_out(games_with(roads=[road])["life-choice"], bots[:2], 0).phase.winners
    assert 0 < refused < 150


@pytest.mark.slow
def test_board_new_writes_an_example_that_board_check_shows(tmp_path):
    path = tmp_path / "mine.toml"
    assert run("board", "new", path).returncode == 0
    assert path.read_bytes() == (BOX / "example-road.toml").read_bytes()
    assert "Choice: Share your lunch (give 2 food" in run("board", "check", path).stdout
    path.write_text("mine = 1")
    assert len(run("board", "check", path).stderr.splitlines()) == 2
    assert "already exists" in run("board", "new", path).stderr
    assert path.read_text() == "mine = 1"
