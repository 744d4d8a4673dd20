"""One playing of a game. This is the only place outside a game that holds its state."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any

from msgspec.structs import replace

from gamenight.engine.game.codec import Photos, decoder, read_events
from gamenight.engine.game.game import AnyGame, read_options
from gamenight.engine.game.story import StoryLine, next_line
from gamenight.engine.table.journal import Finish
from gamenight.engine.table.record import Record, Summary
from gamenight.engine.words.message import Words
from gamenight.engine.words.refusal import Refusal


def read_move(game: AnyGame, stored: bytes, photos: Photos) -> list[Any]:
    """The events of a move that any release stored."""
    events = decoder(list[dict[str, Any]]).decode(stored)
    return read_events(list(map(game.upgraded, events)), game.event_type, photos)


@dataclass(frozen=True, repr=False)
class Match:
    game: AnyGame
    state: Any = None
    moves: int = 0
    story: tuple[StoryLine, ...] = ()
    decision: int = 0
    """It rises with each move, but for one that only leaves fewer seats to wait for."""
    _views: dict[int | None, Any] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def restored(cls, game: AnyGame, moves: Iterable[bytes], photos: Photos) -> "Match":
        match = reduce(Match.after, (read_move(game, each, photos) for each in moves), cls(game))
        if not match.moves:
            raise ValueError("a match has at least its opening")
        return match

    def after(self, events: Sequence[object]) -> "Match":
        state, story = self.state, list(self.story)
        for event in events:
            state = self.game.evolve(state, event)
            story += self.game.new_lines(state, event, next_line(story))
        only_fewer = self.moves and set(self.game.waiting(state)) < set(self.waiting)
        decision = self.decision if only_fewer else self.moves
        return Match(self.game, state, self.moves + 1, tuple(story), decision)

    @property
    def players(self) -> int:
        return self.game.players(self.state)

    def check_players(self, seated: int) -> None:
        if self.players != seated:
            raise ValueError("the game and its table disagree on who is playing")

    @cached_property
    def waiting(self) -> tuple[int, ...]:
        return self.game.waiting(self.state)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.game.winners(self.state)

    def view(self, seat: int | None) -> Any:
        """Made once for each seat, however often its screens are drawn before the next move."""
        if seat not in self._views:
            self._views[seat] = self.game.view(self.state, seat)
        return self._views[seat]

    def unattended(self, seat: int) -> Any:
        return self.game.unattended(self.state, seat)

    def is_settled(self, seat: int) -> bool:
        """Whether the table need not wait for this seat's player to come back."""
        return self.unattended(seat) is not None or self.game.can_go_without(self.state, seat)

    def actions(self, seat: int) -> Sequence[Any]:
        return self.game.actions(self.state, seat)

    def finish(self, record: Record, present: Iterable[str]) -> Finish:
        """What is stored of its end, for its players and for the others who were there."""
        assert record.match
        audience: dict[str, tuple[int, ...]] = dict.fromkeys(present, ())
        for seat, holder in enumerate(record.seats):
            if holder.player and not holder.erased:
                audience[holder.player] = (*audience.get(holder.player, ()), seat)
        names = tuple(holder.name for holder in record.seats)
        bots = tuple(seat for seat, holder in enumerate(record.seats) if not holder.player)
        scores, course = self.game.scores(self.state), self.game.course(self.state)
        summary = Summary(
            record.match, self.game.key, record.touched, names, bots, self.winners, scores, course
        )
        return Finish(summary, audience)


def mended_options(game: AnyGame, stored: dict[str, Any]) -> tuple[dict[str, Any], Words | None]:
    """Stored options, without content that this server lacks. The words say what that is."""
    options = read_options(game, stored)
    with suppress(Refusal):
        game.check(options)
        return stored, None
    changes, notice = game.without_missing_content(options)
    return {**stored, **changes}, notice


def without_missing_content(game: AnyGame, record: Record) -> tuple[Record, Words | None]:
    options, notice = mended_options(game, record.options)
    return replace(record, options=options), notice
