"""Reading a road from TOML. The format is described in docs/packs-and-roads.md."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from gamenight.engine.life_choice.content.built_in import BOX
from gamenight.engine.life_choice.content.encounters import (
    LABEL_CELLS,
    SENTENCE_CELLS,
    TELLING_CELLS,
    TITLE_CELLS,
    own_cards,
)
from gamenight.engine.life_choice.rules.encounters import Encounter, OwnCards
from gamenight.engine.life_choice.rules.road import (
    KINDS,
    MOST_TILES,
    NAME_CELLS,
    Deck,
    Fork,
    Road,
    Scenery,
    Stretch,
    with_each_stretch,
)
from gamenight.engine.reading.files import as_text, read_bytes
from gamenight.engine.reading.toml_table import TomlTable, TooManyMistakes, advice_for
from gamenight.engine.reading.translations import WrittenTranslations
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean, cut, quoted

FORMAT = 2
_LARGEST_FILE = 256 * 1024
_SMALLEST_DECK, _LARGEST_DECK = 18, 300
_WORDS = {kind.upper(): letter for letter, kind in KINDS.items()}


@cache
def built_in() -> tuple[Road, ...]:
    """They are known to be UTF-8. Detecting that would cost every server about 27 MB."""
    paths = (BOX / f"{name}.toml" for name in ("standard", "short"))
    return tuple(_road(TomlTable.of(path.read_text("utf-8")), path) for path in paths)


def with_built_in(own: Sequence[Road]) -> dict[str, Road]:
    """By name, with people's own roads first."""
    roads = {road.name: road for road in own}
    return roads | {road.name: road for road in built_in() if road.name not in roads}


def read_road(path: Path, notes: list[str] | None = None) -> Road | OwnCards:
    """A file may also hold only cards, for any road.

    Raises `Refusal` with the file, and the line and the cause of each mistake.
    """
    text = as_text(read_bytes(path, _LARGEST_FILE), str(path), [] if notes is None else notes)
    text = text.replace("\xa0", " ")  # As pasted from a web page.
    try:
        file = TomlTable.of(text)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None
    except ValueError as error:
        raise Refusal(f"{path}: this is not valid TOML: {advice_for(error, text)}") from None
    with suppress(TooManyMistakes):
        if "card" not in file or any(key in file for key in ("name", "deck", "stretch")):
            return _road(file, path)
        return _road(file, path, has_stretches=False).own_cards or OwnCards()
    raise Refusal(f"{file.mistakes.as_lines(path)}\n{path}: mend these first. There may be more.")


def _road(file: TomlTable, path: Path, *, has_stretches: bool = True) -> Road:
    if str(file.get("format", FORMAT)) not in ("1", str(FORMAT)):
        file.fault("format", f"this gamenight reads roads with format = 1 or {FORMAT}.")
        file.mistakes.refuse_if_any(path)
    file.allow_only(("format", "name", "leave_out", "deck", "stretch", "card", "translations"))
    road = Road(
        file.text("name", NAME_CELLS, cut(clean(path.stem), NAME_CELLS) or "?"),
        tuple(_parts(file)) if has_stretches else (),
        _deck(file.table("deck")) if "deck" in file else built_in()[0].deck,
        own_cards(file),
    )
    file.mistakes.refuse_if_any(path)
    return _translated(road, file, path)


def _parts(file: TomlTable) -> Iterator[Stretch | Fork]:
    if not file.get("stretch"):
        file.fault("stretch", "a road needs at least one [[stretch]], with double brackets.")
    count, before = 0, None
    for number, written in enumerate(file.tables("stretch"), 1):
        place, is_a_fork = f"stretch {number}", "long" in written or "short" in written
        part = _fork(written, place) if is_a_fork else _stretch(written, place, "")
        if is_a_fork and isinstance(before, Fork):
            written.fault("", f"{place}: two forks need a plain stretch between them.")
        more = len(part.long.tiles + part.short.tiles if isinstance(part, Fork) else part.tiles)
        if count <= MOST_TILES < count + more:
            what = f"this makes {count + more} tiles, and the limit is {MOST_TILES}"
            written.fault("", f"{place}: {what}.")
        count, before = count + more, part
        yield part


