"""Life Style on one screen: a ranking in the making, and a scoring that stays a while."""

from collections.abc import Hashable, Sequence
from math import inf
from typing import Any, cast

from msgspec.structs import replace

from gamenight.engine.game.animation import Animation
from gamenight.engine.game.controls import Control, Play
from gamenight.engine.game.match_view import MatchView
from gamenight.engine.game.parts import Card, Cards, Mark, Standing, Standings
from gamenight.engine.game.presenter import Presenter
from gamenight.engine.game.scene import Medium, Scene
from gamenight.engine.game.small_steps import Steps
from gamenight.engine.game.story import Chapter
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import side_actions
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.rules.cards import Picture
from gamenight.engine.life_style.screen import by_ear, controls, crowd, guide, parts, revealing
from gamenight.engine.life_style.screen.controls import Controls
from gamenight.engine.life_style.screen.draft import Change, Draft, GoBackTo
from gamenight.engine.life_style.screen.revealing import DONE, POINTS_SHOWN
from gamenight.engine.life_style.story import insight, narration, wording
from gamenight.engine.words.message import NameOf, Words, joined, say, sentences

_TO_TURN_A_MARKER, _TO_MOVE_A_FIELD = 0.7, 0.22
_A_PAGES_SHOW = 4.5
"""How many seconds the stylesheet takes to turn the markers and move the figures."""
_WATCHERS_LINGER = {Medium.TERMINAL: 3, Medium.PAGE: 5, Medium.TV: 5}
_WATCHERS_SHOWN = 4
_LEADERS_SHOWN = {Medium.TERMINAL: 6, Medium.PAGE: 4, Medium.TV: 6}
_STILL_ON_THE_SCORING = "scoring"


