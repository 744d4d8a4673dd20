"""The screen of a session that is at no table."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from gamenight.engine.game.controls import Control, Entry, Open
from gamenight.engine.game.game import AnyGame
from gamenight.engine.game.scene import Medium
from gamenight.engine.group.group import Group
from gamenight.engine.session import commands as c
from gamenight.engine.session import preferences
from gamenight.engine.session.finished_games import HISTORY
from gamenight.engine.session.group_menus import NEW_GROUP
from gamenight.engine.session.questions import REJOIN_CODE, TABLE_CODE
from gamenight.engine.session.screen import Box, LobbyScreen
from gamenight.engine.session.session import Session
from gamenight.engine.session.view import Listing
from gamenight.engine.words.message import Verbatim, Words, joined, say, say_in
from gamenight.engine.words.refusal import Refusal

JOIN = Control(
    say("Join by code"), c.Join(""), keys=("f",), detail=say("four letters"), blank=TABLE_CODE
)
_WATCH = Control(say("Watch by code"), c.Watch(""), detail=say("with no seat"), blank=TABLE_CODE)
REJOIN = Control(
    say("Been here before?"),
    c.Rejoin(""),
    detail=say("use your code"),
    blank=REJOIN_CODE,
)
_RULES = Control(say("Rules"), Open("rules"), keys=("question_mark",), verb=say_in("key", "rules"))
_LISTED = 60


def lobby_screen(session: Session, medium: Medium) -> LobbyScreen:
    is_a_page, claims = medium.is_a_page, session.claims_to_answer()
    menu: list[Entry] = [JOIN, _WATCH] if session.invitation else []
    menu += [NEW_GROUP] if session.invitation else []
    menu.append(preferences.rename(session))
    menu += [REJOIN] if is_a_page or session.player.rejoin_code else []
    menu += preferences.switching_back(session)
    menu += [preferences.own_theme(session)] if is_a_page else []
    menu.append(preferences.own_language(session))
    tables = session.tables()[:_LISTED]
    own = [_going_to(session, x, claims.get(x.code)) for x in tables if x.mine]
    return LobbyScreen(
        name="lobby",
        id=session,
        title=Verbatim("gamenight"),
        greeting=say("Hello, {name}", name=session.profile.name),
        prompt=_how_to_begin(session) if medium is Medium.TERMINAL else None,
        boxes=tuple(_box(*each) for each in enumerate(session.games.values(), 1)),
        own_tables=tuple(_first_with("r", (*map(_going_into, session.groups()), *own))),
        listed_tables=tuple(_going_to(session, x, None) for x in tables if not x.mine),
        menu=tuple(menu),
        shortcuts=(HISTORY, _RULES) if is_a_page else (HISTORY, preferences.SETTINGS, _RULES),
        alerts=alerts_about(claims),
    )


def alerts_about(claims: dict[str, list[str]]) -> tuple[Words, ...]:
    """For a host who is away from their tables. It takes `Session.claims_to_answer`."""
    return tuple(
        say("{name} asks for their seat at table {code}. Resume it to answer.", name=x, code=at)
        for at, names in claims.items()
        for x in names
    )


def _first_with(key: str, controls: Iterable[Control]) -> Iterator[Control]:
    return (each if n else replace(each, keys=(key,)) for n, each in enumerate(controls))


def _going_into(group: Group) -> Control:
    record = group.record
    return Control(Verbatim(record.name), c.JoinGroup(record.invitation), detail=say("your group"))


def _box(number: int, game: AnyGame) -> Box:
    keys = (str(number % 10),) if number <= 10 else ()
    quick, new = (
        say("{game} against bots", game=game.name),
        say("Open a {game} table", game=game.name),
    )
    seats = say("{least} to {most} players", least=game.seats[0], most=game.seats[-1])
    return Box(
        game,
        Control(quick, c.QuickStart(game.key), keys=keys, help=game.about),
        Control(new, c.New(game.key), keys=keys, detail=seats, help=game.about),
    )


def _going_to(session: Session, table: Listing, claimed: list[str] | None) -> Control:
    game, names = session.games[table.game].name, joined(", ", table.names)
    detail: Words = names
    if claimed:
        detail = say("a seat is asked for: {names}", names=joined(", ", claimed))
    elif table.status == "over":
        detail = say("finished: {names}", names=names)
    elif table.status == "playing" and not table.mine:
        detail = say("playing: {names}", names=names)
    label = say("Resume {game}", game=game)
    if not table.mine:
        label = say("Join {code} {game}", code=table.code, game=game)
    elif session.invitation:
        label = say("Resume {code} {game}", code=table.code, game=game)
    return Control(label, c.Join(table.code), detail=detail)


def _how_to_begin(session: Session) -> Words:
    with suppress(Refusal):  # The lobby shows even if the journal cannot be read.
        if any(each.seats for each in session.history()):
            return say("Press a game's number to play it against bots.")
    return say("New here? Press a game's number to learn it against bots.")
