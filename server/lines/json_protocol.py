"""The JSON protocol, version 2. docs/protocol.md is its manual."""

from collections.abc import Iterable
from functools import partial, reduce
from operator import or_

import msgspec

from gamenight.engine.game.codec import Request, SideAction, decoder, encode, with_named_fields
from gamenight.engine.game.controls import Control, Open, controls_in
from gamenight.engine.game.scene import Medium
from gamenight.engine.session import commands as c
from gamenight.engine.session import finished_games
from gamenight.engine.session.group_screen import group_screen
from gamenight.engine.session.lobby_screen import lobby_screen
from gamenight.engine.session.screen import Screen, TableScreen
from gamenight.engine.session.screens import Screens
from gamenight.engine.session.session import Session
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.languages import chosen
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import clean
from gamenight.server.lines import json_messages as m
from gamenight.server.lines.conversation import LineConversation
from gamenight.server.lines.json_groups import group_results, group_state
from gamenight.server.link import Link

_ABOUT_A_GROUP = c.NewGroup | c.JoinGroup | c.CloseGroup | c.StepAway | c.InAGroup | c.ForAClass


class JsonConversation(LineConversation):
    def __init__(self, link: Link, session: Session, arrival: c.Command | None = None) -> None:
        super().__init__(link, session, arrival)
        self.screens = Screens(session, Medium.PROGRAM)
        self._language = ENGLISH
        """Only this client's own asking changes it, whatever its shell or its profile says."""

    def greet(self) -> None:
        self.session.is_named = True  # A program cannot be asked, so a cut name has to do.
        self._send(m.Hello(m.PROTOCOL, self.session.player.rejoin_code))
        if self._arrival:
            try:
                self._do(self._arrival)
            except Refusal as refusal:
                self.refuse(refusal.words)

    def hear(self, line: bytes) -> None:
        if not line:
            return
        at_table = self.session.at_table
        side_actions = at_table.table.game.side_actions if at_table else ()
        try:
            self._do(decoder(reduce(or_, side_actions, m.Sent)).decode(line))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Refusal(f"That is not a valid message: {clean(str(error))[:200]}") from None

    def refuse(self, why: Words) -> None:
        self._send(m.Error(self._language.text(why)))

    def report(self) -> None:
        if not (self.session.at_table or self.session.in_group):
            return
        self.screens.catch_up()
        if why := self.screens.refusal:
            self.refuse(why)
        if isinstance(screen := self.screens.shown[0], TableScreen):
            self._send(self._state(screen))
        elif self.session.in_group:
            self._send_the_group()

    def _send_the_group(self) -> None:
        in_group = self.session.group_that_it_is_in()
        screen = group_screen(self.session, Medium.PROGRAM)
        offer = self._offer(_allowed(self.screens, screen.every_control()))
        self._send(group_state(in_group, self._language.text(screen.prompt), *offer))

    def _do_in_a_group(self, command: c.Command) -> None:
        """However many changes it makes, it has one answer, and a state if it ends at a table."""
        self._do_without_reports(partial(self.session.do, command))
        self._send_the_group() if self.session.in_group else self._send(m.Done())
        if self.session.at_table:
            self.report()

    def _do(self, request: m.Sent | SideAction) -> None:
        session = self.session
        match request:
            case m.Act(action):
                if not session.at_table:
                    raise Refusal(say("You are not at a table."))
                session.act(msgspec.convert(action, session.at_table.table.game.action_type))
            case m.Tables():
                self._send(m.TableList(session.tables(), *self._offer(_in_the_lobby(self.screens))))
            case m.History():
                self._send(m.GameList(session.history()))
            case m.Group():
                self._send_the_group()
            case m.Results():
                self._send(group_results(session.group_that_it_is_in(), self._language))
            case _ if isinstance(request, _ABOUT_A_GROUP):
                self._do_in_a_group(request)
            case m.Replay(match):
                replay = session.replay(match)
                story = [self._language.text(line, replay.names) for line in replay.story()]
                facts = finished_games.recap(session, match).each
                recap = {self._language.text(heading): fact for heading, fact in facts}
                self._send(m.FinishedGame(story, with_named_fields(replay.view(-1)), recap))
            case c.SetPreferences({"language": str(code)}) if session.allows(request):
                self._language = chosen(code) or ENGLISH
                session.do(request)
                self._send(m.Done())
            case _:
                session.do(request)
                if isinstance(request, c.Personal) or not session.at_table:
                    self._send(m.Done())

    def _send(self, message: m.Received) -> None:
        self.link.write(encode(message) + b"\n")

    def _offer(self, allowed: list[Control]) -> tuple[list[Request], list[m.Question]]:
        """The commands, and what a person would be asked before some of them."""
        questions = [
            m.Question(each.request, self._language.text(each.confirmation.question))
            for each in allowed
            if each.confirmation
        ]
        return [each.request for each in allowed], questions

    def _state(self, screen: TableScreen) -> m.TableState:
        assert self.screens.table
        table, match, menus = screen.table, screen.table.match, self.screens.table.menus
        text = partial(self._language.text, names=table.names)
        commands, confirmations = self._offer(sendable(self.screens))
        return m.TableState(
            table=table.code,
            version=table.version,
            seat=table.seat,
            status=table.status,
            view=with_named_fields(table.game.for_programs(match.view) if match else {}),
            actions=match.actions if match else (),
            winners=match.winners if match else (),
            game=table.game.key,
            waiting=table.waiting,
            players=[m.Player(x.name, x.bot, x.away, x.host) for x in table.seats],
            paused=table.paused,
            chat=table.chat,
            notice=text(table.notice),
            reactions=table.reactions,
            readied=match.readied if match else None,
            wins=table.wins,
            guessing_along=[m.Points(*each) for each in table.watchers_points],
            watchers=table.watchers,
            left_standing=table.left_standing,
            settings={text(each.label): text(each.value) for each in menus.settings.all()},
            prompt=text(screen.prompt),
            hint=text(screen.hint if table.status == "playing" else None),
            commands=commands,
            confirmations=confirmations,
        )


def sendable(screens: Screens) -> list[Control]:
    """Of a table's controls, those that a program may send now."""
    screen, shown = screens.shown[0], screens.table
    if not shown:
        return _in_the_lobby(screens)
    controls = _with_dialogs(
        screens, screen, "menu", *([] if shown.table.chat_is_off else ["chat"])
    )
    if shown.table.status == "over" and shown.table.hosting:  # It need not reopen the table first.
        controls += controls_in(shown.menus.waiting_room())
    return _allowed(screens, (x for x in controls if not isinstance(x.request, c.SetPreferences)))


def _in_the_lobby(screens: Screens) -> list[Control]:
    lobby = lobby_screen(screens.session, Medium.PROGRAM)
    return _allowed(screens, _with_dialogs(screens, lobby, "history", "settings"))


def _with_dialogs(screens: Screens, screen: Screen, *names: str) -> list[Control]:
    """A program opens no dialog, so it is given their controls at once."""
    dialogs = (screens.dialog_over(Open(name), screen) for name in names)
    return [control for each in (screen, *dialogs) for control in each.every_control()]


def _allowed(screens: Screens, controls: Iterable[Control]) -> list[Control]:
    once = {each.request: each for each in controls if isinstance(each.request, Request)}
    return [each for each in once.values() if each.blank or screens.session.allows(each.request)]
