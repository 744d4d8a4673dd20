"""The reasons that bots give for their rankings.

A reason is part of an action, and so is plain text. It is known again by its English.
"""

from collections.abc import Container, Mapping

from msgspec import Struct

from gamenight.engine.life_style.rules.cards import Picture, Trait
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import Message, Verbatim, Words, say, sentences


class Reasons(Struct, frozen=True, forbid_unknown_fields=True):
    liking: Mapping[Trait, tuple[str, ...]]
    disliking: Mapping[Trait, tuple[str, ...]]

    @property
    def all(self) -> list[str]:
        return [x for some in (*self.liking.values(), *self.disliking.values()) for x in some]


def opening_for(picture: Picture, *, first: bool) -> Message:
    """What a bot says before its reason."""
    caption = picture.words if picture.caption else say("That photo")
    if first:
        return say("“{picture}” comes first.", picture=caption)
    return say("“{picture}” comes last.", picture=caption)


def words_of(why: str, first: Picture, last: Picture, known: Container[str]) -> Words:
    """Whatever no bot would say is somebody's own text."""
    for opening in (opening_for(first, first=True), opening_for(last, first=False)):
        english = f"{ENGLISH.text(opening)} "
        if why.startswith(english) and (reason := why.removeprefix(english)) in known:
            return sentences(opening, Message(reason))
    return Verbatim(why)
