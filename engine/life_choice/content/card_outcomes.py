"""Reading what an encounter card's outcomes do, and checking that they make a playable card."""

import re
from collections.abc import Sequence

from gamenight.engine.life_choice.rules.encounters import MOST_OUTCOMES, Effects, Encounter, Outcome
from gamenight.engine.reading.toml_table import TomlTable

_FOR_TWO = ("draw", "fill", "life")
_NOT_FOR_TWO = ("die", "lose", "back", "risk", "friend", "enemy")


def read_effects(rows: Sequence[TomlTable]) -> tuple[Outcome, ...]:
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
