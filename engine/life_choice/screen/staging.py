"""What takes the stage at one moment of Life Choice, and the hand that lies beside it."""

from collections.abc import Mapping

from gamenight.engine.art.art import Art, picture
from gamenight.engine.game.controls import Control
from gamenight.engine.game.parts import Choice, ChoiceList, Spotlight
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import Encounter, Outcome
from gamenight.engine.life_choice.rules.food import Food, Menu
from gamenight.engine.life_choice.rules.road import KINDS, Stretch, place_name, steps_left, tiles
from gamenight.engine.life_choice.rules.view import View
from gamenight.engine.life_choice.rules.view_facts import Prospect, card_of, prospects
from gamenight.engine.life_choice.screen import parts
from gamenight.engine.life_choice.screen.playback import Playback
from gamenight.engine.life_choice.story import wording
from gamenight.engine.life_choice.story.narration import tale_of
from gamenight.engine.words.message import NameOf, Words, filled, say, say_count

Controls = Mapping[m.Action, Control]

_WORTH = {
    "single": say("1 meal"),
    "double": say("2 meals"),
    "tainted": say("tainted"),
    "half": say("half left"),
}
_SUMMARIES = {"long": say("The long road: {mix}."), "short": say("The short road: {mix}.")}
_FIGHTS = {
    "food": say("{who} against {rival}, for food"),
    "life": say("{who} against {rival}, for 1♥"),
}
_PLACES = {
    "ash": picture("ash", "🏭 ^☢"),
    "ruins": picture("dusk", "🏚"),
    "forest": picture("mist", "🌲 <🌲 >🌲"),
    "fields": picture("dusk", "🌾 >🌾"),
    "hills": picture("dusk", "⛰ ^🌙"),
    "water": picture("pond", "🛶"),
}
_GENTLE_PLACES = _PLACES | {
    "forest": picture("forest", "🌲 <🌲 >🐿"),
    "fields": picture("field", "🌻 >🌾"),
    "hills": picture("sky", "⛰ ^☀"),
    "water": picture("pond", "🛶 >🦆"),
}
_COAST = picture("sea", "⛵ ^☀")
JOURNEYS_END = picture("beach", "🏆")
_HOMECOMINGS = (
    picture("beach", "🥾 ^☁"),
    picture("beach", "🐚 ^🕊"),
    picture("beach", "🎒 ^☀"),
    picture("beach", "⛺ >🦀"),
)
_BEHIND_FOOD = {"single": "ash", "double": "savanna", "tainted": "embers"}


def homecoming(number: int) -> Art:
    return _HOMECOMINGS[(number - 1) % len(_HOMECOMINGS)]


def stage(view: View, now: Playback, picks: Controls, *, at_rest: bool) -> parts.Stage:
    """Until the story has caught up with the view, its phase is still to come."""
    dice = parts.Dice(tuple(now.dice), now.rolled, now.tumble)
    match view.phase if at_rest else None:
        case m.Forking(steps):
            roads = prospects(view, steps)
            return parts.Fork(tuple(_way(view, road, steps, picks) for road in roads))
        case m.Challenging() if picks:
            return _challenges(view, picks)
        case m.Paying() if picks:
            return _camp(view, now, dice)
        case _ if now.arrival:
            title = say("{who} reaches the coast", who=NameOf(now.turn))
            return Spotlight(_COAST, title, now.arrival)
        case m.Defending() as fight:
            about = filled(_FIGHTS[fight.stake], who=NameOf(view.turn), rival=NameOf(fight.seat))
            dice = parts.Dice(((view.turn, fight.face), (fight.seat, 0)), now.rolled, 0)
            return parts.RollOff(Spotlight(_fight_art(view), say("A challenge"), about), dice)
        case _ if now.encounter and now.met and now.means:
            return _meeting(now.met, now.encounter, now.means, now.outcomes, dice, picks)
        case None if len(now.dice) > 1:
            return parts.RollOff(Spotlight(_camp(view, now, dice).art, say("High roll wins")), dice)
        case _:
            return _camp(view, now, dice)


