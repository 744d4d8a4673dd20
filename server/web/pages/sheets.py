"""The sheets that can be opened over a page."""

from msgspec import Struct

from gamenight.engine.art.art import Art
from gamenight.engine.game.controls import Close, Control
from gamenight.engine.session.at_table import AtTable
from gamenight.engine.session.contribution_menus import captioning, photo_of, removing
from gamenight.engine.session.screen import Screen, TableScreen
from gamenight.engine.session.session import Session
from gamenight.engine.session.table_menus import REACTIONS, SAY
from gamenight.engine.table.chat import FEELINGS
from gamenight.engine.table.record import Remark, speaker
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.web.parts import (
    Button,
    Field,
    Group,
    Paragraph,
    Part,
    Sheet,
    SoundSwitch,
    menu,
)


class Said(Struct, frozen=True):
    number: int
    who: Words
    seat: int | None
    text: str


class Reactions(Struct, frozen=True):
    each: tuple[tuple[str, Words, Control], ...]


class OwnPhoto(Struct, frozen=True):
    art: Art
    captioning: Control
    removing: Control


class PhotoPicker(Struct, frozen=True):
    table: str
    why_no_more: Words | None
    own: tuple[OwnPhoto, ...]


class FilePicker(Struct, frozen=True):
    group: str


class Download(Struct, frozen=True):
    path: str


class Captions(Struct, frozen=True):
    """Draws nothing. A caption that arrives late is taken, whatever the page shows by then."""

    each: tuple[Control, ...]


REACT = Reactions(tuple((*x, each) for x, each in zip(FEELINGS.values(), REACTIONS, strict=True)))


def sheet(screen: Screen, beneath: Screen, session: Session) -> Sheet | None:
    """One of the session's dialogs or questions. A board's own have nothing here."""
    closing = Control(say("Close"), Close())
    match screen.name, screen.controls, screen.menu:
        case "confirmation", _, (Control() as no, Control() as yes):
            answers = Group("answers", (Button(no, "main"), Button(yes, "danger")))
            return Sheet(screen.title, (Paragraph(screen.prompt), answers), closing=closing)
        case "text", (control,), _:
            field = Field(control, say("OK"))
            return Sheet(screen.title, (field, Paragraph(control.help, "dim")), closing=closing)
        case "chat", _, _ if isinstance(beneath, TableScreen):
            nothing = (Paragraph(say("Nobody has said anything yet."), "dim"),)
            remarks = Group("said", tuple(map(said, reversed(beneath.table.chat))) or nothing)
            return Sheet(screen.title, (remarks, REACT, Field(SAY, say("Send"))))
        case "menu", _, entries if isinstance(beneath, TableScreen):
            rows = menu(SoundSwitch(say("Play sounds"), "row"), *entries)
            picker = photo_picker(session) if beneath.scene else None
            return Sheet(screen.title, (Paragraph(screen.prompt, "dim"), rows, picker))
    body: list[Part] = [Paragraph(x) if isinstance(x, Words) else x for x in screen.parts]
    if in_group := session.in_group:
        record, way_in = in_group.group.record, session.invitation
        if screen.name == "content":
            body[1:] = [FilePicker(record.id)]
        if screen.name == "results" and way_in:
            body.insert(0, Download(way_in.results_path(record.invitation, session.player.id)))
    if screen.controls:
        body.insert(0, Group("answers", screen.controls))
    body += [Paragraph(screen.prompt), menu(*screen.menu)] if screen.menu else []
    return Sheet(screen.title, tuple(body)) if body else None


def said(remark: Remark) -> Said:
    return Said(remark.number, speaker(remark.name, remark.seat), remark.seat, remark.text)


def photo_picker(session: Session) -> PhotoPicker | None:
    if not (at_table := session.at_table):
        return None
    own = tuple(
        OwnPhoto(photo, captioning(each), removing(at_table, each))
        for each in at_table.table.record.brought
        if each.player == at_table.visit.player and (photo := photo_of(at_table, each))
    )
    try:
        session.check_photo()
    except Refusal as refusal:
        return PhotoPicker(at_table.table.record.code, refusal.words, own) if own else None
    return PhotoPicker(at_table.table.record.code, None, own)


def captions(at_table: AtTable) -> Captions:
    brought, player = at_table.table.record.brought, at_table.visit.player
    return Captions(tuple(captioning(x) for x in brought if x.photo and x.player == player))
