"""The waiting room."""

from msgspec import Struct

from gamenight.engine.art.art import Art
from gamenight.engine.game.controls import Control, Submenu
from gamenight.engine.session import prompts, ways_in
from gamenight.engine.session.screen import QrCode, TableScreen
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words, say
from gamenight.server.web.pages import sheets
from gamenight.server.web.parts import Page, Paragraph, menu


class Invitation(Struct, frozen=True):
    qr_code: QrCode
    code: str
    link: str
    command: str


class WayToTheGroup(Struct, frozen=True):
    qr_code: QrCode
    link: str
    command: str


class People(Struct, frozen=True):
    title: Words
    each: tuple[tuple[str, Words | None], ...]
    """For each seat, the name on it and what else there is to say."""


class Blurb(Struct, frozen=True):
    cover: Art
    about: Words


def lay_out(page: Page, screen: TableScreen, session: Session, *, tv: bool) -> None:
    table = screen.table
    if (way_in := session.invitation) and not table.number:
        qr_code = QrCode(ways_in.qr_link(session, table))
        link = ways_in.link_to(session, table).removeprefix("http://")
        command = way_in.command(ways_in.word_for(session, table)) if tv else ""
        to_the_group = WayToTheGroup(qr_code, link, command)
        page.stage.append(
            to_the_group if session.in_group else Invitation(qr_code, table.code, link, command)
        )
    seated = ((x.name, prompts.standing(table, seat)) for seat, x in enumerate(table.seats))
    page.tally.append(People(prompts.players(table), tuple(seated)))
    page.tally.append(Paragraph(prompts.watching(table), "dim"))
    if tv:
        sleeps = say(
            "If this screen dims, press OK on its remote once, and switch off its screen saver. "
            "A laptop stays awake if it is the server, and this page is opened at localhost."
        )
        page.play += [Blurb(table.game.cover, table.game.about), Paragraph(sleeps, "hint sleeps")]
        return
    entries = list(screen.menu)
    match entries:
        case [Control(weight="main") as start, Submenu(quick=Control() as add_a_bot), *_]:
            page.actions += [add_a_bot] if session.allows(add_a_bot.request) else []
            page.actions.append(start)
            del entries[0]
    page.play += [sheets.photo_picker(session), menu(*entries)]
