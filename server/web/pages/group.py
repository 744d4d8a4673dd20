"""A group's own page, on a phone or on the TV."""

from msgspec import Struct

from gamenight.engine.session.preferences import own_language
from gamenight.engine.session.screen import GroupScreen, QrCode
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words
from gamenight.server.web.parts import Group, Heading, Page, Paragraph, Part, menu


class WayToTheGroup(Struct, frozen=True):
    qr_code: QrCode
    link: str
    command: str


class Charts(Struct, frozen=True):
    """On the TV, those that do not fit are shown in turn."""

    each: tuple[Part, ...]


class FilePicker(Struct, frozen=True):
    group: str


class Download(Struct, frozen=True):
    path: str


def group_page(screen: GroupScreen, session: Session, *, tv: bool) -> Page:
    page = Page(top=[Heading(screen.title, None)], prompt=[Paragraph(screen.prompt)])
    page.classes += ["group", *(["tv"] if tv else []), *(["inviting"] if screen.qr_code else [])]
    if screen.qr_code and session.invitation and session.in_group:
        command = session.invitation.command(session.in_group.group.record.invitation)
        link = screen.qr_code.link.removeprefix("http://")
        page.stage.append(WayToTheGroup(screen.qr_code, link, command if tv else ""))
    page.tally.append(
        Charts(tuple(Paragraph(x, "names") if isinstance(x, Words) else x for x in screen.parts))
    )
    if tv:
        page.top.append(own_language(session))
        return page
    if knock := screen.knock:
        page.actions.append(Group("claim", (Paragraph(knock.question), *reversed(knock.answers))))
    page.actions += reversed(screen.controls)
    page.play.append(menu(*screen.menu, *screen.shortcuts))
    return page
