"""The rules of the games, with no screen and no network.

The names here are all that a bot or a game of your own needs. Every module is private.
"""

from gamenight.engine.art.art import picture
from gamenight.engine.game.codec import Tagged
from gamenight.engine.game.game import Character, Game, Strategy
from gamenight.engine.game.parts import Card, Cards, Part, Spotlight
from gamenight.engine.game.playout import play_out
from gamenight.engine.game.presenter import Presenter
from gamenight.engine.game.registry import games
from gamenight.engine.game.settings import Setting, one_of
from gamenight.engine.game.story import Chapter
from gamenight.engine.words.message import NameOf, Words, listed, say, say_count
from gamenight.engine.words.refusal import Refusal

__all__ = [
    "Card", "Cards", "Chapter", "Character", "Game", "NameOf", "Part", "Presenter", "Refusal",
    "Setting", "Spotlight", "Strategy", "Tagged", "Words", "games", "listed", "one_of", "picture",
    "play_out", "say", "say_count",
]  # fmt: skip
