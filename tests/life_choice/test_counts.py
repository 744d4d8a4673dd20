"""Each number in an ending is the one that a reader of the game's English log would count.

GAMENIGHT_EPILOGUES=2000 checks that many games for each audience and deck.
"""

import dataclasses
import os
import re
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from gamenight.engine import games
from gamenight.engine.game.game import at_random
from gamenight.engine.life_choice.rules.model import Options
from tests.support.games import Playing
from tests.support.log_reader import Log
from tests.support.words import spell

GAME = games()["life-choice"]
GAMES = int(os.environ.get("GAMENIGHT_EPILOGUES", "25"))
NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
TIMES = r"(?<![Tt]hey )\b(once|twice|\d+ times)\b"

# What the words before a number say was counted.
COUNTED = {
    r"gave (food|a meal) away": "gave food away",
    r"came to the rescue|played host": "fed a traveller",
    r"answered a hungry call": "answered a call",
    r"were fed|Kindness caught them out|dined out": "was fed",
    r"came to their rescue|treated to a meal": "was fed",
    r"stole|turned robber": "stole",
    r"were robbed": "was robbed",
    r"won by force|won a challenge": "won a challenge",
    r"lost at dice|lost a challenge": "lost a challenge",
    r"had to kill|pecked them": "had to kill",
    r"They killed": "killed",
    r"had goose trouble": "met the geese",
    r"came up empty": "came up empty",
    r"went (hungry|without|unfed)|Hunger caught them|gave up asking|missed a meal": "went hungry",
    r"on an empty tummy|fresh air for lunch": "went hungry",
}


def a_game(seed, **options):
    """Two to eight seats. They are bots, random players, or some of each."""
    rng, bots = Random(seed), [each.choose for each in GAME.characters]
    cast = rng.choices(rng.choice([bots, [at_random], [*bots, at_random]]), k=2 + seed % 7)
    playing = Playing(GAME, len(cast), seed, **options)
    while playing.waiting:
        seat = rng.choice(playing.waiting)
        playing.act(seat, cast[seat](playing.view(seat), playing.actions(seat), rng))
    return playing


def whole_story(playing):
    state, story = None, {}
    for event in playing.events:
        state = GAME.evolve(state, event)
        story |= {each.number: each for each in state.story[-1:]}
    return tuple(story.values())


def recaps(playing, story, times):
    """Each chapter's title and text, in the wordings that the table's next games would have."""
    for _ in range(times):
        match = dataclasses.replace(playing.match_view(), story=story)
        for chapter in GAME.presenter(match).recap():
            yield spell(chapter.title, NAMES), " ".join(spell(x, NAMES) for x in chapter.lines)
        started, *_ = GAME.open(Options(), 2, Random(0), playing.state)
        playing.state = replace(playing.state, wordings=started.wordings)


def numbers_in(title, text, log):
    """What each number counts, its sentence, and whether the log bears it out."""
    if not (heading := re.fullmatch(r"(\w+), (\d+) Life Points?", title)):
        for who, day in re.findall(r"(\w+) on day (\d+)", text):
            yield "the day of a choice", text, (who, int(day)) in log.choices
        return
    who = heading[1]
    yield "Life Points", title, int(heading[2]) == log.life[who]
    for sentence in re.split(r"(?<=[.!]) (?!Ask \w+[.,]|Ask \w+ and|It reads)", text):
        for days in re.findall(r"(\d+) days?", sentence):
            yield "days", sentence, int(days) == log.days[who]
        if times := re.search(TIMES, sentence):
            (what,) = (
                x for words, x in COUNTED.items() if re.search(f"({words}) {TIMES}", sentence)
            )
            told = {"once": 1, "twice": 2}.get(times[1]) or int(times[1].split()[0])
            surely, perhaps = log[who, what]
            named = set(NAMES) & set(re.findall(r"\w+", sentence))
            if named and None in surely:
                what += ", at a card too"
            yield what, sentence, (told, named, []) == (len(surely), {*surely} - {None}, perhaps)


def check(audience, encounters, games, wordings):
    """How often each thing was counted, and the sentences that were wrong in each game."""
    checked, wrong = Counter(), {}
    for seed in range(games):
        playing = a_game(seed, audience=audience, encounters=encounters)
        story = whole_story(playing)
        log = Log([spell(each.words, NAMES) for each in story])
        for title, text in recaps(playing, story, wordings):
            for what, sentence, is_right in numbers_in(title, text, log):
                checked[what] += 1
                if not is_right:
                    wrong.setdefault(seed, []).append(f"{title}: {sentence}")
    print(f"{len(wrong)} of {games} games wrong; {checked.total()} numbers: {dict(checked)}")
    return checked, wrong


@pytest.mark.slow
@pytest.mark.parametrize("encounters", ["printed", "hard-choices"])
@pytest.mark.parametrize("audience", ["everyone", "children"])
def test_each_number_in_an_ending_is_what_a_reader_of_the_log_counts(audience, encounters):
    checked, wrong = check(audience, encounters, GAMES, wordings=12)
    assert not wrong
    assert checked.keys() >= {"days", "Life Points", "the day of a choice", "won a challenge"}
    if encounters == "printed":
        assert checked.keys() >= {"gave food away", "was fed", "went hungry", "had to kill"}
        assert "gave food away, at a card too" in checked


def test_the_reader_counts_every_way_of_giving_and_of_being_robbed():
    log = Log(
        [
            *("Day 1 for Ben.", "Ann gives the apple to Ben."),
            *("Day 1 for Ann.", "Ann walks 2 to a Human tile.", "Ann meets a dog. It sits."),
            *("Ann feeds the dog.", "Ann parts with the pear."),
            *("Day 2 for Ben.", "Ben challenges Ann for food.", "The dice: Ben 5, Ann 2."),
            *("Day 2 for Ann.", "Ann walks 1 to a Human tile.", "Ann meets a thief. He waits."),
            *("Ann rolls 2 and is robbed.", "Ann parts with the egg."),
        ]
    )
    assert log["Ann", "gave food away"] == (["Ben", None], [])
    assert log["Ann", "was robbed"] == (["Ben", None], [])
