"""Each game's part of a page. A game that has none here is played in its own words."""

from gamenight.engine.clock import Clock
from gamenight.engine.play.view import AnyMatchView
from gamenight.server.web.boards.board import AnyBoard, Board
from gamenight.server.web.boards.life_choice import LifeChoiceBoard
from gamenight.server.web.boards.life_style import LifeStyleBoard

__all__ = ["AnyBoard", "board_for"]

_BOARDS: dict[str, type[AnyBoard]] = {"life-style": LifeStyleBoard, "life-choice": LifeChoiceBoard}


def board_for(match: AnyMatchView, clock: Clock) -> AnyBoard:
    return _BOARDS.get(match.game.key, Board)(match, clock)
