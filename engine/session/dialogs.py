"""The dialogs that open over the lobby, a table or a replay, by their names."""

from collections.abc import Iterator

from msgspec.structs import replace

from gamenight.engine.game.controls import Control, Entry, Open
from gamenight.engine.game.scene import Medium
from gamenight.engine.game.story import Chapter
from gamenight.engine.session import commands as c
from gamenight.engine.session import (
    finished_games,
    group_dialogs,
    preferences,
    prompts,
    table_menus,
    ways_in,
)
from gamenight.engine.session.group_menus import INVITE, KEEP_AS_A_GROUP, GroupMenus
from gamenight.engine.session.screen import (
    Facts,
    OpenReplay,
    Prose,
    QrCode,
    ReplayScreen,
    Screen,
    TableScreen,
)
from gamenight.engine.session.session import Session
from gamenight.engine.session.table_screen import ON_A_PHONE, ShownTable
from gamenight.engine.words.message import Verbatim, Words, joined, say
from gamenight.engine.words.refusal import Refusal

_QR_CODE = Control(say("Show the QR code"), Open("qr"), keys=("z",))
_REJOIN_CODE = Control(ways_in.REJOIN_CODE, Open("code"), keys=("r",))
_SPRITES = say(
    "The sprites in the pictures are Twemoji, copyright Twitter, Inc. and other contributors, "
    "under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/). "
    "They are scaled and set into scenes."
)


def dialog(
    opened: Open, session: Session, medium: Medium, shown: ShownTable | None, beneath: Screen
) -> Screen:
    match name := opened.name:
        case "history":
            return finished_games.history_screen(session)
        case "settings":
            menu = preferences.of_the_terminal(session)
            return Screen(name=name, title=preferences.SETTINGS.label, menu=menu)
        case "code":
            code, *advice = ways_in.way_back(session)
            return Screen(
                name=name, title=ways_in.REJOIN_CODE, parts=(Chapter(code, tuple(advice)),)
            )
        case "recap" if isinstance(beneath, TableScreen | ReplayScreen) and beneath.presenter:
            presenter = beneath.presenter
            if isinstance(beneath, ReplayScreen):
                presenter = beneath.replay.game.presenter(beneath.replay.match_view(-1))
            facts = finished_games.recap(session, presenter.match.id)
            return Screen(name=name, title=say("Recap"), parts=(facts, *presenter.recap()))
        case _ if session.in_group and name in group_dialogs.NAMES:
            return group_dialogs.dialog(opened, session, session.in_group)
        case "invite" if session.in_group and not shown:
            code_of_it, ways = QrCode(ways_in.group_link(session)), ways_in.to_the_group(session)
            has_a_code = medium is Medium.PAGE and code_of_it.link
            to_scan = [_QR_CODE] if medium is Medium.TERMINAL and code_of_it.link else []
            parts = (code_of_it, ways) if has_a_code else (ways,)
            controls = tuple(replace(x, verb=x.label) for x in to_scan)
            return Screen(name=name, title=INVITE.label, parts=parts, controls=controls)
        case "qr" if session.in_group:
            return Screen(
                name=name, title=INVITE.label, parts=(QrCode(ways_in.group_link(session)),)
            )
        case _ if shown:
            return _at_a_table(name, shown, medium)
        case "rules" if session.in_group:
            game = session.in_group.group.game
            return Screen(name=name, title=game.name, parts=(Prose(game.rules),))
        case "rules" | "page":
            return _rules_on_the_shelf(session, opened.leaf)
    return Screen(name=name, title=beneath.title)


def _rules_on_the_shelf(session: Session, leaf: int | None) -> Screen:
    games = list(session.games.values())
    pages: list[tuple[Words, Words]] = [(game.name, game.rules) for game in games]
    heading = joined(" ", ("#", say("Credits")))
    credits = joined("\n\n", (heading, *(game.credit for game in games), _SPRITES))
    pages.append((say("Credits"), credits))
    if leaf is not None and leaf in range(len(pages)):
        return Screen(name="page", title=pages[leaf][0], parts=(Prose(pages[leaf][1]),))
    menu = tuple(Control(title, Open("page", n)) for n, (title, _) in enumerate(pages))
    return Screen(name="rules", title=say("Rules"), menu=menu)


def _at_a_table(name: str, shown: ShownTable, medium: Medium) -> Screen:
    session, table = shown.session, shown.table
    match name:
        case "menu":
            title, prompt = say("Table {code}", code=table.code), prompts.watching(table)
            if medium is Medium.TERMINAL:  # Its dialogs hide the table.
                title, prompt = say("Menu"), joined(" · ", (table.game.name, prompt))
            return Screen(name=name, title=title, prompt=prompt, menu=tuple(_menu(shown, medium)))
        case "chat":
            if table.chat_is_off:
                raise Refusal(say("A leader has switched the chat off."))
            controls = (*table_menus.REACTIONS, table_menus.SAY)
            return Screen(name=name, title=say("Chat"), controls=controls)
        case "rules":
            return Screen(name=name, title=table.game.name, parts=(Prose(shown.rules_page),))
        case "invite" | "qr":
            code, facts = (
                QrCode(ways_in.qr_link(session, table)),
                ways_in.invitation(session, table),
            )
            parts: tuple[QrCode | Facts, ...] = (code,) if name == "qr" else (facts,)
            parts = (code, facts) if medium is Medium.PAGE else parts
            return Screen(name=name, title=INVITE.label, parts=parts)
        case "pictures":
            caption = say("It follows the game, and you keep your seat here.")
            code = QrCode(ways_in.pictures_link(session), caption)
            return Screen(name=name, title=ON_A_PHONE.label, parts=(code,))
    return Screen(name=name, title=table.game.name)


def _menu(shown: ShownTable, medium: Medium) -> Iterator[Entry]:
    session, in_a_terminal = shown.session, medium is Medium.TERMINAL
    if not medium.has_pictures:  # Elsewhere these lie on the game's own cards.
        yield from shown.menus.getting_ready()
    yield Control(say("How to play") if in_a_terminal else say("Rules"), Open("rules"), keys=("?",))
    if session.invitation:
        yield INVITE
    if in_a_terminal and ways_in.qr_link(session, shown.table):
        yield _QR_CODE
    if in_a_terminal and ways_in.pictures_link(session):
        yield ON_A_PHONE
    if session.invitation:
        yield _REJOIN_CODE
    if last := shown.last_game:
        request = OpenReplay(last.summary.id, at_the_end=True)
        yield Control(finished_games.last_game(last), request, keys=("v",))
    if (in_group := session.in_group) and in_group.member:
        name = Verbatim(in_group.group.record.name)
        yield Control(say("Back to the group"), c.StepAway(), detail=name)
        yield from (replace(each, keys=()) for each in GroupMenus(session).looking_back())
    elif shown.table.games and session.allows(KEEP_AS_A_GROUP.request):
        yield KEEP_AS_A_GROUP
    yield from (finished_games.HISTORY, preferences.own_language(session))
    yield preferences.own_theme(session) if medium.is_a_page else preferences.SETTINGS
    yield from shown.menus.any_time()
