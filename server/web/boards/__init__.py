"""Each game's part of a page. A game that has none here is played in its own words."""

from gamenight.engine.game import AnyGame
from gamenight.server.web.boards.board import Board
from gamenight.server.web.boards.life_choice import LifeChoiceBoard
from gamenight.server.web.boards.life_style import LifeStyleBoard

_BOARDS: dict[str, Board] = {"life-style": LifeStyleBoard(), "life-choice": LifeChoiceBoard()}


def board_for(game: AnyGame) -> Board:
    return _BOARDS.get(game.key, Board())
