"""An encounter card. It is read from a file, and stored with each game that meets it."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from gamenight.engine.art.art import Scene
from gamenight.engine.words.message import NameOf, Printed, Translations, Words, filled, say

MOST_OUTCOMES = 6
FROM_A_SHEET = "# "
"""With a fingerprint, the key of a sheet's card. No id that is written has a space."""
ERASED = {
    "title": Printed("erased/title", "An erased card"),
    "label": Printed("erased/label", "An erased answer"),
}

RISKY_FACES = (1, 2, 3)
"""Those on which a risk goes badly."""

Pile = Literal["human", "location", "later"]
"""A card of the last is never drawn. It is met when an earlier choice has called for it."""
OnlyOn = Literal["any", "long", "short"]
_Count = Annotated[int, Meta(ge=0, le=20)]


class Effects(Struct, frozen=True, omit_defaults=True, kw_only=True):
    faces: tuple[Annotated[int, Meta(ge=1, le=6)], ...] = ()
    """Those of the die on which it happens. With none, it happens by choice."""
    draw: _Count = 0
    lose: _Count = 0
    life: Annotated[int, Meta(ge=-9, le=9)] = 0
    back: _Count = 0
    keep_dog: bool = False
    fill: _Count = 0
    """Draw until this many cards are held."""
    risk: Annotated[int, Meta(ge=0, le=9)] = 0
    """The Life Points that one more roll of the die may cost."""
    friend: str = ""
    enemy: str = ""
    """The key of a card that is then met further on."""
    both: "Effects | None" = None
    """On a card for two, what happens instead if the other traveller has chosen the same."""

    def cards_drawn(self, held: int) -> int:
        return max(self.draw, self.fill - held)

    @property
    def is_mixed(self) -> bool:
        gives = self.draw or self.fill or self.life > 0 or self.friend
        return bool(self.both or (gives and (self.is_harmful or self.lose > 1)))

    @property
    def is_harmful(self) -> bool:
        is_a_loss = self.lose and (self.faces or not (self.life or self.friend))
        return bool(self.life < 0 or self.back or self.risk or self.enemy or is_a_loss)


class Outcome(Effects, frozen=True):
    """One way that an encounter can go."""

    key: str
    label: str
    told: str = ""
    """Its sentence in the story, with gaps for {who} and {face}."""
    epilogue: str = ""
    """What may be said at the end of whoever chose it."""

    @property
    def unkindness(self) -> tuple[int, int, bool, int, str]:
        """For sorting. On a card for two, what counts first is how it ends if both do it."""
        taken = self.draw + self.fill - self.lose
        return -(self.both or self).life, -self.life, not self.friend, taken, self.key


class Encounter(Struct, frozen=True, omit_defaults=True):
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
    road: OnlyOn = "any"
    """Within a fork, the road on which it can be met."""
    translations: Translations = ()
    is_for_everyone: bool = False
    """Such a card is in no deck. Each traveller meets it once."""
    is_erased: bool = False

    @property
    def for_two(self) -> bool:
        return self.outcomes[0].both is not None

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

    def meeting(self, seat: int, other: int | None = None) -> Words:
        who, title = NameOf(seat), self.name
        if self.told:
            gaps = (("who", who), ("other", "" if other is None else NameOf(other)))
            return replace(self._printed("told", self.told), gaps=gaps)
        if other is None:
            return say("{who} comes upon this: {title}.", who=who, title=title)
        words = say("{who} and {other} come upon this: {title}.", who=who, title=title)
        return filled(words, other=NameOf(other))

    def epilogue_of(self, outcome: Outcome) -> Printed:
        return self._printed(f"{outcome.key}/epilogue", outcome.epilogue)

    def telling_of(self, outcome: Outcome, seat: int, face: int | None) -> Words:
        who, label = NameOf(seat), self.label_of(outcome)
        if outcome.told:
            gaps = (("who", who), ("face", face or ""))
            return replace(self._printed(f"{outcome.key}/told", outcome.told), gaps=gaps)
        if face:
            return say("{who} rolls {face}: {outcome}.", who=who, face=face, outcome=label)
        return say("{who} chooses: {outcome}.", who=who, outcome=label)

    def _printed(self, what: str, text: str) -> Printed:
        if self.is_erased:
            return ERASED[what.rpartition("/")[2]]
        id = f"{self.source}/{self.key}/{what}" if self.source else ""
        return Printed(id, text, translations=self.translations)


class OwnCards(Struct, frozen=True, omit_defaults=True):
    """What people's own files do to the decks."""

    cards: tuple[Encounter, ...] = ()
    """One that has the key of a built-in card takes its place."""
    left_out: tuple[str, ...] = ()


def together(several: Iterable[OwnCards | None]) -> OwnCards | None:
    """Of two cards with one key, the later plays."""
    if not (given := [each for each in several if each]):
        return None
    cards = {card.key: card for each in given for card in each.cards}
    return OwnCards(tuple(cards.values()), tuple(key for each in given for key in each.left_out))
