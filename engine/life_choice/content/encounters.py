"""Reading encounter cards from TOML. The form is described in docs/packs-and-roads.md."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import get_args

from msgspec.structs import replace

from gamenight.engine.art.art import Scene, picture
from gamenight.engine.life_choice.content.built_in import BOX
from gamenight.engine.life_choice.rules.encounters import (
    MOST_OUTCOMES,
    Effects,
    Encounter,
    OnlyOn,
    Outcome,
    OwnCards,
    Pile,
)
from gamenight.engine.reading.toml_table import TomlTable
from gamenight.engine.words.fields import Field
from gamenight.engine.words.message import fingerprint
from gamenight.engine.words.text import checked, graphemes, quoted

TITLE_CELLS, LABEL_CELLS, SENTENCE_CELLS, TELLING_CELLS = 24, 24, 100, 150
MOST_FOR_EVERYONE = 8
_WORDS = ("title", "tellings", "art", "backdrop", "told")
_OUTCOME_WORDS = ("label", "told", "epilogue")
_EFFECTS = ("die", "draw", "fill", "lose", "life", "back", "risk", "friend", "enemy", "both")
_FOR_TWO = ("draw", "fill", "life")
_NOT_FOR_TWO = ("die", "lose", "back", "risk", "friend", "enemy")
ANY_SCENE = picture("ash", "❓")
_MOST_SPRITES = 3


@cache
def built_in(name: str) -> tuple[Encounter, ...]:
    path = BOX / f"{name}-cards.toml"
    file = TomlTable.of(path.read_text("utf-8"))
    cards = [_card(each, more_effects=("keep_dog",)) for each in file.tables("card")]
    file.mistakes.refuse_if_any(path)
    return tuple(
        replace(card, source="card", gentle=card.gentle and replace(card.gentle, source="gentle"))
        for card in cards
    )


def own_cards(file: TomlTable) -> OwnCards | None:
    """Those of a road's file. Whatever is wrong is noted among its mistakes."""
    if "card" not in file and "leave_out" not in file:
        return None
    printed, cards = {card.key: card for card in built_in("printed")}, dict[str, Encounter]()
    for written in (every := file.tables("card")):
        retold = printed.get(_as_id(str(written.get("id", ""))))
        card = _retold(retold, written) if retold else _apart_from_the_box(_card(written))
        if card.key in cards:
            written.fault("", f'another card has the id "{card.key}". Give this one its own id.')
        cards[card.key] = card
        check_the_mark(written, card, cards.values())
        check_the_art(written, card.art)
        if card.gentle and "gentle" in written:
            check_the_art(written.table("gentle"), card.gentle.art)
    _check_who_comes_back(every, cards)
    return OwnCards(tuple(cards.values()), tuple(_left_out(file, printed)))


def _apart_from_the_box(card: Encounter) -> Encounter:
    """A card that happens to have the id of a built-in one plays beside it."""
    taken = {each.key for deck in ("printed", "hard-choices") for each in built_in(deck)}

    def own(key: str) -> str:
        return f"own {key}" if key in taken else key  # No id that is written has a space.

    outcomes = (replace(x, friend=own(x.friend), enemy=own(x.enemy)) for x in card.outcomes)
    gentle = card.gentle and _apart_from_the_box(card.gentle)
    return replace(card, key=own(card.key), outcomes=tuple(outcomes), gentle=gentle)


def _card(written: TomlTable, more_effects: Sequence[str] = ()) -> Encounter:
    written.allow_only(("id", "deck", "road", "everyone", *_WORDS, "gentle", "outcome"))
    for row in (rows := written.tables("outcome")):
        row.allow_only(("id", *_OUTCOME_WORDS, *_EFFECTS, *more_effects, "gentle"))
    pile = written.one_of("deck", get_args(Pile), "human")
    road = written.one_of("road", get_args(OnlyOn), "any")
    marked = written.says_yes("everyone")
    bare = Encounter("", pile, "", ANY_SCENE, _effects(rows), road=road, is_for_everyone=marked)
    card = _worded(bare, written, rows)
    outcomes = (
        replace(x, key=_id(row, x.label), friend=_as_id(x.friend), enemy=_as_id(x.enemy))
        for x, row in zip(card.outcomes, rows, strict=True)
    )
    card = replace(card, key=_id(written, card.title), outcomes=tuple(outcomes))
    check_outcomes(card, written)
    if "gentle" not in written and not any("gentle" in row for row in rows):
        return card
    return replace(card, gentle=_gently_worded(card, written, rows))


