"""The rules of the games, with no screen and no network.

The names here are the whole public Python surface. Every module is private.
"""

from gamenight.engine.game.game import Game, Strategy
from gamenight.engine.game.playout import play_out
from gamenight.engine.game.registry import games
from gamenight.engine.words.refusal import Refusal

__all__ = ["Game", "Refusal", "Strategy", "games", "play_out"]
