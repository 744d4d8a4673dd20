"""One playing of a game. This is the only place outside a game that holds its state."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from typing import Any

import msgspec
from msgspec.structs import replace

from gamenight.engine.codec import Photos, events_decoder
from gamenight.engine.game import AnyGame
from gamenight.engine.table.record import Record
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean


def read_options(game: AnyGame, options: Mapping[str, object]) -> Any:
    try:
        return msgspec.convert(options, game.options_type)
    except msgspec.ValidationError as error:
        raise Refusal(
            f"{game.title} cannot take those options: {clean(str(error))[:200]}"
        ) from None


@dataclass(frozen=True, repr=False)
class Match:
    game: AnyGame
    state: Any = None
    moves: int = 0

    @classmethod
    def restored(cls, game: AnyGame, moves: Iterable[bytes], photos: Photos) -> "Match":
        decode = events_decoder(game.event_type, photos).decode
        match = reduce(Match.after, map(decode, moves), cls(game))
        if not match.moves:
            raise ValueError("a match has at least its opening")
        return match

    def after(self, events: Sequence[object]) -> "Match":
        return Match(self.game, reduce(self.game.evolve, events, self.state), self.moves + 1)

    @property
    def players(self) -> int:
        return self.game.players(self.state)

    def check_players(self, seated: int) -> None:
        if self.players != seated:
            raise ValueError("the game and its table disagree on who is playing")

    @property
    def waiting(self) -> tuple[int, ...]:
        return self.game.waiting(self.state)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.game.winners(self.state)

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def unattended(self, seat: int) -> Any:
        return self.game.unattended(self.state, seat)

    def is_settled(self, seat: int) -> bool:
        """Whether the table need not wait for this seat's player to come back."""
        return self.unattended(seat) is not None or self.game.can_go_without(self.state, seat)

    def actions(self, seat: int) -> Sequence[Any]:
        return self.game.actions(self.state, seat)


def without_missing_content(game: AnyGame, record: Record) -> tuple[Record, str]:
    """A stored table goes on without content that this server lacks. The words say what."""
    options = read_options(game, record.options)
    with suppress(Refusal):
        game.check(options)
        return record, ""
    changes, notice = game.without_missing_content(options)
    return replace(record, options={**record.options, **changes}), notice
