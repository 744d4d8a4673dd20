"""Games that are installed beside gamenight, for processes that are given this environment."""

import os

from tests.support.process import ROOT

STARTER = (ROOT / "server/starter/game.py").read_text("utf-8")


def installed(folder, **modules):
    """Each key's source is the starter game and then that text, which may change `MyGame`."""
    (about := folder / "games-1.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text("Name: games\nVersion: 1\n")
    lines = (f"{key} = game_{key}:MyGame\n" for key in modules)
    (about / "entry_points.txt").write_text("".join(("[gamenight.games]\n", *lines)))
    for key, changes in modules.items():
        source = STARTER.replace("my-game", key).replace("My Game", key.title())
        (folder / f"game_{key}.py").write_text(f"{source}\n{changes}\n", "utf-8")
    return os.environ | {"PYTHONPATH": str(folder)}
