"""No key of a road is dropped without a word, and a road past a limit is refused unread."""

import re

import pytest

from gamenight.engine import Refusal
from gamenight.engine.life_choice.content.built_in import BOX
from tests.support.games import Playing, games_with
from tests.support.process import run

ROAD = '[[stretch]]\ntiles = "F H L F"\n'
EXAMPLE = (BOX / "example-road.toml").read_text("utf-8")


def card(title, more=""):
    outcome = f'[[card.outcome]]\nlabel = "Go on"\n{more}\n'
    return f'[[card]]\ntitle = "{title}"\ntellings = "It is late."\n{outcome}'


def test_lists_in_any_capitals_are_one_list_in_the_order_written(road_from):
    text = ROAD + '[[Stretch]]\ntiles = "F H"\n[[stretch]]\ntiles = "L"\n'
    road = road_from(text + card("Ferry") + '[[card.Outcome]]\nlabel = "Wait"\n')
    assert [each.tiles for each in road.parts] == ["FHLF", "FH", "L"]
    assert [each.label for each in road.own_cards.cards[0].outcomes] == ["Go on", "Wait"]


def test_a_key_that_is_set_twice_in_other_capitals_is_named(road_from):
    with pytest.raises(Refusal, match="line 1: “Name” is set twice"):
        road_from('name = "One"\nName = "Two"\n' + ROAD)


@pytest.mark.parametrize("at", [0, *(x.end() for x in re.finditer(r"(?m)^\[.*\n", EXAMPLE))])
def test_a_stray_key_in_any_table_is_named(road_from, at):
    with pytest.raises(Refusal, match="stray"):
        road_from(EXAMPLE[:at] + 'stray = "x"\n' + EXAMPLE[at:])


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a" + ".a" * 30_000 + " = 1", "limit of 8 levels"),
        ("[[stretch]]\n[stretch.tiles" + ".a" * 2000 + "]", "limit of 8 levels"),
        ("name = {" + '"a".' * 9000 + "a = 1}", "limit of 8 levels"),
        ("name = " + "[" * 5000, "limit of 8 levels"),
        ("".join(f"k{n}=1\n" for n in range(25_000)), "limit of 10,000 keys"),
        ("".join(f"k{n}=1\n" for n in range(9000)), "There may be more"),
        ("[[card]]\n" * 4000, "There may be more"),
    ],
    ids=["key", "header", "inline", "lists", "keys", "wrong keys", "empty cards"],
)
def test_past_a_limit_a_road_is_refused(road_from, text, limit):
    with pytest.raises(Refusal, match=limit):
        road_from(text)


def test_dots_and_brackets_in_a_text_or_a_comment_count_for_nothing(road_from):
    text = "# " + "[." * 20 + "\n" + ROAD + card("Hm." * 8).replace("It is", "[[[[[[[[[ a. " * 9)
    assert road_from(text).own_cards.cards[0].title == "Hm." * 8


@pytest.mark.parametrize("title", ["School", "Thief"])
def test_an_own_card_with_the_title_of_a_built_in_one_plays_beside_it(road_from, title):
    road = road_from('[[stretch]]\ntiles = "' + "H L " * 100 + '"\n' + card(title))
    game, met = games_with(roads=[road])["life-choice"], set()
    for seed in range(2):
        playing = Playing(game, 2, seed, encounters="hard-choices")
        for _ in playing.at_random(seed):
            met |= {x.card for each in playing.state.travellers for x in each.diary.done}
    assert {title.lower(), f"own {title.lower()}"} <= met


def test_a_new_road_is_not_written_under_a_sheets_name(tmp_path):
    refused = run("board", "new", tmp_path / "cards.xlsx")
    assert (refused.returncode, "cards.toml" in refused.stderr) == (1, True)
    assert not list(tmp_path.glob("cards*"))
