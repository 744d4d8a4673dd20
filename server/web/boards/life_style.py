"""Life Style on a page: a ranking made by tapping, and a scoring that stays to be talked about."""

import re
from collections.abc import Sequence
from typing import ClassVar

from gamenight.engine.clock import Clock
from gamenight.engine.life_style import guide, insight, narration
from gamenight.engine.life_style import model as m
from gamenight.engine.life_style import view as v
from gamenight.engine.life_style.cards import Picture
from gamenight.engine.life_style.draft import Draft
from gamenight.engine.play.table_menus import DESCRIBE
from gamenight.engine.play.view import MatchView
from gamenight.engine.story import Line
from gamenight.server.web.boards.board import Board

Match = MatchView[v.View, m.Action]

_SHOW_SECONDS = 4.5
"""How long the stylesheet takes to turn the markers and move the figures."""
_WATCHERS_LINGER = 5
_KEPT_DRAFT = re.compile(r"(?!.*(\w).*\1.*/.*/)([A-D]{0,4})/([A-D]?)/([1-4]?)")


class LifeStyleBoard(Board[v.View, m.Action]):
    template: ClassVar[str] = "life_style.html"
    recap_template: ClassVar[str] = "life_style_recap.html"
    describe = DESCRIBE
    m, insight, narration = m, insight, narration

    def __init__(self, match: Match, clock: Clock) -> None:
        super().__init__(match, clock)
        between_rounds = isinstance(self.view.phase, v.Choosing) and self.view.results
        self.scored = self.view.results[-1] if between_rounds else None
        """The round just scored, which stays on the page while people talk about it."""
        self.fresh = False
        """Whether that scoring happened while this page looked on."""
        self._scored_at = float("-inf")
        self._looking_at: int | None = None
        self._start_afresh()

    @property
    def step(self) -> object:
        view = self.view
        turned = view.phase.turned if isinstance(view.phase, v.Turning) else ""
        return self.match.id, view.seat, view.round, type(view.phase).__name__, turned

    def move_to(self, match: Match) -> None:
        before, step = self.view, self.step
        super().move_to(match)
        if step != self.step:
            self._start_afresh()
        if len(self.view.results) > len(before.results):
            self.scored, self._scored_at, self.fresh = (
                self.view.results[-1],
                self._clock.now(),
                True,
            )

    def advance(self) -> float | None:
        view, since = self.view, self._clock.now() - self._scored_at
        for seconds in (_SHOW_SECONDS, _SHOW_SECONDS + _WATCHERS_LINGER * (view.seat is None)):
            if self.scored and since < seconds:
                return seconds - since
        if guide.moves_on(view, by_a_person=self.match.is_led_by_a_person(view.candidate)):
            self.scored = None
        return None

    @property
    def turning(self) -> bool:
        return bool(self.scored) and self._clock.now() - self._scored_at < _SHOW_SECONDS

    @property
    def lingering(self) -> bool:
        drawing = isinstance(self.view.phase, v.Choosing) and self.match.actions
        return bool(self.scored) and (self.turning or not drawing)

    def skip(self) -> None:
        self.scored = None

    def skip_to(self, the_scores: bool) -> None:
        self._scored_at, self.fresh = float("-inf"), False
        self.scored = self.scored if the_scores else None

    def moved(self, action: m.Action) -> None:
        self.scored = None

    @property
    def pictures(self) -> Sequence[Picture]:
        return self.view.phase.pictures if isinstance(self.view.phase, v.Spread) else ()

    @property
    def looked_back_at(self) -> int:
        return len(self.view.results) - 1 if self._looking_at is None else self._looking_at

    def look_back_at(self, number: int) -> None:
        self._looking_at = number

    # The draft. Each tap says what it wants, so one that comes twice changes nothing more.

    def _start_afresh(self) -> None:
        self.draft = Draft(self.view.advanced and self.view.seat not in (None, self.view.candidate))
        if mine := self.locked_in:
            self.draft = Draft(self.draft.advanced, mine.order, mine.favourite, mine.joker)

    @property
    def locked_in(self) -> m.Place | None:
        if self.match.guess:
            return m.Place(self.match.guess)
        phase = self.view.phase
        return phase.mine if isinstance(phase, v.Placing) and not self.match.shared else None

    @property
    def drafting(self) -> bool:
        asked = isinstance(self.view.phase, v.Placing) and bool(self.match.actions)
        asked = asked or (self.match.open_guess is not None and bool(self.draft.order))
        return asked and not (self.locked_in and self.locked_in == self.draft.placement)

    def rank(self, letter: str) -> None:
        if letter not in self.draft.order:
            self.draft.order += letter

    def take_back(self, letters: str) -> None:
        self.draft.order = "".join(each for each in self.draft.order if each not in letters)

    def favour(self, letter: str | None) -> None:
        self.draft.favourite = letter

    def put_joker(self, place: int | None) -> None:
        self.draft.joker = place

    @property
    def draft_to_keep(self) -> str:
        draft = self.draft
        kept = f"{draft.order}/{draft.favourite or ''}/{draft.joker or ''}"
        return kept if self.drafting and draft.order and not self.match.shared else ""

    def restore_draft(self, draft: str) -> None:
        if found := _KEPT_DRAFT.fullmatch(draft):
            self.draft.order = found[2]
            if self.draft.advanced:
                self.draft.favourite, self.draft.joker = (
                    found[3] or None,
                    int(found[4] or 0) or None,
                )

    # Words

    @property
    def heading(self) -> str:
        return guide.heading(self.view, self.scored)

    @property
    def spotlight(self) -> Line:
        return guide.spotlight(self.view, self.scored)

    @property
    def hint(self) -> Line:
        return (guide.SCORING_HINT,) if self.scored else super().hint

    @property
    def prompt(self) -> Line:
        if self.scored:
            return guide.looking_back(self.match.turn, self.scored, turning=self.turning)
        if self.drafting:
            return guide.drafting(self.view, self.draft, replacing=bool(self.locked_in))
        return super().prompt
