"""An epilogue states only what the game's events bear out."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from gamenight.engine import games
from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.epilogue_lines import LINES
from gamenight.engine.life_choice.epilogues import _facts, epilogue
from tests.support.games import Playing
from tests.support.words import spell

DEEDS = {
    "fed the dog": ("dog", "fed"),
    "left the dog": ("dog", "left"),
    "ate the dog": ("dog", "eaten"),
    "killed": ("cannibals", "killed"),
    "shared": ("old-guy", "shared"),
    "walked past": ("old-guy", "walked-past"),
}


def a_game(seed):
    playing, rng = Playing(games()["life-choice"], 2 + seed % 5, seed), Random(seed)
    while playing.waiting:
        playing.act(seat := playing.waiting[0], rng.choice(playing.actions(seat)))
    return playing


def what_happened(events):
    """Counted afresh from the events: (seat, kind, whom)."""
    happened, turn = Counter(), None
    for before, event in pairwise(events):
        match event:
            case m.TurnBegan(seat):
                turn = seat
            case m.Donated(donor):
                happened.update([(donor, "fed", turn), (turn, "was fed", donor)])
            case m.WentHungry():
                happened[turn, "hungry", None] += 1
            case m.Resolved(key, outcome):
                happened.update(
                    (turn, kind, None) for kind, x in DEEDS.items() if x == (key, outcome)
                )
        match before:
            case m.RolledOff("challenge", ((robber, attack), (victim, defence))) if (
                attack > defence
            ):
                happened.update([(robber, "robbed", victim), (victim, "was robbed", robber)])
    return happened


@pytest.mark.parametrize("seed", range(10))
def test_each_fact_happened_and_no_two_at_a_table_share_a_sentence(seed):
    playing = a_game(seed)
    view, happened = playing.view(None), what_happened(playing.events)
    for seat in range(len(view.travellers)):
        for kind, count, whom in _facts(view, seat):
            if kind == "never hungry":
                assert count == (not happened[seat, "hungry", None])
            else:
                others = Counter(whom) if whom else {None: count}
                assert all(happened[seat, kind, other] == n for other, n in others.items())
    nameless = [spell(epilogue(view, seat), ["X"] * 6) for seat in range(len(view.travellers))]
    sentences = [{each for each in text.split(". ") if len(each) > 25} for text in nameless]
    assert all(one.isdisjoint(other) for one, other in combinations(sentences, 2))


def test_there_is_a_wording_of_each_kind_for_every_seat():
    assert {len(set(lines)) for lines in LINES.values()} == {games()["life-choice"].seats[-1]}
