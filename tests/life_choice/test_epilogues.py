"""An epilogue states only what the game's events bear out. `test_counts.py` has its numbers.

GAMENIGHT_EPILOGUES=2000 checks that many games.
"""

import os
from collections import Counter
from random import Random

import pytest

from gamenight.engine import games
from gamenight.engine.game.game import at_random
from gamenight.engine.game.settings import AUDIENCES
from gamenight.engine.life_choice.content.built_in import phrasebook
from gamenight.engine.life_choice.content.texts import texts_of
from gamenight.engine.life_choice.story.counts import CONDITIONS, counts_of
from gamenight.engine.life_choice.story.epilogues import Sentence, epilogue
from tests.support.chronicle import Chronicle
from tests.support.games import Playing

GAMES = int(os.environ.get("GAMENIGHT_EPILOGUES", "60"))

BOOK = phrasebook()
KIND_OF = {text: kind for kind, x in BOOK.items() for text in texts_of(*x.everyone, *x.children)}
TABLES = [
    table
    for kind in BOOK.values()
    for each in (*kind.everyone, *kind.children)
    for table in (each, getattr(each, "otherwise", None))
    if isinstance(table, Sentence)
]

# For each kind, an item for each time that it happened to seat `s` in game `g`: the other seat, if
# there was one.
OCCASIONS = {
    "came first": lambda g, s: [s] if g.arrivals[0] == s else [],
    "came": lambda g, s: [s] if s in g.arrivals[1:-1] else [],
    "came last": lambda g, s: [s] if g.arrivals[-1] == s else [],
    "fed": lambda g, s: [x.seat for x in g.calls if x.donor == s],
    "was fed": lambda g, s: [x.donor for x in g.gifts_to(s)],
    "robbed": lambda g, s: [x.loser for x in g.robberies if x.winner == s],
    "was robbed": lambda g, s: [x.winner for x in g.robberies if x.loser == s],
    "ate the dog": lambda g, s: g.met(s, "dog", "eaten"),
    "fed the dog": lambda g, s: [] if g.met(s, "dog", "eaten") else g.met(s, "dog", "fed"),
    "left the dog": lambda g, s: only(g.met(s, "dog"), "left"),
    "killed": lambda g, s: g.met(s, "cannibals", "killed"),
    "shared": lambda g, s: g.met(s, "old-guy", "shared"),
    "walked past": lambda g, s: only(g.met(s, "old-guy"), "walked-past"),
    "hungry": lambda g, s: g.hungry_days(s),
    "never hungry": lambda g, s: [] if g.hungry_days(s) else [s],
    "won": lambda g, s: [s] if 0 < g.life[s] == max(g.life) else [],
    "whole": lambda g, s: [s] if 0 < g.life[s] < max(g.life) else [],
    "spent": lambda g, s: [] if g.life[s] else [s],
}

# What a sentence with these words claims besides. `whom` is the seats that it names.
CLAIMS = {
    "Nobody reached the water sooner": lambda g, s, _: g.days[s] == min(g.days.values()),
    "They had all been watching": lambda g, s, _: len(g.seats) > 2,
    "answered a hungry call": lambda g, s, _: all(x.donor == s for x in g.calls if s in x.offering),
    "would not stand by": lambda g, s, whom: all(
        s not in day.asked for other in whom for day in g.hungry_days(other)
    ),
    "came to them wagging": lambda g, s, _: any(
        "tied" not in x.tale for x in g.met(s, "dog", "eaten")
    ),
    "never did learn": lambda g, s, _: all("tag" not in x.tale for x in g.met(s, "dog", "eaten")),
    "knew the dog's name": lambda g, s, _: any("tag" in x.tale for x in g.met(s, "dog", "eaten")),
    "would do it again": lambda g, s, _: g.met(s, "dog")[-1].outcome == "fed",
    "could not spare": lambda g, s, _: any(
        x.cards <= 1 or any(day.at > x.at for day in g.hungry_days(s))
        for x in g.met(s, "dog", "fed")
    ),
    "got a meal out of them": lambda g, s, _: any(x.cards for x in g.met(s, "dog", "fed")),
    "could have helped": lambda g, s, _: any(x.cards + x.life for x in g.met(s, "dog")),
    "nothing left to give it": lambda g, s, _: not any(x.cards + x.life for x in g.met(s, "dog")),
    "who noticed": lambda g, s, whom: all(x.offering <= whom for x in g.gifts_to(s)),
    "But for {whom}": lambda g, s, whom: any(x.offering <= whom for x in g.gifts_to(s)),
    "would have brought more": lambda g, s, whom: (
        g.wins(whom, {s}) > g.wins({s}, whom) and s not in g.ever_spent
    ),
    "it will be their story": lambda g, s, _: g.life.count(g.life[s]) == 1,
    "and some over": lambda g, s, _: g.life[s] > 3,
    "took all that they had": lambda g, s, _: not g.cards[s],
    "Whatever they were saving": lambda g, s, _: not g.cards[s],
    "They saved some food": lambda g, s, _: g.cards[s],
}


