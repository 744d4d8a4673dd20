"""A finished game as one screen or page steps through it: each move in turn, then the ending."""

from gamenight.engine.game.controls import Control
from gamenight.engine.game.presenter import AnyPresenter
from gamenight.engine.game.scene import Medium
from gamenight.engine.session.replay import Replay
from gamenight.engine.session.screen import RECAP, GoToStep, ReplayScreen
from gamenight.engine.session.session import Session
from gamenight.engine.words.message import Words, joined, say, say_in

_A_LEAP = 10


class ShownReplay:
    def __init__(self, session: Session, replay: Replay, medium: Medium, step: int = 0) -> None:
        self.replay, self._session, self._medium = replay, session, medium
        self._erasures = session.services.journal.erasures
        self.last_step = len(replay)
        self.step = self._within_the_game(step)
        self.presenter = self._afresh()
        (first, _), *others = replay.landmarks() or [(say("The start"), 0)]
        self._marks = ((first, 0), *others, (say("The end"), len(replay)))
        """Each chapter and then the ending, with their steps."""

    def screen(self) -> ReplayScreen:
        presenter, at_the_end = self.presenter, self.step == self.last_step
        shown = sum(step <= self.step for _, step in self._marks) - 1
        return ReplayScreen(
            name="replay",
            title=joined(" · ", (say("Replay"), self.replay.game.name)),
            prompt=presenter.winners().words if at_the_end else presenter.caption(),
            controls=self._buttons(at_the_end),
            shortcuts=self._keys(),
            replay=self.replay,
            presenter=presenter,
            scene=presenter.scene(ending=at_the_end),
            step=self.step,
            at_the_end=at_the_end,
            jumps=tuple(
                Control(label, GoToStep(step), chosen=number == shown)
                for number, (label, step) in enumerate(self._marks)
            ),
        )

    def _buttons(self, at_the_end: bool) -> tuple[Control, ...]:
        stepping = say_in("key", "step")
        back = Control(say("Back"), GoToStep(max(0, self.step - 1)), keys=("left",), verb=stepping)
        if at_the_end:
            return back, Control(say("Again"), GoToStep(0))
        keys, ahead = ("right", "space", "enter"), GoToStep(self.step + 1)
        on = Control(say("Next"), ahead, keys=keys, verb=stepping, weight="main")
        return back, Control(say("To the end"), GoToStep(self.last_step)), on

    def _keys(self) -> tuple[Control, ...]:
        def going(key: str, step: int, verb: Words | None = None) -> Control:
            return Control(say("Jump to"), GoToStep(step), keys=(key,), verb=verb)

        steps, leap = [step for _, step in self._marks], say_in("key", "chapter")
        return (
            going("up", max((x for x in steps if x < self.step), default=0), leap),
            going("down", min((x for x in steps if x > self.step), default=self.step), leap),
            going("pageup", self.step - _A_LEAP),
            going("pagedown", self.step + _A_LEAP),
            going("home", 0, say_in("key", "start or end")),
            going("end", self.last_step, say_in("key", "start or end")),
            RECAP,
        )

    def catch_up(self) -> float | None:
        """Returns how soon there is more to show. Raises `Refusal` if the game has been erased."""
        if self._erasures != (erasures := self._session.services.journal.erasures):
            self.replay = self._session.replay(self.replay.summary.id)
            self.presenter, self._erasures = self._afresh(), erasures
        return self.presenter.advance()

    def go_to(self, step: int) -> None:
        """One step forward is acted out."""
        earlier, self.step = self.step, self._within_the_game(step)
        if self.step == earlier + 1:
            self.presenter.skip()
            self.presenter.follow(self.replay.match_view(min(self.step, self.last_step - 1)))
        elif self.step != earlier:
            self.presenter = self._afresh()

    def _within_the_game(self, step: int) -> int:
        return max(0, min(self.last_step, step))

    def _afresh(self) -> AnyPresenter:
        match, session = (
            self.replay.match_view(min(self.step, self.last_step - 1)),
            self._session,
        )
        still = session.profile.reduced_motion
        return self.replay.game.presenter(match, self._medium, session.clock.now, still=still)
