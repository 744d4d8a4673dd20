"""A table, on a phone or on the TV."""

from collections.abc import Iterator

from msgspec import Struct

from gamenight.engine.play import finished_games, prompts, ways_in
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import Offer
from gamenight.engine.play.language_menus import own_language
from gamenight.engine.play.shown import ShownTable
from gamenight.engine.presenting.scene import Medium
from gamenight.engine.table.record import speaker
from gamenight.engine.words.message import NameOf, Verbatim, Words, joined, say, sentences
from gamenight.server.web.boards import board_for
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
    button_for,
)
from gamenight.server.web.requests import OpenSheet, OpenTheLastGame, Uncover

_REMARKS_SHOWN = {Medium.PAGE: 1, Medium.TV: 2}
_REACTIONS_SHOWN = 6


class WayIn(Struct, frozen=True):
    code: str
    qr_code: sheets.QrCode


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


def table_page(shown: ShownTable, sheet: OpenSheet) -> Page:
    table, tv = shown.table, shown.medium is Medium.TV
    page = Page(top=_top(shown), talk=_talk(shown, sheet), prompt=_prompt(shown))
    states = {
        "tv": tv,
        "waiting": not shown.scene,
        "ending": shown.ending,
        "my-move": shown.my_move,
    }
    page.classes += [table.game.key, *(name for name, holds in states.items() if holds)]
    page.cues += [*_cues(shown), sheets.captions(shown.visit)]
    page.actions += _claim(shown)
    if not (shown.presenter and shown.scene):
        room.lay_out(page, shown)
    elif shown.covered and table.seat is not None:
        page.play.append(Cover(table.seat, say("Pass this to {who}", who=NameOf(table.seat))))
        page.actions.append(Button(say("I'm ready"), Uncover(table.seat), "main"))
    else:
        board_for(table.game).lay_out(
            page, shown.presenter, shown.scene, sheet, shown.connection.language
        )
    if shown.has_a_result and table.match and not tv:
        page.tally.append(recap_links(shown.connection, table.match.id))
    if not tv:
        page.actions += _actions(shown)
    if opened := sheets.at_a_table(shown, sheet):
        page.panel.append(opened)
    return page


def title(shown: ShownTable) -> Words:
    name = shown.table.game.name
    return say("▶ Your move · {game}", game=name) if shown.my_move else name


def recap_links(connection: Connection, match: str) -> RecapLinks | None:
    if not (way_in := connection.invitation):
        return None
    return RecapLinks(way_in.recap_path(match), not way_in.link().startswith("https:"))


def _cues(shown: ShownTable) -> Iterator[Cue]:
    """Those of any game. A phone hears its own turn, and the TV each new player's."""
    if not shown.scene:
        return
    if shown.has_a_result:
        yield Cue("win", "game")
    elif shown.my_move:
        yield Cue("turn", "mine")
    elif shown.medium is Medium.TV and not shown.ending:
        yield Cue("turn", shown.connection.language.text(shown.scene.spotlight, shown.table.names))


def _top(shown: ShownTable) -> list[Part]:
    table, scene = shown.table, shown.scene
    progress = joined(" · ", (scene.heading, shown.game_time_left)) if scene else None
    top: list[Part] = [Heading(table.game.name, progress)]
    top.append(Paragraph(shown.time_left, "timer"))
    if shown.medium is not Medium.TV:
        chat = Icon("chat", say("Chat"), OpenSheet("chat"), shown.talk.unread)
        top += [
            Paragraph(prompts.role(table), "dim"),
            chat,
            Icon("menu", say("Menu"), OpenSheet("menu")),
        ]
    else:
        top += [SoundSwitch(say("Press OK for sound")), own_language(shown.connection)]
    if scene and shown.medium is Medium.TV:
        top.append(None if shown.ending else Paragraph(scene.spotlight, "spotlight"))
        top.append(WayIn(table.code, sheets.QrCode(ways_in.qr_link(shown.connection, table))))
    return top


def _talk(shown: ShownTable, sheet: OpenSheet) -> list[Part]:
    remarks = [] if sheet.name == "chat" else shown.talk.fresh[-_REMARKS_SHOWN[shown.medium] :]
    felt = tuple(
        Felt(each.number, each.emoji, each.words, speaker(each.name, each.seat), each.seat)
        for each in shown.talk.reactions[-_REACTIONS_SHOWN:]
    )
    return [*map(sheets.said, remarks), Group("felt", felt) if felt else None]


def _prompt(shown: ShownTable) -> list[Part]:
    hints = (
        prompts.full_table(shown.table),
        prompts.evening_score(shown.table) if shown.has_a_result else None,
        shown.hint if shown.my_move else None,
    )
    return [
        Paragraph(shown.prompt or Verbatim("")),
        Paragraph(shown.announcement, "news"),
        *(Paragraph(each, "hint") for each in hints),
    ]


def _claim(shown: ShownTable) -> Iterator[Part]:
    """It lies above the other buttons, which so stay where they were."""
    for claim in shown.menus.claims()[:1]:
        yield Group(
            "claim", (Paragraph(claim.question), button_for(claim.no), button_for(claim.yes))
        )


def _actions(shown: ShownTable) -> Iterator[Part]:
    if shown.has_a_result and shown.table.hosting:
        for offer, style in zip(shown.menus.between_games(), ("main", ""), strict=False):
            if isinstance(offer, Offer):
                yield Button(offer.label, offer, style)
    if shown.missed_ending:
        label = sentences(finished_games.last_game(shown.missed_ending), say("See it"))
        yield Button(label, OpenTheLastGame(), "wide")
    idle = not shown.lingering and not shown.my_move
    for offer in shown.menus.pressing(
        idle=idle, covered=shown.covered, going_on=shown.patience.offer
    ):
        yield from (Paragraph(offer.help, "hint"), button_for(offer))
    if shown.scene and not shown.my_move and not shown.covered:
        yield sheets.REACT
