"""Taking the cards of a leader's sheet out of a stored game."""

from collections.abc import Container
from typing import Any

from msgspec import convert, json
from msgspec.structs import replace

from gamenight.engine.art.art import picture
from gamenight.engine.life_choice.rules.encounters import ERASED, Encounter
from gamenight.engine.words.message import Printed

ERASED_TALE = Printed("tale/erased", "Its words were erased.")
_TALE = {"tale": ERASED_TALE.text, "tale_id": ERASED_TALE.id.removeprefix("tale/")}


def blanked(event: dict[str, Any], marks: Container[str]) -> dict[str, Any]:
    """They leave the deck. One that was met keeps its keys and its numbers, and nothing else."""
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
