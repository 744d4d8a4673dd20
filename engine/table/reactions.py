"""Quick reactions. They show for a moment, and are not stored."""

from typing import Literal

from msgspec import Struct

Feeling = Literal["laugh", "wow", "love", "cheer"]

FEELINGS: dict[Feeling, tuple[str, str]] = {
    "laugh": ("😂", "Ha!"),
    "wow": ("😮", "What?!"),
    "love": ("😍", "Love it"),
    "cheer": ("👏", "Bravo!"),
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
    def words(self) -> str:
        return FEELINGS[self.feeling][1]
