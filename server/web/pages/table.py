"""A table, on a phone or on the TV."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.game.controls import Open
from gamenight.engine.session import commands as c
from gamenight.engine.session import prompts, ways_in
from gamenight.engine.session.preferences import own_language, own_theme
from gamenight.engine.session.screen import OpenReplay, QrCode, TableScreen
from gamenight.engine.session.session import Session
from gamenight.engine.table.record import speaker
from gamenight.engine.words.message import NameOf, Verbatim, Words, joined, say, sentences
from gamenight.engine.words.text import width
from gamenight.server.web.board import board_for
from gamenight.server.web.pages import room, sheets
from gamenight.server.web.parts import (
    Button,
    Cue,
    Group,
    Heading,
    Icon,
    Page,
    Paragraph,
    Part,
    SoundSwitch,
)

_REACTIONS_SHOWN = 6
_SHORT_REMARK_CELLS = 55
"""With its speaker's name, it takes one line of the TV's footer."""


class WayIn(Struct, frozen=True):
    code: str
    qr_code: QrCode


class Felt(Struct, frozen=True):
    """Someone's reaction, as it floats up."""

    number: int
    emoji: str
    words: Words
    who: Words
    seat: int | None


class Cover(Struct, frozen=True):
    seat: int
    words: Words


class RecapLinks(Struct, frozen=True):
    path: str
    may_be_blocked: bool
    """Chrome may hold back a download that is not encrypted."""


def table_page(screen: TableScreen, opened: Open | None, session: Session, *, tv: bool) -> Page:
    table = screen.table
    page = Page(top=_top(screen, session, tv), prompt=_prompt(screen))
    page.talk += _talk(screen, 0 if opened == Open("chat") else _room_for_remarks(screen, tv))
    states = {
        "tv": tv,
        "waiting": not screen.scene,
        "ending": screen.ending,
        "my-move": screen.my_move,
        "talking": tv and bool(screen.remarks),
    }
    page.classes += [table.game.key, *(name for name, holds in states.items() if holds)]
    page.cues += _cues(screen, session, tv)
    if session.at_table:
        page.cues.append(sheets.captions(session.at_table))
    if knock := screen.knock:  # It lies above the other buttons, which so stay where they were.
        page.actions.append(Group("claim", (Paragraph(knock.question), *reversed(knock.answers))))
    if not (screen.presenter and screen.scene):
        room.lay_out(page, screen, session, tv=tv)
    elif screen.covered and table.seat is not None:
        page.play.append(Cover(table.seat, say("Pass this to {who}", who=NameOf(table.seat))))
    else:
        board = board_for(table.game)
        board.lay_out(page, screen.presenter, screen.scene, opened, session.language)
    if screen.has_a_result and table.match and not tv:
        page.tally.append(recap_links(session, table.match.id))
    page.actions += _actions(screen)
    return page


def title(screen: TableScreen) -> Words:
    return say("▶ Your move · {game}", game=screen.title) if screen.my_move else screen.title


def recap_links(session: Session, match: str) -> RecapLinks | None:
    if not (way_in := session.invitation):
        return None
    return RecapLinks(way_in.recap_path(match), not way_in.link().startswith("https:"))


def _cues(screen: TableScreen, session: Session, tv: bool) -> Iterator[Cue]:
    """Those of any game. A phone hears its own turn, and the TV each new player's."""
    if not screen.scene:
        return
    if screen.has_a_result:
        yield Cue("win", "game")
    elif screen.my_move:
        yield Cue("turn", "mine")
    elif tv and not screen.ending:
        yield Cue("turn", session.language.text(screen.scene.spotlight, screen.table.names))


def _top(screen: TableScreen, session: Session, tv: bool) -> list[Part]:
    table, scene = screen.table, screen.scene
    progress = joined(" · ", (scene.heading, prompts.game_time_left(table))) if scene else None
    top: list[Part] = [Heading(screen.title, progress), Paragraph(screen.time_left, "timer")]
    if not tv:
        by_request = {each.request: each for each in screen.shortcuts}
        to_chat = by_request.get(Open("chat"))
        chat = Icon("chat", to_chat, screen.unread) if to_chat else None
        role = Paragraph(prompts.role(table), "dim")
        return [*top, role, chat, Icon("menu", by_request[Open("menu")])]
    top += [SoundSwitch(say("Press OK for sound")), own_language(session)]
    if not scene:
        top.append(replace(own_theme(session), help=None))
    else:
        top.append(None if screen.ending else Paragraph(scene.spotlight, "spotlight"))
        top.append(
            WayIn("" if session.in_group else table.code, QrCode(ways_in.qr_link(session, table)))
        )
    return top


def _room_for_remarks(screen: TableScreen, tv: bool) -> int:
    are_short = all(width(each.text) <= _SHORT_REMARK_CELLS for each in screen.remarks[-2:])
    return 2 if tv and are_short else 1


def _talk(screen: TableScreen, most_remarks: int) -> list[Part]:
    remarks = screen.remarks[-most_remarks:] if most_remarks else ()
    felt = tuple(
        Felt(each.number, each.emoji, each.words, speaker(each.name, each.seat), each.seat)
        for each in screen.reactions[-_REACTIONS_SHOWN:]
    )
    return [*map(sheets.said, remarks), Group("felt", felt) if felt else None]


def _prompt(screen: TableScreen) -> list[Part]:
    hints = (*screen.notes, screen.hint if screen.my_move else None)
    return [
        Paragraph(screen.prompt or Verbatim("")),
        Paragraph(screen.announcement, "news"),
        *(Paragraph(each, "hint") for each in hints),
    ]


def _actions(screen: TableScreen) -> Iterator[Part]:
    for control in screen.controls:
        if isinstance(control.request, OpenReplay):
            label = sentences(control.label, say("See it"))
            yield Button(replace(control, label=label), "wide")
        else:
            yield control
    if not screen.my_move and any(isinstance(x.request, c.React) for x in screen.shortcuts):
        yield sheets.REACT
