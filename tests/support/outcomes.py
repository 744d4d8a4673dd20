"""Prints what happened in every stored game, and in some fresh ones, without a word of either."""

import json
import shutil
import sys
from contextlib import closing
from pathlib import Path

import msgspec

from gamenight.engine import games, play_out
from gamenight.engine.life_choice.content.encounters import built_in
from gamenight.engine.session.replay import Replay
from gamenight.engine.table.match import Match
from gamenight.server.store.journal import SqliteJournal


def outcome(view):
    if hasattr(view, "results"):
        return [(x.question.id, [p.id for p in x.ranked], x.scores) for x in view.results]
    return [(x.tile, x.life, x.cards, x.diary.robbed, x.diary.done) for x in view.travellers]


def views(samples, scratch):
    for path in sorted(samples.glob("*.json")):
        yield Replay.from_file(games(), path.read_bytes()).view(-1)
    for number, path in enumerate(sorted(samples.rglob("*.db"))):
        with closing(SqliteJournal(shutil.copy(path, scratch / f"{number}.db"))) as journal:
            matches = {each.id: each.game for each in journal.finished()}
            tables = map(json.loads, journal.tables())
            matches |= {each["match"]: each["game"] for each in tables if each.get("match")}
            for match, game in sorted(matches.items()):
                yield Match.restored(games()[game], journal.moves(match), journal.photo).view(None)
    for game in games().values():
        for seed in range(8):
            yield play_out(game, [each.choose for each in game.characters[:4]], seed)
    for seed in range(4):
        bots = [each.choose for each in game.characters]
        yield play_out(game, bots, seed, {"encounters": "hard-choices"})


if __name__ == "__main__":
    found = [outcome(each) for each in views(*map(Path, sys.argv[1:]))]
    said = games()["life-choice"].title, built_in("printed")[4].outcomes[0].key
    print(json.dumps({"outcomes": msgspec.to_builtins(found), "said": said}))
