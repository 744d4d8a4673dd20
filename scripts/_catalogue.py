"""Everything that a player can read in English, as a gettext catalogue with no translations."""

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir

import gamenight.engine
import gamenight.server
import gamenight.tui
from gamenight.engine.game.audience import AUDIENCES
from gamenight.engine.life_choice.content import encounters, epilogues, roads
from gamenight.engine.life_choice.content.built_in import areas, menu
from gamenight.engine.life_choice.rules.model import Facing, Options
from gamenight.engine.life_choice.rules.new_roads import NEW_ROAD, TODAYS_ROAD
from gamenight.engine.life_choice.rules.road import place_name
from gamenight.engine.life_choice.story.narration import tale_of
from gamenight.engine.life_style.content import built_in
from gamenight.engine.life_style.rules.cards import BROUGHT

_SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_EPILOGUES = "engine/life_choice/content/box/epilogues.toml"
_OPTIONS = {"**.html": {"silent": "false"}}
_MESSAGES = {"say": None, "say_count": (1, 2), "say_in": ((1, "c"), 2)}


def template():
    catalogue = Catalog(project="gamenight", fuzzy=False)
    for package in (gamenight.engine, gamenight.tui, gamenight.server):
        (folder,), name = package.__path__, package.__name__.partition(".")[2]
        for keywords, usual_context in ((_MESSAGES, None), ({"key_label": None}, "key")):
            for path, _, text, _, context in extract_from_dir(
                folder, _SOURCES, _OPTIONS, keywords=keywords
            ):
                catalogue.add(
                    text, locations=[(f"{name}/{path}", None)], context=context or usual_context
                )
    for kind in epilogues.phrasebook().values():
        for text in texts_of(*kind.everyone, *kind.children):
            catalogue.add(text, locations=[(_EPILOGUES, None)])
    for text in (text for x in menu().dishes.values() for text in (x.name, x.in_a_sentence)):
        catalogue.add(text, locations=[("engine/life_choice/content/box/dishes.toml", None)])
    for text in (*(each.about for each in built_in.bots().bot), *built_in.bots().reasons.all):
        catalogue.add(text, locations=[("engine/life_style/content/box/bots.toml", None)])
    for printed in content():
        catalogue.add(printed.text, context=printed.id)
    return catalogue


def content():
    """What is in the boxes."""
    yield BROUGHT.words
    for audience in AUDIENCES:
        yield from (each.words for each in built_in.questions_for_any_photos(BROUGHT, audience))
        for deck in built_in.pack(audience).decks:
            yield deck.category.words
            yield from (question.words for card in deck.questions for question in card.questions)
            yield from (
                side.words for card in deck.pictures for side in (card.front, card.back) if side
            )
    for card in (*encounters.built_in("printed"), *encounters.built_in("hard-choices")):
        yield from words_on(card)
        yield from words_on(card.gentle)
    yield from map(place_name, (*roads.built_in(), NEW_ROAD, TODAYS_ROAD))
    yield from (place_name(name) for x in areas().all for name in (x.name, x.for_children) if name)
    yield from (game.rules_page for game in gamenight.engine.games().values())
    yield gamenight.engine.games()["life-choice"].rules_for(Options(audience="children"))


def texts_of(*sentences):
    """Each sentence of the epilogues, and whatever may be told in its place."""
    for each in filter(None, sentences):
        yield from [each] if isinstance(each, str) else [each.text, *texts_of(each.otherwise)]


def words_on(card):
    yield from (card.name, card.meeting(0))
    yield from (tale_of(Facing(card.key, tale, id), card) for id, tale in card.tales)
    for outcome in card.outcomes:
        yield from (card.label_of(outcome), card.telling_of(outcome, 0, 1))
        if outcome.epilogue:
            yield card.epilogue_of(outcome)