def _fork(written: TomlTable, place: str) -> Fork:
    written.allow_only(("long", "short"), f"{place}, a fork")
    mistakes = len(written.mistakes)
    if not ("long" in written and "short" in written):
        written.fault("", f"{place}: a fork needs exactly two roads, long and short.")
    long, short = (
        _stretch(written.table(way), f"{place}, {way} road", f"The {way} way")
        if way in written
        else Stretch("", "ash", "")
        for way in ("long", "short")
    )
    if len(written.mistakes) == mistakes and len(long.tiles) <= len(short.tiles):
        sizes = f"{len(long.tiles)} tiles and the short one {len(short.tiles)}"
        written.fault("long", f"{place}: a fork's long road must be longer, but it has {sizes}.")
    elif len(written.mistakes) == mistakes and _mix(long) == _mix(short):
        written.fault("", f"{place}: a fork's two roads must not have the same mix of tiles.")
    return Fork(long, short)


def _mix(stretch: Stretch) -> list[Fraction]:
    return [Fraction(stretch.tiles.count(letter), len(stretch.tiles)) for letter in KINDS]


def _stretch(written: TomlTable, place: str, unnamed: str) -> Stretch:
    written.allow_only(("name", "scenery", "tiles"), place)
    name, scenery = written.text("name", NAME_CELLS, unnamed), get_args(Scenery)
    if "name" in written:
        place += f" ({name})"
    return Stretch(name, written.one_of("scenery", scenery, "ash"), _tiles(written, place))


def _tiles(written: TomlTable, place: str) -> str:
    given = written.get("tiles", "")
    text = " ".join(map(str, given)) if isinstance(given, list) else str(given)
    letters = "".join(_WORDS.get(word, word) for word in text.upper().replace(",", " ").split())
    if not letters:
        written.fault("tiles", f'{place}: it has no tiles. Add a line such as tiles = "F H L".')
    for number, letter in [each for each in enumerate(letters, 1) if each[1] not in KINDS][:1]:
        written.fault(
            "tiles",
            f"{place}, tile {number}: unknown tile {quoted(letter)}. "
            "Use F (food), H (human) or L (location).",
        )
    return letters


def _deck(written: TomlTable) -> Deck:
    written.allow_only(Deck.__struct_fields__, "[deck]")
    mistakes = len(written.mistakes)
    counts = [written.number(kind, 0, _LARGEST_DECK) for kind in Deck.__struct_fields__]
    if len(written.mistakes) == mistakes and not _SMALLEST_DECK <= sum(counts) <= _LARGEST_DECK:
        written.fault("", f"[deck]: it needs {_SMALLEST_DECK} to {_LARGEST_DECK} cards in all.")
    return Deck(*counts)


# The file's `[translations.de]` tables


def _translated(road: Road, file: TomlTable, path: object) -> Road:
    """Raises `Refusal` with the line and the cause of a mistake."""
    if "translations" not in file:
        return road
    book = _written_translations(file.table("translations"), path)

    def named(stretch: Stretch) -> Stretch:
        return replace(stretch, translations=book.of(stretch.name, NAME_CELLS))

    road = replace(with_each_stretch(road, named), translations=book.of(road.name, NAME_CELLS))
    if own := road.own_cards:
        cards = tuple(_translated_card(card, book) for card in own.cards)
        road = replace(road, own_cards=replace(own, cards=cards))
    if unused := book.unused():
        raise Refusal("\n".join(unused))
    return road


def _written_translations(languages: TomlTable, path: object) -> WrittenTranslations:
    book = WrittenTranslations()
    for language in languages:
        for original in (texts := languages.table(language)):
            place = f"{path}: line {texts.line_of(original)}"
            if not isinstance(text := texts.get(original), str):
                raise Refusal(f'{place}: write "The original" = "Its translation", in quotes.')
            book.add(language, original, text, place)
    languages.mistakes.refuse_if_any(path)
    return book


def _translated_card(card: Encounter, book: WrittenTranslations) -> Encounter:
    found = [*book.of(card.title, TITLE_CELLS), *book.of(card.told, SENTENCE_CELLS, ["{who}"])]
    for _, tale in card.tales:
        found += book.of(tale, TELLING_CELLS)
    for outcome in card.outcomes:
        found += book.of(outcome.label, LABEL_CELLS)
        found += book.of(outcome.told, SENTENCE_CELLS, ["{who}"])
        found += book.of(outcome.epilogue, SENTENCE_CELLS, ["{name}"])
    gentle = card.gentle and _translated_card(card.gentle, book)
    return replace(card, translations=tuple(found), gentle=gentle)
