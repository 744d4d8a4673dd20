"""Life Choice behind the contract."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from gamenight.engine import abilities
from gamenight.engine.art import scene
from gamenight.engine.audience import audience_setting
from gamenight.engine.game import Character, Game
from gamenight.engine.life_choice import choices, evolve, measure, older_events, outlook, view
from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.bots import TEMPERAMENTS
from gamenight.engine.life_choice.encounters import Encounter
from gamenight.engine.life_choice.epilogues import wordings_after
from gamenight.engine.life_choice.food import food_cards
from gamenight.engine.life_choice.journey import Journey
from gamenight.engine.life_choice.places import for_children
from gamenight.engine.life_choice.presenter import LifeChoicePresenter
from gamenight.engine.life_choice.road import Road, place_name
from gamenight.engine.life_choice.view import View
from gamenight.engine.settings import OFF_OR_ON, Setting, one_of
from gamenight.engine.words.message import Printed, Words, joined, say, say_in
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted


class LifeChoice(
    Game[m.Options, m.State, m.Action, m.Event, View],
    abilities.EndsSeatBySeat,
    abilities.GoesOnWithoutTheAbsent,
    abilities.HasEarlyMoves,
    abilities.HasOlderEvents,
    abilities.HasSecretMoves,
    abilities.HasSettings,
    abilities.HasTrials,
):
    key = "life-choice"
    name = say("Life Choice")
    about = say("Walk a ruined road. Food keeps you going, but kindness wins.")
    cover = scene("storm", "⛺ >🔥")
    seats = range(2, m.MOST_SEATS + 1)
    options_type = m.Options
    action_type = m.Action
    event_type = m.Event
    presenter = LifeChoicePresenter
    starts_brisk = True
    characters = tuple(Character(bot.name, bot.about, bot.choose) for bot in TEMPERAMENTS)

    evolve = staticmethod(evolve.evolve)
    actions = staticmethod(choices.actions)
    waiting = staticmethod(choices.waiting)
    unattended = staticmethod(choices.unattended)
    still_playing = staticmethod(choices.still_walking)
    early_moves = staticmethod(outlook.early_moves)
    late_moves = staticmethod(outlook.late_moves)
    as_readied = staticmethod(outlook.as_readied)
    is_secret = staticmethod(outlook.needs_the_hand)
    view = staticmethod(view.view)

    def __init__(
        self,
        roads: Callable[[], Mapping[str, Road]],
        decks: Callable[[str], Sequence[Encounter]],
        pages: Callable[[str], str],
    ) -> None:
        """The first road is the default. Decks of encounters and pages of rules go by name."""
        self._roads, self._decks, self._pages = roads, decks, pages

    def open(
        self, options: m.Options, seats: int, rng: Random, before: m.State | None
    ) -> list[m.Event]:
        gentle = options.audience == "children"
        road = for_children(self._road(options)) if gentle else self._road(options)
        cards = food_cards(road.deck, seats, gentle=gentle)
        dealt = rng.sample(cards, seats * m.STARTING_FOOD)
        hands = tuple(tuple(dealt[seat::seats]) for seat in range(seats))
        deck = tuple(card for card in cards if card not in dealt)
        wordings = wordings_after(view.view(before, None)) if before else ()
        started = m.Started(
            options.challenges, road, deck, hands, options.open_hands, gentle, wordings
        )
        journey = self._journey(self.evolve(None, started), rng)
        journey.set_out()
        return [started, *journey.events]

    def decide(self, state: m.State, seat: int, action: m.Action, rng: Random) -> list[m.Event]:
        if action not in choices.actions(state, seat):
            raise Refusal(choices.why_not(state, seat, action))
        journey = self._journey(state, rng)
        journey.do(seat, action)
        return journey.events

    def skip(self, state: m.State, seat: int, rng: Random) -> list[m.Event]:
        """Do the plain thing for this seat, to the end of its answer or its turn."""
        journey = self._journey(state, rng)
        journey.happen(m.Skipped(seat))
        day = state.travellers[seat].diary.turns
        while (
            journey.state.travellers[seat].diary.turns == day and journey.state.turn == state.turn
        ):
            if not (plain := choices.actions(journey.state, seat)):
                break
            journey.do(seat, plain[0])
        return journey.events

    def players(self, state: m.State) -> int:
        return len(state.travellers)

    def winners(self, state: m.State) -> tuple[int, ...]:
        return state.phase.winners if isinstance(state.phase, m.Over) else ()

    def story(self, state: m.State) -> tuple[m.Moment, ...]:
        return state.story

    def rules(self) -> str:
        return self._pages("rules")

    def rules_for(self, options: m.Options) -> Printed:
        if options.audience == "children":
            return Printed(f"rules/{self.key}/gentle", self._pages("gentle-rules"))
        return self.rules_page

    def upgraded(self, event: dict[str, Any]) -> dict[str, Any]:
        return older_events.upgraded(event, self._decks("printed"))

    def settings(self, options: m.Options, names: Sequence[str]) -> list[Setting]:
        roads: dict[object, Words] = {key: place_name(x) for key, x in self._roads().items()}
        hands: dict[object, Words] = {False: say("Private"), True: say_in("hands", "Open")}
        return [
            Setting(say("Road"), one_of("road", options.road or next(iter(roads)), roads)),
            Setting(
                say("Challenges"),
                one_of("challenges", options.challenges, {x: OFF_OR_ON[x] for x in (True, False)}),
                say("Travellers who are close may roll against each other."),
            ),
            Setting(
                say("Hands"),
                one_of("open_hands", options.open_hands, hands),
                say("With open hands everyone sees all food, and a shared screen needs no cover."),
            ),
            audience_setting(
                options.audience, say("Children get a gentle telling of the same game.")
            ),
        ]

    def check(self, options: m.Options) -> None:
        self._road(options)

    def without_missing_content(self, options: m.Options) -> tuple[Mapping[str, object], Words]:
        return {"road": None}, say(
            "The road {missing} is not here. New games use {usual} instead.",
            missing=quoted(options.road or ""),
            usual=place_name(self._road(m.Options())),
        )

    def trial(self, players: int, seed: int) -> list[abilities.Sample]:
        return list(measure.trial(self, players, seed))

    def _journey(self, state: m.State, rng: Random) -> Journey:
        return Journey(state, self._decks("printed"), rng)

    def _road(self, options: m.Options) -> Road:
        roads = self._roads()
        if options.road is None:
            return next(iter(roads.values()))
        if options.road not in roads:
            missing, known = quoted(options.road), joined(", ", roads)
            raise Refusal(
                say("There is no road {missing}. Try: {known}.", missing=missing, known=known)
            )
        return roads[options.road]
