"""What everyone is told when something happens. Nothing here may name a card in a hand."""

from functools import partial
from itertools import starmap

from msgspec.structs import replace

from gamenight.engine.game.story import next_line, victory
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import RISKY_FACES, Encounter
from gamenight.engine.life_choice.rules.food import Food, Menu
from gamenight.engine.life_choice.rules.road import place_name, tiles
from gamenight.engine.life_choice.story import changes
from gamenight.engine.words.message import (
    Message,
    NameOf,
    Printed,
    filled,
    joined,
    say,
    say_count,
    sentences,
)

_ROLL_OFFS = {
    "first": say("To go first: {rolls}."),
    "donation": say("To give: {rolls}."),
    "challenge": say("The dice: {rolls}."),
}
_WALKS = {
    "fork": say("{who} walks {steps} to a fork."),
    "food": say("{who} walks {steps} to a Food tile."),
    "human": say("{who} walks {steps} to a Human tile."),
    "location": say("{who} walks {steps} to a Location tile."),
    "end": say("{who} walks {steps} to the end of the road."),
}
_WAYS = {
    ("long", False): say("{who} takes the long road: {name}."),
    ("short", False): say("{who} takes the short road: {name}."),
    ("long", True): say("{who} must take the long road: {name}."),
    ("short", True): say("{who} must take the short road: {name}."),
}
_CHALLENGES = {
    "food": say("{who} challenges {rival} for food."),
    "life": say("{who} challenges {rival} for a Life Point."),
}
_ARRIVALS = (
    say("The ash thins, and there it is: the sea. There is not one footprint on the sand."),
    say("Salt on the wind, then gulls. Far down the beach, someone has lit a fire."),
    say("The last mile is all downhill. Two small figures stand up, and wave with both arms."),
    say("The road runs into the dunes and stops. There are voices, and they are not afraid."),
    say("Boots off first. The water is so cold that it feels like good news."),
    say("Somebody has drawn an arrow in the sand, and under it: nearly there, soup on."),
    say("The road ends at a row of boots, drying on sticks. There is one stick to spare."),
)
_LAST_TO_ARRIVE = say(
    "The fire has been kept going. Somebody shifts along the log, and that is everyone."
)


def narrate(before: m.State, event: m.Event) -> m.StoryLine | None:
    if not (line := _line(before, event)):
        return None
    affected = (before.travellers[seat] for seat, _ in line.food)
    packs = tuple(m.OpenPack(x.half_eaten, x.hand if before.open_hands else ()) for x in affected)
    return replace(line, packs=packs, changes=changes.made_by(before, event))


def _line(before: m.State, event: m.Event) -> m.StoryLine | None:
    turn, walker, who = before.turn, before.walker, NameOf(before.turn)
    line = partial(m.StoryLine, next_line(before.story), seat=turn)
    match event:
        case m.Awaited(m.Over(winners)):
            return line(victory(winners))
        case m.Awaited(m.Asking()):
            return line(say("{who} has nothing to eat. Will anyone help?", who=who), is_minor=True)
        case m.Awaited(m.Defending(rival, face=face)):
            words = say("{who} rolls {face}, for {rival} to beat.", who=who, face=face)
            return line(
                filled(words, rival=NameOf(rival)), dice=(m.Throw(turn, face),), is_minor=True
            )
        case m.TurnBegan(seat):
            day = before.travellers[seat].diary.turns + 1
            words = say("Day {day} for {who}.", day=day, who=NameOf(seat))
            first = all(each.diary.turns < day for each in before.travellers)
            return line(words, seat=seat, new_turn=True, first_of_day=day if first else None)
        case m.Ate(card, finished):
            words = filled(_meal(walker, finished), who=who, food=before.menu.in_a_sentence(card))
            return line(words, food=(m.FoodChange(turn, -1 if finished else 0),), card=card)
        case m.Rolled(face, steps):
            words = filled(_roll(face, steps), who=who, face=face)
            return line(words, dice=(m.Throw(turn, face),), sets_off=True)
        case m.Walked(path):
            tile = tiles(before.road)[path[-1]]
            words = filled(_WALKS["fork" if tile.fork else tile.kind], who=who, steps=len(path))
            if tile.ahead:
                return line(words, path=(walker.tile, *path))
            coast = _arrival(before)
            whole = sentences(words, coast)
            return line(whole, path=(walker.tile, *path), arrival=coast, brief=words)
        case m.Drew(cards, drawer):
            seat = turn if drawer is None else drawer
            words = filled(_draw(len(cards)), who=NameOf(seat))
            return line(words, food=(m.FoodChange(seat, len(cards)),), is_minor=seat == turn)
        case m.Met(key, tale, tale_id, met, other):
            brief, facing = met.meeting(turn, other), m.Facing(key, tale, tale_id, other)
            whole = sentences(brief, tale_of(facing, met))
            means, day = walker.means, walker.diary.turns
            return line(whole, encounter=facing, met=met, brief=brief, means=means, day=day)
        case m.Resolved(_, outcome, face, chooser, was_a_choice):
            number, seat = before.card.number_of(outcome), turn if chooser is None else chooser
            told = before.card.telling_of(before.card.outcomes[number], seat, face)
            dice = (m.Throw(turn, face),) if face else ()
            return line(told, seat=seat, dice=dice, outcome=number, was_a_choice=was_a_choice)
        case m.Risked(face):
            words = say("{who} rolls {face}, and gets away with it.")
            if face in RISKY_FACES:
                words = say("{who} rolls {face}, and it goes wrong.")
            return line(filled(words, who=who, face=face), dice=(m.Throw(turn, face),))
        case m.LeftAlone(seat, alone):
            words = say("{who} walks home alone.") if alone else say("{who} is back in the game.")
            return line(filled(words, who=NameOf(seat)), seat=seat)
        case m.Admitted():
            words = say("{who} joins the game, at the start of the road.")
            return line(filled(words, who=NameOf(len(before.travellers))))
        case m.LifeChanged(seat, by, reason):
            words = _change_of_life(by, reason, gentle=before.gentle)
            return line(filled(words, who=NameOf(seat)), seat=seat, life=by)
        case m.GaveUp(card):
            words = say("{who} parts with {food}.", who=who, food=before.menu.in_a_sentence(card))
            return line(words, food=(m.FoodChange(turn, -1),), card=card)
        case m.WentBack(steps):
            words = say("{who} goes back {steps}.", who=who, steps=steps)
            return line(words, path=walker.trail[: -steps - 2 : -1])
        case m.Took(way, forced):
            stretch = getattr(tiles(before.road)[walker.tile].fork, way)
            return line(
                filled(_WAYS[way, forced], who=who, name=place_name(stretch)), is_minor=True
            )
        case m.RolledOff(prize, rolls):
            each = joined(", ", (joined(" ", (NameOf(seat), face)) for seat, face in rolls))
            return line(filled(_ROLL_OFFS[prize], rolls=each), dice=tuple(starmap(m.Throw, rolls)))
        case m.OffersShown(offers):
            return line(_offers(before.menu, offers), is_minor=True)
        case m.Donated(donor, card):
            food = before.menu.in_a_sentence(card)
            words = say("{donor} gives {food} to {who}.", donor=NameOf(donor), food=food, who=who)
            return line(words, food=(m.FoodChange(donor, -1), m.FoodChange(turn, 1)), card=card)
        case m.WentHungry():
            return line(say("{who} goes hungry.", who=who))
        case m.KeptDog():
            words = say("{who} walks on alone, with a heavier pack.", who=who)
            if before.gentle:
                words = say("{who} walks on, and the dog looks very disappointed.", who=who)
            return line(words, food=(m.FoodChange(turn, 1),))
        case m.Challenged(seat, stake):
            return line(filled(_CHALLENGES[stake], who=who, rival=NameOf(seat)))
        case m.Stole(victim):
            words = say("{who} takes a card from {victim}.", who=who, victim=NameOf(victim))
            return line(words, food=(m.FoodChange(victim, -1), m.FoodChange(turn, 1)))
        case m.Reshuffled():
            return line(say("The discards are shuffled into a new deck."), is_minor=True)
        case m.Skipped(seat):
            words = say("{who} is skipped, and does the plain thing.", who=NameOf(seat))
            return line(words, seat=seat, skipped=True)
        case _:
            return None