def only(meetings, outcome):
    return meetings if all(each.outcome == outcome for each in meetings) else []


def a_game(seed):
    """Two to eight seats on either road. They are bots, random players, or some of each."""
    game, rng = games()["life-choice"], Random(seed)
    bots = [each.choose for each in game.characters]
    cast = rng.choice([bots, [at_random], [*bots, at_random, at_random]])
    players = rng.choices(cast, k=2 + seed % 7)
    road, challenges = rng.choice(["Standard road", "Short road"]), rng.random() < 0.9
    options = {"road": road, "challenges": challenges, "audience": rng.choice(AUDIENCES)}
    playing = Playing(game, len(players), seed, **options)
    while playing.waiting:
        seat = rng.choice(playing.waiting)
        if rng.random() < 0.01:
            playing.skip(seat)
        else:
            playing.act(seat, players[seat](playing.view(seat), playing.actions(seat), rng))
    return playing


def is_true(sentence, game, seat):
    gaps, template = dict(sentence.arguments), sentence.template
    occasions = OCCASIONS[KIND_OF[template]](game, seat)
    whom = {name.seat for name in gaps["whom"].items}
    return (
        bool(occasions)
        and gaps["name"].seat == seat
        and ("{whom}" not in template or "{times}" in template or whom == set(occasions))
        and all(holds(game, seat, whom) for words, holds in CLAIMS.items() if words in template)
    )


@pytest.mark.slow
def test_each_sentence_is_true_and_no_two_at_a_table_share_one():
    false, used = Counter(), Counter()
    for seed in range(GAMES):
        playing = a_game(seed)
        game, view = Chronicle(playing.events), playing.view()
        told = [(x, seat) for seat in game.seats for x in epilogue(BOOK, view, seat, most=99).items]
        false.update(x.template for x, seat in told if not is_true(x, game, seat))
        used.update(templates := [x.template for x, _ in told])
        assert len(set(templates)) == len(templates), seed
    print(f"{GAMES} games, {used.total()} sentences, {len(used)} of {len(KIND_OF)} wordings")
    assert not false


def test_each_sentence_with_a_condition_has_its_claim_checked_here():
    conditional = [x for x in TABLES if x.only_if]
    assert {x.only_if for x in conditional} == CONDITIONS.keys()
    assert [x for x in conditional if not any(words in x.text for words in CLAIMS)] == []
    assert [words for words in CLAIMS if not any(words in x for x in KIND_OF)] == []


def test_each_sentence_with_a_number_names_its_count():
    counting = {x.text: x.counts for x in TABLES if x.counts}
    assert counting.keys() == {text for text in KIND_OF if "{times}" in text}
    assert set(counting.values()) <= counts_of(a_game(0).view(), 0).keys()


def test_there_is_a_wording_of_each_kind_for_every_seat():
    def always_fits(sentence):
        if isinstance(sentence, Sentence):
            return sentence.counts == "hungry" or always_fits(sentence.otherwise)
        return bool(sentence)

    for kind in BOOK.values():
        for wordings in (kind.everyone, kind.children):
            assert len(set(filter(always_fits, wordings))) >= games()["life-choice"].seats[-1]
