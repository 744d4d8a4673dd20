"""Life Choice behind the contract."""

from collections.abc import Mapping, Sequence
from copy import copy
from datetime import date
from functools import partial, reduce
from random import Random
from typing import Any, ClassVar, Self

from msgspec import convert
from msgspec.structs import replace

from gamenight.engine.art.art import picture
from gamenight.engine.game import abilities
from gamenight.engine.game.codec import Photos, decoder
from gamenight.engine.game.for_groups import TakesContent
from gamenight.engine.game.game import Character, Game
from gamenight.engine.game.settings import OFF_OR_ON, Choice, Setting, audience_setting, one_of
from gamenight.engine.game.story import since
from gamenight.engine.life_choice.content import built_in, encounters
from gamenight.engine.life_choice.content.roads import with_built_in
from gamenight.engine.life_choice.rules import (
    balance,
    choices,
    evolve,
    new_roads,
    stored_events,
    view,
    view_facts,
)
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules import side_actions as side
from gamenight.engine.life_choice.rules.bots import TEMPERAMENTS
from gamenight.engine.life_choice.rules.dealing import Cards, admit, food_for
from gamenight.engine.life_choice.rules.encounters import OwnCards, together
from gamenight.engine.life_choice.rules.journey import Journey
from gamenight.engine.life_choice.rules.road import Road, for_children, place_name
from gamenight.engine.life_choice.rules.view import View
from gamenight.engine.life_choice.screen.dilemmas import choices_made
from gamenight.engine.life_choice.screen.presenter import LifeChoicePresenter
from gamenight.engine.life_choice.story import records
from gamenight.engine.life_choice.story.epilogues import wordings_after
from gamenight.engine.words.message import Printed, Words, joined, say, say_in
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted


