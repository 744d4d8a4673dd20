"""Taking what someone brought out of the stored games that it was dealt in."""

from collections.abc import Container, Mapping
from contextlib import suppress
from typing import Any

from gamenight.engine.game.codec import decoder, encode
from gamenight.engine.game.game import AnyGame
from gamenight.engine.table.journal import Journal


def blank_cards(
    journal: Journal,
    games: Mapping[str, AnyGame],
    table: str,
    marks: Container[str],
    game_in_play: str = "",
) -> list[str]:
    """In all of a table's matches. Returns those that changed."""
    changed = list[str]()
    for match in journal.matches_at(table):
        summary = journal.finished_game(match)
        game = games.get(summary.game if summary else game_in_play)
        if not game:
            continue
        if moves := _blanked_moves(game, journal.moves(match, whole=False), marks):
            journal.rewrite(match, moves)
            changed.append(match)
    return changed


def _blanked_moves(game: AnyGame, moves: list[bytes], marks: Container[str]) -> dict[bytes, bytes]:
    changed = {}
    for stored in moves:
        with suppress(ValueError, LookupError, TypeError):  # A damaged move must not stop the rest.
            events = decoder(list[dict[str, Any]]).decode(stored)
            blanked = [game.blanked(each, marks) for each in events]
            if blanked != events:
                changed[stored] = encode(blanked)
    return changed
