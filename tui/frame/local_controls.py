"""What the screens need from the process that runs them."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from gamenight.engine.game.game import Progress
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words, say

NOTHING_NEARBY = say(
    "No game answered. Nobody is hosting yet, or this network blocks multicast. "
    "Ask the host for the address on their screen."
)


@dataclass(frozen=True)
class Nearby:
    """A server on the LAN."""

    name: str
    address: str


RouteName = Literal["relay", "tunnel"]
RouteStage = Literal["opening", "open", "down"]


class RouteStatus(NamedTuple):
    stage: RouteStage
    words: Words
    """Who can read the traffic while it is open, and what to do while it is down."""


class SeatLink(NamedTuple):
    code: str
    name: str
    link: str


class FarAwayControls(Protocol):
    """The relay and the tunnel. Opening either raises `Refusal` if it cannot be tried."""

    subscribers: list[Callable[[RouteStatus], None]]

    @property
    def statuses(self) -> dict[RouteName, RouteStatus]:
        """Of those that are switched on."""

    def open_relay(self, address: str) -> None: ...

    def open_tunnel(self) -> None: ...

    def close(self, name: RouteName) -> None: ...

    def try_now(self) -> None: ...

    def seat_links(self) -> list[SeatLink]: ...


class LocalControls(Protocol):
    """What only the player at the machine itself may do. Remote players have none."""

    notes: list[Words]
    """What start-up found, and the player has not yet been told."""

    @property
    def was_hosting(self) -> bool:
        """Whether this player has a seat at a table that hosting would bring back."""

    @property
    def far_away(self) -> FarAwayControls | None:
        """There are none until this machine hosts."""

    async def host(self) -> Session:
        """Start serving. Raises `Refusal` if it cannot."""

    async def add_pack(self, game: str, path: Path, progress: Progress) -> Words:
        """Offer it to every table until this process ends. Returns what to tell the player."""

    async def add_to_the_group(self, session: Session, path: Path) -> Words:
        """From this machine's disk. Returns what checking it says."""

    async def open_the_pictures(self, session: Session) -> str:
        """In this machine's browser, where they follow the game. Returns their link."""

    async def save_recap(self, session: Session, match: str) -> Path:
        """In the current folder. Raises `Refusal` if it cannot."""

    def guests(self) -> int: ...

    async def nearby(self, news: asyncio.Queue[list[Nearby]]) -> None:
        """Look for games until this is cancelled, and put the whole list there at each change."""

    def connect_afterwards(self, address: str) -> None:
        """Join that server once the screen has closed. Raises `Refusal` for a bad address."""
