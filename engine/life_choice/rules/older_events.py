"""Reading the events of releases up to 1.1.0, which stored English and places in a table.

Nothing here may change: it says what those releases meant.
"""

from collections.abc import Sequence
from typing import Any

import msgspec

from gamenight.engine.life_choice.rules.encounters import Encounter
from gamenight.engine.words.message import fingerprint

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
            return upgraded({**event, "card": msgspec.to_builtins(card)}, printed)
        case {"tale": str(tale)} if "tale_id" not in event:
            return {**event, "tale_id": fingerprint(tale.encode())}
        case {"type": "awaited", "phase": dict(phase)}:
            return {**event, "phase": upgraded(phase, printed)}
        case _:
            return event
