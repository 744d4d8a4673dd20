"""What tables and groups need from storage."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from gamenight.engine.art.art import Jpeg
from gamenight.engine.table.record import Attendance, Profile, Record, Summary


@dataclass(frozen=True)
class Move:
    """The events of one action, encoded. Move 0 sets a game up."""

    number: int
    events: bytes
    photos: Collection[Jpeg] = ()
    """Those that the events name."""


@dataclass(frozen=True)
class Finish:
    """The end of a game, and the seats of each player who saw it."""

    summary: Summary
    audience: Mapping[str, tuple[int, ...]]


StoredFact = tuple[str, str, str, bytes]
"""Its match, the player that it is about, any other player or card that it names, and itself."""


class GroupStore(Protocol):
    """Its records and facts are encoded. Erasing a game or a history erases their facts too."""

    def records(self) -> dict[str, bytes]: ...

    def write(self, group: str, record: bytes, *, is_new: bool = False) -> None: ...

    def erase(self, group: str) -> None: ...

    def tables(self, group: str) -> dict[str, str]:
        """The id of each table that it has had, with the last match that was counted there."""

    def count(self, group: str, table: str, match: str, facts: Sequence[StoredFact]) -> None: ...

    def facts(self, group: str) -> list[StoredFact]: ...

    def forget(self, group: str, record: bytes, names: Collection[str]) -> None:
        """Store it without the facts that name these players or cards, or content of these ids."""

    def hand_over(self, group: str, record: bytes, old: str, new: str) -> None:
        """Store it with one player's facts given to another."""

    def add_content(
        self, group: str, record: bytes, id: str, stored: bytes, photos: Collection[Jpeg]
    ) -> None: ...

    def content(self, id: str) -> bytes: ...


class Journal(Protocol):
    """Each write is all or nothing, and raises `Refusal` if it could not be stored."""

    erasures: int
    """It rises when a stored game is erased or loses a card, so that copies can be dropped."""

    @property
    def groups(self) -> GroupStore: ...

    def write(self, record: Record, move: Move | None = None, finish: Finish | None = None) -> None:
        """Store a table as it now is, with the move of its match that made it so.

        Its earlier games go from the disk, unless they are in someone's history.
        """

    def scrub(self) -> None:
        """Leave no trace on the disk of what has been taken out of a record."""

    def keep_photo(self, record: Record, photo: Jpeg) -> None:
        """Store a table with a photo that was brought to it. It stays while the record names it."""

    def forget(self, record: Record) -> None:
        """Drop a table. Its finished games stay, with a note of who brought what to them."""

    def left_behind(self, player: str) -> dict[str, set[str]]:
        """By table, the marks of what they brought and no table's record names any more."""

    def matches_at(self, table: str) -> list[str]: ...

    def rewrite(self, match: str, moves: Mapping[bytes, bytes]) -> None:
        """Replace each of these moves. A photo that no move names any more is let go."""

    def tables(self) -> list[bytes]:
        """The encoded record of every open table."""

    def moves(self, match: str, *, whole: bool = True) -> list[bytes]:
        """If they must be `whole`, it raises `Refusal` when one is missing."""

    def photo(self, digest: str) -> bytes:
        """From any thread."""

    def history(self, player: str) -> list[Attendance]:
        """Newest first."""

    def finished_game(self, match: str) -> Summary | None:
        """If it is in the history of anyone who played it."""

    def erase_history(self, player: str, only: str | None = None) -> None:
        """All of it, or `only` that match.

        A game that no other player has goes from the disk, unless its table still shows it.
        """

    def profile(self, player: str) -> Profile | None: ...

    def save_profile(self, player: str, profile: Profile) -> None: ...

    def knows(self, player: str) -> bool:
        """Whether this player has a profile, a history or anything left behind."""