def _retold(card: Encounter, written: TomlTable) -> Encounter:
    """A printed card in other words. Its numbers stay."""
    written.allow_only(("id", *_WORDS, "gentle", "outcome"))
    rows = {outcome.key: written.table("no such outcome") for outcome in card.outcomes}
    for row in written.tables("outcome"):
        row.allow_only(("id", *_OUTCOME_WORDS, "gentle"))
        if "id" not in row:
            row.fault("", f"say which outcome is retold, with id = one of {', '.join(rows)}.")
        elif key := row.one_of("id", rows, ""):
            rows[key] = row
    assert card.gentle
    plain, gentle = (
        _worded(replace(each, source=""), written, list(rows.values()))
        for each in (card, card.gentle)
    )
    return replace(plain, gentle=_gently_worded(gentle, written, list(rows.values())))


def _gently_worded(card: Encounter, written: TomlTable, rows: Sequence[TomlTable]) -> Encounter:
    (gentle := written.table("gentle")).allow_only(_WORDS)
    gentle_rows = [row.table("gentle") for row in rows]
    for row in gentle_rows:
        row.allow_only(_OUTCOME_WORDS)
    return _worded(card, gentle, gentle_rows)


def _worded(card: Encounter, written: TomlTable, rows: Sequence[TomlTable]) -> Encounter:
    """With the words that are written here. It keeps the others, unless they would not match."""
    is_renamed = "title" in written
    outcomes = (
        replace(
            outcome,
            label=row.text("label", LABEL_CELLS, outcome.label or None),
            told=_sentence(row, "told", "" if is_renamed or "label" in row else outcome.told),
            epilogue=_sentence(row, "epilogue", "" if "label" in row else outcome.epilogue),
        )
        for outcome, row in zip(card.outcomes, rows, strict=True)
    )
    return replace(
        card,
        title=written.text("title", TITLE_CELLS, card.title or None),
        told=_sentence(written, "told", "" if is_renamed else card.told),
        art=art_in(written, card.art),
        tales=tuple(_tales(written)) if "tellings" in written or not card.tales else card.tales,
        outcomes=tuple(outcomes),
    )


def _sentence(written: TomlTable, key: str, usual: str) -> str:
    text = written.text(key, SENTENCE_CELLS, usual)
    known = ("{who}", "{other}", "{face}") if key == "told" else ()
    for gap in (each for each in re.findall(r"{\w+}", text) if each not in known):
        advice = f"Use {', '.join(known)}." if known else 'Write "they".'
        written.fault(key, f"nothing fills {gap} here. {advice}")
    return text


def _id(written: TomlTable, words: str) -> str:
    return _as_id(written.text("id", 40, words))


def _as_id(words: str) -> str:
    return "-".join(words.lower().split())


def _tales(written: TomlTable) -> Iterator[tuple[str, str]]:
    """They are one text, a list of them, or a table of them by their ids."""
    if not (given := written.get("tellings")):
        written.fault("tellings", 'a card needs a line such as tellings = "It is late."')
        return
    listed = given if isinstance(given, list) else [given]
    for id, text in given.items() if isinstance(given, dict) else (("", x) for x in listed):
        with written.checking("tellings"):
            text = checked(str(text), Field.in_a_file("a telling", TELLING_CELLS))
            yield id or fingerprint(text.encode()), text


def art_in(written: TomlTable, usual: Scene, key: str = "art") -> Scene:
    backdrop, sprites = written.text("backdrop", 20, usual.backdrop).lower(), usual.sprites
    if key in written:
        marks, placed = "", list[str]()
        for each in graphemes(written.text(key, 40).replace(" ", "")):
            if each in "<>'^":
                marks = each
            else:
                placed.append((marks or "><"[len(placed) % 2]) + each)
                marks = ""
        if 1 <= len(placed) <= _MOST_SPRITES:
            sprites = picture(backdrop, " ".join(placed)[1:]).sprites
        else:
            written.fault(key, f"{key} must be 1 to {_MOST_SPRITES} emoji.")
    return Scene(backdrop, sprites)


def check_the_art(written: TomlTable, art: Scene) -> None:
    from gamenight.engine.art.scenes.backdrops import BACKDROPS
    from gamenight.engine.art.scenes.sprites import sprite_file  # It brings in Pillow.

    written.one_of("backdrop", BACKDROPS, art.backdrop)
    for sprite in (each for each in art.sprites if not sprite_file(each.emoji).exists()):
        written.fault("art", f"there is no picture for {quoted(sprite.emoji)}. Use an emoji.")


def check_the_mark(written: TomlTable, card: Encounter, so_far: Iterable[Encounter]) -> None:
    if not card.is_for_everyone:
        return
    if any(x.both for x in card.outcomes) or card.pile == "later" or card.road != "any":
        what = "a card for everyone cannot be for two, be met later, or keep to one road."
        written.fault("everyone", what)
    if sum(each.is_for_everyone for each in so_far) == MOST_FOR_EVERYONE + 1:
        written.fault("everyone", f"at most {MOST_FOR_EVERYONE} cards can be for everyone.")


