"""The sheets that can be opened over a page."""

from msgspec import Struct

from gamenight.engine.art import Art
from gamenight.engine.play import finished_games, lobby_menus, prompts, ways_in
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.contribution_menus import captioning, photo_of, removing
from gamenight.engine.play.entries import Offer, Submenu
from gamenight.engine.play.language_menus import own_language
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.play.table_menus import DESCRIBE, REACTIONS, SAY
from gamenight.engine.play.visit import Visit
from gamenight.engine.table.reactions import FEELINGS
from gamenight.engine.table.record import Remark, speaker
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.web.parts import (
    Button,
    Field,
    Group,
    Paragraph,
    Prose,
    Sheet,
    SoundSwitch,
    button_for,
    menu,
)
from gamenight.server.web.requests import OpenReplay, OpenSheet, OpenTheLastGame


class Said(Struct, frozen=True):
    number: int
    who: Words
    seat: int | None
    text: str


class Reactions(Struct, frozen=True):
    each: tuple[tuple[str, Words, Offer], ...]


class QrCode(Struct, frozen=True):
    link: str


class Facts(Struct, frozen=True):
    each: tuple[tuple[Words, str], ...]


class OwnPhoto(Struct, frozen=True):
    art: Art
    captioning: Offer
    removing: Button


class PhotoPicker(Struct, frozen=True):
    table: str
    why_no_more: Words | None
    own: tuple[OwnPhoto, ...]


class Captions(Struct, frozen=True):
    """Draws nothing. A caption that arrives late is taken, whatever the page shows by then."""

    each: tuple[Offer, ...]


HISTORY = Button(say("Your finished games"), OpenSheet("history"), "row")
RULES = Button(say("Rules"), OpenSheet("rules"), "row")
REACT = Reactions(tuple((*x, offer) for x, offer in zip(FEELINGS.values(), REACTIONS, strict=True)))


def at_a_table(shown: ShownTable, sheet: OpenSheet) -> Sheet | None:
    connection, table = shown.connection, shown.table
    match sheet.name:
        case "menu":
            return _table_menu(shown)
        case "chat":
            nothing = (Paragraph(say("Nobody has said anything yet."), "dim"),)
            remarks = Group("said", tuple(map(said, reversed(table.chat))) or nothing)
            return Sheet(say("Chat"), (remarks, REACT, Field(SAY, say("Send"))))
        case "history":
            return history(connection)
        case "code":
            code, *advice = ways_in.way_back(connection)
            return Sheet(
                ways_in.REJOIN_CODE, (Paragraph(code), *(Paragraph(each, "dim") for each in advice))
            )
        case "rules":
            return Sheet(table.game.name, (Prose(shown.rules_page),))
        case "invite":
            facts = Facts(tuple(ways_in.invitation(connection, table).items()))
            return Sheet(say("Invite friends"), (QrCode(ways_in.qr_link(connection, table)), facts))
        case "meaning":
            return Sheet(say("Say it aloud, or type a line"), (Field(DESCRIBE, say("Send")),))
        case _:
            return None


def history(connection: Connection) -> Sheet:
    games = connection.history()
    rows = (
        Button(
            finished_games.finished_game(connection, seen),
            OpenReplay(seen.summary.id),
            "row",
            finished_games.result_of(seen.summary),
        )
        for seen in games
    )
    record = map(
        Paragraph, (*finished_games.bests(connection, games), finished_games.record_so_far(games))
    )
    return Sheet(
        HISTORY.label,
        (*record, menu(*rows, finished_games.erasing_one(connection, games), lobby_menus.ERASE)),
    )


def question(asked: Submenu) -> Sheet:
    return Sheet(asked.title, (Paragraph(asked.intro), menu(*asked.entries)))


def confirmation(offer: Offer) -> Sheet:
    assert offer.caution
    no, yes = (
        Button(offer.caution.no, OpenSheet(), "main"),
        Button(offer.caution.yes, offer, "danger"),
    )
    return Sheet(
        say("Are you sure?"), (Paragraph(offer.caution.question), Group("answers", (no, yes)))
    )


def said(remark: Remark) -> Said:
    return Said(remark.number, speaker(remark.name, remark.seat), remark.seat, remark.text)


def photo_picker(connection: Connection) -> PhotoPicker | None:
    if not (visit := connection.visit):
        return None
    own = tuple(
        OwnPhoto(photo, captioning(each), button_for(removing(visit, each)))
        for each in visit.table.record.brought
        if each.player == visit.presence.player and (photo := photo_of(visit, each))
    )
    try:
        connection.check_photo()
    except Refusal as refusal:
        return PhotoPicker(visit.table.record.code, refusal.words, own) if own else None
    return PhotoPicker(visit.table.record.code, None, own)


def captions(visit: Visit) -> Captions:
    brought, player = visit.table.record.brought, visit.presence.player
    return Captions(tuple(captioning(x) for x in brought if x.photo and x.player == player))


def _table_menu(shown: ShownTable) -> Sheet:
    last = shown.last_game
    rows = menu(
        RULES,
        Button(say("Invite friends"), OpenSheet("invite"), "row"),
        Button(ways_in.REJOIN_CODE, OpenSheet("code"), "row"),
        Button(finished_games.last_game(last), OpenTheLastGame(), "row") if last else None,
        HISTORY,
        SoundSwitch(say("Play sounds"), "row"),
        own_language(shown.connection),
        *shown.menus.any_time(),
    )
    picker = photo_picker(shown.connection) if shown.scene else None
    watching = Paragraph(prompts.watching(shown.table), "dim")
    return Sheet(say("Table {code}", code=shown.table.code), (watching, rows, picker))
