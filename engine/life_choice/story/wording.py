"""A view and its actions in words."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gamenight.engine.game.story import Chapter
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.encounters import Effects, Encounter, Outcome
from gamenight.engine.life_choice.rules.food import Food, Menu
from gamenight.engine.life_choice.rules.road import Kind, Stretch, place_name, steps_left
from gamenight.engine.life_choice.rules.view import View
from gamenight.engine.life_choice.rules.view_facts import Prospect, own_cards, prospects
from gamenight.engine.life_choice.story.epilogues import Phrasebook, by_rank, epilogue
from gamenight.engine.words.message import (
    Message,
    NameOf,
    Verbatim,
    Words,
    filled,
    joined,
    say,
    say_count,
    say_in,
    sentences,
)

TILE_NAMES: dict[Kind, Message] = {
    "start": say_in("tile", "start"),
    "food": say_in("tile", "food"),
    "human": say_in("tile", "human"),
    "location": say_in("tile", "location"),
    "end": say_in("tile", "end"),
}
_CARDS = {
    "single": say("{food} (single)"),
    "double": say("{food} (double)"),
    "tainted": say("{food} (tainted)"),
    "half": say("{food} (half-eaten)"),
}
_AMPLE_MEANS = m.Means(cards=99, life=99, steps=99)
_TAKE = {
    "long": say("Take the long road, {name}: {length} ({mix})."),
    "short": say("Take the short road, {name}: {length} ({mix})."),
}


def situation(view: View) -> list[Words]:
    lines = [_standing(view, seat) for seat in range(len(view.travellers))]
    if view.seat is None:
        return lines
    if not (cards := own_cards(view)):
        return [*lines, say("You hold no food.")]
    return [*lines, say("You hold {cards}.", cards=joined(", ", (_card(view, x) for x in cards)))]


def _standing(view: View, seat: int) -> Words:
    traveller = view.travellers[seat]
    food = say_count("{count} food", "{count} food", traveller.cards)
    if traveller.hand:
        names = joined(", ", (view.menu.name(card) for card in traveller.hand))
        food = say("{food} ({cards})", food=food, cards=names)
    if traveller.half_eaten:
        food = say("{food} and one half-eaten", food=food)
    where = say("arrived")
    if left := steps_left(view.road)[traveller.tile]:
        where = say_count("{count} step from the end", "{count} steps from the end", left)
    facts = joined(", ", (life_points(traveller.life), food, where))
    return say("{who}: {facts}.", who=NameOf(seat), facts=facts)


def _card(view: View, card: Food) -> Words:
    return filled(_CARDS[card.kind if card in view.hand else "half"], food=view.menu.name(card))


def describe(view: View, met: Encounter | None, action: m.Action) -> Words:
    """`met` is the card that was met last."""
    cards = {card.id: card for card in own_cards(view)}
    means = view.travellers[view.turn].means
    match action, view.phase:
        case m.Eat(card), _ if cards[card].kind == "tainted":
            return say("Eat {card} and roll. It costs 1 Life Point", card=_card(view, cards[card]))
        case m.Eat(card), _:
            return say("Eat {card} and roll", card=_card(view, cards[card]))
        case m.Offer(card), _:
            return say_count(
                "Offer {card} to {who} for {count} Life Point",
                "Offer {card} to {who} for {count} Life Points",
                cards[card].meals,
                card=_card(view, cards[card]),
                who=NameOf(view.turn),
            )
        case m.GiveUp(card), _:
            return say("Give up {card}", card=_card(view, cards[card]))
        case m.Take(way), m.Forking(steps):
            stretch = (road := prospects(view, steps)[m.WAYS.index(way)]).stretch
            take = filled(_TAKE[way], name=place_name(stretch), length=length(stretch))
            return sentences(filled(take, mix=mix(stretch)), prospect(road))
        case m.Choose(number), m.Facing() if met:
            outcome = met.outcomes[number]
            return joined(": ", (met.label_of(outcome), price(means.terms(met, outcome), means)))
        case m.Roll(), m.Facing() if met and view.seat == view.turn:
            odds = (joined(": ", (faces(x), price(x, means))) for x in met.outcomes)
            return say("Roll the die. {odds}", odds=joined("; ", odds))
        case m.Challenge(seat, "food"), _:
            return say("Challenge {rival} for food", rival=NameOf(seat))
        case m.Challenge(seat), _:
            return say("Challenge {rival} for a Life Point", rival=NameOf(seat))
        case m.Pass(), m.Asking():
            return say("Keep your food")
        case m.Pass(), _:
            return say("Walk on in peace")
        case _:
            return say("Roll the die")


def why_no_choice(seat: int, met: Encounter, means: m.Means) -> Words | None:
    """For a traveller who can afford only one of a card's choices, which is made for them."""
    too_dear = [met.label_of(each) for each in met.outcomes if not means.can_give(each.lose)]
    if met.by_die or met.is_for_everyone or not too_dear or len(met.outcomes) - len(too_dear) > 1:
        return None
    return say(
        "{who} has too little to give, and so no choice. Ruled out: {choices}.",
        who=NameOf(seat),
        choices=joined(", ", too_dear),
    )


