"""A replay. It lies over the lobby, or over a table whose seat they keep."""

from msgspec import Struct

from gamenight.engine.play.connection import Connection
from gamenight.engine.play.shown_replay import ShownReplay
from gamenight.engine.words.message import (
    Verbatim,
    Words,
    say,
)
from gamenight.server.web.boards import board_for
from gamenight.server.web.pages.table import recap_links
from gamenight.server.web.parts import Button, Heading, Icon, Page, Paragraph
from gamenight.server.web.requests import CloseReplay, GoToStep, OpenSheet


class Jumps(Struct, frozen=True):
    each: tuple[tuple[Words, GoToStep], ...]
    at: int


def replay_page(connection: Connection, shown: ShownReplay, sheet: OpenSheet) -> Page:
    scene, table = shown.scene(), connection.view()
    page = Page(prompt=[Paragraph(shown.latest or Verbatim(""))])
    page.classes += [shown.replay.game.key, "ending" if shown.at_the_end else ""]
    page.top.append(Heading(say("Replay"), shown.replay.game.name))
    page.top.append(Icon("close", say("Close the replay"), CloseReplay()))
    board_for(shown.replay.game).lay_out(page, shown.presenter, scene, sheet, connection.language)
    page.side.append(recap_links(connection, shown.replay.summary.id))
    if table:
        label = say("Your move: back to the table") if table.my_move else say("Back to the table")
        page.actions.append(Button(label, CloseReplay(), "wide"))
    jumps = tuple((mark.label, GoToStep(mark.step)) for mark in shown.marks)
    page.top.insert(1, Jumps(jumps, sum(mark.step <= shown.step for mark in shown.marks) - 1))
    page.actions.append(Button(say("Back"), GoToStep(max(0, shown.step - 1)), repeats=True))
    if shown.at_the_end:
        page.actions.append(Button(say("Again"), GoToStep(0)))
    else:
        page.actions.append(Button(say("To the end"), GoToStep(shown.last_step)))
        page.actions.append(Button(say("Next"), GoToStep(shown.step + 1), "main", repeats=True))
    return page
