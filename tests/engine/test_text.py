"""People's words are stored and sent whole."""

import pytest

from gamenight.engine import Refusal
from gamenight.engine.session import commands as c
from gamenight.engine.words.text import clean, cut, width
from tests.support.evening import seen

WORDS = [
    "ज़िंदगी",
    "می\u200cروم",
    "ශ්\u200dරී",
    "น้ำที่",
    "Vie\u0323\u0302t",
    "👨\u200d🌾",
    "👍🏽",
    "❤\ufe0f",
    "🫨",
    "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
]


@pytest.mark.parametrize("word", WORDS)
async def test_a_name_and_a_remark_arrive_as_they_were_sent(clients, word):
    ann, ben = await clients.table("life-style", ("ann", "ben"))
    await ann.ask("end_game")
    await ann.ask("name", name=word)
    await ann.ask("say", text=word)
    await ben.catch_up()
    assert (ben.state["players"][0]["name"], ben.state["chat"][0]["text"]) == (word, word)


def test_what_could_move_or_reorder_a_line_is_dropped():
    assert clean("a\x1b[2J\u202eb\u2066\x9b\n c") == "a[2Jb c"


@pytest.mark.parametrize(
    ("text", "cells"), [("प्रिया सिंह", 9), ("👨\u200d🌾", 2), ("👍🏽", 2), ("日本", 4), ("🫨", 2)]
)
def test_width_is_what_terminals_draw(text, cells):
    assert width(text) == cells


def test_a_cut_never_parts_a_character():
    assert [cut("a👨\u200d🌾b", cells) for cells in (1, 2, 3)] == ["a", "a", "a👨\u200d🌾"]


@pytest.mark.parametrize("twin", ["Аnna", "Αnna", "ANNA", "Ａnna", "An\u200dna", "Anna\ufe0f"])
def test_a_name_that_looks_like_another_is_taken(evening, twin):
    (anna,) = evening.table(players=["anna"], start=False)
    with pytest.raises(Refusal, match="is taken"):
        evening.session(twin).do(c.Join(seen(anna).code))


def test_names_that_a_reader_can_tell_apart_sit_together(evening):
    names = ("Anna", "Änna", "Анна", "Ann", "Оля")
    assert seen(evening.table(players=names)[0]).names == names


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u200d", "\u0301", "\ufe0f \u200c"])
def test_a_name_must_be_visible(evening, name):
    with pytest.raises(Refusal, match="cannot be empty"):
        evening.session("ann").do(c.Name(name))
