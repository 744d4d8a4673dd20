"""What the command line settles, for the rest of the process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from gamenight.engine.clock import LoopClock
from gamenight.engine.game import AnyGame
from gamenight.engine.table.invitation import Outside
from gamenight.engine.table.journal import Journal
from gamenight.engine.table.lobby import Lobby
from gamenight.engine.table.table import Services
from gamenight.engine.words.language import ENGLISH, Language
from gamenight.server.admission import Limits
from gamenight.server.store.folder import DataFolder


@dataclass(frozen=True)
class WebConfig:
    port: int
    required: bool = False
    """Whether to stop, rather than go on without browsers, if they cannot be served."""
    public_url: str = ""
    proxies: Sequence[IPv4Network | IPv6Network] = ()
    """Those whose word is taken for a visitor's address."""


@dataclass(frozen=True)
class Config:
    folder: DataFolder
    games: Mapping[str, AnyGame]
    notes: Sequence[str]
    """What the packs go on without."""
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
    relay: str | None = None
    tunnel: bool = False
    language: Language = ENGLISH

    def lobby(self, journal: Journal) -> Lobby:
        services = Services(self.games, journal, LoopClock(), self.seed, self.bot_pace)
        return Lobby(replace(services, language=self.language, replay_command=self.replay_command))
