"""What everyone is told when something happens. Nothing here may name a card in a hand."""

from functools import partial

from gamenight.engine.life_choice import model as m
from gamenight.engine.life_choice.encounters import ENCOUNTERS
from gamenight.engine.life_choice.food import Food
from gamenight.engine.life_choice.road import Tile, tiles
from gamenight.engine.story import Line, counted, next_beat, victory

_PRIZES = {"first": "To go first: ", "donation": "To give: ", "challenge": "The dice: "}
_ARRIVALS = (
    "The ash thins, and there it is: the sea. There is not one footprint on the sand.",
    "Salt on the wind, then gulls. Far down the beach, someone has lit a fire.",
    "The last mile is all downhill. Two small figures stand up, and wave with both arms.",
    "The road runs into the dunes and stops. There are voices, and they are not afraid.",
    "Boots off first. The water is so cold that it feels like good news.",
)
_LAST_TO_ARRIVE = (
    "The fire has been kept going. Somebody shifts along the log, and that is everyone."
)


def narrate(before: m.State, event: m.Event) -> m.Moment | None:
    who, walker = before.turn, before.walker
    told = partial(m.Moment, next_beat(before.story), seat=who)
    match event:
        case m.Awaited(m.Over(winners)):
            return told(victory(winners))
        case m.Awaited(m.Asking()):
            return told((who, " has nothing to eat. Will anyone help?"))
        case m.Awaited(m.Defending(rival, face=face)):
            return told((who, f" rolls {face}, for ", rival, " to beat."), dice=((who, face),))
        case m.Awaited():
            return None
        case m.TurnBegan(seat):
            day = before.travellers[seat].diary.turns + 1
            return told((f"Day {day} for ", seat, "."), seat=seat, new_turn=True)
        case m.Ate(card, finished):
            verb = "finishes" if walker.half_eaten else "eats" if finished else "eats half"
            return told((who, f" {verb} {_the(card)}."), food=((who, -finished),))
        case m.Rolled(face, steps):
            weak = f", but hunger allows {counted(steps, 'step')}" if steps != face else ""
            return told((who, f" rolls {face}{weak}."), dice=((who, face),))
        case m.Walked(path):
            tile = tiles(before.road)[path[-1]]
            line: Line = (who, f" walks {len(path)} to {_name(tile)}.")
            arrival = "" if tile.ahead else _arrival(before)
            return told(
                (*line, f" {arrival}") if arrival else line,
                path=(walker.tile, *path),
                arrival=arrival,
            )
        case m.Drew(cards):
            found = f" draws {len(cards)} food." if cards else " finds the deck bare."
            return told((who, found), food=((who, len(cards)),))
        case m.Met(key, tale):
            line = (who, f" {ENCOUNTERS[key].told}. {tale}")
            return told(line, encounter=m.Facing(key, tale))
        case m.Resolved(key, number, face):
            outcome = ENCOUNTERS[key].outcomes[number]
            how = f" rolls {face} and" if face else ""
            dice = ((who, face),) if face else ()
            return told((who, f"{how} {outcome.told}."), dice=dice, outcome=number)
        case m.LifeChanged(seat, by, why):
            change = f"{'gains' if by > 0 else 'loses'} {counted(abs(by), 'Life Point')}"
            return told((seat, f" {change} {why}".rstrip() + "."), seat=seat, life=by)
        case m.GaveUp(card):
            return told((who, f" parts with {_the(card)}."), food=((who, -1),))
        case m.WentBack(steps):
            return told((who, f" goes back {steps}."), path=walker.trail[: -steps - 2 : -1])
        case m.Took(way, forced):
            fork = tiles(before.road)[walker.tile].fork
            name = getattr(fork, way).name
            return told((who, f" {'must take' if forced else 'takes'} the {way} road: {name}."))
        case m.RolledOff(prize, rolls):
            parts = [part for seat, face in rolls for part in (seat, f" {face}", ", ")]
            return told((_PRIZES[prize], *parts[:-1], "."), dice=rolls)
        case m.OffersShown(offers):
            return told(_offers(offers))
        case m.Donated(donor, card):
            return told((donor, f" gives {_the(card)} to ", who, "."), food=((donor, -1), (who, 1)))
        case m.WentHungry():
            return told((who, " goes hungry."))
        case m.KeptDog():
            return told((who, " walks on alone, with a heavier pack."), food=((who, 1),))
        case m.Challenged(seat, stake):
            prize_name = "food" if stake == "food" else "a Life Point"
            return told((who, " challenges ", seat, f" for {prize_name}."))
        case m.Stole(victim):
            return told((who, " takes a card from ", victim, "."), food=((victim, -1), (who, 1)))
        case m.Reshuffled():
            return told(("The discards are shuffled into a new deck.",))
        case m.Skipped(seat):
            return told((seat, " is skipped, and does the plain thing."), seat=seat)
        case _:
            return None


def _arrival(before: m.State) -> str:
    there = sum(bool(each.diary.came) for each in before.travellers)
    return _LAST_TO_ARRIVE if there == len(before.travellers) - 1 else _ARRIVALS[there]


def _the(card: Food) -> str:
    return f"the {card.name.lower().removeprefix('the ')}"


def _name(tile: Tile) -> str:
    if tile.fork:
        return "a fork"
    return "the end of the road" if tile.kind == "end" else f"a {tile.kind.title()} tile"


def _offers(offers: tuple[tuple[int, Food], ...]) -> Line:
    parts = [part for seat, card in offers for part in (seat, f" offers {_the(card)}", ", ")]
    return (*parts[:-1], ".") if offers else ("Nobody offers anything.",)
