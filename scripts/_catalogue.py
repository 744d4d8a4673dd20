"""Everything that a player can read in English, as a gettext catalogue with no translations."""

from functools import cache
from importlib import import_module
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parents[1]
GAMES = sorted(path.parts[-3] for path in ROOT.glob("engine/*/content/texts.py"))
_SOURCES = [("starter/**", "ignore"), ("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_OPTIONS = {"**.html": {"silent": "false"}}
_MESSAGES = {"say": None, "say_count": (1, 2), "say_in": ((1, "c"), 2)}


def template():
    catalogue = Catalog(project="gamenight", fuzzy=False)
    for name in ("engine", "tui", "server"):
        for keywords, usual_context in ((_MESSAGES, None), ({"key_label": None}, "key")):
            for path, _, text, _, context in extract_from_dir(
                ROOT / name, _SOURCES, _OPTIONS, keywords=keywords
            ):
                catalogue.add(
                    text, locations=[(f"{name}/{path}", None)], context=context or usual_context
                )
    for game in GAMES:
        for text, context in _listed_by(game):
            place = f"engine/{game}/content/texts.py"
            catalogue.add(text, locations=[(place, None)], context=context)
    return catalogue


@cache
def listed():
    """Each `Translatable` of the games, by its English and its context."""
    return {key: each for game in GAMES for key, each in _listed_by(game).items()}


def _listed_by(game):
    return {
        (x.words, None) if isinstance(x.words, str) else (x.words.text, x.words.id): x
        for x in import_module(f"gamenight.engine.{game}.content.texts").texts()
    }
