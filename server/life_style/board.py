"""Life Style on a page."""

from collections.abc import Iterator

from msgspec import Struct

from gamenight.engine.game.controls import Control, Open
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.scene import Medium, Scene
from gamenight.engine.life_style.screen import parts
from gamenight.engine.life_style.screen.presenter import LifeStylePresenter
from gamenight.engine.words.language import Language
from gamenight.engine.words.message import Words, say
from gamenight.server.web.board import Board
from gamenight.server.web.parts import Cue, CueName, Group, Icon, Page, Part, Sheet

_TO_TURN_A_CARD, _UNTIL_THE_POINTS = 0.7, 3.1
"""In seconds, as the stylesheet takes them."""
_CLOCK = "M4 12a8 8 0 1 0 3-6.2M4 4v4h4M12 8v4l3 2"


class WhoseRound(Struct, frozen=True):
    words: Words | None


class StagedGuess(Struct, frozen=True):
    """The large cards lie in the order of the latest guess."""

    reveal: parts.Reveal


class LifeStyleBoard(Board):
    def lay_out(
        self,
        page: Page,
        presenter: AnyPresenter,
        scene: Scene[parts.Parts],
        opened: Open | None,
        language: Language,
    ) -> None:
        assert isinstance(presenter, LifeStylePresenter)
        shown, tv = scene.parts, presenter.medium is Medium.TV
        page.classes.append("revealing" if shown.reveal else "dealing")
        page.cues += _cues(shown, None if tv else presenter.match.seat)
        page.play.append(_staged(shown.table))
        page.side.append(shown.track)
        page.actions += [shown.slots, *scene.buttons]
        if isinstance(shown.table, parts.Ending):
            page.stage.append(shown.table.winners)
        else:
            page.stage.append(shown.asked or (None if tv else WhoseRound(scene.spotlight)))
            page.side.append(shown.watchers)
        if shown.rounds_played and not tv and not presenter.match.replayed:
            earlier = Control(say("Earlier rounds"), Open("more"))
            page.top.append(Icon("earlier", earlier, path=_CLOCK))
            if opened and opened.name == "more":
                page.panel.append(_earlier_rounds(presenter, opened.leaf))


def _staged(table: Part) -> Part:
    return StagedGuess(table) if isinstance(table, parts.Reveal) and table.featured else table


def _cues(shown: parts.Parts, own: int | None) -> Iterator[Cue]:
    """With no seat of one's own, anyone's match is heard. Each waits for its card to turn."""
    if locked := sum(each.mark == "locked" for each in shown.track.standings.each):
        yield Cue("lock", f"{shown.rounds_played} {locked}")
    if isinstance(scoring := shown.table, parts.Scoring) and scoring.fresh:
        rows = [row for row in scoring.reveal.rows if own in (None, row.seat) and row.markers]
        for turned in range(1, len(scoring.ranked.each) + 1):
            name: CueName = "match" if any(row.markers[-turned].hit for row in rows) else "die"
            yield Cue(name, f"{shown.rounds_played} {turned}", round(turned * _TO_TURN_A_CARD, 1))
        if scoring.cheer:
            yield Cue("win", f"round {shown.rounds_played}", _UNTIL_THE_POINTS)


def _earlier_rounds(presenter: LifeStylePresenter, leaf: int | None) -> Sheet:
    last = presenter.rounds_played - 1
    at = leaf if leaf is not None and 0 <= leaf < last else last
    earlier = Control(say("Earlier"), Open("more", at - 1)) if at else None
    later = Control(say("Later"), Open("more", at + 1)) if at < last else None
    shown = presenter.earlier_round(at)
    return Sheet(
        say("Earlier rounds"), (shown.asked, shown.scoring, Group("links", (earlier, later)))
    )
