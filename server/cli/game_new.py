"""`gamenight game new`."""

import re
import shlex
import sys
from argparse import Namespace
from importlib.resources import files

from gamenight.engine.game.registry import KEY
from gamenight.engine.installed import game_entries
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted

_LONGEST_KEY = 24
_FILES = {
    "game.py": "{package}/game.py",
    "de.po.in": "{package}/content/catalogues/de.po",
    "test_game.py.in": "tests/test_game.py",
    "pyproject.toml.in": "pyproject.toml",
    "README.md.in": "README.md",
}


def run(arguments: Namespace) -> int:
    folder = arguments.folder
    words = re.split(r"[ _-]+", folder.resolve().name.lower().strip())
    key, title = "-".join(words), " ".join(map(str.capitalize, words))
    if not KEY.fullmatch(key) or len(key) > _LONGEST_KEY:
        raise Refusal(
            f"{quoted(folder.resolve().name)} will not do as a game's key. Name the folder with up "
            f"to {_LONGEST_KEY} plain letters, digits and hyphens, and a letter first: pot-luck."
        )
    if key in game_entries().names:
        raise Refusal(f"A game called {key} is installed already. Choose another name.")
    if folder.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
        raise Refusal(f"{folder} is not empty. Choose a new folder.")
    names = {
        "my-game": key,
        "my_game": "_".join(words),
        "My Game": title,
        "MyGame": f"{title.replace(' ', '')}Game",
    }
    package = f"gamenight_{names['my_game']}"
    for source, target in _FILES.items():
        text = files("gamenight.server.starter").joinpath(source).read_text("utf-8")
        (path := folder / target.format(package=package)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(re.sub("|".join(names), lambda found: names[found[0]], text), "utf-8")
    (folder / package / "__init__.py").touch()
    print(f"Wrote {title}. The whole game is {folder / package / 'game.py'}. Next:\n")
    whole = shlex.quote(str(folder.resolve()))
    print(f"  pip install -e {whole}")
    print(f"  gamenight game check {key}\n  gamenight\n")
    print("If pipx or uv installed gamenight, the first of these is instead one of:\n")
    print(f"  pipx inject -e gamenight {whole}")
    print(f"  uv pip install --python {shlex.quote(sys.executable)} -e {whole}")
    return 0
