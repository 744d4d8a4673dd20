"""Reading a road from TOML. The format is described in docs/packs-and-roads.md."""

import tomllib
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, get_args

from gamenight.engine.content.built_in import BOX
from gamenight.engine.content.files import read_text
from gamenight.engine.life_choice.road import KINDS, MOST_TILES, Deck, Fork, Road, Scenery, Stretch
from gamenight.engine.words.fields import Field
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import checked, quoted

FORMAT = 1
_LARGEST_FILE = 256 * 1024
_SMALLEST_DECK, _LARGEST_DECK = 18, 300
_WORDS = {kind.upper(): letter for letter, kind in KINDS.items()}


@cache
def built_in() -> tuple[Road, ...]:
    """They are known to be UTF-8. Detecting that would cost every server about 27 MB."""
    paths = (BOX / "life-choice" / f"{name}.toml" for name in ("standard", "short"))
    return tuple(_road(tomllib.loads(path.read_text("utf-8")), path.stem) for path in paths)


def with_built_in(own: Sequence[Road]) -> dict[str, Road]:
    """By name, with people's own roads first."""
    roads = {road.name: road for road in own}
    return roads | {road.name: road for road in built_in() if road.name not in roads}


def read_road(path: Path) -> Road:
    """Raises `Refusal` with the file, the place and the cause."""
    text = read_text(path, _LARGEST_FILE).replace("\xa0", " ")  # As pasted from a web page.
    try:
        return _road(tomllib.loads(text), path.stem)
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        raise Refusal(f"{path}: this is not valid TOML: {str(error)[:200]}") from None
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def _road(document: object, file_name: str) -> Road:
    top = _table(document, "top of the file", ("format", "name", "stretch", "deck"))
    if str(top.get("format", FORMAT)) != str(FORMAT):
        raise Refusal(f"this gamenight reads roads with format = {FORMAT}.")
    written = top.get("stretch")
    if not isinstance(written, list) or not written:
        raise Refusal("a road needs at least one [[stretch]], with double brackets.")
    parts: list[Stretch | Fork] = []
    count = 0
    for number, each in enumerate(written, 1):
        place = f"stretch {number}"
        part = _part(each, place)
        if isinstance(part, Fork) and parts and isinstance(parts[-1], Fork):
            raise Refusal(f"{place}: two forks need a plain stretch between them.")
        count += len(part.long.tiles + part.short.tiles if isinstance(part, Fork) else part.tiles)
        if count > MOST_TILES:
            raise Refusal(f"{place}: this makes {count} tiles, and the limit is {MOST_TILES}.")
        parts.append(part)
    name = _name(top.get("name", file_name[:24]), "top of the file")
    return Road(name, tuple(parts), _deck(top["deck"]) if "deck" in top else built_in()[0].deck)


def _part(written: object, place: str) -> Stretch | Fork:
    keys = {key.lower() for key in written} if isinstance(written, dict) else set()
    if not keys & {"long", "short"}:
        return _stretch(written, place, "")
    roads = _table(written, f"{place}, a fork", ("long", "short"))
    if len(roads) != 2:
        raise Refusal(f"{place}: a fork needs exactly two roads, long and short.")
    long, short = (
        _stretch(roads[k], f"{place}, {k} road", f"The {k} way") for k in ("long", "short")
    )
    if len(long.tiles) <= len(short.tiles):
        sizes = f"{len(long.tiles)} tiles and the short one {len(short.tiles)}"
        raise Refusal(f"{place}: a fork's long road must be longer, but it has {sizes}.")
    if _mix(long) == _mix(short):
        raise Refusal(f"{place}: a fork's two roads must not have the same mix of tiles.")
    return Fork(long, short)


def _mix(stretch: Stretch) -> list[Fraction]:
    return [Fraction(stretch.tiles.count(letter), len(stretch.tiles)) for letter in KINDS]


def _stretch(written: object, place: str, unnamed: str) -> Stretch:
    fields = _table(written, place, ("name", "scenery", "tiles"))
    name = _name(fields["name"], place) if "name" in fields else unnamed
    if "name" in fields:
        place += f" ({name})"
    scenery: Any = str(fields.get("scenery", "ash")).strip().lower()
    if scenery not in get_args(Scenery):
        known = ", ".join(get_args(Scenery))
        raise Refusal(f"{place}: unknown scenery {quoted(scenery)}. Use one of {known}.")
    return Stretch(name, scenery, _tiles(fields.get("tiles", ""), place))


def _tiles(written: object, place: str) -> str:
    text = " ".join(map(str, written)) if isinstance(written, list) else str(written)
    letters = "".join(_WORDS.get(word, word) for word in text.upper().replace(",", " ").split())
    if not letters:
        raise Refusal(f'{place}: it has no tiles. Add a line such as tiles = "F H L".')
    for number, letter in enumerate(letters, 1):
        if letter not in KINDS:
            raise Refusal(
                f"{place}, tile {number}: unknown tile {quoted(letter)}. "
                "Use F (food), H (human) or L (location)."
            )
    return letters


def _deck(written: object) -> Deck:
    counts = {}
    for kind, count in _table(written, "[deck]", Deck.__struct_fields__).items():
        if not str(count).isdecimal():
            raise Refusal(f"[deck]: {kind} must be a whole number, 0 or more.")
        counts[kind] = int(count)
    if not _SMALLEST_DECK <= sum(counts.values()) <= _LARGEST_DECK:
        raise Refusal(f"[deck]: it needs {_SMALLEST_DECK} to {_LARGEST_DECK} cards in all.")
    return Deck(*(counts.get(kind, 0) for kind in Deck.__struct_fields__))


def _name(written: object, place: str) -> str:
    return checked(str(written), Field.in_a_file(f"{place}: a name", 24))


def _table(written: object, place: str, keys: Collection[str]) -> dict[str, Any]:
    if not isinstance(written, dict):
        raise Refusal(f"{place}: expected a table with {', '.join(keys)}.")
    for key in written:
        if key.lower() not in keys:
            raise Refusal(f"{place}: unknown key {quoted(key)}. Use {', '.join(keys)}.")
    return {key.lower(): value for key, value in written.items()}