class LifeChoice(Game[m.Options, m.State, m.Action, m.Event, View], TakesContent):
    key = "life-choice"
    name = say("Life Choice")
    about = say("Walk a rugged road. Food keeps you going, but kindness wins.")
    credit = say(
        "Life Choice is adapted from the tabletop game of that name, designed by Kamil and Maciej."
    )
    cover = picture("storm", "⛺ >🔥")
    seats = range(2, m.MOST_SEATS + 1)
    place_on_the_shelf = 2
    terminal_board = "gamenight.tui.life_choice.board:LifeChoiceBoard"
    page_board = "gamenight.server.life_choice.board:LifeChoiceBoard"
    command_line = "gamenight.server.life_choice.command_line:LifeChoiceCommandLine"
    content_reader = "gamenight.engine.life_choice.content.boards:read_content"
    what_leaders_add = say("a sheet of cards")
    hides_secrets_on_a_shared_screen = True
    first_game: ClassVar[Mapping[str, object]] = {"encounters": "hard-choices"}
    side_actions = (side.WalkHome,)
    starts_brisk = True
    follows_the_host = True
    characters = tuple(Character(bot.name, bot.about, bot.choose) for bot in TEMPERAMENTS)

    actions = staticmethod(choices.actions)
    waiting = staticmethod(choices.waiting)
    unattended = staticmethod(choices.unattended)
    admit = staticmethod(admit)
    early_moves = staticmethod(view_facts.early_moves)
    late_moves = staticmethod(view_facts.late_moves)
    as_readied = staticmethod(view_facts.as_readied)
    needs_a_cover = staticmethod(view_facts.is_secret)
    side_controls = staticmethod(side.controls)
    urgent_controls = staticmethod(side.urgent_controls)
    course = staticmethod(records.course)
    bests = staticmethod(records.bests)
    progress = staticmethod(view_facts.progress)
    choices_made = staticmethod(choices_made)
    blanked = staticmethod(stored_events.blanked)
    for_programs = staticmethod(view.for_programs)
    view = staticmethod(view.view)

    def __init__(self, roads: Sequence[Road] = (), cards: Sequence[OwnCards] = ()) -> None:
        """The first of these roads becomes the default. The cards play on every road."""
        self._cards = tuple(cards)
        self._roads = partial(with_built_in, roads)
        self.rules = Printed(f"rules/{self.key}", built_in.rules("rules"))
        self.presenter = partial(LifeChoicePresenter, built_in.phrasebook)

    def with_content(self, stored: Sequence[bytes], photos: Photos) -> Self:
        game = copy(self)
        game._cards += tuple(map(decoder(OwnCards).decode, stored))
        return game

    def open(
        self, options: m.Options, seats: int, rng: Random, before: m.State | None
    ) -> list[m.Event]:
        gentle, road = options.audience == "children", self._road(options, rng)
        own_cards, road = together((road.own_cards, *self._cards)), replace(road, own_cards=None)
        hard_choices = options.encounters == "hard-choices"
        cards = food_for(built_in.menu(), road, seats, hard_choices=hard_choices, gentle=gentle)
        dealt = rng.sample(cards, seats * m.STARTING_FOOD)
        hands = tuple(tuple(dealt[seat::seats]) for seat in range(seats))
        deck = tuple(card for card in cards if card not in dealt)
        wordings = wordings_after(built_in.phrasebook(), view.view(before, None)) if before else ()
        started = m.Started(
            challenges=options.challenges,
            road=for_children(built_in.areas(), road) if gentle else road,
            deck=deck,
            hands=hands,
            open_hands=options.open_hands,
            gentle=gentle,
            wordings=wordings,
            hard_choices=hard_choices,
            own_cards=own_cards,
        )
        journey = self._journey(self.evolve(None, started), rng)
        journey.set_out()
        return [started, *journey.events]

    def evolve(self, state: m.State | None, event: m.Event) -> m.State:
        return evolve.evolve(built_in.menu(), state, event)

    def decide(self, state: m.State, seat: int, action: m.Action, rng: Random) -> list[m.Event]:
        if action not in choices.actions(state, seat):
            raise Refusal(choices.why_not(state, seat, action))
        journey = self._journey(state, rng)
        journey.do(seat, action)
        return journey.events

    def check_move(self, state: m.State, seat: int, action: m.Action) -> None:
        """`decide` refuses by itself, and says why."""

    def skip(self, state: m.State, seat: int, rng: Random) -> list[m.Event]:
        """Do the plain thing for this seat, to the end of its answer or its turn."""
        journey = self._journey(state, rng)
        journey.happen(m.Skipped(seat))
        day = state.travellers[seat].diary.turns
        while seat in choices.waiting(now := journey.state):
            if now.turn != state.turn or now.travellers[seat].diary.turns != day:
                break
            journey.do_the_plain_thing(seat)
        journey.move_those_who_walk_alone()
        return journey.events

    def plan_side_action(
        self, state: m.State, match: side.Match, action: side.WalkHome
    ) -> abilities.SideEffect:
        return partial(self._leave_alone, state, side.checked(state, match, action))

    def _leave_alone(self, state: m.State, event: m.LeftAlone, rng: Random) -> list[m.Event]:
        journey = self._journey(state, rng)
        journey.happen(event)
        journey.move_those_who_walk_alone()
        return journey.events

    def is_done(self, state: m.State, seat: int) -> bool:
        return seat in state.alone or seat not in choices.still_walking(state)

    def scores(self, state: m.State) -> tuple[int, ...]:
        return tuple(each.life for each in state.travellers)

    def winners(self, state: m.State) -> tuple[int, ...]:
        return state.phase.winners if isinstance(state.phase, m.Over) else ()

    def new_lines(self, state: m.State, event: m.Event, number: int) -> Sequence[m.StoryLine]:
        return since(state.story, number)

    def rules_for(self, options: m.Options) -> Words:
        if options.audience == "children":
            return Printed(f"rules/{self.key}/gentle", built_in.rules("gentle-rules"))
        return self.rules

    def upgraded(self, event: dict[str, Any]) -> dict[str, Any]:
        return stored_events.upgraded(event, encounters.built_in("printed"))

    def settings(self, options: m.Options, names: Sequence[str]) -> list[Setting]:
        roads: dict[object, Words] = {
            name: place_name(self._roads().get(name, name)) for name in self._road_names()
        }
        decks: dict[object, Words] = {
            "printed": say("Printed"),
            "hard-choices": records.HARD_CHOICES,
        }
        opened, offer = options.open_hands, say("Play with open hands")
        hands = (
            Choice(say("Private"), {"open_hands": False}, not opened),
            Choice(say_in("hands", "Open"), {"open_hands": True}, opened, offer),
        )
        return [
            Setting(
                say("Road"),
                one_of("road", options.road or next(iter(roads)), roads),
                say("The way to the coast. A shorter road makes a shorter game."),
            ),
            Setting(
                say("Challenges"),
                one_of("challenges", options.challenges, {x: OFF_OR_ON[x] for x in (True, False)}),
                say("Travellers who are close may roll against each other."),
                is_rare=True,
            ),
            Setting(
                say("Hands"),
                hands,
                say("With open hands everyone sees all food, and a shared screen needs no cover."),
            ),
            audience_setting(
                options.audience, say("Children get a gentle telling of the same game.")
            ),
            Setting(
                say("Encounters"),
                one_of("encounters", options.encounters, decks),
                say("Hard choices adds a second deck, of dilemmas that come back to you."),
            ),
        ]

    def check(self, options: m.Options) -> None:
        self._road(options, Random(0))

    def without_missing_content(self, options: m.Options) -> tuple[Mapping[str, object], Words]:
        return {"road": None}, say(
            "The road {missing} is not here. New games use {usual} instead.",
            missing=quoted(options.road or ""),
            usual=place_name(self._road_names()[0]),
        )

    def trial(self, options: m.Options, players: int, seed: int) -> list[abilities.Sample]:
        set_out = partial(self.set_out, options)
        return [*balance.trial(set_out, players, seed), *self.quick_start_trial(seed)]

    def quick_start_trial(self, seed: int) -> list[abilities.Sample]:
        set_out = partial(self.set_out, convert(self.first_game, m.Options))
        return balance.quick_start(set_out, self.first_game_bots, seed)

    def set_out(self, options: m.Options, players: int, luck: Random) -> Journey:
        """A new game for bots to play, with no story told."""
        started, *events = self.open(options, players, luck, None)
        return self._journey(reduce(evolve.apply, events, self.evolve(None, started)), luck)

    def _journey(self, state: m.State, rng: Random) -> Journey:
        others = encounters.built_in("hard-choices") if state.hard_choices else ()
        cards = Cards(encounters.built_in("printed"), others).on_a_road_with(state.own_cards)
        return Journey(state, cards, rng)

    def _road_names(self) -> list[str]:
        return list(dict.fromkeys((*self._roads(), new_roads.NEW_ROAD, new_roads.TODAYS_ROAD)))

    def _road(self, options: m.Options, rng: Random) -> Road:
        roads = self._roads()
        name = next(iter(roads)) if options.road is None else options.road
        if name in roads:
            return roads[name]
        if name == new_roads.NEW_ROAD:
            return new_roads.new_road(built_in.areas(), rng)
        if name == new_roads.TODAYS_ROAD:
            return new_roads.road_of_the_day(built_in.areas(), date.today())
        missing, known = quoted(name), joined(", ", self._road_names())
        words = say("There is no road {missing}. Try: {known}.", missing=missing, known=known)
        raise Refusal(words)
