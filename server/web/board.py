"""Where on a page each part of a scene goes."""

from typing import Any

from gamenight.engine.game.controls import Open
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.scene import Scene
from gamenight.engine.words.language import Language
from gamenight.server.web.parts import Group, Page, Paragraph, Part


class Board:
    """This one serves any game, in that game's own sentences."""

    def lay_out(
        self,
        page: Page,
        presenter: AnyPresenter,
        scene: Scene[Any],
        opened: Open | None,
        language: Language,
    ) -> None:
        shown = presenter.in_words(ending=not presenter.match.waiting)
        page.stage += [
            shown.parts.winners,
            Group("sheet", tuple(map(Paragraph, shown.parts.situation))),
        ]
        page.side.append(Group("log", tuple(map(Paragraph, shown.parts.latest))))
        page.actions += shown.buttons

    def recap(self, presenter: AnyPresenter, language: Language) -> tuple[Part, ...]:
        return presenter.recap_parts()
