"""The ten encounter cards, as a table of effects.

A stored game names an outcome by its key, so outcomes may be reworded and reordered.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from gamenight.engine.art import Scene, scene
from gamenight.engine.words.message import Message, say

Tales = Mapping[str, Mapping[str, str]]
"""For each encounter's key, several tellings by their ids."""

EncounterKey = Literal[
    "thief", "cannibals", "old-guy", "army", "dog",
    "gas-station", "city-block-house", "bunker", "grand-house", "cabin",
]  # fmt: skip


class Effects(Struct, frozen=True, omit_defaults=True, kw_only=True):
    faces: tuple[int, ...] = ()
    """Those of the die on which it happens. With none, it happens by choice."""
    draw: int = 0
    lose: int = 0
    life: int = 0
    back: int = 0
    keep_dog: bool = False

    @property
    def is_harmful(self) -> bool:
        return bool(self.life < 0 or self.back or (self.lose and self.faces))


class Outcome(Effects, frozen=True):
    """One way that an encounter can go."""

    key: str
    label: Message
    told: Message


class Encounter(Struct, frozen=True):
    key: EncounterKey
    title: Message
    told: Message
    art: Scene
    outcomes: tuple[Outcome, ...]

    @property
    def by_die(self) -> bool:
        return bool(self.outcomes[0].faces)

    def number_of(self, outcome: str) -> int:
        return [each.key for each in self.outcomes].index(outcome)


HUMANS = (
    Encounter("thief", say("Thief"), say("{who} meets a thief."), scene("dusk", "🦹 >🎒"), (
        Outcome("robbed", say("Light fingers"), say("{who} rolls {face} and is robbed."),
                faces=(2, 4, 6), lose=1),
        Outcome("scared-off", say("Scared off"),
                say("{who} rolls {face} and scares the thief off."), faces=(1, 3, 5)),
    )),
    Encounter("cannibals", say("Cannibals"), say("{who} runs into cannibals."),
              scene("embers", "💀"), (
        Outcome("killed", say("Forced to kill"), say("{who} rolls {face} and is forced to kill."),
                faces=(2, 4, 6), life=-1),
        Outcome("escaped", say("A narrow escape"), say("{who} rolls {face} and runs for it."),
                faces=(1, 3, 5), back=3),
    )),
    Encounter("old-guy", say("Old guy"), say("{who} meets an old guy."), scene("dusk", "👴"), (
        Outcome("shared", say("Share"), say("{who} shares with him."), lose=1, life=1),
        Outcome("walked-past", say("Walk past"), say("{who} walks past him."), life=-1),
    )),
    Encounter("army", say("Army"), say("{who} hears the army coming."),
              scene("desert", "🪖 ^🚁"), (
        Outcome("marched-away", say("Marched away"),
                say("{who} rolls {face} and is marched away."), faces=(1,), back=10),
        Outcome("unseen", say("Unseen"), say("{who} rolls {face} and stays unseen."),
                faces=(2, 3, 4, 5, 6)),
    )),
    Encounter("dog", say("Dog"), say("{who} meets a dog."), scene("storm", "🐶"), (
        Outcome("fed", say("Feed it"), say("{who} feeds the dog."), lose=1, life=2),
        Outcome("left", say("Leave it"), say("{who} leaves the dog behind."), life=-1),
        Outcome("eaten", say("Eat it"), say("{who} chooses dinner over the dog."),
                life=-2, keep_dog=True),
    )),
)  # fmt: skip

LOCATIONS = (
    Encounter("gas-station", say("Gas Station"), say("{who} finds a gas station."),
              scene("ash", "⛽ >🛢"), (
        Outcome("shelves", say("Full shelves"), say("{who} rolls {face} and finds full shelves."),
                faces=(1, 2, 3, 4), draw=2),
        Outcome("fumes", say("Toxic fumes"), say("{who} rolls {face} and breathes toxic fumes."),
                faces=(5, 6), life=-2),
    )),
    Encounter("city-block-house", say("City block house"), say("{who} searches a block."),
              scene("embers", "🏢"), (
        Outcome("cupboard", say("A missed cupboard"),
                say("{who} rolls {face} and finds a cupboard."), faces=(1, 2), draw=1),
        Outcome("rubble", say("Blocked by rubble"),
                say("{who} rolls {face} and is blocked by rubble."), faces=(3, 4, 5, 6), back=2),
    )),
    Encounter("bunker", say("Bunker"), say("{who} finds a bunker."), scene("cave", "🚪 >🥫"), (
        Outcome("stores", say("Untouched stores"), say("{who} fills a pack."), draw=4),
    )),
    Encounter("grand-house", say("Grand House"), say("{who} tries a grand house."),
              scene("embers", "🏛 ^🌙"), (
        Outcome("caught", say("Caught"), say("{who} rolls {face} and is caught."),
                faces=(1, 2), back=5, life=-1),
        Outcome("pantry", say("The pantry"), say("{who} rolls {face} and raids the pantry."),
                faces=(3, 4, 5, 6), draw=2),
    )),
    Encounter("cabin", say("Cabin"), say("{who} creeps into a cabin."), scene("ash", "🏚 <🌲"), (
        Outcome("stash", say("A hidden stash"), say("{who} rolls {face} and finds a stash."),
                faces=(1, 2, 3), draw=1),
        Outcome("spooked", say("Spooked"), say("{who} rolls {face} and bolts in fright."),
                faces=(4, 5, 6), lose=2),
    )),
)  # fmt: skip

ENCOUNTERS = {encounter.key: encounter for encounter in HUMANS + LOCATIONS}
