"""The registry of boards."""

from gamenight.tui.life_choice.board import LifeChoiceBoard
from gamenight.tui.life_style.board import LifeStyleBoard
from gamenight.tui.widgets.board import AnyBoard

BOARDS: dict[str, type[AnyBoard]] = {
    "life-style": LifeStyleBoard,
    "life-choice": LifeChoiceBoard,
}
