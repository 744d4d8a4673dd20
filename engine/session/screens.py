"""The screens that one session has open, and what pressing their controls does.

Every front end holds one of these. It asks for the screens after each change, and hands back a
control. Confirmations and questions are asked here, so no front end can skip one.
"""

import dataclasses
from dataclasses import dataclass

from gamenight.engine import faults
from gamenight.engine.game.codec import SideAction
from gamenight.engine.game.controls import Close, Control, Open
from gamenight.engine.game.scene import Medium
from gamenight.engine.group.membership import MemberNameTaken
from gamenight.engine.session import commands as c
from gamenight.engine.session import dialogs, questions
from gamenight.engine.session.group_screen import group_screen
from gamenight.engine.session.lobby_screen import lobby_screen
from gamenight.engine.session.replay import Replay
from gamenight.engine.session.replay_screen import ShownReplay
from gamenight.engine.session.screen import GoToStep, OpenReplay, Screen, SkipAhead, Uncover
from gamenight.engine.session.session import NameNeeded, Session
from gamenight.engine.session.table_screen import ShownTable
from gamenight.engine.table.seating import NameTaken
from gamenight.engine.words.message import Words, say
from gamenight.engine.words.refusal import Refusal

HIT_A_BUG = say("That hit a bug, and cannot be shown. Every game is saved as it was.")
_BACK_TO_THE_GAME = (
    c.Arrival
    | c.SeatEveryone
    | c.CloseTables
    | c.GiveUpSeat
    | c.Leave
    | c.Pause
    | c.EndGame
    | c.Start
    | c.SkipSlow
    | SideAction
)
"""All dialogs close after these, so that what they did is in sight."""


@dataclass(eq=False)
class _Layer:
    """A dialog, which is made afresh at each change, a replay, or a question."""

    content: Open | ShownReplay | Screen
    about: c.Command | SideAction | None = None
    """For a question, the command that led to it."""


