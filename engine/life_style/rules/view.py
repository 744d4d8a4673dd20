"""All that a seat may know. The secrets are other people's placements and the backs of cards."""

from math import ceil

from msgspec import Struct

from gamenight.engine.game.codec import Tagged
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.cards import Picture, Question
from gamenight.engine.life_style.rules.rules import planned_rounds


class Choosing(Tagged, frozen=True):
    piles: tuple[int, int]
    face_up: tuple[Question | None, Question | None]


class Spread(Tagged, frozen=True):
    """A phase with a question and pictures on the table."""

    question: Question
    pictures: tuple[Picture, ...]


class Keeping(Spread, frozen=True): ...


class Turning(Spread, frozen=True):
    turned: str


class Placing(Spread, frozen=True):
    locked: tuple[int, ...]
    skipped: tuple[int, ...]
    mine: m.Place | None


class Revealing(Spread, frozen=True):
    shown: tuple[m.Shown, ...]
    skipped: tuple[int, ...]
    mine: m.Place | None
    together: bool = False
    called: int | None = None
    explained: tuple[int, ...] = ()


class Over(Tagged, frozen=True):
    winners: tuple[int, ...]


Phase = Choosing | Keeping | Turning | Placing | Revealing | Over


class View(Struct, frozen=True):
    seat: int | None
    advanced: bool
    finish: int
    round: int
    last_round: int | None
    candidate: int
    figures: tuple[int, ...]
    phase: Phase
    results: tuple[m.Result, ...]
    story: tuple[m.StoryLine, ...]
    meaning: str = ""
    """What the candidate has said of the pictures."""
    passed: bool = False
    """Whether the candidate has passed on a question in this round."""
    picked: int | None = None
    """Whom the host has picked as the next round's candidate."""

    @property
    def is_crowded(self) -> bool:
        return len(self.figures) > m.SMALL_TABLE

    @property
    def track(self) -> int:
        """How many fields are worth drawing: a short game ends far from the finish."""
        if self.last_round is None:
            return self.finish
        guesses = self.last_round - self.last_round // len(self.figures)
        likely = max(guesses * (3 if self.advanced else 2), max(self.figures) + 2)
        return min(self.finish, 5 * ceil(likely / 5))


def view(state: m.State, seat: int | None) -> View:
    return View(
        seat=seat,
        advanced=state.options.advanced,
        finish=state.options.finish,
        round=state.round,
        last_round=planned_rounds(state),
        candidate=state.candidate,
        figures=state.figures,
        phase=_phase(state, seat),
        results=state.results,
        story=state.story,
        meaning=state.meaning,
        passed=state.passed,
        picked=state.picked,
    )


def _phase(state: m.State, seat: int | None) -> Phase:
    match state.phase:
        case m.Choosing():
            return Choosing(state.piles, state.face_up)
        case m.Keeping(question, cards):
            return Keeping(question, tuple(card.front for card in cards))
        case m.Turning(question, cards, turned):
            return Turning(question, tuple(card.front for card in cards), turned)
        case m.Placing(question, pictures, placed, skipped):
            mine = None if seat is None else placed.get(seat)
            return Placing(question, pictures, tuple(sorted(placed)), skipped, mine)
        case m.Revealing(question, pictures, placed, skipped, shown, together, called, explained):
            mine = None if seat is None else placed.get(seat)
            return Revealing(question, pictures, shown, skipped, mine, together, called, explained)
        case m.Over(winners):
            return Over(winners)


def is_secret(view: View) -> bool:
    return isinstance(view.phase, Placing)
