"""What people's own cards are known by when they are erased, and how stored events lose them.

A guest's card is known by its content. A leader's file has one mark, which is its key among the
packs, and is part of the ids of its cards and of the keys of its own categories. So none of those
holds a word of the file, and they can all stay when it is removed.
"""

from collections.abc import Container
from typing import Any

import msgspec

from gamenight.engine.life_style.rules import cards
from gamenight.engine.words.message import fingerprint

_A_FILE = "file:"
_BLANK_QUESTION = {"text": cards.BLANK_QUESTION.template}
_BLANK_CATEGORY = {"name": cards.BLANK_CATEGORY.template}
_BLANK_PICTURE = {
    "caption": cards.BLANK_CAPTION.template,
    "art": msgspec.json.decode(msgspec.json.encode(cards.BLANK_ART)),
}


def of_a_file(content: bytes) -> str:
    return _A_FILE + fingerprint(content)


def is_of_a_file(key: str) -> bool:
    """For the key of a pack or of a category."""
    return key.startswith(_A_FILE)


def category_key(mark: str, number: int) -> str:
    return f"{mark}#{number}"


def card_id(category: cards.Category, mark: str, content: str) -> str:
    return f"{category.key}/{mark}/{fingerprint(content.encode())}"


def of_a_card(id: str) -> list[str]:
    """The mark of the file that it is from, if there is one."""
    return id.split("/")[1:-1]


def blanked(event: dict[str, Any], marks: Container[str]) -> dict[str, Any]:
    """A stored event with blank cards for what was erased. A card keeps its id."""
    if event["type"] != "dealt":
        return event
    question, category = event["question"], event["question"]["category"]
    was_brought = category["key"] == cards.BROUGHT.key
    is_a_guests = was_brought and fingerprint(question["text"].encode()) in marks
    if is_a_guests or _is_marked(question, marks):
        question = _blank(question, _BLANK_QUESTION)
    if is_of_a_file(category["key"]) and category["key"].partition("#")[0] in marks:
        question = question | {"category": _blank(category, _BLANK_CATEGORY)}
    pictures = [
        {side: x and _blanked_picture(x, marks, was_brought) for side, x in card.items()}
        for card in event["pictures"]
    ]
    return event | {"question": question, "pictures": pictures}


def _blanked_picture(picture: Any, marks: Container[str], was_brought: bool) -> Any:
    digest = picture["art"].get("jpeg", {}).get("sha256")
    if _is_marked(picture, marks) or (was_brought and digest and digest in marks):
        return _blank(picture, _BLANK_PICTURE)
    return picture


def _is_marked(card: dict[str, Any], marks: Container[str]) -> bool:
    return any(mark in marks for mark in of_a_card(card.get("id", "")))


def _blank(card: dict[str, Any], blank: dict[str, Any]) -> dict[str, Any]:
    return card | blank | ({"translations": []} if "translations" in card else {})
