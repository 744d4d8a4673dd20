"""The session's dialogs and questions, as a terminal draws them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.game.controls import Control, Entry, Open
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.story import Chapter
from gamenight.engine.session.charts import Chart, Grid
from gamenight.engine.session.screen import Facts, Prose, QrCode, ReplayScreen, Screen, TableScreen
from gamenight.engine.words.message import Verbatim, Words, joined, say
from gamenight.tui.dialogs.ask import Ask
from gamenight.tui.dialogs.menu import MenuDialog
from gamenight.tui.dialogs.page import Dialog
from gamenight.tui.dialogs.reader import Reader, typeset
from gamenight.tui.frame.player_app import PlayerApp, copy
from gamenight.tui.parts.charts import chart_lines, grid_lines
from gamenight.tui.screens.add_pack import adding_to_the_group
from gamenight.tui.screens.far_away import going_far_away
from gamenight.tui.widgets.board import board_for
from gamenight.tui.widgets.key_bar import key_label
from gamenight.tui.widgets.qr_code import QrCodeView, size_for
from gamenight.tui.widgets.roster import roster_of
from gamenight.tui.widgets.text import Text
from gamenight.tui.widgets.transcript import Paragraph

_WIDEST_TEXT = 86


def dialog_for(screen: Screen, app: PlayerApp) -> Dialog:
    beneath = app.session_screens.shown[0]
    match screen.parts:
        case _ if screen.name == "text":
            return Ask(screen)
        case _ if screen.menu or screen.name == "content":
            return _ListDialog(screen)
        case _ if screen.name == "recap" and app.local:
            return _OwnRecap(screen)
        case (QrCode() as code,):
            return _QrDialog(screen, code)
        case (Prose(rules),) if isinstance(beneath, TableScreen):
            how_to = board_for(beneath.game).HOW_TO_PLAY
            reader = Reader(screen, how_to, rules) if how_to else Reader(screen, rules)
            reader.heading = say("How to play {game}", game=beneath.game.name)
            return reader
        case _:
            return _Reading(screen)


class _Reading(Reader):
    shown: Screen

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen, [])

    def take_in(self) -> None:
        self.text = list(
            paragraphs_of(self.shown, self.app, min(self.app.size.width - 4, _WIDEST_TEXT))
        )
        super().take_in()


class _OwnRecap(_Reading):
    """At the machine itself, one key saves it."""

    BINDINGS: ClassVar = [Binding("ctrl+s", "save", key_label("save as a file"), key_display="^s")]

    def take_in(self) -> None:
        if not self.app.session.invitation:  # Its only fact is then a command that saves it.
            parts = tuple(each for each in self.shown.parts if not isinstance(each, Facts))
            self.shown = replace(self.shown, parts=parts)
        super().take_in()

    async def action_save(self) -> None:
        app, presenter = self.app, _presenter_shown(self.app)
        if app.local and presenter:
            path = await app.local.save_recap(app.session, presenter.match.id)
            app.tell(say("Saved as {file}", file=str(path)))


class _ListDialog(MenuDialog):
    shown: Screen

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen, self._for_this_terminal)

    def take_in(self) -> None:
        lines = [each for each in self.shown.parts if isinstance(each, Words)]
        self.heading = self.shown.title
        self.intro = joined("\n", (*lines, self.shown.prompt or (None if lines else self.heading)))
        super().take_in()

    def _for_this_terminal(self) -> Sequence[Entry]:
        app, entries = self.app, list(self.shown.menu)
        if app.display_kind.ascii_only:
            entries = [x for x in entries if not isinstance(x, Control) or x.request != Open("qr")]
        if self.shown.name == "menu" and app.local and app.local.far_away:
            entries.insert(2, going_far_away(app, app.local.far_away))
        if self.shown.name == "content" and app.local:
            entries.insert(0, adding_to_the_group(app, app.local))
        return entries


class _QrDialog(Dialog):
    """One with a caption is for this player alone, so its link is there to copy too."""

    BINDINGS: ClassVar = [Binding("i", "copy", key_label("copy the link"))]

    def __init__(self, screen: Screen, code: QrCode) -> None:
        super().__init__(screen)
        self._link, self._caption = code.link, code.caption

    def body(self) -> ComposeResult:
        fits = size_for(self._link).height + 4 <= self.app.size.height
        if not self._caption:
            yield QrCodeView(self._link)
            return
        if fits and not self.app.display_kind.ascii_only:
            yield QrCodeView(self._link, self._caption)
        yield Text([(self._link, self.app.palette.strong)], classes="help")

    def action_copy(self) -> None:
        copy(self.app, self._link)


def _presenter_shown(app: PlayerApp) -> AnyPresenter | None:
    shown = reversed(app.session_screens.shown)
    games = (x.presenter for x in shown if isinstance(x, TableScreen | ReplayScreen))
    return next(filter(None, games), None)


def paragraphs_of(screen: Screen, app: PlayerApp, width: int) -> Iterator[Paragraph]:
    presenter, palette = _presenter_shown(app), app.palette
    roster = roster_of(presenter.match.seats if presenter else (), app.language)

    def under(heading: Words, *lines: Words) -> Iterator[Paragraph]:
        yield Paragraph(tuple(roster.spans(heading, palette.accent)))
        yield from (Paragraph(tuple(roster.spans(x, palette.text))) for x in (*lines, None))

    for part in screen.parts:
        match part:
            case Prose(markdown):
                yield from typeset(app.text(markdown), palette)
            case Facts(facts):
                yield from (x for heading, fact in facts for x in under(heading, Verbatim(fact)))
            case Chapter(title, lines):
                yield from under(title, *lines)
            case Chart():
                yield from (*chart_lines(part, app.language, palette, width), Paragraph(()))
            case Grid():
                yield from (*grid_lines(part, app.language, palette, width), Paragraph(()))
            case _ if isinstance(part, Words):
                yield from (Paragraph(tuple(roster.spans(x, palette.text))) for x in (part, None))
