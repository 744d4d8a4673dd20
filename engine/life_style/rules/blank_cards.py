"""Blank cards, which take the place of erased questions and photos in stored games."""

from collections.abc import Container
from typing import Any

import msgspec

from gamenight.engine.life_style.rules.cards import (
    BLANK_ART,
    BLANK_CAPTION,
    BLANK_QUESTION,
    BROUGHT,
)
from gamenight.engine.words.message import fingerprint


def blanked(event: dict[str, Any], marks: Container[str]) -> dict[str, Any]:
    """A card keeps its id, so the game goes on as it did."""
    if (
        event["type"] != "dealt"
        or (question := event["question"])["category"]["key"] != BROUGHT.key
    ):
        return event
    if fingerprint(question["text"].encode()) in marks:
        question = question | {"text": BLANK_QUESTION.template}
    pictures = [
        {side: _blanked_picture(picture, marks) for side, picture in card.items()}
        for card in event["pictures"]
    ]
    return event | {"question": question, "pictures": pictures}


def _blanked_picture(picture: Any, marks: Container[str]) -> Any:
    match picture:
        case {"art": {"jpeg": {"sha256": digest}}} if digest in marks:
            art = msgspec.to_builtins(BLANK_ART)
            return picture | {"caption": BLANK_CAPTION.template, "art": art}
    return picture
