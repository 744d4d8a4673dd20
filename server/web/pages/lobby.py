"""The pages of someone who is at no table."""

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.art.art import Art
from gamenight.engine.game.controls import Control
from gamenight.engine.session import commands as c
from gamenight.engine.session import preferences, questions
from gamenight.engine.session.lobby_screen import JOIN, REJOIN
from gamenight.engine.session.screen import Box, LobbyScreen
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Verbatim, Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.server.web.parts import Button, Credit, Field, Group, Page, Paragraph, Part, menu
from gamenight.server.web.waiting_tv import WaitingTv


class GoToTheLobby(Struct, frozen=True):
    """What a page asks of itself. At a table, the seat is kept."""


class TryAgain(Struct, frozen=True): ...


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
    buttons: tuple[Control, ...]


TO_THE_LOBBY = Control(say("Go to the lobby"), GoToTheLobby())


def waiting_tv(tv: WaitingTv) -> Page:
    shown: list[Part] = [
        Logo(),
        TableCode(say("The TV of table"), tv.code),
        Paragraph(tv.why, "alert"),
    ]
    if tv.tries_again:
        shown.append(Paragraph(say("This screen keeps trying by itself."), "dim"))
    buttons = menu(Control(say("Try again now"), TryAgain()), TO_THE_LOBBY)
    return Page(play=[Group("welcome", (*shown, buttons))])


def no_such_table(why: Words) -> Page:
    again = Field(JOIN, say("Join the table"), "stack")
    return Page(
        play=[Group("welcome", (Logo(), Paragraph(why, "alert"), again, menu(TO_THE_LOBBY)))]
    )


def asking_for_a_code(session: Session) -> Page:
    code = Field(JOIN, say("Join the table"), "stack")
    no_code = Control(say("I have no code"), GoToTheLobby())
    others = menu(preferences.own_language(session), no_code, *_other_players(session))
    return Page(play=[Group("welcome", (Logo(), covers(session), code, others))])


def covers(session: Session) -> Covers:
    """As many as fit beside each other on a phone."""
    return Covers(tuple(game.cover for game in session.games.values())[:3])


def _other_players(session: Session) -> list[Control]:
    return [REJOIN, *preferences.switching_back(session)]


def welcome(session: Session, code: str) -> Page:
    """It asks for a name: on the way to a table, or else from a newcomer."""
    name = questions.a_name(session.profile.name if session.is_named else "")
    shown: list[Part] = [Logo(), covers(session)]
    language, others = preferences.own_language(session), _other_players(session)
    if not code:
        come_in = Control(say("Come in"), c.Name(""), blank=name)
        shown += [Field(come_in, come_in.label, "stack"), menu(language, *others)]
        return Page(play=[Group("welcome", tuple(shown))])
    join = Control(say("Join the table"), c.Join(code), blank=name)
    watch = Control(say("Just watch"), c.Watch(code), blank=questions.a_name(optional=True))
    just_watch = Button(watch, "row", takes_the_text_of=join)
    shown += [TableCode(say("Table"), code), Field(join, join.label, "stack")]
    return Page(
        play=[Group("welcome", (*shown, menu(language, just_watch, *others, TO_THE_LOBBY)))]
    )


def welcome_to_a_group(session: Session, invitation: str) -> Page:
    try:
        group = session.group_with(invitation)
    except Refusal as refusal:
        return no_such_table(refusal.words)
    name = questions.a_name(session.profile.name if session.is_named else "")
    join = Control(say("Join the group"), c.JoinGroup(invitation), blank=name)
    others = menu(preferences.own_language(session), *_other_players(session), TO_THE_LOBBY)
    title = Paragraph(Verbatim(group.record.name), "group-name")
    shown = (Logo(), covers(session), title, Field(join, join.label, "stack"), others)
    return Page(play=[Group("welcome", shown)])


def lobby(screen: LobbyScreen) -> Page:
    page = Page(top=[Logo(), Paragraph(screen.greeting, "dim")])
    if screen.own_tables:
        page.stage.append(menu(*screen.own_tables, style="menu lit"))
    page.stage.append(Group("shelf", tuple(map(_box, screen.boxes))))
    if screen.listed_tables:
        page.play.append(menu(*screen.listed_tables))
    *entries, language = screen.menu
    page.side += [menu(language, *entries, *screen.shortcuts), Credit()]
    return page


def _box(box: Box) -> GameBox:
    quick_start = replace(box.quick_start, label=say("Quick start"))
    new_table = replace(box.new_table, label=say("Open a table"), weight="main")
    game = box.game
    return GameBox(game.key, game.cover, game.name, game.about, (quick_start, new_table))
