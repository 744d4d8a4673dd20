"""Life Choice's printed cards, by their ids."""

from gamenight.engine.life_choice.content.encounters import built_in

ENCOUNTERS = {card.key: card for card in built_in("printed")}
