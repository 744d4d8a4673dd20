"""Life Choice's printed cards, by their ids."""

from gamenight.engine.content.encounters import built_in

ENCOUNTERS = {card.key: card for card in built_in("printed")}
