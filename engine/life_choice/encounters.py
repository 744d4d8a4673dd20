"""An encounter card. It is read from a file, and stored with each game that meets it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from gamenight.engine.art import Scene
from gamenight.engine.words.message import NameOf, Printed, Words, say

MOST_OUTCOMES = 6

Pile = Literal["human", "location"]
_Count = Annotated[int, Meta(ge=0, le=20)]


class Effects(Struct, frozen=True, omit_defaults=True, kw_only=True):
    faces: tuple[Annotated[int, Meta(ge=1, le=6)], ...] = ()
    """Those of the die on which it happens. With none, it happens by choice."""
    draw: _Count = 0
    lose: _Count = 0
    life: Annotated[int, Meta(ge=-9, le=9)] = 0
    back: _Count = 0
    keep_dog: bool = False

    @property
    def is_harmful(self) -> bool:
        return bool(self.life < 0 or self.back or (self.lose and self.faces))


class Outcome(Effects, frozen=True):
    """One way that an encounter can go."""

    key: str
    label: str
    told: str = ""
    """Its sentence in the story, with gaps for {who} and {face}."""


class Encounter(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    key: str
    pile: Pile
    title: str
    art: Scene
    outcomes: Annotated[tuple[Outcome, ...], Meta(min_length=1, max_length=MOST_OUTCOMES)]
    told: str = ""
    source: Literal["", "card", "gentle"] = ""
    """Where a catalogue has its words. People's own cards are in none."""
    tales: tuple[tuple[str, str], ...] = ()
    """Its tellings, each after its id."""
    gentle: "Encounter | None" = None
    """The same card, with the same numbers, for children."""

    @property
    def by_die(self) -> bool:
        return bool(self.outcomes[0].faces)

    def number_of(self, outcome: str) -> int:
        return [each.key for each in self.outcomes].index(outcome)

    def as_met(self) -> "Encounter":
        """Without what a stored game has no need of."""
        return replace(self, tales=(), gentle=None)

    # Its words

    @property
    def name(self) -> Printed:
        return self._printed("title", self.title)

    def label_of(self, outcome: Outcome) -> Printed:
        return self._printed(f"{outcome.key}/label", outcome.label)

    def meeting(self, seat: int) -> Words:
        if not self.told:
            return say("{who} comes upon this: {title}.", who=NameOf(seat), title=self.name)
        return replace(self._printed("told", self.told), gaps=(("who", NameOf(seat)),))

    def telling_of(self, outcome: Outcome, seat: int, face: int | None) -> Words:
        who, label = NameOf(seat), self.label_of(outcome)
        if outcome.told:
            gaps = (("who", who), ("face", face or ""))
            return replace(self._printed(f"{outcome.key}/told", outcome.told), gaps=gaps)
        if face:
            return say("{who} rolls {face}: {outcome}.", who=who, face=face, outcome=label)
        return say("{who} chooses: {outcome}.", who=who, outcome=label)

    def _printed(self, what: str, text: str) -> Printed:
        return Printed(f"{self.source}/{self.key}/{what}" if self.source else "", text)
