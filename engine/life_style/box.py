"""Mixing the built-in cards with people's own packs."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from gamenight.engine.game import Refusal
from gamenight.engine.life_style import cards
from gamenight.engine.life_style.cards import Deck, Pack
from gamenight.engine.life_style.model import BUILT_IN, Options
from gamenight.engine.text import quoted


class Box:
    """Every pack that a table can choose from."""

    def __init__(self, built_in: Callable[[], Pack], packs: Sequence[Pack]) -> None:
        self._built_in = built_in
        self._own = {pack.name: pack for pack in packs}

    @property
    def pack_names(self) -> tuple[str, ...]:
        return (BUILT_IN, *self._own)

    def add(self, pack: Pack) -> None:
        if pack.name in self.pack_names:
            raise Refusal(f"A pack called {pack.name} is here already.")
        self._own[pack.name] = pack

    def chosen_packs(self, options: Options) -> tuple[str, ...]:
        return self.pack_names if options.packs is None else options.packs

    def offered(self, options: Options) -> dict[str, Deck]:
        """The chosen packs' cards, by category."""
        mixed: dict[str, Deck] = {}
        for name in dict.fromkeys(self.chosen_packs(options)):
            for deck in self._pack(name).decks:
                key = deck.category.key
                mixed[key] = _mix(mixed[key], deck) if key in mixed else deck
        for spare in self._built_in().decks:
            if deck_so_far := mixed.get(spare.category.key):
                mixed[spare.category.key] = _complete(deck_so_far, spare)
        return mixed

    def decks(self, options: Options) -> dict[str, Deck]:
        """The cards that a table with these options plays with."""
        offered = self.offered(options)
        wanted = offered if options.categories is None else options.categories
        for key in wanted:
            if key not in offered:
                known = ", ".join(offered)
                raise Refusal(f"The chosen packs have no category {quoted(key)}. Try: {known}.")
        if not wanted:
            raise Refusal("Keep at least one pack and one category.")
        return {key: offered[key] for key in wanted}

    def sides(self, options: Options) -> tuple[dict[str, Deck], dict[str, Deck]]:
        """Those cards again: the built-in ones, and people's own."""
        wanted, chosen = self.decks(options), self.chosen_packs(options)

        def side(packs: Iterable[str]) -> dict[str, Deck]:
            offered = self.offered(replace(options, packs=tuple(packs)))
            return {key: deck for key, deck in offered.items() if key in wanted}

        return side({BUILT_IN} & set(chosen)), side(x for x in chosen if x != BUILT_IN)

    def without_what_is_missing(self, options: Options) -> Options:
        """A saved game may name a pack that this server was started without."""
        packs = tuple(name for name in self.chosen_packs(options) if name in self.pack_names)
        offered = self.offered(options := replace(options, packs=packs or (BUILT_IN,)))
        categories = tuple(key for key in options.categories or () if key in offered)
        return replace(options, categories=categories or None)

    def _pack(self, name: str) -> Pack:
        if name == BUILT_IN:
            return self._built_in()
        if name not in self._own:
            raise Refusal(f"The pack {quoted(name)} is not here. Start gamenight with its --pack.")
        return self._own[name]


def _mix(one: Deck, other: Deck) -> Deck:
    return Deck(one.category, one.questions + other.questions, one.pictures + other.pictures)


def _complete(deck: Deck, spare: Deck) -> Deck:
    """Lend the built-in cards to a pack that has only half of a built-in category."""
    enough = len(deck.pictures) >= cards.DEALT
    pictures = deck.pictures if enough else deck.pictures + spare.pictures
    return Deck(deck.category, deck.questions or spare.questions, pictures)
