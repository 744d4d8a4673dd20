"""Reading encounter cards from TOML. The form is described in docs/packs-and-roads.md."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import get_args

from msgspec.structs import replace

from gamenight.engine.art import Scene, scene
from gamenight.engine.content.built_in import BOX
from gamenight.engine.content.written import Written
from gamenight.engine.life_choice.encounters import MOST_OUTCOMES, Encounter, Outcome, Pile
from gamenight.engine.words.fields import Field
from gamenight.engine.words.message import fingerprint
from gamenight.engine.words.text import checked

TITLE_CELLS, LABEL_CELLS, SENTENCE_CELLS, TELLING_CELLS = 24, 24, 100, 130
_WORDS = ("title", "tellings", "art", "backdrop", "told")
_OUTCOME_WORDS = ("label", "told")
_EFFECTS = ("die", "draw", "lose", "life", "back", "keep_dog")
_ANY_SCENE = scene("ash", "❓")


@cache
def built_in(name: str) -> tuple[Encounter, ...]:
    path = BOX / "life-choice" / f"{name}-cards.toml"
    cards = read_cards(file := Written.of(path.read_text("utf-8")))
    file.mistakes.refuse_if_any(path)
    return tuple(
        replace(card, source="card", gentle=card.gentle and replace(card.gentle, source="gentle"))
        for card in cards
    )


def read_cards(file: Written) -> list[Encounter]:
    """Whatever is wrong is noted among the file's mistakes."""
    return [_card(each) for each in file.tables("card")]


def _card(written: Written) -> Encounter:
    written.allow_only(("id", "deck", *_WORDS, "gentle", "outcome"))
    rows = written.tables("outcome")
    pile = written.one_of("deck", get_args(Pile), "human")
    bare = Encounter("", pile, "", _ANY_SCENE, tuple(map(_effects, rows)))
    card = _worded(bare, written, rows)
    outcomes = (
        replace(x, key=_id(row, x.label)) for x, row in zip(card.outcomes, rows, strict=True)
    )
    card = replace(card, key=_id(written, card.title), outcomes=tuple(outcomes))
    _check_the_outcomes(card, written)
    if "gentle" not in written and not any("gentle" in row for row in rows):
        return card
    (gentle := written.table("gentle")).allow_only(_WORDS)
    gentle_rows = [row.table("gentle") for row in rows]
    for row in gentle_rows:
        row.allow_only(_OUTCOME_WORDS)
    return replace(card, gentle=_worded(card, gentle, gentle_rows))


def _worded(card: Encounter, written: Written, rows: Sequence[Written]) -> Encounter:
    """With the words that are written here. It keeps those that are not."""
    outcomes = (
        replace(
            outcome,
            label=row.text("label", LABEL_CELLS, outcome.label or None),
            told=row.text("told", SENTENCE_CELLS, "" if "label" in row else outcome.told),
        )
        for outcome, row in zip(card.outcomes, rows, strict=True)
    )
    return replace(
        card,
        title=written.text("title", TITLE_CELLS, card.title or None),
        told=written.text("told", SENTENCE_CELLS, "" if "title" in written else card.told),
        art=_art(written, card.art),
        tales=tuple(_tales(written)) if "tellings" in written or not card.tales else card.tales,
        outcomes=tuple(outcomes),
    )


def _id(written: Written, words: str) -> str:
    return "-".join(written.text("id", 40, words).lower().split())


def _tales(written: Written) -> Iterator[tuple[str, str]]:
    """They are one text, a list of them, or a table of them by their ids."""
    given = written.get("tellings") or ""
    listed = given if isinstance(given, list) else [given]
    for id, text in given.items() if isinstance(given, dict) else (("", x) for x in listed):
        with written.checking("tellings"):
            text = checked(str(text), Field.in_a_file("a telling", TELLING_CELLS))
            yield id or fingerprint(text.encode()), text


def _art(written: Written, usual: Scene) -> Scene:
    backdrop, sprites = written.text("backdrop", 20, usual.backdrop).lower(), usual.sprites
    if "art" in written:
        lead, *others = written.text("art", 40).split()
        marked = (x if x[0] in "<>'^" else "<>"[n % 2] + x for n, x in enumerate(others))
        sprites = scene(backdrop, " ".join((lead, *marked))).sprites
    return Scene(backdrop, sprites)


def _effects(row: Written) -> Outcome:
    row.allow_only(("id", *_OUTCOME_WORDS, *_EFFECTS, "gentle"))
    return Outcome(
        "",
        "",
        faces=_faces(row),
        draw=row.number("draw", 0, 9),
        lose=row.number("lose", 0, 9),
        life=row.number("life", -9, 9),
        back=row.number("back", 0, 20),
        keep_dog=row.get("keep_dog") is True,
    )


def _faces(row: Written) -> tuple[int, ...]:
    written = str(row.get("die", "")).lower().replace("odd", "1 3 5").replace("even", "2 4 6")
    if re.search(r"[^1-6\s,\[\]–-]|\d\d", written):
        row.fault("die", 'die must be faces from 1 to 6, such as "1-3", "5 6" or "odd".')
    spans = re.findall(r"([1-6])(?:\s*[–-]\s*([1-6]))?", written)
    return tuple(sorted(n for a, b in spans for n in range(int(a), int(b or a) + 1)))


def _check_the_outcomes(card: Encounter, written: Written) -> None:
    faces = sorted(face for each in card.outcomes for face in each.faces)
    if not 1 <= len(card.outcomes) <= MOST_OUTCOMES:
        written.fault("", f"a card needs 1 to {MOST_OUTCOMES} [[card.outcome]] after it.")
    elif len({each.key for each in card.outcomes}) < len(card.outcomes):
        written.fault("", "two of this card's outcomes have the same label or id.")
    elif faces and not all(each.faces for each in card.outcomes):
        written.fault("", "give a die to every outcome of this card, or to none.")
    elif faces and faces != [1, 2, 3, 4, 5, 6]:
        have = " ".join(map(str, faces))
        written.fault("", f"each face from 1 to 6 needs one outcome, but this card has {have}.")
    elif not faces and all(each.lose for each in card.outcomes):
        written.fault("", "one of this card's choices must cost no food, for those who have none.")
