"""A group's own page, on a phone or on the TV."""

from msgspec import Struct

from gamenight.engine.session import ways_in
from gamenight.engine.session.charts import Chart
from gamenight.engine.session.preferences import own_language
from gamenight.engine.session.screen import GroupScreen, QrCode
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words
from gamenight.server.web.pages.room import Blurb, WayToTheGroup
from gamenight.server.web.pages.table import WayIn
from gamenight.server.web.parts import Group, Heading, Page, Paragraph, Part, menu


class Charts(Struct, frozen=True):
    """On the TV, those that do not fit are shown in turn."""

    each: tuple[Part, ...]


def group_page(screen: GroupScreen, session: Session, *, tv: bool) -> Page:
    page = Page(top=[Heading(screen.title, None)], prompt=[Paragraph(screen.prompt)])
    page.classes += ["overview"] if screen.prompt else []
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
        if not screen.qr_code and (link := ways_in.group_link(session)):
            page.top.append(WayIn("", QrCode(link)))
        return page
    if (
        not screen.qr_code
        and not screen.controls
        and not any(isinstance(x, Chart) for x in screen.parts)
    ):
        page.stage.append(Blurb(screen.game.cover, screen.game.about))
    if knock := screen.knock:
        page.actions.append(Group("claim", (Paragraph(knock.question), *reversed(knock.answers))))
    page.actions += reversed(screen.controls)
    page.play.append(menu(*screen.menu, *screen.shortcuts))
    return page
