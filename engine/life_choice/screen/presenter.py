"""Life Choice on one screen: its story is acted out a line at a time."""

from collections.abc import Callable, Hashable, Sequence
from math import inf
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.art.art import Art
from gamenight.engine.game.animation import Animation
from gamenight.engine.game.codec import GetReady
from gamenight.engine.game.controls import Control, Play, Weight
from gamenight.engine.game.match_view import MatchView
from gamenight.engine.game.parts import Log
from gamenight.engine.game.presenter import Presenter
from gamenight.engine.game.scene import Medium, Scene
from gamenight.engine.game.small_steps import Steps
from gamenight.engine.game.story import Chapter, StoryLine, next_line, since
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules import view_facts
from gamenight.engine.life_choice.rules.encounters import Encounter
from gamenight.engine.life_choice.rules.road import place_name
from gamenight.engine.life_choice.rules.view import View
from gamenight.engine.life_choice.screen import by_ear, dilemmas, guide, parts, playback, staging
from gamenight.engine.life_choice.screen.playback import Playback
from gamenight.engine.life_choice.story import changes, wording
from gamenight.engine.life_choice.story.epilogues import Phrasebook, by_rank, tellings_of
from gamenight.engine.words.message import NameOf, Words, joined, say, say_in, sentences

_KEYS = "1234567890abcd"
_VERBS: dict[type, Words] = {
    m.Eat: say_in("key", "eat and roll"),
    m.Offer: say_in("key", "offer"),
    m.GiveUp: say_in("key", "give up"),
}
_A_PAGES_LOG = 6
TO_READ_AN_EPILOGUE = 9


class Skip(Struct, frozen=True): ...