class LifeStylePresenter(Presenter[v.View, m.Action]):
    """The frames of its animation are the steps of a scoring."""

    def begin(self) -> None:
        self.animation = Animation(self.now, longest=inf)
        view, lingers = self.view, self.medium is not Medium.LINES
        stays = (v.Choosing, v.Over) if self.match.replayed else v.Choosing
        self._scored = self._just_scored if isinstance(view.phase, stays) and lingers else None
        """The round just scored, which stays in view while people talk about it."""
        self._watchers = self.match.watchers_points
        """Their points would give the markers away, so they wait for them."""
        self._start_a_draft()

    # Following the game

    def follow(self, match: MatchView[v.View, m.Action]) -> Words | None:
        step, rounds, seat = self.step, len(self.view.results), self.view.seat
        unfinished = self._is_drafting and self._draft.order and not self._locking_in
        super().follow(match)
        if not (result := self._just_scored):
            self._scored = None
        elif len(self.view.results) > rounds and self.medium is not Medium.LINES:
            self._scored = result
            self._act_out(result)
        if self.step == step:
            return None
        self._start_a_draft()
        if unfinished and self._order_counts_for(seat):
            return say("Too late to change it. The order that you locked in counts.")
        return say("Too late for that order: the game has gone on.") if unfinished else None

    def _order_counts_for(self, seat: int | None) -> bool:
        """On a shared device the view may be another seat's by now."""
        return isinstance(self.view.phase, v.Revealing) and seat not in self.view.phase.skipped

    def advance(self) -> float | None:
        """A person's next question ends a scoring for all. A bot's waits for each reader.

        So does anyone's in a crowd, where the next candidate cannot see who is still reading.
        """
        soon, view = super().advance(), self.view
        waits = (
            view.is_crowded or self.match.seats[view.candidate].bot
        ) and not self.match.replayed
        drawn = isinstance(view.phase, v.Spread) and not waits
        watching = view.seat is None and not isinstance(view.phase, v.Choosing)
        if not self.animating and (drawn or watching):
            self._scored = None
        if not self._is_turning_markers:
            self._watchers = self.match.watchers_points
        return soon

    @property
    def _just_scored(self) -> m.Result | None:
        """The latest result, unless a void round or a passed question has followed it."""
        view = self.view
        if view.passed and not isinstance(view.phase, v.Over):
            return None
        last = view.round if isinstance(view.phase, v.Over) else view.round - 1
        return next((each for each in view.results[-1:] if each.round == last), None)

    @property
    def lingering(self) -> bool:
        return self._scored is not None and (self.animating or not self._may_draw)

    def _act_out(self, result: m.Result) -> None:
        """In place of what is left of the round before."""
        self.animation.skip()
        if self.medium is not Medium.TERMINAL:
            self.animation.extend([(POINTS_SHOWN, _A_PAGES_SHOW)])
        elif not self.still:
            furthest = max(abs(score.end - score.start) for score in result.scores)
            self.animation.extend(
                (step, _TO_TURN_A_MARKER if step <= POINTS_SHOWN else _TO_MOVE_A_FIELD)
                for step in range(POINTS_SHOWN + furthest + 1)
            )
        if self.view.seat is None and not self.match.replayed:
            self.animation.extend([(DONE, _WATCHERS_LINGER[self.medium])])

    @property
    def _is_turning_markers(self) -> bool:
        return self._scored is not None and self.animation.frame not in (None, DONE)

    @property
    def _may_draw(self) -> bool:
        return isinstance(self.view.phase, v.Choosing) and bool(self.match.actions)

    # The draft

    def _start_a_draft(self) -> None:
        view, mine = self.view, self._locked_in
        advanced = view.advanced and view.seat not in (None, view.candidate)
        self._draft = (
            Draft(advanced, mine.order, mine.favourite, mine.joker) if mine else Draft(advanced)
        )
        self._locking_in = self._redrafted = False
        self._intent: controls.Intent | None = None

    @property
    def _locked_in(self) -> m.Place | None:
        """A shared screen never shows a placement again."""
        if guess := side_actions.guess_so_far(self.match):
            return m.Place(guess)
        phase = self.view.phase
        return phase.mine if isinstance(phase, v.Placing) and not self.match.shared else None

    @property
    def _may_place(self) -> bool:
        guessing_along = side_actions.may_guess_along(self.match) and self.medium is not Medium.TV
        return isinstance(self.view.phase, v.Placing) and bool(self.match.actions or guessing_along)

    @property
    def _is_drafting(self) -> bool:
        as_locked_in = self._locked_in is not None and self._locked_in == self._draft.placement
        begun = self.view.seat is not None or bool(self._draft.order)
        return self._may_place and begun and not as_locked_in and self.medium is not Medium.LINES

    def save_draft(self) -> str:
        if self._scored and not isinstance(self.view.phase, v.Choosing):
            return _STILL_ON_THE_SCORING
        worth_keeping = self._is_drafting and not self._draft.is_blank and not self.match.shared
        return self._draft.written if worth_keeping else ""

    def restore_draft(self, saved: str) -> None:
        self._draft = self._draft.read(saved)
        if saved == _STILL_ON_THE_SCORING:
            self._scored = self._just_scored

    # Controls

    @property
    def step(self) -> Hashable:
        phase = self.view.phase
        turned = phase.turned if isinstance(phase, v.Turning) else ""
        return *self.any_step, self.view.round, type(phase).__name__, turned, self.view.passed

    def adjust(self, request: Hashable) -> None:
        if isinstance(request, Change):
            self._draft, self._locking_in = self._draft.after(request), False
            self._redrafted = True
            return
        if isinstance(request, controls.KeepTheOrder):
            self._start_a_draft()
        if isinstance(request, controls.Intend):
            self._intent = request.intent
        self.skip()
        if isinstance(request, controls.GoOn):
            self._scored = None

    def granted(self) -> None:
        super().granted()
        if self.match.shared:
            self._start_a_draft()
        self._draft = replace(self._draft.completed, earlier=())
        self._redrafted = False
        self._scored, self._locking_in, self._intent = None, True, None

    def _controls(self) -> Controls:
        match, step, typed = self.match, self.step, self.medium is Medium.TERMINAL
        if match.replayed or self.medium is Medium.TV:
            return Controls()
        if self._is_turning_markers:
            return controls.while_markers_turn(self.any_step)
        if self._scored:
            return controls.after_a_scoring(step, match)
        if self._may_place:
            return controls.placing(step, match, self._draft, self._locked_in, typed=typed)
        return controls.for_the_phase(step, match, self._intent, typed=typed)

    # Plain lines

    def in_small_steps(self) -> Scene[Any]:
        phase, draft = self.view.phase, self._draft
        if not (isinstance(phase, v.Placing) and self.match.actions):
            return super().in_small_steps()
        told = (*self.situation(), self.log())
        if self._locked_in and not self._redrafted:
            change = by_ear.starting_again(say("Change your move"), draft, self.step)
            return self.scene_of(told, (change,))
        opening: Words = self.question()
        if self._locked_in:
            opening = say("Your earlier order stands until you lock in a new one.")
        choices = (
            replace(x, request=controls.KeepTheOrder()) if x.request == Play(self._locked_in) else x
            for x in by_ear.choices(draft, phase.pictures, self.step)
        )
        scene = self.scene_of(told, tuple(choices))
        return replace(scene, prompt=by_ear.question(draft, phase.pictures, opening))

    def understand(self, line: str) -> Control | None:
        placing = isinstance(self.view.phase, v.Placing) and self.match.actions
        draft = by_ear.after_typing(self._draft, line) if placing else None
        return Control(say("Rank"), GoBackTo(draft), self.step) if draft else None

    def go_back(self) -> None:
        """From an order in the making to none, and from there to the one that is locked in."""
        super().go_back()
        if self._draft.order and self._redrafted:
            self._draft = Draft(self._draft.advanced)
        else:
            self._start_a_draft()

    def scores(self) -> list[Words]:
        return wording.standings(self.view)

    # Words

    def situation(self) -> list[Words]:
        return wording.situation(self.view, private=not self.match.shared)

    def describe(self, action: m.Action) -> Steps:
        return wording.describe(self.view, action)

    def recap(self) -> list[Chapter]:
        return wording.recap(self.view)

    def look_back(self) -> list[Chapter]:
        return [wording.account_of(result) for result in self.view.results]

    def question(self) -> Words:
        return guide.question(self.match)

    def prompt(self) -> Words | None:
        if self._scored:
            turning = self._is_turning_markers
            words, keys = guide.looking_back(self.match, self._scored, turning=turning)
        elif self._is_drafting:
            words, keys = guide.drafting(self.view, self._draft, replacing=bool(self._locked_in))
        elif self._intent == "call" and self.match.actions:
            words, keys = say("Who is to explain their guess?"), say("Press their key.")
        elif self.match.actions and (self._intent or self._has_nobody_to_call_on):
            return say("Reveal your order.")
        elif self.medium is Medium.LINES and (own := self._own_result):
            return sentences(own, super().prompt())
        else:
            return super().prompt()
        return sentences(words, keys) if self.medium is Medium.TERMINAL else words

    def story_says_whose_move(self) -> bool:
        has_more_to_say = self.view.passed or self._own_result
        return isinstance(self.view.phase, v.Choosing) and not has_more_to_say

    @property
    def _has_nobody_to_call_on(self) -> bool:
        """Bots have no reasons for their guesses."""
        seats = [each.seat for each in self.match.actions if isinstance(each, m.CallOn)]
        unasked = isinstance(self.view.phase, v.Revealing) and self.view.phase.called is None
        return unasked and bool(seats) and all(self.match.seats[seat].bot for seat in seats)

    @property
    def _own_result(self) -> Words | None:
        """Where the room was polled, the story does not tell each player's own."""
        result = self._just_scored
        polled = result and crowd.is_polled(self.view, result)
        if not (result and polled and isinstance(self.view.phase, v.Choosing)):
            return None
        return next((narration.moved(x) for x in result.scores if x.seat == self.view.seat), None)

    def hint(self) -> Words:
        if self._scored:
            return guide.SCORING_HINT
        _, advice = guide.step_of(self._draft)
        if advice and self._draft.advanced and self._is_drafting:
            return advice
        return guide.hint(self.match, drafting=self._is_drafting)

    def announcement(self) -> Words | None:
        return guide.announcement(self.view, cast("Sequence[m.StoryLine]", self.match.story))

    def caption(self) -> Words | None:
        if self._scored:
            number, who = self._scored.round, NameOf(self._scored.answer.seat)
            return say("Round {round}: {who} reveals, and it is scored.", round=number, who=who)
        return super().caption()

    def heading(self) -> Words:
        number, last = self._scored.round if self._scored else self.view.round, self.view.last_round
        if last:
            return say("Round {round} of {last}", round=number, last=last)
        return say("Round {round}", round=number)

    def spotlight(self) -> Words:
        candidate = self._scored.answer.seat if self._scored else self.view.candidate
        return say("{who} is the candidate", who=NameOf(candidate))

    # The scene

    def scene(self, *, ending: bool = False) -> Scene[parts.Parts]:
        offered, watchers = self._controls(), self._watchers
        placing = self._may_place and not self._scored
        shown = parts.Parts(
            asked=None if ending else self._asked(),
            table=revealing.ending(self.view, self.winners()) if ending else self._table(offered),
            slots=self._slots(offered) if placing else None,
            track=self._track(),
            watchers=parts.Watchers(watchers[:_WATCHERS_SHOWN]) if watchers else None,
            rounds_played=self.rounds_played,
        )
        picks = tuple(offered.on_pictures.values()) if isinstance(shown.table, Cards) else ()
        picks = picks or tuple(offered.on_guessers.values())
        return self.scene_of(shown, offered.every, picks=picks, buttons=offered.buttons)

    @property
    def rounds_played(self) -> int:
        return len(self.view.results)

    def earlier_round(self, number: int) -> parts.EarlierRound:
        return revealing.earlier_round(self.view, self.view.results[number])

    def recap_parts(self) -> tuple[Hashable, ...]:
        bots = [seat for seat, holder in enumerate(self.match.seats) if holder.bot]
        lines = ((x.seat, x.why, r.question.words) for x, r in insight.best_lines(self.view, bots))
        rounds = map(self.earlier_round, range(self.rounds_played))
        return revealing.ending(self.view, self.winners()), parts.BestLines(tuple(lines)), *rounds

    def _slots(self, offered: Controls) -> parts.Slots:
        draft, drafting = self._draft, self._is_drafting
        step = guide.step_of(draft)[0] if drafting and draft.advanced else None
        unsaved = say("Not locked in yet") if drafting and self._locked_in else None
        return parts.Slots(draft.order, draft.favourite, draft.joker, offered.jokers, step, unsaved)

    def _asked(self) -> parts.Asked | None:
        view, note = self.view, None if self.medium is Medium.TV else self.spotlight()
        if self._scored:
            return self._for_all(revealing.asked(self._scored.question, note))
        if not isinstance(view.phase, v.Spread):
            return None
        meaning = (view.candidate, view.meaning) if view.meaning else None
        return self._for_all(replace(revealing.asked(view.phase.question, note), meaning=meaning))

    def _for_all(self, asked: parts.Asked) -> parts.Asked:
        return replace(asked, question=self.match.for_all(asked.question))

    def _for_its_readers(self, scoring: parts.Scoring) -> parts.Scoring:
        match = self.match
        rows = tuple(
            replace(row, points_for=match.for_seat(row.seat, row.points_for))
            if row.points_for
            else row
            for row in scoring.reveal.rows
        )
        cheer = scoring.cheer and match.for_all(scoring.cheer)
        return replace(scoring, reveal=replace(scoring.reveal, rows=rows), cheer=cheer)

    def _table(
        self, offered: Controls
    ) -> parts.Piles | Cards | parts.Reveal | parts.Guessers | parts.Scoring:
        view, match = self.view, self.match
        if self._scored:
            step, fresh = self._scoring_step, self._is_turning_markers
            return self._for_its_readers(revealing.scoring(view, self._scored, step, fresh=fresh))
        match view.phase:
            case v.Revealing(shown=shown) if offered.on_guessers:
                orders = {each.seat: each.placement.order for each in shown}
                calls = offered.on_guessers.items()
                return parts.Guessers(tuple(parts.Guesser(s, orders[s], x) for s, x in calls))
            case v.Revealing() as phase:
                return revealing.under_way(view, phase, match.waiting, private=not match.shared)
            case v.Spread() as phase:
                return self._cards(phase, offered)
            case v.Choosing(piles, face_up):
                last = [joined(" ", (x.category.symbol, x.words)) if x else None for x in face_up]
                each = (
                    parts.Pile(n, piles[n - 1], last[n - 1], offered.on_pictures.get(str(n)))
                    for n in (1, 2)
                )
                return parts.Piles(tuple(each))
            case _:
                return Cards(())

    def _cards(self, phase: v.Spread, offered: Controls) -> Cards:
        labels = controls.NUMBERS if isinstance(phase, v.Keeping) else m.LETTERS
        turned = phase.turned if isinstance(phase, v.Turning) else ""

        def card(picture: Picture, label: str) -> Card:
            plain = revealing.card(picture, label, self._draft.order)
            note = plain.note
            if note and label == self._draft.favourite:
                note = joined(" ", (note, "♥"))
            elif label in turned and self.medium is Medium.TERMINAL:  # A page shows it turning.
                note = say("turned")
            return replace(plain, note=note, control=offered.on_pictures.get(label))

        return Cards(tuple(map(card, phase.pictures, labels)))

    @property
    def _scoring_step(self) -> int:
        """A page is sent the end at once, and acts the rest out by itself."""
        step: int | None = self.animation.frame if self.medium is Medium.TERMINAL else None
        return DONE if step is None else step

    def _track(self) -> parts.Track:
        view, figures = self.view, self.view.figures
        if self._scored and self._scoring_step != DONE:
            figures = revealing.figures_at(view, self._scored, self._scoring_step)
        marks = tuple(map(self._mark, range(len(figures))))
        standings = Standings(tuple(map(Standing, range(len(figures)), figures, marks)))
        track = parts.Track(figures, view.finish, view.track, standings, self._is_turning_markers)
        if not view.is_crowded:
            return track
        leaders = _LEADERS_SHOWN.get(self.medium, _LEADERS_SHOWN[Medium.PAGE])
        return replace(track, crowd=crowd.on_the_track(figures, view.seat, marks, leaders))

    def _mark(self, seat: int) -> Mark | None:
        phase = self.view.phase
        placing = phase if isinstance(phase, v.Placing) and not self._scored else None
        if placing and seat in placing.skipped:
            return "out"
        if placing and seat in placing.locked:
            return "locked"
        if self.match.seats[seat].missing:
            return "away"
        return "thinking" if placing and seat in self.match.waiting else None
