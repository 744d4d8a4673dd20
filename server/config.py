"""What the command line settles, for the rest of the process."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from gamenight.engine.clock import LoopClock
from gamenight.engine.game.game import AnyGame
from gamenight.engine.game.registry import games
from gamenight.engine.lobby import Lobby
from gamenight.engine.table.invitation import Outside
from gamenight.engine.table.table import Services
from gamenight.engine.words.language import ENGLISH, Language
from gamenight.engine.words.refusal import Refusal
from gamenight.server.admission import Limits
from gamenight.server.store.folder import DataFolder, Role
from gamenight.server.store.journal import SqliteJournal

_LOOK_FOR_ERASURES_SECONDS = 1


@dataclass(frozen=True)
class WebConfig:
    port: int
    required: bool = False
    """Whether to stop, rather than go on without browsers, if they cannot be served."""
    public_url: str = ""
    proxies: Sequence[IPv4Network | IPv6Network] = ()
    """Those whose word is taken for a browser's address."""


@dataclass(frozen=True)
class Config:
    folder: DataFolder
    games: Mapping[str, AnyGame]
    notes: Sequence[str]
    """What the owner's content goes on without."""
    seed: int | None
    bot_pace: float
    host: str | None
    """The address to listen on. With none, it is all of them."""
    port: int
    address: Outside | None
    """The address to show friends. With none, it is the likeliest."""
    password: str | None = field(repr=False)
    authorized_keys: Path | None
    limits: Limits
    web: WebConfig | None
    replay_command: str
    groups_command: str
    relay: str | None = None
    tunnel: bool = False
    language: Language = ENGLISH

    @contextmanager
    def lobby(self, role: Role) -> Iterator[Lobby]:
        """The tables of one of the data folder's databases, for as long as this lasts."""
        with self.folder.journal(role) as journal:
            services = Services(
                self.games,
                journal,
                LoopClock(),
                self.seed,
                self.bot_pace,
                language=self.language,
                replay_command=self.replay_command,
                groups_command=self.groups_command,
                box=games(),
            )
            with closing(Lobby(services)) as lobby:
                following = asyncio.create_task(_follow_erasures(journal, lobby))
                try:
                    yield lobby
                finally:
                    following.cancel()


async def _follow_erasures(journal: SqliteJournal, lobby: Lobby) -> None:
    """`gamenight replay --erase` writes from another process."""
    while True:
        with suppress(Refusal):
            if journal.was_changed_by_another():
                lobby.put_away_erased_games()
        await asyncio.sleep(_LOOK_FOR_ERASURES_SECONDS)
