"""A replay. It lies over the lobby, or over a table whose seat they keep."""

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.game.controls import Close, Control, Open
from gamenight.engine.session.screen import ReplayScreen, Screen, TableScreen
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Verbatim, say
from gamenight.server.web.board import board_for
from gamenight.server.web.pages.table import recap_links
from gamenight.server.web.parts import Button, Heading, Icon, Page, Paragraph


class Jumps(Struct, frozen=True):
    each: tuple[Control, ...]


def replay_page(
    screen: ReplayScreen, beneath: Screen, opened: Open | None, session: Session
) -> Page:
    page, closing = Page(prompt=[Paragraph(screen.prompt or Verbatim(""))]), Close(everything=True)
    page.classes += [screen.game.key, "replay", "ending" if screen.at_the_end else ""]
    page.top += [Heading(say("Replay"), screen.game.name), Jumps(screen.jumps)]
    page.top.append(Icon("close", Control(say("Close the replay"), closing)))
    board = board_for(screen.game)
    board.lay_out(page, screen.presenter, screen.scene, opened, session.language)
    if links := recap_links(session, screen.replay.summary.id):
        page.side.append(links if screen.at_the_end else replace(links, may_be_blocked=False))
    if isinstance(beneath, TableScreen):
        is_awaited = beneath.table.my_move
        label = say("Your move: back to the table") if is_awaited else say("Back to the table")
        page.actions.append(Button(Control(label, closing), "wide"))
    page.actions += screen.controls
    return page