class Screens:
    def __init__(self, session: Session, medium: Medium) -> None:
        self.session, self.medium = session, medium
        self.table: ShownTable | None = None
        self.shown: tuple[Screen, ...] = ()
        """As of the last `catch_up`. The lobby or the table comes first, and the top one last."""
        self.refusal: Words | None = None
        """Why the last `catch_up` closed a screen, if it did."""
        self._layers: list[_Layer] = []
        self._in_group = session.in_group

    # What is shown

    def catch_up(self) -> float | None:
        """Make the screens for how things stand now. Returns how soon they change by themselves.

        If a game's bug keeps one from being made, the session goes back to what lay beneath it.
        """
        try:
            return self._catch_up()
        except Exception as error:
            if isinstance(error, Refusal) or not (
                self._layers or self.session.at_table or self.session.in_group
            ):
                raise
            faults.report("A screen", error)
        if self._layers:
            self._layers.clear()
        else:
            self.session.go_back(from_the_group=not self.session.at_table)
        soon, self.refusal = self.catch_up(), HIT_A_BUG
        return soon

    def _catch_up(self) -> float | None:
        self.follow_the_session()
        soon, self.refusal = list[float | None](), None
        if self.table:
            had_a_match = self.table.table.match is not None
            soon.append(self.table.catch_up(reading_the_chat=self.dialog == Open("chat")))
            if had_a_match and not self.table.table.match:
                self._close_what_belongs_to_the_match()
        beneath = group_screen if self.session.in_group else lobby_screen
        shown: list[Screen] = [
            self.table.screen() if self.table else beneath(self.session, self.medium)
        ]
        for depth, layer in enumerate(self._layers):
            try:
                if isinstance(layer.content, ShownReplay):
                    soon.append(layer.content.catch_up())
                shown.append(dataclasses.replace(self._screen_of(layer, shown[-1]), id=layer))
            except Refusal as refusal:  # What it was about has gone.
                self.refusal = refusal.words
                del self._layers[depth:]
        self.shown = tuple(shown)
        return min((each for each in soon if each is not None), default=None)

    def follow_the_session(self) -> None:
        """Going to another table or group, or to the lobby, closes all that was open."""
        at_table = self.session.at_table
        if at_table is not (self.table.at_table if self.table else None):
            self.table = ShownTable(self.session, self.medium) if at_table else None
            self._layers.clear()
        if self._in_group is not (in_group := self.session.in_group):
            self._in_group = in_group
            self._layers.clear()

    def dialog_over(self, opened: Open, beneath: Screen) -> Screen:
        return dialogs.dialog(opened, self.session, self.medium, self.table, beneath)

    @property
    def dialog(self) -> Open | None:
        """The top one, whatever is asked over it."""
        tops = (x.content for x in reversed(self._layers) if not isinstance(x.content, Screen))
        return top if isinstance(top := next(tops, None), Open) else None

    @property
    def asked_for(self) -> c.Join | c.New | c.JoinGroup | None:
        """What led to a question about their name that is still open."""
        about = (x.about for x in self._layers if isinstance(x.about, c.Join | c.New | c.JoinGroup))
        return next((x for x in about if not (isinstance(x, c.Join) and x.rejoin)), None)

    def _screen_of(self, layer: _Layer, beneath: Screen) -> Screen:
        match layer.content:
            case Open() as opened:
                return self.dialog_over(opened, beneath)
            case ShownReplay() as replay:
                return replay.screen()
            case question:
                return question

    def _close_what_belongs_to_the_match(self) -> None:
        if self._layers and self._layers[0].content in (Open("recap"), Open("menu")):
            self._layers.clear()

    # Controls

    def press(self, control: Control, text: str | None = None) -> object:
        """`text` is what was typed for its blank. Returns the command that was done, if one was."""
        self.follow_the_session()
        request = control.request
        if control.confirmation:
            self.ask(questions.confirmation(control))
        elif control.blank and text is None and not control.asks_why:
            self.ask(questions.for_text(control))
        elif control.step is not None:
            if self.table:
                self.table.use(control, text or "")
            self._close_the_questions()
        elif isinstance(request, c.Command | SideAction):
            return self._do(control.filled(text or ""), was_typed=control.blank is not None)
        elif callable(request):
            request(*([text] if control.blank else []))
            self._close_the_questions()
        else:
            self._go(request)
        return None

    def do(self, command: c.Command) -> None:
        """For what is asked for with no control, such as a table in a link."""
        self.follow_the_session()
        self._do(command, was_typed=False)

    def ask(self, question: Screen) -> None:
        self.follow_the_session()
        self._layers.append(_Layer(question))

    def open_replay(self, replay: Replay, step: int = 0) -> None:
        self.follow_the_session()
        self._layers.append(_Layer(ShownReplay(self.session, replay, self.medium, step)))

    def close_all(self) -> None:
        """It frees a replay now. Left to the collector, long games would hold up every table."""
        self._layers.clear()
        self.shown = self.shown[:1]

    def _do(self, command: c.Command | SideAction, *, was_typed: bool) -> object:
        question = questions.taking_over(self.session, command) if was_typed else None
        try:
            if not question:
                self.session.do(command)
        except NameNeeded as needed:
            question = questions.name_needed(needed)
        except MemberNameTaken as namesake:
            question = questions.member_name_taken(namesake)
        except NameTaken as taken:
            if not taken.table:
                raise
            question = questions.name_taken(taken)
        self._close_the_questions()
        if question:
            self._layers.append(_Layer(question, command))
            return None
        if isinstance(command, _BACK_TO_THE_GAME):
            self._layers.clear()
        return command

    def _go(self, request: object) -> None:
        replays = [x.content for x in self._layers if isinstance(x.content, ShownReplay)]
        match request:
            case Close(everything):
                del self._layers[0 if everything else -1 :]
            case Open("pictures"):  # They follow the game, so one key leads back to it.
                self._layers = [_Layer(request)]
            case Open(name):
                self._close_the_questions()
                if self.dialog and self.dialog.name == name:
                    self._layers[-1].content = request
                else:
                    self._layers.append(_Layer(request))
            case OpenReplay(match, at_the_end):
                replay = self.session.replay(match)
                if self.table:
                    self.table.note_having_seen(match)
                self.open_replay(replay, len(replay) if at_the_end else 0)
            case GoToStep(step) if replays:
                replays[-1].go_to(step)
            case Uncover() if self.table:
                self.table.uncover()
            case SkipAhead() if self.table and self.table.presenter:
                self.table.presenter.skip()

    def _close_the_questions(self) -> None:
        while self._layers and isinstance(self._layers[-1].content, Screen):
            self._layers.pop()
