"""Quick reactions. They show for a moment, and are not stored."""

from typing import Literal

from msgspec import Struct

from gamenight.engine.words.message import Message, say

Feeling = Literal["laugh", "wow", "love", "cheer"]

FEELINGS: dict[Feeling, tuple[str, Message]] = {
    "laugh": ("😂", say("Ha!")),
    "wow": ("😮", say("What?!")),
    "love": ("😍", say("Love it")),
    "cheer": ("👏", say("Bravo!")),
}


class Reaction(Struct, frozen=True):
    number: int
    name: str
    seat: int | None
    feeling: Feeling

    @property
    def emoji(self) -> str:
        return FEELINGS[self.feeling][0]

    @property
    def words(self) -> Message:
        return FEELINGS[self.feeling][1]
