"""The ten encounter cards, as a table of effects."""

import tomllib
from functools import cache
from typing import Literal

from msgspec import Struct

from gamenight.engine.art import Scene, scene
from gamenight.engine.life_choice.road_file import CONTENT
from gamenight.engine.story import counted

EncounterKey = Literal[
    "thief", "cannibals", "old-guy", "army", "dog",
    "gas-station", "city-block-house", "bunker", "grand-house", "cabin",
]  # fmt: skip


class Outcome(Struct, frozen=True, omit_defaults=True):
    """One way that an encounter can go: on these faces of the die, or else by choice."""

    label: str
    faces: tuple[int, ...] = ()
    draw: int = 0
    lose: int = 0
    life: int = 0
    back: int = 0
    keep_dog: bool = False

    @property
    def price(self) -> str:
        parts = (
            self.keep_dog and "keep as double food",
            self.draw and f"draw {self.draw} food",
            self.lose and f"{'lose' if self.faces else 'give'} {self.lose} food",
            self.back and f"back {self.back}",
            self.life and f"{'+' if self.life > 0 else '-'}{counted(abs(self.life), 'Life Point')}",
        )
        return ", ".join(part for part in parts if part) or "no harm"


class Encounter(Struct, frozen=True):
    key: EncounterKey
    title: str
    art: Scene
    outcomes: tuple[Outcome, ...]

    @property
    def by_die(self) -> bool:
        return bool(self.outcomes[0].faces)


HUMANS = (
    Encounter("thief", "Thief", scene("dusk", "🦹 >🎒"), (
        Outcome("Light fingers", (2, 4, 6), lose=1),
        Outcome("Scared off", (1, 3, 5)),
    )),
    Encounter("cannibals", "Cannibals", scene("embers", "💀 <🔥 >🔪"), (
        Outcome("Forced to kill", (2, 4, 6), life=-1),
        Outcome("A narrow escape", (1, 3, 5), back=3),
    )),
    Encounter("old-guy", "Old guy", scene("ash", "👴 >🥣"), (
        Outcome("Share", lose=1, life=1),
        Outcome("Walk past", life=-1),
    )),
    Encounter("army", "Army", scene("ash", "🪖 ^🚁"), (
        Outcome("Marched away", (1,), back=10),
        Outcome("Unseen", (2, 3, 4, 5, 6)),
    )),
    Encounter("dog", "Dog", scene("ash", "🐕 >🦴"), (
        Outcome("Feed it", lose=1, life=2),
        Outcome("Leave it", life=-1),
        Outcome("Eat it", life=-2, keep_dog=True),
    )),
)  # fmt: skip

LOCATIONS = (
    Encounter("gas-station", "Gas Station", scene("ash", "⛽ >🛢"), (
        Outcome("Full shelves", (1, 2, 3, 4), draw=2),
        Outcome("Toxic fumes", (5, 6), life=-2),
    )),
    Encounter("city-block-house", "City block house", scene("dusk", "🏢 >🧱"), (
        Outcome("A missed cupboard", (1, 2), draw=1),
        Outcome("Blocked by rubble", (3, 4, 5, 6), back=2),
    )),
    Encounter("bunker", "Bunker", scene("cave", "🚪 <🥫 >🔦"), (
        Outcome("Untouched stores", draw=4),
    )),
    Encounter("grand-house", "Grand House", scene("dusk", "🏛 ^🌙"), (
        Outcome("Caught", (1, 2), back=5, life=-1),
        Outcome("The pantry", (3, 4, 5, 6), draw=2),
    )),
    Encounter("cabin", "Cabin", scene("ash", "🏚 <🌲"), (
        Outcome("A hidden stash", (1, 2, 3), draw=1),
        Outcome("Spooked", (4, 5, 6), lose=2),
    )),
)  # fmt: skip

ENCOUNTERS = {encounter.key: encounter for encounter in HUMANS + LOCATIONS}


@cache
def tales() -> dict[str, list[str]]:
    """Several tellings of each encounter."""
    return tomllib.loads((CONTENT / "tales.toml").read_text(encoding="utf-8"))
