"""Life Style behind the contract."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from random import Random
from typing import ClassVar, Self

from msgspec.structs import replace

from gamenight.engine import abilities
from gamenight.engine.art import Jpeg, scene
from gamenight.engine.game import Character, Game
from gamenight.engine.life_style import (
    blank_cards,
    evolve,
    guessing_along,
    measure,
    revealing,
    rules,
    settings,
    view,
)
from gamenight.engine.life_style.bots import PERSONALITIES
from gamenight.engine.life_style.box import Box
from gamenight.engine.life_style.cards import CATEGORIES
from gamenight.engine.life_style.model import (
    BUILT_IN,
    LETTERS,
    MOST_SEATS,
    Action,
    Event,
    Options,
    Over,
    State,
)
from gamenight.engine.life_style.presenter import LifeStylePresenter
from gamenight.engine.life_style.view import View
from gamenight.engine.settings import Setting
from gamenight.engine.story import Beat
from gamenight.engine.words.message import Words, joined, say, sentences
from gamenight.engine.words.text import quoted


class LifeStyle(
    Game[Options, State, Action, Event, View],
    abilities.GoesOnWithoutTheAbsent,
    abilities.HasGuessingAlong,
    abilities.HasPictures,
    abilities.HasRounds,
    abilities.HasSecretMoves,
    abilities.HasSettings,
    abilities.HasTrials,
):
    key = "life-style"
    name = say("Life Style")
    about = say("Rank four pictures in secret. Who knows you well enough to guess?")
    cover = scene("sea", "🏝")
    seats = range(2, MOST_SEATS + 1)
    markers = LETTERS
    options_type = Options
    action_type = Action
    event_type = Event
    first_game: ClassVar[Mapping[str, object]] = {"first": 0}
    seat_options = ("first",)
    picture_categories: ClassVar[Mapping[str, Words]] = {x.key: x.words for x in CATEGORIES}
    presenter = LifeStylePresenter
    characters = tuple(Character(bot.name, bot.about, bot.choose) for bot in PERSONALITIES)

    evolve = staticmethod(evolve.evolve)
    actions = staticmethod(rules.actions)
    skip = staticmethod(rules.skip)
    waiting = staticmethod(rules.waiting)
    unattended = staticmethod(rules.unattended)
    can_go_without = staticmethod(rules.can_go_without)
    on_the_table = staticmethod(revealing.on_the_table)
    blanked = staticmethod(blank_cards.blanked)
    holding_up = staticmethod(rules.holding_up)
    pick_next = staticmethod(rules.pick_next)
    admit = staticmethod(rules.admit)
    call_last_round = staticmethod(rules.call_last_round)
    describe_pictures = staticmethod(rules.describe_pictures)
    open_guess = staticmethod(guessing_along.open_guess)
    read_guess = staticmethod(guessing_along.read_guess)
    guess_points = staticmethod(guessing_along.guess_points)
    time_limit = staticmethod(rules.time_limit)
    run_out_of_time = staticmethod(rules.run_out_of_time)
    is_secret = staticmethod(view.is_secret)
    may_describe = staticmethod(view.may_describe)
    view = staticmethod(view.view)

    def __init__(self, box: Box, rules_page: Callable[[], str]) -> None:
        self.box, self._rules_page = box, rules_page

    def open(self, options: Options, seats: int, rng: Random, before: State | None) -> list[Event]:
        return rules.open_game(self.box, options, seats, rng, before)

    def decide(self, state: State, seat: int, action: Action, rng: Random) -> list[Event]:
        return rules.decide(self.box, state, seat, action, rng)

    def with_contributions(
        self, questions: Mapping[str, str], photos: Sequence[tuple[Jpeg, str]]
    ) -> Self:
        (game := copy(self)).box = self.box.with_contributions(questions, photos)
        return game

    def players(self, state: State) -> int:
        return len(state.figures)

    def winners(self, state: State) -> tuple[int, ...]:
        return state.phase.winners if isinstance(state.phase, Over) else ()

    def story(self, state: State) -> tuple[Beat, ...]:
        return state.story

    def rules(self) -> str:
        return self._rules_page()

    def without_earlier_rounds(self, view: View) -> View:
        return replace(view, results=view.results[-1:])

    def settings(self, options: Options, names: Sequence[str]) -> list[Setting]:
        return settings.settings(self.box, options, names)

    def check(self, options: Options) -> None:
        self.box.decks(options)

    def without_missing_content(self, options: Options) -> tuple[Mapping[str, object], Words]:
        left = self.box.without_what_is_missing(options)
        packs = [name for name in options.packs or () if name not in self.box.pack_names]
        categories = [key for key in options.categories or () if key not in (left.categories or ())]
        missing = joined(", ", map(quoted, packs or categories))
        why = say("The pack {missing} is not here.", missing=missing)
        if not packs:
            why = say("The pack with {missing} is not here.", missing=missing)
        instead = say("What is left in the box is used instead.")
        if left.packs == (BUILT_IN,):
            instead = say("The built-in box is used instead.")
        return {"packs": left.packs, "categories": left.categories}, sentences(why, instead)

    def trial(self, options: Options, players: int, seed: int) -> list[abilities.Sample]:
        """It sets the options that it needs."""
        return list(measure.trial(self, players, seed))
