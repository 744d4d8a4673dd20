"""Life Style's board: which widgets are on screen in each phase, and what the keys do."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding

from gamenight.engine.life_style import guide
from gamenight.engine.life_style import model as m
from gamenight.engine.life_style import view as v
from gamenight.engine.life_style.cards import Picture, symbol_of
from gamenight.engine.life_style.draft import Draft
from gamenight.engine.play import commands as c
from gamenight.engine.play.table_menus import DESCRIBE
from gamenight.engine.play.view import MatchView
from gamenight.engine.story import Line
from gamenight.engine.words.refusal import Refusal
from gamenight.tui.dialogs.entries import carry_out
from gamenight.tui.dialogs.slides import Slides
from gamenight.tui.frame.theme import GOOD, WARM
from gamenight.tui.life_style import how_to
from gamenight.tui.life_style.cards import ORDINALS, Card, Cards, marker
from gamenight.tui.life_style.draft import DraftRow, Slots
from gamenight.tui.life_style.earlier_rounds import EarlierRounds
from gamenight.tui.life_style.ending import Ending
from gamenight.tui.life_style.piles import Piles
from gamenight.tui.life_style.question import Asked, QuestionView
from gamenight.tui.life_style.reveal import DONE, DROPPED, Reveal, RevealView
from gamenight.tui.life_style.track import Standing, Track
from gamenight.tui.terminal.canvas import Span
from gamenight.tui.widgets.board import Board
from gamenight.tui.widgets.key_bar import Key

Match = MatchView[v.View, m.Action]

_WATCHERS_LINGER = 3
_NUMBERS = "12345"


class LifeStyleBoard(Board[v.View, m.Action, int]):
    """Its frames are the steps of a scoring."""

    PALETTE, HELP = WARM, how_to.HELP
    BINDINGS: ClassVar = [
        *(Binding(str(pile), f"draw({pile})", "draw a question") for pile in (1, 2)),
        *(Binding(key, f"put_back({at})", "put back") for at, key in enumerate(_NUMBERS)),
        Binding("enter", "go_on", "go on"),
        Binding("enter", "ready", "play these"),
        Binding("enter", "lock_in", "lock in"),
        *(Binding(key, f"turn_over({at})", "turn over") for at, key in enumerate("abcd")),
        *(Binding(key, f"rank({at})", "rank") for at, key in enumerate("abcd")),
        *(Binding(str(place), f"joker({place})", "joker") for place in (1, 2, 3, 4)),
        Binding("backspace", "undo", "undo"),
        Binding("m", "describe", "they mean…"),
        Binding("z", "zoom", "zoom"),
        Binding("l", "look_back", "look back"),
        Binding("space", "go_on", show=False),
        Binding("enter", "draw(1)", show=False),
        Binding("enter,space", "pick_lit", show=False),
        Binding("left,up", "move(-1)", show=False),
        Binding("right,down", "move(1)", show=False),
    ]

    def __init__(self, match: Match, act: Callable[[m.Action], None]) -> None:
        super().__init__(match, act)
        self._question, self._piles, self._cards = QuestionView(), Piles(), Cards()
        self._slots, self._reveal, self._track = DraftRow(), RevealView(), Track()
        self._ending = Ending()

    def compose(self) -> ComposeResult:
        yield from (self._question, self._piles, self._cards, self._slots)
        yield from (self._reveal, self._track, self._ending)

    # Following the game

    def start_from(self, match: Match) -> None:
        super().start_from(match)
        between_rounds = isinstance(self.view.phase, v.Choosing) and self.view.results
        self._scored = self.view.results[-1] if between_rounds else None
        """The round just scored, which stays on screen while people talk about it."""
        self._start_afresh()

    def move_to(self, match: Match) -> None:
        before, view = self.view, match.view
        unfinished = self._drafting and self._draft.order and not self._locking_in
        super().move_to(match)
        if _step(before) != _step(view):
            if unfinished:
                self.app.too_late("Too late for that order: the game has gone on.")
            self._start_afresh()
        if len(view.results) > len(before.results):
            self._scored = view.results[-1]
            self._queue_scoring(self._scored)

    def advance(self) -> None:
        super().advance()
        by_a_person = self.match.is_led_by_a_person(self.view.candidate)
        if self.animation.frame is None and guide.moves_on(self.view, by_a_person=by_a_person):
            self._scored = None

    @property
    def lingering(self) -> bool:
        playing = self.animation.frame is not None
        return self._scored is not None and (playing or not self._asked_in(v.Choosing))

    def _start_afresh(self) -> None:
        view = self.view
        self._cursor: int | None = None
        self._locking_in = False
        self._draft = Draft(view.advanced and view.seat not in (None, view.candidate))
        if mine := self._locked_in:
            self._draft = Draft(self._draft.advanced, mine.order, mine.favourite, mine.joker)

    def _queue_scoring(self, result: m.Result) -> None:
        if not self.still:
            furthest = max(abs(score.end - score.start) for score in result.scores)
            for step in range(DROPPED + furthest + 1):
                self.animation.add(step, (0.7 if step <= DROPPED else 0.22))
        if self.view.seat is None and not self.match.replayed:
            self.animation.add(DONE, _WATCHERS_LINGER)

    def _asked_in(self, phase: type[v.Choosing | v.Spread]) -> bool:
        guessing_along = self.match.open_guess is not None
        return isinstance(self.view.phase, phase) and (bool(self.match.actions) or guessing_along)

    @property
    def _locked_in(self) -> m.Place | None:
        """A shared terminal never shows a placement again."""
        if self.match.guess:
            return m.Place(self.match.guess)
        phase = self.view.phase
        return phase.mine if isinstance(phase, v.Placing) and not self.match.shared else None

    @property
    def _drafting(self) -> bool:
        as_locked_in = self._locked_in is not None and self._locked_in == self._draft.placement
        begun = self.view.seat is not None or bool(self._draft.order)
        return self._asked_in(v.Placing) and begun and not as_locked_in

    @property
    def _pictures(self) -> Sequence[Picture]:
        if self._scored:
            return self._scored.pictures
        return self.view.phase.pictures if isinstance(self.view.phase, v.Spread) else ()

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.animation.frame is not None:
            return False
        match action:
            case "draw":
                return self._asked_in(v.Choosing)
            case "go_on":
                return self._scored is not None
            case "look_back":
                return bool(self.view.results)
            case "describe":
                return not self._scored and self.app.connection.allows(DESCRIBE.command)
            case "zoom":
                return bool(self._pictures)
            case _ if self._scored:
                return False
            case "put_back":
                return self._asked_in(v.Keeping)
            case "ready" | "turn_over":
                return self._asked_in(v.Turning)
            case "lock_in" | "rank" | "undo":
                return self._asked_in(v.Placing)
            case "joker":
                return self._asked_in(v.Placing) and self._draft.advanced
            case _:
                return self._asked_in(v.Spread) and not self._asked_in(v.Revealing)

    def footer_keys(self) -> list[Key]:
        """Keys that would do nothing yet are not listed."""
        draft, ranking = self._draft, "guess along" if self.view.seat is None else "rank"
        labels = {
            "lock_in": "lock in" if draft.placement and self._drafting else "",
            "rank": "favourite" if draft.ranked and draft.advanced else ranking,
            "describe": "they mean…" * isinstance(self.view.phase, v.Turning),
            "joker": "joker" if draft.ranked else "",
            "undo": "undo" if draft.order else "",
        }
        keys = (
            key._replace(label=labels.get(key.action, key.label)) for key in super().footer_keys()
        )
        return [key for key in keys if key.label]

    def action_draw(self, pile: m.Pile) -> None:
        self.act(m.PickPile(pile))
        self._scored = None

    def action_go_on(self) -> None:
        self._scored = None

    def action_put_back(self, at: int) -> None:
        self.act(m.PutBack(at + 1))

    def action_turn_over(self, at: int) -> None:
        self.act(m.TurnOver(m.LETTERS[at]))

    def action_ready(self) -> None:
        self.act(m.Ready())

    def action_rank(self, at: int) -> None:
        self._draft.pick(m.LETTERS[at])
        self._locking_in = False

    def action_joker(self, place: int) -> None:
        self._draft.toggle_joker(place)

    def action_undo(self) -> None:
        self._draft.undo()

    def action_move(self, by: int) -> None:
        self._cursor = 0 if self._cursor is None else (self._cursor + by) % len(self._pictures)

    def action_pick_lit(self) -> None:
        if self._cursor is None:
            if isinstance(self.view.phase, v.Keeping):
                raise Refusal("Pick a picture first: by its key, the arrows or the mouse.")
        elif isinstance(self.view.phase, v.Keeping):
            self.action_put_back(self._cursor)
        elif isinstance(self.view.phase, v.Turning):
            self.action_turn_over(self._cursor)
        else:
            self.action_rank(self._cursor)

    def action_lock_in(self) -> None:
        if placement := self._draft.placement:
            guess = c.Guess(placement.order)
            self.app.connection.do(guess) if self.view.seat is None else self.act(placement)
            self._locking_in = True
            if self.match.shared:
                self._start_afresh()
        elif self._cursor is not None:
            self.action_rank(self._cursor)
        elif self._draft.ranked:
            raise Refusal("One more letter first: your own favourite.")
        else:
            raise Refusal("Place all four pictures first, by typing their letters.")

    def action_describe(self) -> None:
        carry_out(self.app, DESCRIBE)

    def action_look_back(self) -> None:
        self.app.open(EarlierRounds(lambda: (self.view, self.roster)))

    def action_zoom(self) -> None:
        slides = [(p.art, f"{symbol_of(p)} {x}  {p.caption}") for x, p in _labelled(self._pictures)]
        self.app.open(Slides(self.match.game.title, slides, self._cursor or 0))

    # Words

    @property
    def heading(self) -> str:
        return guide.heading(self.view, self._scored)

    @property
    def spotlight(self) -> Line:
        return guide.spotlight(self.view, self._scored)

    @property
    def hint(self) -> Line:
        return (guide.SCORING_HINT,) if self._scored else super().hint

    @property
    def prompt(self) -> Line:
        """The model's words, and after them the keys that answer."""
        if self._scored:
            turning = self.animation.frame not in (None, DONE)
            line = guide.looking_back(self.match.turn, self._scored, turning=turning)
            waiting = turning or isinstance(self.view.phase, v.Choosing)
            return line if waiting else (*line, " Press Enter to go on.")
        if not self._drafting:
            return super().prompt
        line = guide.drafting(self.view, self._draft, replacing=bool(self._locked_in))
        if self._draft.placement:
            return (*line, " Press Enter.")
        if self._locked_in:
            return line
        return (*line, " Type its letter." if self._draft.ranked else " Type the letters in order.")

    # Showing

    def present(self, *, ending: bool) -> None:
        view, phase, draft = self.view, self.view.phase, self._draft
        reveal = None if ending else self._being_revealed()
        spread = phase if isinstance(phase, v.Spread) and not reveal else None
        choosing = phase if isinstance(phase, v.Choosing) and not reveal else None
        on_the_table = reveal or spread
        said = (self.roster.name(view.candidate), (f": {view.meaning}", WARM.text))
        meaning = said if spread and view.meaning else ()
        self._question.show(Asked(on_the_table.question, meaning) if on_the_table else None)
        self._piles.show(choosing)
        self._cards.show(reveal.cards() if reveal else self._dealt(spread) if spread else None)
        slots = Slots(
            draft.advanced, draft.order, draft.favourite, draft.joker, self._asked_in(v.Placing)
        )
        self._slots.show(slots if spread else None)
        self._reveal.show(reveal)
        marks = None if reveal else self._marks()
        self._track.show(
            None
            if ending
            else Standing(self.roster, self._figures(), view.finish, view.track, marks)
        )
        self._ending.show((view, self.roster) if ending else None)

    def _dealt(self, spread: v.Spread) -> tuple[Card, ...]:
        notes: dict[str, str] = dict(zip(self._draft.order, ORDINALS, strict=False))
        if isinstance(spread, v.Turning):
            notes = dict.fromkeys(spread.turned, "turned")
        return tuple(
            Card(picture, marker(label), notes.get(label, ""), at == self._cursor, label.lower())
            for at, (label, picture) in enumerate(_labelled(spread.pictures))
        )

    def _marks(self) -> tuple[Span | None, ...]:
        phase, marks = self.view.phase, dict[int, Span]()
        seats = range(len(self.roster))
        if isinstance(phase, v.Placing):
            marks |= dict.fromkeys(self.match.waiting, ("○", WARM.dim))
        marks |= dict.fromkeys(filter(self.roster.is_away, seats), ("z", WARM.dim))
        if isinstance(phase, v.Placing):
            marks |= dict.fromkeys(phase.locked, ("✓", GOOD))
            marks |= dict.fromkeys(phase.skipped, ("✗", WARM.dim))
        return tuple(map(marks.get, seats))

    def _figures(self) -> tuple[int, ...]:
        figures, step = list(self.view.figures), self.animation.frame
        for score in self._scored.scores if self._scored and step is not None else ():
            walked = max(0, (step or 0) - DROPPED)
            figures[score.seat] = score.start + max(-walked, min(walked, score.end - score.start))
        return tuple(figures)

    def _being_revealed(self) -> Reveal | None:
        view, result, roster = self.view, self._scored, self.roster
        if result:
            step = DONE if self.animation.frame is None else self.animation.frame
            return Reveal.of(result, roster, view.advanced, step)
        if isinstance(phase := view.phase, v.Revealing):
            laid = (phase.question, phase.pictures, phase.shown, phase.skipped)
            mine = None if self.match.shared else phase.mine
            reminder = (view.seat, " ".join(mine.order)) if mine else (None, "")
            return Reveal(roster, view.candidate, view.advanced, *laid, reminder=reminder)
        return None


def _step(view: v.View) -> object:
    return view.seat, view.round, type(view.phase)


def _labelled(pictures: Sequence[Picture]) -> list[tuple[str, Picture]]:
    labels = m.LETTERS if len(pictures) == len(m.LETTERS) else _NUMBERS
    return list(zip(labels, pictures, strict=True))
