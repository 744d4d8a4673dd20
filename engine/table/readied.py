"""Moves that players have got ready for their next turn. They are stored with the table."""

from typing import Any

import msgspec
from msgspec.structs import replace

from gamenight.engine.game.game import AnyGame
from gamenight.engine.table.match import Match
from gamenight.engine.table.record import Record


def move_of(record: Record, game: AnyGame, seat: int | None) -> Any:
    written = None if seat is None else record.readied.get(seat)
    return None if written is None else msgspec.convert(written, game.action_type)


def has_fallen_through(record: Record, seat: int | None) -> bool:
    return seat in record.readied and record.readied[seat] is None


def with_move(record: Record, seat: int, move: object) -> Record:
    """With None, the seat's move is taken back."""
    others = {each: written for each, written in record.readied.items() if each != seat}
    own = {} if move is None else {seat: msgspec.to_builtins(move)}
    return replace(record, readied=others | own)


def after_a_move(record: Record, before: Match, after: Match, mover: int | None) -> Record:
    """A seat's own turn uses its readied move up. What others do can make it impossible."""
    game, kept = after.game, dict[int, dict[str, Any] | None]()
    for seat in record.readied if after.waiting else ():
        if seat != mover or game.early_moves(before.view(seat)):
            move = move_of(record, after.game, seat)
            kept[seat] = msgspec.to_builtins(move and _what_is_left_of(move, game, after, seat))
    return replace(record, readied=kept)


def _what_is_left_of(move: object, game: AnyGame, match: Match, seat: int) -> object:
    view = match.view(seat)
    if not (possible := game.early_moves(view)):  # Their turn has come.
        fits = seat not in match.waiting or game.as_readied(view, match.actions(seat), move)
        return move if fits else None
    if len(possible) == 1:  # They have no choice left to make, so they are still ready.
        return possible[0]
    return move if move in possible else None
