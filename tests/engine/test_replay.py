import gc
import json
import re
import weakref
from random import Random

import pytest

from gamenight.engine import Refusal, games
from gamenight.engine.game.codec import Explained
from gamenight.engine.session.replay import Replay
from gamenight.server.web.recap import recap_page
from tests.support.evening import GAMES, finish, seen
from tests.support.fuzz import SHIFT, misshapen, mutations
from tests.support.process import SAMPLES
from tests.support.screen import open_screen

each_game = pytest.mark.parametrize("game", GAMES)


def sample(game):
    return (SAMPLES / f"replay-1-{game}.json").read_bytes()


@each_game
def test_an_exported_game_opens_the_same(evening, game):
    finish(people := evening.table(game))
    ours = people[0].replay(seen(people[0]).match.id)
    theirs = Replay.from_file(games(), ours.to_file())
    assert (theirs.summary, len(theirs)) == (ours.summary, len(ours))
    assert theirs.view(-1).story == ours.view(-1).story


def test_version_1_replays_still_open():
    style, choice = (Replay.from_file(games(), sample(game)) for game in GAMES)
    assert (style.names, style.view(-1).figures) == (["Ann", "Ben", "Cy"], (3, 8, 6))
    assert [each.life for each in choice.view(-1).travellers] == [0, 2, 0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file | {"version": 99}, "needs a newer gamenight"),
        (lambda file: file | {"format": "other"}, "not a gamenight replay"),
        (lambda file: file | {"moves": file["moves"][:-1]}, "damaged"),
        (lambda file: file | {"summary": file["summary"] | {"game": "go"}}, "not installed"),
    ],
)
def test_a_file_that_cannot_be_shown_says_why(change, message):
    changed = json.dumps(change(json.loads(sample("life-style"))))
    with pytest.raises(Refusal, match=message):
        Replay.from_file(games(), changed.encode())


@pytest.mark.parametrize(
    ("game", "whole", "damaged"),
    [("life-style", rb'"Cy"]', b'"Cy","Dot"]'), ("life-choice", rb'"path":\[', b'"path":[999,')],
)
def test_a_file_whose_seats_or_steps_do_not_exist_is_refused(game, whole, damaged):
    with pytest.raises(Refusal, match="damaged"):
        Replay.from_file(games(), re.sub(whole, damaged, sample(game), count=1))


def test_players_text_stays_text_in_the_recap(evening):
    people = evening.table(players=["<script>", "a&b"], rounds=1)
    while (table := seen(people[0])).waiting:
        action = seen(mover := people[table.waiting[0]]).match.actions[0]
        mover.act(type(action)('"><img src=x>') if isinstance(action, Explained) else action)
    page = recap_page(people[0].replay(table.match.id))
    assert "&lt;script&gt;" in page
    assert "&#34;&gt;&lt;img src=x&gt;" in page
    assert "<script" not in page
    assert page.count("<img") == page.count('src="data:image/svg+xml,') == 4


@each_game
@pytest.mark.slow
async def test_a_fuzzed_replay_is_shown_whole_or_is_refused(evening, game):
    rng, whole = Random(SHIFT), json.loads(sample(game))
    files = [json.dumps(misshapen(whole, rng)).encode() for _ in range(120)]
    refused, screen = 0, await open_screen(evening.session("ann"))
    for data in (*files, *mutations(sample(game), rng, 60)):
        try:
            replay = Replay.from_file(games(), data)
        except Refusal:
            refused += 1
            continue
        screen.app.session_screens.open_replay(replay)
        screen.app.changed()
        await screen.press(*["down", "right"] * (len(replay) // 11 + 1), "escape")
        assert "\x1b" not in recap_page(replay)
    assert "quick start" in await screen.text()
    assert 0 < refused < 180


@each_game
async def test_a_closed_replay_is_freed_without_the_collector(evening, game):
    finish(people := evening.table(game))
    screen = await open_screen(people[0])
    gc.disable()
    try:
        alive = weakref.ref(replay := people[0].replay(seen(people[0]).match.id))
        screen.app.session_screens.open_replay(replay)
        screen.app.changed()
        await screen.rest()
        del replay
        assert "Replay" in await screen.text()
        await screen.press("right", "escape", "right")
        assert alive() is None
    finally:
        gc.enable()
