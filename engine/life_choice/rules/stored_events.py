"""Stored events, as JSON: erasing a leader's cards from them, and reading those of old releases."""

from collections.abc import Container, Sequence
from typing import Any

from msgspec import convert, json, to_builtins
from msgspec.structs import replace

from gamenight.engine.art.art import picture
from gamenight.engine.life_choice.rules.encounters import ERASED, Encounter
from gamenight.engine.words.message import Printed, fingerprint

ERASED_TALE = Printed("tale/erased", "Its words were erased.")
_TALE = {"tale": ERASED_TALE.text, "tale_id": ERASED_TALE.id.removeprefix("tale/")}


def blanked(event: dict[str, Any], marks: Container[str]) -> dict[str, Any]:
    """Erased cards leave the deck. One that was met keeps only its keys and its numbers."""
    match event:
        case {"type": "started", "own_cards": {"cards": cards} as own}:
            kept = [card for card in cards if card["key"] not in marks]
            return event | {"own_cards": own | {"cards": kept}}
        case {"type": "met", "encounter": key, "card": card} if key in marks:
            blank = json.encode(_blank(convert(card, Encounter)))
            return event | _TALE | {"card": json.decode(blank)}
        case {"type": "awaited", "phase": {"type": "facing"} as at} if at["encounter"] in marks:
            return event | {"phase": at | _TALE}
        case _:
            return event


def _blank(card: Encounter) -> Encounter:
    outcomes = tuple(replace(each, label=ERASED["label"].text) for each in card.outcomes)
    title, art = ERASED["title"].text, picture("ash", "⬜")
    return replace(card, title=title, art=art, outcomes=outcomes, is_erased=True)


# Releases up to 1.1.0 stored English and places in a table.
# Nothing below may change: it says what those releases meant.

_REASONS = {
    "to tainted food": "tainted",
    "for kindness": "kindness",
    "to hunger": "hunger",
    "in place of food": "no-food",
    "in the fight": "fight",
    "": "encounter",
}
_OUTCOMES = {
    "thief": ("robbed", "scared-off"),
    "cannibals": ("killed", "escaped"),
    "old-guy": ("shared", "walked-past"),
    "army": ("marched-away", "unseen"),
    "dog": ("fed", "left", "eaten"),
    "gas-station": ("shelves", "fumes"),
    "city-block-house": ("cupboard", "rubble"),
    "bunker": ("stores",),
    "grand-house": ("caught", "pantry"),
    "cabin": ("stash", "spooked"),
}


def upgraded(event: dict[str, Any], printed: Sequence[Encounter]) -> dict[str, Any]:
    match event:
        case {"type": "life-changed", "why": why, **rest}:
            return {"type": "life-changed", "reason": _REASONS[why], **rest}
        case {"type": "resolved", "encounter": encounter, "outcome": int(number)}:
            return {**event, "outcome": _OUTCOMES[encounter][number]}
        case {"type": "met", "encounter": key} if "card" not in event:
            (card,) = (each.as_met() for each in printed if each.key == key)
            return upgraded({**event, "card": to_builtins(card)}, printed)
        case {"tale": str(tale)} if "tale_id" not in event:
            return {**event, "tale_id": fingerprint(tale.encode())}
        case {"type": "awaited", "phase": dict(phase)}:
            return {**event, "phase": upgraded(phase, printed)}
        case _:
            return event