def life_points(count: int) -> Words:
    return say_count("{count} Life Point", "{count} Life Points", count)


def price(outcome: Effects, means: m.Means | None = None, *, brief: bool = False) -> Words:
    """What it does to a traveller with those means, who cannot lose what they do not have."""
    if outcome.both:
        one = replace(outcome, both=None)
        both, alone = (price(each, brief=brief) for each in (outcome.both, one))
        return say("you both do: {both}; only you: {alone}", both=both, alone=alone)
    means, is_a_gift = means or _AMPLE_MEANS, bool(outcome.lose and not outcome.faces)
    if is_a_gift and not means.can_give(outcome.lose):
        return say("not enough to give") if means.cards or means.life else say("nothing to give")
    if is_a_gift and (missing := outcome.lose - means.cards) > 0 and outcome.life > 0:
        return _short_of_food(outcome, means, outcome.life - missing, brief=brief)
    parts = [*_food_at_stake(outcome, means, brief=brief)]
    if back := min(outcome.back, means.steps):
        parts.append(say("back {steps}", steps=back))
    if by := max(outcome.life, -means.life):
        parts.append(signed_life(by, brief=brief))
    if risk := min(outcome.risk, means.life):
        parts.append(say("-{life} on a roll of 1-3", life=_life(risk, brief=brief)))
    if outcome.friend or outcome.enemy:
        parts.append(say("a friend ahead") if outcome.friend else say("trouble ahead"))
    return joined(", ", parts) if parts else say("no harm") if outcome.faces else say("no change")


def _short_of_food(gift: Effects, means: m.Means, net: int, *, brief: bool) -> Words:
    """What is paid in place of food and what is gained, as one sum."""
    rest = replace(gift, lose=0, life=0)
    change = signed_life(net, brief=brief)
    words = say("no food to give, {change} in all")
    if means.cards:
        words = say("give all your food, {change} in all")
    has_more = any((rest.draw, rest.fill, rest.back, rest.risk, rest.friend, rest.enemy))
    more = price(rest, means, brief=brief) if has_more else None
    return joined(", ", (filled(words, change=change), more))


def _food_at_stake(outcome: Effects, means: m.Means, *, brief: bool) -> Iterator[Words]:
    cards = min(outcome.lose, means.cards)
    if outcome.keep_dog:
        yield say("keep as double food")
    if outcome.draw:
        yield say_count("draw {count} food", "draw {count} food", outcome.draw)
    if outcome.fill and means is not _AMPLE_MEANS:
        more = outcome.cards_drawn(means.cards)
        yield say("refill to {most} (+{more} food)", most=outcome.fill, more=more)
    elif outcome.fill:
        yield say_count("refill to {count} food", "refill to {count} food", outcome.fill)
    if cards and not outcome.faces:
        yield say_count("give {count} food", "give {count} food", cards)
    elif cards:
        yield say_count("lose {count} food", "lose {count} food", cards)
    if in_their_place := min(outcome.lose - cards, means.life):
        yield say("-{life} in place of food", life=_life(in_their_place, brief=brief))


def signed_life(by: int, *, brief: bool = False) -> Words:
    return joined("", ("-" if by < 0 else "+" if by else "", _life(abs(by), brief=brief)))


def _life(points: int, *, brief: bool) -> Words:
    return Verbatim(f"{points}♥") if brief else life_points(points)


def faces(outcome: Outcome) -> Words:
    first, last = outcome.faces[0], outcome.faces[-1]
    if outcome.faces in ((1, 3, 5), (2, 4, 6)):
        return say("odd") if first % 2 else say("even")
    if len(outcome.faces) != last - first + 1:
        return joined(" ", outcome.faces)
    return Verbatim(f"{first}-{last}" if last > first else str(first))


def length(stretch: Stretch) -> Words:
    return say_count("{count} tile", "{count} tiles", len(stretch.tiles))


def mix(stretch: Stretch) -> Words:
    food, human, location = map(stretch.tiles.count, "FHL")
    words = say("{food} food, {human} human, {location} location")
    return filled(words, food=food, human=human, location=location)


def prospect(road: Prospect) -> Words:
    return say_count(
        "The roll lands on {tile}. The road takes about {count} meal.",
        "The roll lands on {tile}. The road takes about {count} meals.",
        road.meals,
        tile=TILE_NAMES[road.lands_on],
    )


def in_a_line(menu: Menu, cards: Sequence[Food], whole: Sequence[Food]) -> Words:
    """Each card's name, with a mark for its kind."""
    marks = {"single": None, "double": "×2", "tainted": "✗"}
    named = (joined(" ", (menu.name(x), marks[x.kind] if x in whole else "½")) for x in cards)
    return joined(", ", named) if cards else say_in("food", "none")


def recap(book: Phrasebook, view: View) -> list[Chapter]:
    return [
        Chapter(
            joined(", ", (NameOf(seat), life_points(view.travellers[seat].life))),
            (epilogue(book, view, seat),),
        )
        for seat in by_rank(view)
    ]
