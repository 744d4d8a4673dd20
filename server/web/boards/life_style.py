"""Life Style on a page."""

from msgspec import Struct

from gamenight.engine.life_style import parts
from gamenight.engine.life_style.presenter import LifeStylePresenter
from gamenight.engine.presenting.presenter import AnyPresenter
from gamenight.engine.presenting.scene import Medium, Scene
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import Words, say
from gamenight.server.web.boards.board import Board
from gamenight.server.web.parts import Button, Group, Icon, Page, Sheet
from gamenight.server.web.requests import OpenSheet


class Spotlight(Struct, frozen=True):
    words: Words | None


class LifeStyleBoard(Board):
    def lay_out(
        self,
        page: Page,
        presenter: AnyPresenter,
        scene: Scene[parts.Parts],
        sheet: OpenSheet,
        language: Language,
    ) -> None:
        assert isinstance(presenter, LifeStylePresenter)
        shown, tv = scene.parts, presenter.medium is Medium.TV
        page.classes.append("revealing" if shown.reveal else "dealing")
        page.play.append(shown.table)
        page.side.append(shown.track)
        page.actions += [shown.slots, *scene.buttons]
        if isinstance(shown.table, parts.Ending):
            page.stage.append(shown.table.winners)
        else:
            page.stage.append(shown.asked or (None if tv else Spotlight(scene.spotlight)))
            page.side.append(shown.bystanders)
        if shown.rounds_played and not tv and not presenter.match.replayed:
            page.top.append(Icon("earlier", say("Earlier rounds"), OpenSheet("more")))
            if sheet.name == "more":
                page.panel.append(_earlier_rounds(presenter, sheet.leaf))


def _earlier_rounds(presenter: LifeStylePresenter, leaf: int | None) -> Sheet:
    last = presenter.rounds_played - 1
    at = leaf if leaf is not None and 0 <= leaf < last else last
    earlier = Button(say("Earlier"), OpenSheet("more", at - 1)) if at else None
    later = Button(say("Later"), OpenSheet("more", at + 1)) if at < last else None
    shown = presenter.earlier_round(at)
    return Sheet(
        say("Earlier rounds"), (shown.asked, shown.scoring, Group("links", (earlier, later)))
    )
