"""What a traveller in Life Choice is shown of their own gains and losses."""

import re

from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.story.changes import joined_up, summaries
from tests.life_choice.situations import APPLE, EGG, GAME, LOAF, PEAR, do, meet, traveller
from tests.support.games import Playing
from tests.support.words import spell


def said(words):
    return spell(words, ("Ann", "Ben", "Cy"))


def own_changes(game):
    return [each for line in game.state.story for each in line.changes if each.seat == 0]


def sums(changes):
    return sum(each.life for each in changes), sum(each.food for each in changes)


def test_cards_given_up_for_one_reason_show_as_one_change():
    game = do(meet("cabin", traveller(APPLE, PEAR, EGG, LOAF)), m.Roll(), 6)
    do(do(game, m.GiveUp(APPLE.id)), m.GiveUp(PEAR.id))
    assert [each.food for each in own_changes(game)] == [-1, -1]
    (shown,) = game.presenter(0).scene().parts.changes.each
    assert (said(shown.words), shown.food, shown.is_a_gain) == ("-2 food (Cabin)", -2, False)


def test_cards_given_up_for_two_reasons_show_as_two_changes():
    shared = do(meet("old-guy", traveller(APPLE)), m.Choose(0))
    spooked = do(meet("cabin", traveller(APPLE, PEAR)), m.Roll(), 6)
    shown = joined_up([own_changes(shared)[0], *own_changes(spooked)])
    assert [said(each.words) for each in shown] == ["-1 food (Old guy)", "-2 food (Cabin)"]


def test_the_remainder_of_a_summary_always_has_a_label():
    labels = set()
    for seed in range(6):
        game = Playing(GAME, 3, seed)
        list(game.at_random(seed))
        changes = joined_up(own_changes(game))
        for summary in (each for each in summaries(changes) if each.each):
            assert bool(summary.rest) == (sums(summary.each) != sums(changes))
            if summary.rest:
                labels.add(re.sub(r"^[^(]*", "", said(summary.rest)))
    assert labels == {"(eaten)", "(the rest)"}
