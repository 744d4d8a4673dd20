"""The ten encounter cards, as a table of effects."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from gamenight.engine.art import Scene, scene

Tales = Mapping[str, Sequence[str]]
"""Several tellings of each encounter, by its key."""

EncounterKey = Literal[
    "thief", "cannibals", "old-guy", "army", "dog",
    "gas-station", "city-block-house", "bunker", "grand-house", "cabin",
]  # fmt: skip


class Outcome(Struct, frozen=True, omit_defaults=True):
    """One way that an encounter can go: on these faces of the die, or else by choice."""

    label: str
    told: str
    """What follows the traveller's name in the story."""
    faces: tuple[int, ...] = ()
    draw: int = 0
    lose: int = 0
    life: int = 0
    back: int = 0
    keep_dog: bool = False

    @property
    def is_harmful(self) -> bool:
        return bool(self.life < 0 or self.back or (self.lose and self.faces))


class Encounter(Struct, frozen=True):
    key: EncounterKey
    title: str
    told: str
    art: Scene
    outcomes: tuple[Outcome, ...]

    @property
    def by_die(self) -> bool:
        return bool(self.outcomes[0].faces)


HUMANS = (
    Encounter("thief", "Thief", "meets a thief", scene("dusk", "🦹 >🎒"), (
        Outcome("Light fingers", "is robbed", (2, 4, 6), lose=1),
        Outcome("Scared off", "scares the thief off", (1, 3, 5)),
    )),
    Encounter("cannibals", "Cannibals", "runs into cannibals", scene("embers", "💀"), (
        Outcome("Forced to kill", "is forced to kill", (2, 4, 6), life=-1),
        Outcome("A narrow escape", "runs for it", (1, 3, 5), back=3),
    )),
    Encounter("old-guy", "Old guy", "meets an old guy", scene("dusk", "👴"), (
        Outcome("Share", "shares with him", lose=1, life=1),
        Outcome("Walk past", "walks past him", life=-1),
    )),
    Encounter("army", "Army", "hears the army coming", scene("desert", "🪖 ^🚁"), (
        Outcome("Marched away", "is marched away", (1,), back=10),
        Outcome("Unseen", "stays unseen", (2, 3, 4, 5, 6)),
    )),
    Encounter("dog", "Dog", "meets a dog", scene("storm", "🐶"), (
        Outcome("Feed it", "feeds the dog", lose=1, life=2),
        Outcome("Leave it", "leaves the dog behind", life=-1),
        Outcome("Eat it", "chooses dinner over the dog", life=-2, keep_dog=True),
    )),
)  # fmt: skip

LOCATIONS = (
    Encounter("gas-station", "Gas Station", "finds a gas station", scene("ash", "⛽ >🛢"), (
        Outcome("Full shelves", "finds full shelves", (1, 2, 3, 4), draw=2),
        Outcome("Toxic fumes", "breathes toxic fumes", (5, 6), life=-2),
    )),
    Encounter("city-block-house", "City block house", "searches a block", scene("embers", "🏢"), (
        Outcome("A missed cupboard", "finds a cupboard", (1, 2), draw=1),
        Outcome("Blocked by rubble", "is blocked by rubble", (3, 4, 5, 6), back=2),
    )),
    Encounter("bunker", "Bunker", "finds a bunker", scene("cave", "🚪 >🥫"), (
        Outcome("Untouched stores", "fills a pack", draw=4),
    )),
    Encounter("grand-house", "Grand House", "tries a grand house", scene("embers", "🏛 ^🌙"), (
        Outcome("Caught", "is caught", (1, 2), back=5, life=-1),
        Outcome("The pantry", "raids the pantry", (3, 4, 5, 6), draw=2),
    )),
    Encounter("cabin", "Cabin", "creeps into a cabin", scene("ash", "🏚 <🌲"), (
        Outcome("A hidden stash", "finds a stash", (1, 2, 3), draw=1),
        Outcome("Spooked", "bolts in fright", (4, 5, 6), lose=2),
    )),
)  # fmt: skip

ENCOUNTERS = {encounter.key: encounter for encounter in HUMANS + LOCATIONS}
