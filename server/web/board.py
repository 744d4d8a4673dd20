"""Where on a page each part of a scene goes."""

from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from gamenight.engine.game import parts as p
from gamenight.engine.game.controls import Open
from gamenight.engine.game.game import AnyGame
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.registry import shelf
from gamenight.engine.game.scene import Scene
from gamenight.engine.words.language import Language
from gamenight.server.web.parts import Group, Page, Paragraph, Part

_LOG_LINES = 8


class Board:
    """This one serves any game whose scene is a tuple of parts."""

    def lay_out(
        self,
        page: Page,
        presenter: AnyPresenter,
        scene: Scene[Any],
        opened: Open | None,
        language: Language,
    ) -> None:
        page.classes.append("shared-parts")
        for part in scene.parts:
            match part:
                case p.Winners() | p.Standings():
                    page.stage.append(part)
                case p.Log():
                    page.side.append(part.latest(_LOG_LINES))
                case p.Cards() | p.ChoiceList() | p.Spotlight() | None:
                    page.play.append(part)
                case _:
                    page.play.append(Group("sheet", tuple(map(Paragraph, p.in_words(part)))))

    def recap(self, presenter: AnyPresenter, language: Language) -> tuple[Part, ...]:
        return presenter.recap_parts()


def board_for(game: AnyGame) -> Board:
    board: type[Board] = resolve_name(game.page_board) if game.page_board else Board
    return board()


def folders_of_the_games() -> list[Path]:
    """A game's templates, styles and script lie beside its board. The board is not imported yet."""
    modules = (each.page_board.partition(":")[0] for each in shelf().kinds if each.page_board)
    found = (find_spec(module) for module in modules)
    return [Path(each.origin).parent for each in found if each and each.origin]
