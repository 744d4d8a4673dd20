"""Life Choice on one screen: its story is acted out a moment at a time."""

from collections.abc import Hashable, Sequence
from typing import cast

from msgspec import Struct

from gamenight.engine.life_choice import guide, outlook, parts, playback, staging, wording
from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.epilogues import MOST_FACTS, by_rank, epilogue
from gamenight.engine.life_choice.playback import Playback
from gamenight.engine.life_choice.road import place_name
from gamenight.engine.life_choice.view import View
from gamenight.engine.presenting.match_view import MatchView
from gamenight.engine.presenting.presenter import Presenter
from gamenight.engine.presenting.scene import Control, GetReady, Medium, Play, Scene, Weight
from gamenight.engine.presenting.small_steps import Steps
from gamenight.engine.story import Chapter, next_beat
from gamenight.engine.words.message import NameOf, Words, say, say_in

_KEYS = "1234567890"
_VERBS: dict[type, Words] = {
    m.Eat: say_in("key", "eat and roll"),
    m.Offer: say_in("key", "offer"),
    m.GiveUp: say_in("key", "give up"),
}
_A_PAGES_LOG = 6


class Skip(Struct, frozen=True): ...


class LifeChoicePresenter(Presenter[View, m.Action]):
    def begin(self) -> None:
        self._seen = list(self._story)
        """A match has only the latest moments. This keeps all that this screen has been told."""
        self._last_whole_view = self.view
        if all(each.diary.turns <= 1 and not each.tile for each in self.view.travellers):
            self._act_out(self._seen)
        self.advance()

    # Following the game

    def follow(self, match: MatchView[View, m.Action]) -> None:
        first = next_beat(self._story)
        super().follow(match)
        self._seen += (fresh := [each for each in self._story if each.number >= first])
        self._act_out(fresh)

    def advance(self) -> float | None:
        soon = super().advance()
        self._playback = Playback(self.view, self._story, self.animation.frame)
        if not self.animating:
            self._last_whole_view = self.view
        return soon

    def adjust(self, request: Hashable) -> None:
        self.skip()

    def _act_out(self, moments: Sequence[m.Moment]) -> None:
        slowness = self.match.slowness
        if not slowness or self.medium is Medium.LINES:
            self.animation.skip()
        elif self.medium is Medium.TERMINAL:
            self.animation.extend(
                playback.frames_for_a_terminal(moments, slowness, still=self.still)
            )
        else:
            self.animation.extend(playback.frames_for_a_page(moments, slowness))

    @property
    def _story(self) -> Sequence[m.Moment]:
        return cast("Sequence[m.Moment]", self.match.story)

    @property
    def _actions(self) -> Sequence[m.Action]:
        return () if self.lingering or self.match.is_moving_by_itself else self.match.actions

    # Words

    def situation(self) -> list[Words]:
        return wording.situation(self.view)

    def describe(self, action: m.Action) -> Steps:
        return (wording.describe(self.view, action),)

    def recap(self) -> list[Chapter]:
        return wording.recap(self.view)

    def question(self) -> Words:
        return guide.question(self.match)

    def prompt(self) -> Words | None:
        if not self.lingering:
            return super().prompt()
        return next((each.brief or each.words for each in self._playback.told[-1:]), None)

    def hint(self) -> Words:
        return guide.hint(self.view, deciding=bool(self._actions))

    def heading(self) -> Words:
        return say("Day {day}", day=max(1, *self._playback.days))

    def spotlight(self) -> Words:
        return say("{who} is on the road", who=NameOf(self._playback.turn))

    # The scene

    def scene(self, *, ending: bool = False) -> Scene[parts.Parts]:
        view, now = self.view, self._playback
        picks, early, plain = self._picks(), self._early_moves(), self._plain_move()
        hand = None
        if outlook.shows_a_hand(view, shared=self.match.shared, deciding=bool(self._actions)):
            hand = staging.hand(*now.pack(view, self._last_whole_view), picks, early)
        walk = now.told[-1].path if now.told and self.medium is not Medium.TERMINAL else ()
        shown = parts.Parts(
            parts.Walkers(view.road, tuple(now.tiles), now.turn, walk),
            self._tallies(),
            staging.stage(view, now, picks, at_rest=not self.animating),
            hand,
            self._log(),
            self._ending() if ending else None,
        )
        buttons = [*self._skipping(), *plain]
        if m.Roll() in early:
            buttons.append(early[m.Roll()])
        controls = (*picks.values(), *early.values(), *plain)
        return self.scene_of(shown, controls, picks=tuple(picks.values()), buttons=tuple(buttons))

    def recap_parts(self) -> tuple[Hashable, ...]:
        ending, road = self._ending(), self.view.road
        return ending, ending.lives, parts.WholeRoad(road, place_name(road))

    def _tallies(self) -> parts.Tallies:
        each = (
            parts.Tally(
                self._playback.lives[seat],
                self._playback.cards[seat],
                bool(traveller.half_eaten),
                tuple((card.emoji, card.dish.name) for card in traveller.hand),
                self.match.members[seat].missing,
            )
            for seat, traveller in enumerate(self.view.travellers)
        )
        return parts.Tallies(tuple(each), self._playback.turn)

    def _log(self) -> parts.Log:
        """A terminal scrolls through all of it. A page has the latest few."""
        told = self._seen[: len(self._seen) - len(self._story) + len(self._playback.told)]
        if self.medium is Medium.TERMINAL:
            return parts.Log(tuple(told))
        latest = [each for each in told[-2 * _A_PAGES_LOG :] if not each.new_turn]
        return parts.Log(tuple(latest[-_A_PAGES_LOG:]))

    def _ending(self) -> parts.Ending:
        view = self.view
        epilogues = tuple(
            parts.Epilogue(
                seat,
                view.travellers[seat].life,
                seat in self.match.winners,
                tuple(epilogue(view, seat, facts) for facts in range(MOST_FACTS, -1, -1)),
            )
            for seat in by_rank(view)
        )
        lives = parts.Lives(tuple((*each.diary.lives, each.life) for each in view.travellers))
        return parts.Ending(self.winners(), epilogues, lives)

    # Controls

    def _picks(self) -> dict[m.Action, Control]:
        """In the order shown. Past the tenth they have no key."""
        cards = [card.id for card in outlook.own_cards(self.view)]

        def place(action: m.Action) -> int:
            return 0 if (card := outlook.card_of(action)) is None else cards.index(card)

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
        return wording.describe(self.view, action)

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
        found = {}
        for at, move in enumerate(self.match.early_moves):
            label, key, verb = say("Ready my roll"), "r", say_in("key", "ready your roll")
            if isinstance(move, m.Eat):
                label, key = say("Ready this meal"), _KEYS[at : at + 1]
                verb = say_in("key", "ready a meal")
            chosen = move == self.match.readied
            request = GetReady(None if chosen else move)
            found[move] = Control(label, request, self.any_step, tuple(key), verb, chosen=chosen)
        return found

    def _skipping(self) -> list[Control]:
        if not self.lingering or self.match.replayed or self.medium is Medium.TV:
            return []
        return [Control(say("Skip"), Skip(), self.any_step, weight="quiet")]
