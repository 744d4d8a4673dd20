"""Life Style's board: which parts are on screen in each phase, and what the keys do."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from gamenight.engine.art import scene
from gamenight.engine.game import Refusal
from gamenight.engine.life_style import guide
from gamenight.engine.life_style import model as m
from gamenight.engine.life_style import view as v
from gamenight.engine.life_style.cards import Picture
from gamenight.engine.life_style.draft import Draft
from gamenight.engine.play.view import MatchView
from gamenight.engine.story import Line
from gamenight.engine.text import REMARK_CELLS
from gamenight.tui.dialogs import Slides, column
from gamenight.tui.life_style import how_to, track
from gamenight.tui.life_style.cards import ORDINALS, Card, draw_cards, draw_question, marker
from gamenight.tui.life_style.draft import draw_draft
from gamenight.tui.life_style.ending import draw_ending
from gamenight.tui.life_style.piles import draw_piles
from gamenight.tui.life_style.reveal import DONE, DROPPED, Reveal
from gamenight.tui.shell import Shell
from gamenight.tui.theme import GOOD, WARM
from gamenight.tui.widgets.board import Board
from gamenight.tui.widgets.canvas import Canvas, Span
from gamenight.tui.widgets.editor import Editor
from gamenight.tui.widgets.keys import Key

_WATCHERS_LINGER = 6


class LifeStyleBoard(Board[v.View, m.Action, int]):
    """Its frames are the steps of a scoring."""

    theme = WARM
    cover = scene("sky", "🏝")
    help = how_to.HELP

    def __init__(
        self, shell: Shell, match: MatchView[v.View, m.Action], act: Callable[[m.Action], None]
    ) -> None:
        super().__init__(shell, match, act)
        self._scored: m.Result | None = None
        """The round just scored, which stays on screen while people talk about it."""
        if isinstance(self.view.phase, v.Choosing) and self.view.results:
            self._scored = self.view.results[-1]
        self._start_afresh()

    def follow(self, earlier: MatchView[v.View, m.Action]) -> None:
        before = earlier.view
        view = self.view
        if (before.seat, before.round, type(before.phase)) != (
            view.seat,
            view.round,
            type(view.phase),
        ):
            self._start_afresh()
        if len(view.results) > len(before.results):
            self._scored = view.results[-1]
            self._queue_scoring(self._scored)

    def _start_afresh(self) -> None:
        view = self.view
        self._cursor: int | None = None
        self._why = Editor(REMARK_CELLS, placeholder="Why? Type a line if you like")
        self._draft = Draft(view.advanced and view.seat != view.candidate)
        if (
            isinstance(view.phase, v.Placing)
            and (mine := view.phase.mine)
            and not self.match.shared
        ):
            self._draft = Draft(self._draft.advanced, mine.order, mine.favourite, mine.joker)

    def _queue_scoring(self, result: m.Result) -> None:
        if not self.still:
            furthest = max(abs(score.end - score.start) for score in result.scores)
            for step in range(DROPPED + furthest + 1):
                self.animation.add(step, 0.7 if step <= DROPPED else 0.22)
        if self.view.seat is None and not self.match.replayed:
            self.animation.add(DONE, _WATCHERS_LINGER / 2)

    @property
    def _result(self) -> m.Result | None:
        """A person who draws the next question moves everyone on. A bot waits for each reader."""
        view = self.view
        drawn = not isinstance(view.phase, v.Choosing | v.Over)
        by_a_bot = self.match.members[view.candidate].bot
        watching = view.seat is None and not isinstance(view.phase, v.Choosing)
        if self.animation.frame is None and (
            (drawn and not by_a_bot) or watching or (self.match.replayed and drawn)
        ):
            self._scored = None
        return self._scored

    def lingering(self) -> bool:
        if self._result is None:
            return False
        return self.animation.frame is not None or not self._asked_in(v.Choosing)

    def heading(self) -> str:
        return guide.heading(self.view, self._result)

    def hint(self) -> Line:
        return (guide.SCORING_HINT,) if self._result else super().hint()

    def _asked_in(self, phase: type[v.Phase]) -> bool:
        return isinstance(self.view.phase, phase) and bool(self.match.actions)

    # Keys

    def editor(self) -> Editor | None:
        return self._why if self._asked_in(v.Revealing) and not self._result else None

    def keys(self) -> Sequence[Key]:
        piles = [
            Key("1", partial(self._draw_from, 1), "draw a question", "1 2"),
            Key("2", partial(self._draw_from, 2)),
        ] * self._asked_in(v.Choosing)
        zoom = [Key("z", self._zoom, "zoom")] if self._pictures() else []
        if self._result:
            return [*piles, Key("enter", self._move_on, "go on"), Key(" ", self._move_on), *zoom]
        if not self.match.actions:
            return zoom
        match self.view.phase:
            case v.Keeping():
                return [*self._picking("12345", "put back"), Key("enter", self._pick_lit), *zoom]
            case v.Turning():
                ready = Key("enter", partial(self.act, m.Ready()), "play these")
                return [ready, *self._picking("abcd", "turn over"), *zoom]
            case v.Placing():
                return [*self._placing_keys(), *zoom]
            case v.Revealing():
                return [Key("enter", lambda: self.act(m.Reveal(self._why.text)), "reveal")]
            case _:
                return [*piles, Key("enter", partial(self._draw_from, 1))]

    def _picking(self, names: str, label: str) -> list[Key]:
        return [
            Key(names[0], partial(self._pick, 0), label, f"{names[0]}-{names[-1]}"),
            *(Key(name, partial(self._pick, at)) for at, name in enumerate(names)),
            *(Key(name, partial(self._move, -1)) for name in ("left", "up")),
            *(Key(name, partial(self._move, 1)) for name in ("right", "down")),
            Key(" ", self._pick_lit if self._cursor is not None else lambda: None),
        ]

    def _placing_keys(self) -> list[Key]:
        draft = self._draft
        keys = self._picking("abcd", "favourite" if draft.ranked and draft.advanced else "rank")
        if draft.advanced:
            keys.append(Key("1", partial(draft.toggle_joker, 1), "joker" * draft.ranked, "1-4"))
            keys += [Key(str(place), partial(draft.toggle_joker, place)) for place in (2, 3, 4)]
        keys.append(Key("backspace", draft.undo, "undo" if draft.order else "", "Bksp"))
        ready = draft.placement and not self._locked_as_drafted()
        return [Key("enter", self._lock_in, "lock in" if ready else ""), *keys]

    def _locked_as_drafted(self) -> bool:
        mine = self.view.phase.mine if isinstance(self.view.phase, v.Placing) else None
        return mine is not None and mine == self._draft.placement and not self.match.shared

    def _draw_from(self, pile: m.Pile) -> None:
        self.act(m.PickPile(pile))
        self._scored = None

    def _move_on(self) -> None:
        self._scored = None

    def _move(self, by: int) -> None:
        self._cursor = 0 if self._cursor is None else (self._cursor + by) % len(self._pictures())

    def _pick_lit(self) -> None:
        if self._cursor is None:
            raise Refusal("Pick a picture first: by its key, the arrows or the mouse.")
        self._pick(self._cursor)

    def _pick(self, at: int) -> None:
        match self.view.phase:
            case v.Keeping():
                self.act(m.PutBack(at + 1))
            case v.Turning():
                self.act(m.TurnOver(m.LETTERS[at]))
            case _:
                self._draft.pick(m.LETTERS[at])

    def _lock_in(self) -> None:
        if placement := self._draft.placement:
            self.act(placement)
            if self.match.shared:
                self._start_afresh()
        elif self._cursor is not None:
            self._pick(self._cursor)
        elif self._draft.ranked:
            raise Refusal("One more letter first: your own favourite.")
        else:
            raise Refusal("Place all four pictures first, by typing their letters.")

    def _pictures(self) -> Sequence[Picture]:
        if self._result:
            return self._result.pictures
        return self.view.phase.pictures if isinstance(self.view.phase, v.Spread) else ()

    def _zoom(self) -> None:
        pictures = self._pictures()
        labels = m.LETTERS if len(pictures) == len(m.LETTERS) else "12345"
        slides = [
            (p.art, f"{label}: {p.caption}") for label, p in zip(labels, pictures, strict=True)
        ]
        self.shell.push(Slides(self.shell, "Life Style", slides, self._cursor or 0))

    # Words

    def prompt(self) -> Line:
        """The model's words, and after them the keys that answer."""
        phase, draft = self.view.phase, self._draft
        if self._result:
            turning = self.animation.frame not in (None, DONE)
            line = guide.looking_back(self.match.turn, self._result, turning=turning)
            if turning or isinstance(phase, v.Choosing):
                return line
            return (*line, " Press Enter to go on.")
        if isinstance(phase, v.Placing) and self.match.actions and not self._locked_as_drafted():
            replacing = bool(phase.mine) and not self.match.shared
            line = guide.drafting(self.view, draft, replacing=replacing)
            if draft.placement:
                return (*line, " Press Enter.")
            if replacing:
                return line
            return (*line, " Type its letter." if draft.ranked else " Type the letters in order.")
        return super().prompt()

    # Drawing

    def draw_ending(self, canvas: Canvas, box: Region) -> None:
        draw_ending(self.shell, canvas, box, self.view, self.roster)

    def draw(self, canvas: Canvas, box: Region) -> None:
        view, roster, phase = self.view, self.roster, self.view.phase
        reveal = self._reveal()
        rows = track.track_rows(len(roster))
        roll = 0 if reveal else track.roll_rows(roster, box.width)
        box, below = box.split_horizontal(box.height - rows - roll - (box.height > 26))
        below = column(below, 130).grow((0, 1, 0, 1))
        lane = Region(below.x, below.y, below.width, rows)
        track.draw_track(canvas, lane, roster, self._figures(), view.finish)
        if reveal:
            reveal.draw(self.shell, canvas, box)
            return
        track.draw_roll(canvas, below.shrink((rows, 0, 0, 0)), roster, view.figures, self._marks())
        if isinstance(phase, v.Choosing):
            draw_piles(canvas, box, phase)
        elif isinstance(phase, v.Spread):
            box = draw_question(canvas, box, phase.question)
            box, line = box.split_horizontal(box.height - 1 - (box.height > 12))
            if isinstance(phase, v.Placing) and self.match.actions:
                draw_draft(canvas, line, self._draft)
            draw_cards(self.shell, canvas, box, self._cards(phase))

    def _cards(self, spread: v.Spread) -> list[Card]:
        labels = "12345" if isinstance(spread, v.Keeping) else m.LETTERS
        turned = spread.turned if isinstance(spread, v.Turning) else ""
        places = dict(zip(self._draft.order, ORDINALS, strict=False))
        return [
            Card(
                picture,
                marker(label),
                "turned" if label in turned else places.get(label, ""),
                lit=at == self._cursor,
                on_click=label.lower(),
            )
            for at, (label, picture) in enumerate(zip(labels, spread.pictures, strict=True))
        ]

    def _marks(self) -> dict[int, Span]:
        phase = self.view.phase
        if not isinstance(phase, v.Placing):
            return {}
        thinking = (seat for seat in self.match.waiting if not self.roster.is_away(seat))
        return {
            **dict.fromkeys(thinking, ("○", WARM.dim)),
            **dict.fromkeys(phase.locked, ("✓", GOOD)),
            **dict.fromkeys(phase.skipped, ("✗", WARM.dim)),
        }

    def _figures(self) -> Sequence[int]:
        figures, step = list(self.view.figures), self.animation.frame
        for score in self._result.scores if self._result and step is not None else ():
            walked = max(0, (step or 0) - DROPPED)
            figures[score.seat] = score.start + max(-walked, min(walked, score.end - score.start))
        return figures

    def _reveal(self) -> Reveal | None:
        view, result = self.view, self._result
        if result:
            shown = (*result.guesses, result.answer)
            out = [seat for seat in range(len(self.roster)) if all(s.seat != seat for s in shown)]
            step = DONE if self.animation.frame is None else self.animation.frame
            facts = (result.question, result.pictures, shown, out)
            return Reveal(self.roster, result.answer.seat, view.advanced, *facts, result, step)
        if isinstance(phase := view.phase, v.Revealing):
            laid = (phase.question, phase.pictures, phase.shown, phase.skipped)
            mine = phase.mine if not self.match.shared else None
            reminder = (view.seat, " ".join(mine.order)) if mine else (None, "")
            return Reveal(self.roster, view.candidate, view.advanced, *laid, reminder=reminder)
        return None
