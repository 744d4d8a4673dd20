"""Each game's part of a page. A game that has none here is played in its own words."""

from gamenight.engine.game.game import AnyGame
from gamenight.server.life_choice.board import LifeChoiceBoard
from gamenight.server.life_style.board import LifeStyleBoard
from gamenight.server.web.board import Board

_BOARDS: dict[str, Board] = {"life-style": LifeStyleBoard(), "life-choice": LifeChoiceBoard()}


def board_for(game: AnyGame) -> Board:
    return _BOARDS.get(game.key, Board())