class LifeChoicePresenter(Presenter[View, m.Action]):
    def __init__(self, phrasebook: Callable[[], Phrasebook], *args: Any, **options: Any) -> None:
        self._phrasebook = phrasebook
        super().__init__(*args, **options)

    def begin(self) -> None:
        self._last_whole_view = self.view
        self._homecoming = Animation[int](self.now, longest=inf)
        """Each frame is how many travellers have come."""
        self._homecoming_is_due = False
        if all(each.diary.turns <= 1 and not each.tile for each in self.view.travellers):
            self._act_out(self._story)
        self.advance()

    # Following the game

    def follow(self, match: MatchView[View, m.Action]) -> None:
        first, was_over = next_line(self._story), bool(self.match.winners)
        super().follow(match)
        if match.winners and not was_over:
            self._homecoming_is_due = not (
                self.still or match.replayed or self.medium is Medium.LINES
            )
        self._act_out(since(self._story, first))

    def advance(self) -> float | None:
        soon = super().advance()
        self._playback = Playback(self.view, self._story, self.animation.frame)
        if self.lingering:
            return soon
        self._last_whole_view = self.view
        if self._homecoming_is_due:
            others = range(1, len(self.view.travellers) - len(self.match.winners) + 1)
            self._homecoming.extend((come, TO_READ_AN_EPILOGUE) for come in others)
            self._homecoming_is_due = False
        return self._homecoming.advance()

    def skip(self) -> None:
        """The last move first, and then the whole homecoming."""
        self._homecoming.skip()
        super().skip()

    @property
    def animating(self) -> bool:
        return self.lingering or self._homecoming.frame is not None

    @property
    def lingering(self) -> bool:
        return self.animation.frame is not None

    def adjust(self, request: Hashable) -> None:
        self.skip()

    def _act_out(self, lines: Sequence[m.StoryLine]) -> None:
        slowness = self.match.slowness
        if not slowness or self.medium is Medium.LINES:
            self.animation.skip()
        elif self.medium is Medium.TERMINAL:
            self.animation.extend(playback.frames_for_a_terminal(lines, slowness, still=self.still))
        else:
            self.animation.extend(playback.frames_for_a_page(lines, slowness))

    @property
    def _story(self) -> Sequence[m.StoryLine]:
        return cast("Sequence[m.StoryLine]", self.match.story)

    @property
    def _met(self) -> Encounter | None:
        return next((each.met for each in reversed(self._story) if each.met), None)

    @property
    def _actions(self) -> Sequence[m.Action]:
        return () if self.lingering or self.match.is_moving_by_itself else self.match.actions

    @property
    def step(self) -> Hashable:
        return *self.any_step, next_line(self.match.story)

    # Words

    def situation(self) -> list[Words]:
        lines, own = wording.situation(self.view), self._changes()
        if own and own.each:
            each = joined(", ", (change.spoken or change.words for change in own.each))
            lines.append(say("Since your last move: {changes}.", changes=each))
        return lines

    def describe(self, action: m.Action) -> Steps:
        return (wording.describe(self.view, self._met, action),)

    def read_out(self, line: StoryLine) -> Words:
        if isinstance(line, m.StoryLine) and line.met and line.means:
            return sentences(line.words, wording.why_no_choice(line.seat, line.met, line.means))
        return line.words

    def in_short(self, line: StoryLine) -> Words | None:
        """A watcher, and those who share a device, follow every traveller."""
        if self.seat is None or self.match.shared or not isinstance(line, m.StoryLine):
            return self.read_out(line)
        if by_ear.is_routine(line, self.seat):
            return None
        if line.new_turn and line.seat != self.seat:
            return say("{who}'s turn.", who=NameOf(line.seat))
        if line.brief and not by_ear.has_a_new_tale(line, self._story, self.seat):
            return self.read_out(replace(line, words=line.brief))
        return self.read_out(line)

    def in_small_steps(self) -> Scene[Any]:
        """A meal and a lone roll need no question, since their choices say it all."""
        scene, phase = super().in_small_steps(), self.view.phase
        only_rolls = list(self._actions) == [m.Roll()] and not isinstance(phase, m.Defending)
        eats = bool(self._actions) and isinstance(phase, m.Eating)
        return replace(scene, prompt=say("Your move.")) if only_rolls or eats else scene

    def scores(self) -> list[Words]:
        travellers = self.view.travellers
        points = ((seat, wording.life_points(travellers[seat].life)) for seat in by_rank(self.view))
        return [say("{who}: {facts}.", who=NameOf(seat), facts=life) for seat, life in points]

    def recap(self) -> list[Chapter]:
        epilogues = wording.recap(self._phrasebook(), self.view)
        return [*epilogues, *dilemmas.chapters(dilemmas.in_the_story(self._story))]

    def question(self) -> Words:
        return guide.question(self.match)

    def story_says_whose_move(self) -> bool:
        return True

    def prompt(self) -> Words | None:
        if come := self._homecoming.frame:
            return say("How it ended for {who}…", who=NameOf(by_rank(self.view)[-come]))
        return self.caption() if self.lingering else super().prompt()

    def caption(self) -> Words | None:
        return next((each.brief or each.words for each in self.told[-1:]), None)

    def cause_of_paying(self) -> Words | None:
        """The encounter that asks for food, and what came of it."""
        met = self.view.encounter if isinstance(self.view.phase, m.Paying) else None
        return joined(": ", (met.name, self.caption())) if met else None

    def announcement(self) -> Words | None:
        if any(each.skipped and each.seat == self.view.seat for each in self._since_their_move()):
            return say("You were skipped, and the plain thing was done for you.")
        return None

    def hint(self) -> Words:
        spoken = self.medium is Medium.LINES
        in_words = guide.hint_in_words(self.view, deciding=bool(self._actions)) if spoken else None
        return in_words or guide.hint(self.view, deciding=bool(self._actions))

    def heading(self) -> Words:
        return say("Day {day}", day=max(1, *self._playback.days))

    def spotlight(self) -> Words:
        return say("{who} is on the road", who=NameOf(self._playback.turn))

    # The scene

    def scene(self, *, ending: bool = False) -> Scene[parts.Parts]:
        view, now, shared = self.view, self._playback, self.match.shared
        picks, early, plain = self._picks(), self._early_moves(), self._plain_move()
        hand = None
        if view_facts.shows_a_hand(view, now.tiles, shared=shared, deciding=bool(self._actions)):
            hand = staging.hand(view.menu, *now.pack(view, self._last_whole_view), picks, early)
        walk = now.told[-1].path if now.told and self.medium is not Medium.TERMINAL else ()
        shown = parts.Parts(
            parts.Walkers(view.road, tuple(now.tiles), now.turn, walk),
            self._tallies(),
            staging.stage(view, now, picks, at_rest=not self.lingering),
            hand,
            self.log(),
            self._as_far_as_told(self._ending()) if ending else None,
            self._changes(),
        )
        buttons = [*self._skipping(), *plain]
        if m.Roll() in early:
            buttons.append(early[m.Roll()])
        controls = (*picks.values(), *early.values(), *plain)
        return self.scene_of(shown, controls, picks=tuple(picks.values()), buttons=tuple(buttons))

    def recap_parts(self) -> tuple[Hashable, ...]:
        ending, road = self._ending(), self.view.road
        chosen = dilemmas.in_the_story(self._story)
        return ending, ending.lives, chosen, parts.WholeRoad(road, place_name(road))

    @property
    def told(self) -> Sequence[m.StoryLine]:
        """The story, as far as it has been acted out."""
        return self._playback.told

    def log(self) -> Log:
        """A terminal scrolls through all of it. A page has the latest few."""
        log = Log(tuple(self._in_the_log(each) for each in self.told if not each.new_turn))
        return log if self.medium is Medium.TERMINAL else log.latest(_A_PAGES_LOG)

    def whole_log(self) -> Log:
        return Log(tuple(map(self._in_the_log, self.told)))

    def _in_the_log(self, line: m.StoryLine) -> Words:
        return self.match.for_seat(line.seat, line.brief or line.words)

    def _since_their_move(self) -> Sequence[m.StoryLine]:
        seat = self.view.seat
        return () if seat is None else changes.since_their_move(self.told, seat)

    def _changes(self) -> parts.Changes | None:
        if (seat := self.view.seat) is None:
            return None
        every = (change for line in self._since_their_move() for change in line.changes)
        own = changes.joined_up(change for change in every if change.seat == seat)
        return parts.Changes(seat, own, tuple(changes.summaries(own)))

    def _tallies(self) -> parts.Tallies:
        each = (
            parts.Tally(
                self._playback.lives[seat],
                self._playback.cards[seat],
                bool(pack.half_eaten),
                tuple((card.emoji, self.view.menu.name(card)) for card in pack.hand),
                self.match.seats[seat].missing,
            )
            for seat, pack in enumerate(self._playback.packs)
        )
        return parts.Tallies(tuple(each), self._playback.turn)

    def _ending(self) -> parts.Ending:
        view, for_seat = self.view, self.match.for_seat
        epilogues = tuple(
            parts.Epilogue(
                seat,
                view.travellers[seat].life,
                seat in self.match.winners,
                tuple(for_seat(seat, x) for x in tellings_of(self._phrasebook(), view, seat)),
            )
            for seat in by_rank(view)
        )
        lives = parts.Lives(tuple((*each.diary.lives, each.life) for each in view.travellers))
        return parts.Ending(self.winners(), epilogues, lives, staging.JOURNEYS_END)

    def shores(self, ending: parts.Ending) -> tuple[Art, ...]:
        """For each epilogue, the picture that its homecoming had."""
        places = zip(ending.epilogues, range(len(ending.epilogues), 0, -1), strict=True)
        return tuple(ending.art if each.won else staging.homecoming(come) for each, come in places)

    def _as_far_as_told(self, ending: parts.Ending) -> parts.Ending | parts.Homecoming:
        if not (come := self._homecoming.frame):
            return ending
        return parts.Homecoming(ending.epilogues[-come:], ending.lives, staging.homecoming(come))

    # Controls

    def _picks(self) -> dict[m.Action, Control]:
        """In the order shown. Past the fourteenth they have no key."""
        cards = [card.id for card in view_facts.own_cards(self.view)]

        def place(action: m.Action) -> int:
            if isinstance(action, m.Choose):
                return action.outcome
            return 0 if (card := view_facts.card_of(action)) is None else cards.index(card)

        choices = sorted(
            (x for x in self._actions if not isinstance(x, m.Roll | m.Pass)), key=place
        )
        return {
            action: Control(
                self._label(action),
                Play(action),
                self.step,
                tuple(_KEYS[at : at + 1]),
                _VERBS.get(type(action), say_in("key", "choose")),
            )
            for at, action in enumerate(choices)
        }

    def _label(self, action: m.Action) -> Words:
        if isinstance(action, m.Challenge):
            return say("for food") if action.stake == "food" else say("for 1♥")
        return wording.describe(self.view, self._met, action)

    def _plain_move(self) -> list[Control]:
        """Rolling or passing, where there is such a move."""
        keys = ("space", "enter")
        match self._actions:
            case [m.Roll() as roll, *_]:
                label, verb = say("Roll the die"), say_in("key", "roll")
                return [Control(label, Play(roll), self.step, keys, verb, weight="main")]
            case [m.Pass() as passing, *others]:
                words, verb = self._label(passing), say_in("key", "pass")
                could_give = others and isinstance(self.view.phase, m.Asking)
                weight: Weight = "plain" if could_give else "main"
                return [Control(words, Play(passing), self.step, keys, verb, weight=weight)]
            case _:
                return []

    def _early_moves(self) -> dict[m.Action, Control]:
        """The same control again takes a readied move back."""
        match, found = self.match, {}
        moves = self._moves_to_get_ready()
        for at, move in enumerate(moves):
            label, verb = say("Ready my roll"), say_in("key", "ready your roll")
            if isinstance(move, m.Eat):
                label, verb = say("Ready this meal"), say_in("key", "ready a meal")
            if chosen := match.readied is not None and (move == match.readied or len(moves) == 1):
                label, verb = say("Ready. Tap again to take it back"), say_in("key", "take back")
            request, keys = GetReady.of(None if chosen else move), tuple(_KEYS[at : at + 1])
            found[move] = Control(label, request, self.any_step, keys, verb, chosen=chosen)
        return dict(sorted(found.items(), key=lambda each: not each[1].chosen))

    def _moves_to_get_ready(self) -> Sequence[m.Action]:
        """They stay until this screen offers the move itself, or the readied one is made."""
        match, now = self.match, self._playback
        if self._actions or (now.turn == match.seat and now.has_set_off):
            return ()
        return match.early_moves or match.late_moves or ([m.Roll()] if match.readied else ())

    def _skipping(self) -> list[Control]:
        if not self.animating or self.match.replayed or self.medium is Medium.TV:
            return []
        return [Control(say("Skip"), Skip(), self.any_step, weight="quiet")]