def hand(
    menu: Menu, cards: list[Food], half: Food | None, picks: Controls, early: Controls
) -> parts.Hand:
    def by_card(controls: Controls) -> dict[int | None, Control]:
        return {card_of(x): control for x, control in controls.items() if card_of(x) is not None}

    def drawn(card: Food) -> parts.FoodCard:
        control = (choices or meals).get(card.id)
        name, art = menu.name(card), picture(_BEHIND_FOOD[card.kind], card.emoji)
        if card == half:
            return parts.FoodCard(card.id, name, "half", _WORTH["half"], art, control)
        worth, effect = _WORTH[card.kind], _effect(card, picks)
        return parts.FoodCard(card.id, name, card.kind, worth, art, control, effect)

    choices, meals = by_card(picks), by_card(early)
    title = say("Your pack: tap tomorrow's meal") if meals else say("Your pack")
    if any(each.chosen for each in meals.values()):
        title = say("Your meal is ready: tap it again to take it back")
    line = wording.in_a_line(menu, cards, [card for card in cards if card != half])
    return parts.Hand(title, tuple(map(drawn, cards)), line, choosing=bool(choices))


def _effect(card: Food, picks: Controls) -> Words | None:
    if m.Offer(card.id) in picks:
        return say("earns {points}♥", points=card.meals)
    return say("costs 1♥") if card.kind == "tainted" and m.GiveUp(card.id) not in picks else None


def _place_art(view: View, stretch: Stretch) -> Art:
    return (_GENTLE_PLACES if view.gentle else _PLACES)[stretch.scenery]


def _fight_art(view: View) -> Art:
    return picture("felt", "🎲") if view.gentle else picture("embers", "⚔")


def _camp(view: View, now: Playback, dice: parts.Dice) -> parts.Camp:
    tile, held = now.tiles[now.turn], now.packs[now.turn].hand
    stretch, left = tiles(view.road)[tile].stretch, steps_left(view.road)[tile]
    to_go = say_count("{count} step to go", "{count} steps to go", left)
    holds = say("Holds: {cards}", cards=wording.in_a_line(view.menu, held, held))
    return parts.Camp(
        art=_place_art(view, stretch) if left else _COAST,
        place=place_name(stretch),
        seat=now.turn,
        to_go=to_go if left else say("Journey's end"),
        holds=holds if held else None,
        dice=dice if len(dice.throws) == 1 else parts.Dice((), 0, 0),
    )


def _way(view: View, road: Prospect, steps: int, picks: Controls) -> parts.Way:
    stretch, mix = road.stretch, wording.mix(road.stretch)
    meals = say_count(
        "About {count} meal to get through", "About {count} meals to get through", road.meals
    )
    return parts.Way(
        art=_place_art(view, stretch),
        name=place_name(stretch),
        length=wording.length(stretch),
        tiles=tuple(KINDS[letter] for letter in stretch.tiles),
        steps=steps,
        mix=mix,
        summary=filled(_SUMMARIES[road.way], mix=mix),
        lands_on=road.lands_on,
        landing=say("Lands on {tile}", tile=wording.TILE_NAMES[road.lands_on]),
        meals=meals if road.meals else say("Through on this roll"),
        prospect=wording.prospect(road),
        control=picks.get(m.Take(road.way)),
    )


def _challenges(view: View, picks: Controls) -> parts.Challenges:
    def rival(seat: int) -> parts.Rival:
        for_food, for_life = m.Challenge(seat, "food"), m.Challenge(seat, "life")
        return parts.Rival(seat, picks.get(for_food), picks.get(for_life))

    seats = dict.fromkeys(each.seat for each in picks if isinstance(each, m.Challenge))
    terms = say("High roll wins. Lose, and pay them 1♥.")
    spotlight = Spotlight(_fight_art(view), say("Challenge?"), terms)
    return parts.Challenges(spotlight, tuple(map(rival, seats)))


def _meeting(
    card: Encounter,
    facing: m.Facing,
    means: m.Means,
    happened: Mapping[int, int],
    dice: parts.Dice,
    picks: Controls,
) -> parts.Meeting:
    def choice(number: int, outcome: Outcome) -> Choice:
        whose = tuple(seat for seat, each in happened.items() if each == number)
        return Choice(
            label=card.label_of(outcome),
            control=picks.get(m.Choose(number)),
            detail=wording.price(means.terms(card, outcome), means, brief=True),
            tone="plain" if outcome.is_mixed else "bad" if outcome.is_harmful else "good",
            tag=wording.faces(outcome) if outcome.faces else None,
            taken=bool(whose) if happened else None,
            chosen_by=whose if card.for_two else (),
        )

    choices = ChoiceList(tuple(choice(*each) for each in enumerate(card.outcomes)))
    spotlight = Spotlight(card.art, card.name, tale_of(facing, card), choices)
    return parts.Meeting(spotlight, dice if card.by_die else None)
