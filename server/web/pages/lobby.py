"""The pages of someone who is at no table."""

from collections.abc import Iterator

from msgspec import Struct

from gamenight.engine.art import Art
from gamenight.engine.play import commands as c
from gamenight.engine.play import lobby_menus
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.entries import Offer
from gamenight.engine.play.language_menus import own_language
from gamenight.engine.words.message import Words, say
from gamenight.server.web.pages import sheets
from gamenight.server.web.parts import (
    Button,
    Credit,
    Field,
    Folded,
    Group,
    Page,
    Paragraph,
    Part,
    Prose,
    Sheet,
    menu,
)
from gamenight.server.web.requests import GoToTheLobby, OpenSheet, TryAgain
from gamenight.server.web.waiting_tv import WaitingTv


class Logo(Struct, frozen=True): ...


class Covers(Struct, frozen=True):
    each: tuple[Art, ...]


class TableCode(Struct, frozen=True):
    label: Words
    code: str


class GameBox(Struct, frozen=True):
    key: str
    cover: Art
    name: Words
    about: Words
    buttons: tuple[Button, ...]


_TO_THE_LOBBY = Button(say("Go to the lobby"), GoToTheLobby(), "row")


def waiting_tv(tv: WaitingTv) -> Page:
    shown: list[Part] = [
        Logo(),
        TableCode(say("The TV of table"), tv.code),
        Paragraph(tv.why, "alert"),
    ]
    if tv.tries_again:
        shown.append(Paragraph(say("This screen keeps trying by itself."), "dim"))
    buttons = menu(Button(say("Try again now"), TryAgain(), "row"), _TO_THE_LOBBY)
    return Page(play=[Group("welcome", (*shown, buttons))])


def no_such_table(why: Words) -> Page:
    again = Field(lobby_menus.JOIN, say("Join the table"), "stack")
    return Page(
        play=[Group("welcome", (Logo(), Paragraph(why, "alert"), again, menu(_TO_THE_LOBBY)))]
    )


def asking_for_a_code(connection: Connection) -> Page:
    covers = Covers(tuple(game.cover for game in connection.games.values()))
    code = Field(lobby_menus.JOIN, say("Join the table"), "stack")
    no_code = Button(say("I have no code"), GoToTheLobby(), "row")
    others = menu(own_language(connection), no_code, *_other_identities(connection))
    return Page(play=[Group("welcome", (Logo(), covers, code, others))])


def _other_identities(connection: Connection) -> list[Offer]:
    return [lobby_menus.REJOIN, *lobby_menus.switching_back(connection)]


def welcome(connection: Connection, code: str) -> Page:
    """It asks for a name: on the way to a table, or else from a newcomer."""
    name = lobby_menus.a_name(connection.profile.name if connection.is_named else "")
    shown: list[Part] = [Logo(), Covers(tuple(game.cover for game in connection.games.values()))]
    language, others = own_language(connection), _other_identities(connection)
    if not code:
        come_in = Offer(say("Come in"), c.Name(""), blank=name)
        shown += [Field(come_in, come_in.label, "stack"), menu(language, *others)]
        return Page(play=[Group("welcome", tuple(shown))])
    join = Offer(say("Join the table"), c.Join(code), blank=name)
    watch = Offer(say("Just watch"), c.Watch(code), blank=lobby_menus.a_name(optional=True))
    just_watch = Button(watch.label, watch, "row", takes_the_text_of=join)
    shown += [TableCode(say("Table"), code), Field(join, join.label, "stack")]
    return Page(
        play=[Group("welcome", (*shown, menu(language, just_watch, *others, _TO_THE_LOBBY)))]
    )


def lobby(connection: Connection, sheet: OpenSheet) -> Page:
    page = Page(top=[Logo(), Paragraph(say("Hello, {name}", name=connection.profile.name), "dim")])
    if mine := lobby_menus.tables(connection, mine=True):
        page.stage.append(Group("menu lit", tuple(mine)))
    page.stage.append(Group("shelf", tuple(_boxes(connection))))
    if others := lobby_menus.tables(connection, mine=False):
        page.play.append(menu(*others))
    own = (
        lobby_menus.rename(connection),
        *_other_identities(connection),
        sheets.HISTORY,
        sheets.RULES,
    )
    page.side += [menu(own_language(connection), *lobby_menus.by_code(connection), *own), Credit()]
    if sheet.name == "history":
        page.panel.append(sheets.history(connection))
    elif sheet.name == "rules":
        games = (Folded(game.name, Prose(game.rules_page)) for game in connection.games.values())
        page.panel.append(Sheet(say("Rules"), (menu(*games),)))
    return page


def _boxes(connection: Connection) -> Iterator[GameBox]:
    for key, game in connection.games.items():
        quick = Offer(say("Quick start"), c.QuickStart(key))
        new = Offer(say("Open a table"), c.New(key))
        buttons = (Button(quick.label, quick), Button(new.label, new, "main"))
        yield GameBox(key, game.cover, game.name, game.about, buttons)