def _check_who_comes_back(every: Sequence[TomlTable], cards: Mapping[str, Encounter]) -> None:
    later = {key.removeprefix("own ") for key, card in cards.items() if card.pile == "later"}
    called_for = set[str]()
    for row in (row for written in every for row in written.tables("outcome")):
        for kind in (each for each in ("friend", "enemy") if each in row):
            called_for.add(key := _as_id(name := str(row.get(kind))))
            if key not in later:
                row.fault(kind, f'no card with deck = "later" is called {quoted(name)}.')
    for written in every:
        key = _as_id(str(written.get("id", written.get("title"))))
        if key in later and key not in called_for:
            written.fault("deck", f'nobody would meet this. Give an outcome friend = "{key}".')


def _left_out(file: TomlTable, printed: Mapping[str, Encounter]) -> Iterator[str]:
    written = file.get("leave_out", [])
    for each in written if isinstance(written, list) else str(written).split(","):
        if (key := _as_id(str(each))) in printed:
            yield key
        else:
            known = ", ".join(printed)
            file.fault("leave_out", f"no printed card is called {quoted(key)}. Use {known}.")


# What a card's outcomes do, and whether they make a playable card


def _effects(rows: Sequence[TomlTable]) -> tuple[Outcome, ...]:
    """The outcomes have no words yet. If any has a `both`, the card is for two."""
    for_two = any("both" in row for row in rows)
    for row in rows:
        for key in (each for each in _NOT_FOR_TWO if for_two and each in row):
            row.fault(key, f"a card for two travellers has only draw, fill and life, and no {key}.")
        if "friend" in row and "enemy" in row:
            row.fault("enemy", "an outcome makes a friend or an enemy, and not both.")
    return tuple(
        Outcome(
            key="",
            label="",
            faces=_faces(row),
            draw=row.number("draw", 0, 9),
            lose=row.number("lose", 0, 9),
            life=row.number("life", -9, 9),
            back=row.number("back", 0, 20),
            fill=row.number("fill", 0, 9),
            risk=row.number("risk", 0, 9),
            keep_dog=row.get("keep_dog") is True,
            friend=row.text("friend", 40, ""),
            enemy=row.text("enemy", 40, ""),
            both=_if_both_choose(row) if for_two else None,
        )
        for row in rows
    )


def check_outcomes(card: Encounter, written: TomlTable) -> None:
    faces = sorted(face for each in card.outcomes for face in each.faces)
    if not 1 <= len(card.outcomes) <= MOST_OUTCOMES:
        written.fault("", f"a card needs 1 to {MOST_OUTCOMES} [[card.outcome]] after it.")
    elif len({each.key for each in card.outcomes}) < len(card.outcomes):
        written.fault("", "two of this card's outcomes have the same label or id.")
    elif card.for_two and (len(card.outcomes) == 1 or card.pile == "later"):
        written.fault("", "a card for two needs at least two outcomes, and cannot be met later.")
    elif not card.for_two and "{other}" in card.told:
        written.fault("told", "only a card for two has an {other}.")
    elif any("{other}" in x.told or ("{face}" in x.told and not x.faces) for x in card.outcomes):
        written.fault("", "an outcome's told can have {who}, and {face} only if it has a die.")
    elif faces and not all(each.faces for each in card.outcomes):
        written.fault("", "give a die to every outcome of this card, or to none.")
    elif faces and faces != [1, 2, 3, 4, 5, 6]:
        have = " ".join(map(str, faces))
        written.fault("", f"each face from 1 to 6 needs one outcome, but this card has {have}.")
    elif not faces and all(each.lose for each in card.outcomes):
        written.fault("", "one of this card's choices must cost no food, for those who have none.")


def _if_both_choose(row: TomlTable) -> Effects:
    if "both" in row:
        (row := row.table("both")).allow_only(_FOR_TWO)
    draw, fill = row.number("draw", 0, 9), row.number("fill", 0, 9)
    return Effects(draw=draw, fill=fill, life=row.number("life", -9, 9))


def _faces(row: TomlTable) -> tuple[int, ...]:
    written = str(row.get("die", "")).lower().replace("odd", "1 3 5").replace("even", "2 4 6")
    spans = re.findall(r"([1-6])(?:\s*[–-]\s*([1-6]))?", written)
    runs_backwards = any(last and last < first for first, last in spans)
    if runs_backwards or re.search(r"[^1-6\s,\[\]'–-]|\d\d", written):
        row.fault("die", 'die must be faces from 1 to 6, such as "1-3", "5 6" or "odd".')
    return tuple(sorted(n for a, b in spans for n in range(int(a), int(b or a) + 1)))
