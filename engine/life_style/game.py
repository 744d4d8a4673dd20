"""Life Style behind the contract."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from random import Random
from typing import ClassVar, Self

from msgspec.structs import replace

from gamenight.engine.art.art import Jpeg, picture
from gamenight.engine.game import abilities
from gamenight.engine.game.codec import Photos
from gamenight.engine.game.for_groups import TakesContent
from gamenight.engine.game.game import Character, Game
from gamenight.engine.game.settings import Setting
from gamenight.engine.game.story import StoryLine, since
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.content.packs.stored import restored
from gamenight.engine.life_style.rules import bots, dealing, evolve, marks, rules, settings, view
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import side_actions as side
from gamenight.engine.life_style.rules.box import Box
from gamenight.engine.life_style.rules.cards import CATEGORIES, Pack
from gamenight.engine.life_style.rules.model import Action, Event, Options, State
from gamenight.engine.life_style.rules.view import View
from gamenight.engine.life_style.screen import revealing
from gamenight.engine.life_style.screen.presenter import LifeStylePresenter
from gamenight.engine.life_style.story import for_groups
from gamenight.engine.words.message import Printed, Words, joined, say, sentences
from gamenight.engine.words.text import quoted


class LifeStyle(Game[Options, State, Action, Event, View], abilities.HasPictures, TakesContent):
    key = "life-style"
    name = say("Life Style")
    about = say("Rank four pictures in secret. Who knows you well enough to guess?")
    credit = say("Life Style is adapted from the tabletop game of that name.")
    cover = picture("sea", "🏝")
    seats = range(2, m.MOST_SEATS + 1)
    markers = m.LETTERS
    place_on_the_shelf = 1
    terminal_board = "gamenight.tui.life_style.board:LifeStyleBoard"
    page_board = "gamenight.server.life_style.board:LifeStyleBoard"
    command_line = "gamenight.server.life_style.command_line:LifeStyleCommandLine"
    hides_secrets_on_a_shared_screen = True
    first_game: ClassVar[Mapping[str, object]] = {"first": 0}
    seat_options = ("first",)
    picture_categories: ClassVar[Mapping[str, Words]] = {x.key: x.words for x in CATEGORIES}
    what_to_ask = say("What should a candidate be asked about four pictures?")
    side_actions = (side.Describe, side.Guess, side.PickNext, side.LastRound)
    typed_words: ClassVar = {"mean": side.Describe, "guess": side.Guess}
    typed_help = say(
        "When you reveal, you can put a reason after the number. As candidate, type mean TEXT "
        "to say what the pictures mean to you. As a watcher, guess along with guess ADCB."
    )
    presenter = LifeStylePresenter
    topics = for_groups.TOPICS
    content_reader = "gamenight.engine.life_style.content.packs.leaders_file:read"
    takes_any_file = True
    what_leaders_add = say("a file of questions, a photo or a pack")

    actions = staticmethod(rules.actions)
    skip = staticmethod(rules.skip)
    waiting = staticmethod(rules.waiting)
    unattended = staticmethod(rules.unattended)
    can_go_without = staticmethod(rules.can_go_without)
    on_the_table = staticmethod(revealing.on_the_table)
    blanked = staticmethod(marks.blanked)
    guesses = staticmethod(for_groups.guesses)
    progress = staticmethod(for_groups.progress)
    questions_had = staticmethod(dealing.questions_had)
    holding_up = staticmethod(rules.holding_up)
    admit = staticmethod(rules.admit)
    side_controls = staticmethod(side.controls)
    plan_side_action = staticmethod(side.plan)
    watchers_points = staticmethod(side.points)
    time_limit = staticmethod(rules.time_limit)
    run_out_of_time = staticmethod(rules.run_out_of_time)
    needs_a_cover = staticmethod(view.is_secret)
    view = staticmethod(view.view)

    def __init__(self, packs: Sequence[Pack] = ()) -> None:
        self.box = Box(built_in.pack, packs, built_in.questions_for_any_photos)
        self.rules = Printed(f"rules/{self.key}", built_in.rules())
        cast = built_in.bots()
        self._bots, self._reasons = cast.personalities(), frozenset(cast.reasons.all)
        self.characters = tuple(Character(bot.name, bot.about, bot.choose) for bot in self._bots)

    def open(self, options: Options, seats: int, rng: Random, before: State | None) -> list[Event]:
        return rules.open_game(self.box, options, seats, rng, before)

    def evolve(self, state: State | None, event: Event) -> State:
        return evolve.evolve(self._reasons, state, event)

    def decide(self, state: State, seat: int, action: Action, rng: Random) -> list[Event]:
        return rules.decide(self.box, state, seat, action, rng)

    def with_content(self, stored: Sequence[bytes], photos: Photos) -> Self:
        files = dict(restored(each, photos) for each in stored)
        (game := copy(self)).box = self.box.with_files(files)
        return game

    def avoiding(self, had: Callable[[], Sequence[str]]) -> Self:
        (game := copy(self)).box = self.box.avoiding(had)
        return game

    def with_contributions(
        self, questions: Mapping[str, str], photos: Sequence[tuple[Jpeg, str]]
    ) -> Self:
        (game := copy(self)).box = self.box.with_contributions(questions, photos)
        return game

    def check_move(self, state: State, seat: int, action: Action) -> None:
        """`decide` refuses by itself, and says why."""

    def is_secret_move(self, state: State, seat: int) -> bool:
        return isinstance(state.phase, m.Placing) and super().is_secret_move(state, seat)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.figures

    def winners(self, state: State) -> tuple[int, ...]:
        return state.phase.winners if isinstance(state.phase, m.Over) else ()

    def new_lines(self, state: State, event: Event, number: int) -> Sequence[StoryLine]:
        return since(state.story, number)

    def watchers_standing(self, best: Words) -> Words:
        return say("Guessing along: {best}.", best=best)

    def for_programs(self, view: View) -> View:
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
        if any(map(marks.is_of_a_file, packs or categories)):
            why = say("One of the group's files is no longer here.")
        instead = say("What is left in the box is used instead.")
        if left.packs == (m.BUILT_IN,):
            instead = say("The built-in box is used instead.")
        return {"packs": left.packs, "categories": left.categories}, sentences(why, instead)

    def trial(self, options: Options, players: int, seed: int) -> list[abilities.Sample]:
        """It sets the options that it needs."""
        return list(bots.trial(self, self._bots, players, seed))
