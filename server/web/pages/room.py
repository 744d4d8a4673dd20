"""The waiting room."""

from msgspec import Struct

from gamenight.engine.art import Art
from gamenight.engine.play import commands as c
from gamenight.engine.play import prompts, ways_in
from gamenight.engine.play.entries import Offer
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.presenting.scene import Medium
from gamenight.engine.words.message import Words, say
from gamenight.server.web.pages import sheets
from gamenight.server.web.parts import Button, Page, Paragraph, menu


class Invitation(Struct, frozen=True):
    qr_code: sheets.QrCode
    code: str
    link: str
    command: str


class People(Struct, frozen=True):
    title: Words
    each: tuple[tuple[str, Words | None], ...]
    """For each seat, the name on it and what else there is to say."""


class Blurb(Struct, frozen=True):
    cover: Art
    about: Words


def lay_out(page: Page, shown: ShownTable) -> None:
    connection, table, tv = shown.connection, shown.table, shown.medium is Medium.TV
    if way_in := connection.invitation:
        qr_code = sheets.QrCode(ways_in.qr_link(connection, table))
        link = way_in.link(table.code).removeprefix("http://")
        command = way_in.command(table.code) if tv else ""
        page.stage.append(Invitation(qr_code, table.code, link, command))
    seated = ((x.name, prompts.standing(table, seat)) for seat, x in enumerate(table.members))
    page.tally.append(People(prompts.players(table), tuple(seated)))
    page.tally.append(Paragraph(prompts.watching(table), "dim"))
    if tv:
        sleeps = say(
            "If this screen dims, press OK on its remote once, and switch off its screen saver. "
            "A laptop stays awake if it is the server, and this page is opened at localhost."
        )
        page.play += [Blurb(table.game.cover, table.game.about), Paragraph(sleeps, "hint sleeps")]
        return
    entries = shown.menus.between_games()
    if table.hosting and isinstance(start := entries.pop(0), Offer):
        if connection.allows(c.AddBot()):
            page.actions.append(Button(say("Add a bot"), Offer(say("Add a bot"), c.AddBot())))
        page.actions.append(Button(start.label, start, "main"))
    page.play += [sheets.photo_picker(connection), menu(*entries)]
