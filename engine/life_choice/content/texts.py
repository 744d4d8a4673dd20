"""What is in the box, for translators."""

from collections.abc import Iterator

from gamenight.engine.game.translatable import Translatable
from gamenight.engine.life_choice.content import built_in, encounters, roads
from gamenight.engine.life_choice.content.encounters import LABEL_CELLS, TELLING_CELLS, TITLE_CELLS
from gamenight.engine.life_choice.rules.encounters import ERASED, Encounter
from gamenight.engine.life_choice.rules.model import Facing
from gamenight.engine.life_choice.rules.new_roads import NEW_ROAD, TODAYS_ROAD
from gamenight.engine.life_choice.rules.road import NAME_CELLS, place_name
from gamenight.engine.life_choice.rules.stored_events import ERASED_TALE
from gamenight.engine.life_choice.story.epilogues import Sentence
from gamenight.engine.life_choice.story.narration import tale_of
from gamenight.engine.words.message import Printed

DISH_CELLS = 10
"""What a food card has room for in a terminal."""


def texts() -> Iterator[Translatable]:
    for dish in built_in.menu().dishes.values():
        yield from (Translatable(dish.in_a_sentence), Translatable(dish.name, DISH_CELLS))
    for kind in built_in.phrasebook().values():
        for text in texts_of(*kind.everyone, *kind.children):
            yield Translatable(text, spare_gaps=("name",))
    for card in (*encounters.built_in("printed"), *encounters.built_in("hard-choices")):
        for telling in filter(None, (card, card.gentle)):
            yield from _on(telling)
    yield from (Translatable(each, TITLE_CELLS) for each in ERASED.values())
    yield Translatable(ERASED_TALE, TELLING_CELLS)
    places = (
        name for each in built_in.areas().all for name in (each.name, each.for_children) if name
    )
    for name in (*(road.name for road in roads.built_in()), NEW_ROAD, TODAYS_ROAD, *places):
        yield Translatable(place_name(name), NAME_CELLS)
    yield Translatable(Printed("rules/life-choice", built_in.rules("rules")))
    yield Translatable(Printed("rules/life-choice/gentle", built_in.rules("gentle-rules")))


def texts_of(*sentences: Sentence | str | None) -> Iterator[str]:
    """Each sentence of the epilogues, and whatever may be told in its place."""
    for each in filter(None, sentences):
        yield from [each] if isinstance(each, str) else [each.text, *texts_of(each.otherwise)]


def _on(card: Encounter) -> Iterator[Translatable]:
    yield Translatable(card.name, TITLE_CELLS)
    yield Translatable(card.meeting(0), TELLING_CELLS, spare_gaps=("who",))
    for id, tale in card.tales:
        yield Translatable(tale_of(Facing(card.key, tale, id), card), TELLING_CELLS)
    for outcome in card.outcomes:
        yield Translatable(card.label_of(outcome), LABEL_CELLS)
        yield Translatable(card.telling_of(outcome, 0, 1), TELLING_CELLS, spare_gaps=("who",))
        if outcome.epilogue:
            yield Translatable(card.epilogue_of(outcome), TELLING_CELLS, spare_gaps=("name",))