def tale_of(facing: m.Facing, card: Encounter) -> Printed:
    return Printed(f"tale/{facing.tale_id}", facing.tale, translations=card.translations)


def _meal(walker: m.Traveller, finished: bool) -> Message:
    if walker.half_eaten:
        return say("{who} finishes {food}.")
    return say("{who} eats {food}.") if finished else say("{who} eats half {food}.")


def _roll(face: int, steps: int) -> Message:
    if steps == face:
        return say("{who} rolls {face}.")
    return say_count(
        "{who} rolls {face}, but hunger allows {count} step.",
        "{who} rolls {face}, but hunger allows {count} steps.",
        steps,
    )


def _draw(cards: int) -> Message:
    if not cards:
        return say("{who} finds the deck bare.")
    return say_count("{who} draws {count} food.", "{who} draws {count} food.", cards)


def _arrival(before: m.State) -> Message:
    there = sum(bool(each.diary.came) for each in before.travellers)
    if before.gentle and not there:
        return say(
            "Over one last hill, and there it is: the sea, with the whole beach to choose from."
        )
    return _LAST_TO_ARRIVE if there == len(before.travellers) - 1 else _ARRIVALS[there]


def _offers(menu: Menu, offers: tuple[tuple[int, Food], ...]) -> Message:
    if not offers:
        return say("Nobody offers anything.")
    each = (
        say("{who} offers {food}", who=NameOf(seat), food=menu.in_a_sentence(card))
        for seat, card in offers
    )
    return say("{offers}.", offers=joined(", ", each))


def _change_of_life(by: int, reason: m.Reason, *, gentle: bool) -> Message:
    match reason:
        case "fight" if gentle and by > 0:
            return say("{who} wins a Life Point in the challenge.")
        case "fight" if gentle:
            return say("{who} loses a Life Point in the challenge.")
        case "kindness":
            return say_count(
                "{who} gains {count} Life Point for kindness.",
                "{who} gains {count} Life Points for kindness.",
                by,
            )
        case "fight" if by > 0:
            return say_count(
                "{who} gains {count} Life Point in the fight.",
                "{who} gains {count} Life Points in the fight.",
                by,
            )
        case "fight":
            return say_count(
                "{who} loses {count} Life Point in the fight.",
                "{who} loses {count} Life Points in the fight.",
                -by,
            )
        case "tainted":
            return say_count(
                "{who} loses {count} Life Point to tainted food.",
                "{who} loses {count} Life Points to tainted food.",
                -by,
            )
        case "hunger":
            return say_count(
                "{who} loses {count} Life Point to hunger.",
                "{who} loses {count} Life Points to hunger.",
                -by,
            )
        case "no-food":
            return say_count(
                "{who} loses {count} Life Point in place of food.",
                "{who} loses {count} Life Points in place of food.",
                -by,
            )
        case "encounter" if by > 0:
            return say_count(
                "{who} gains {count} Life Point.", "{who} gains {count} Life Points.", by
            )
        case "encounter":
            return say_count(
                "{who} loses {count} Life Point.", "{who} loses {count} Life Points.", -by
            )
