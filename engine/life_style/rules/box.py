"""Mixing the built-in cards with people's own packs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import chain, count

from msgspec.structs import replace

from gamenight.engine.art.art import Art, Jpeg, Photo
from gamenight.engine.game.settings import Audience
from gamenight.engine.life_style.rules import cards
from gamenight.engine.life_style.rules.cards import Category, Deck, Pack, Picture, Question
from gamenight.engine.life_style.rules.model import BUILT_IN, Options
from gamenight.engine.words.message import filled, say
from gamenight.engine.words.refusal import Refusal
from gamenight.engine.words.text import quoted


class Box:
    """Every pack that a table can choose from."""

    def __init__(
        self,
        built_in: Callable[[Audience], Pack],
        packs: Sequence[Pack],
        any_photos: Callable[[Category, Audience], Sequence[Question]],
    ) -> None:
        """`any_photos` gives the questions that fit photos which come with none."""
        self._built_in, self._any_photos = built_in, any_photos
        self._own = {pack.name: pack for pack in packs}
        self._brought: Deck | None = None
        """A table's own cards, which it plays with whatever its options."""
        self.brought_photos = frozenset[str]()
        self._brought_questions = dict[str, str]()
        """The ids of the questions that a table's players wrote, each with any chosen category."""
        self._single_photos: dict[Art, Picture] = {}
        """A group's, which are dealt as if each of its tables had brought them."""
        self.had: Callable[[], Sequence[str]] | None = None
        """For a group: the wordings of the questions that it has had, the latest last."""

    def with_files(self, files: Mapping[str, Pack]) -> "Box":
        """A group's packs and single photos, by their marks."""
        box = copy(self)
        box._own, box._single_photos = dict(self._own), dict(self._single_photos)
        for mark, pack in files.items():
            if pack.decks[0].category == cards.BROUGHT:
                box._single_photos |= {each.art: each for each in pack.decks[0].every_picture}
            else:
                box._own[mark] = pack
        return box.with_contributions({}, ()) if box._single_photos else box

    def avoiding(self, had: Callable[[], Sequence[str]]) -> "Box":
        (box := copy(self)).had = had
        return box

    def with_contributions(
        self, texts: Mapping[str, str], photos: Sequence[tuple[Jpeg, str]]
    ) -> "Box":
        ours = cards.BROUGHT
        questions = [Question(ours, text) for text in texts]
        pictures = [
            Picture(cards.card_id(ours, jpeg.digest.encode()), caption, Photo(jpeg))
            for jpeg, caption in photos
            if Photo(jpeg) not in self._single_photos
        ]
        pictures += self._single_photos.values()
        box = copy(self)
        # Each has a card to itself, or whose question is asked would hang on the pile.
        alone = tuple(cards.QuestionCard(each.id, (each, each)) for each in questions)
        box._brought = replace(cards.deck(ours, (), pictures), questions=alone)
        box.brought_photos = frozenset(picture.id for picture in pictures)
        box._brought_questions = {each.id: texts[each.text] for each in questions}
        return box

    def has_more_that_was_brought(self, heard: Sequence[str], seen: frozenset[str]) -> bool:
        return not (self._brought_questions.keys() <= set(heard) and self.brought_photos <= seen)

    def deck_chosen_for(self, question: Question, audience: Audience) -> Deck | None:
        """The box's, if the question's writer chose a category."""
        return self._built_in_decks(audience).get(self._brought_questions.get(question.id, ""))

    def in_reserve(
        self, decks: Mapping[str, Deck], heard: Sequence[str], audience: Audience
    ) -> Sequence[cards.QuestionCard]:
        """Questions for a table's photos, once all that its players wrote have been asked."""
        own = decks[key].questions if (key := cards.BROUGHT.key) in decks else ()
        used_up = own and all(each.id in heard for card in own for each in card.questions)
        if used_up and self.brought_photos:
            return self._cards_for_any_photos(cards.BROUGHT, audience)
        return ()

    @property
    def pack_names(self) -> tuple[str, ...]:
        """As options have them. A group's pack goes by its mark there."""
        return (BUILT_IN, *self._own)

    @property
    def titles(self) -> dict[str, str]:
        """What people see for each of `pack_names`. A title that is taken gets a number."""
        titles = {BUILT_IN: BUILT_IN}
        for key, pack in self._own.items():
            numbered = chain([pack.name], (f"{pack.name} ({n})" for n in count(2)))
            titles[key] = next(each for each in numbered if each not in titles.values())
        return titles

    def add(self, pack: Pack) -> None:
        if pack.name in self.pack_names:
            raise Refusal(say("A pack called {name} is here already.", name=pack.name))
        self._own[pack.name] = pack

    def chosen_packs(self, options: Options) -> tuple[str, ...]:
        return self.pack_names if options.packs is None else options.packs

    def offered(self, options: Options) -> dict[str, Deck]:
        """The categories that a table can choose from, each with the chosen packs' cards."""
        return {key: deck for key, deck in self._mixed(options).items() if key != cards.ANY.key}

    def decks(self, options: Options) -> dict[str, Deck]:
        """The cards that a table with these options plays with."""
        offered = self._mixed(options)
        for_any = offered.pop(cards.ANY.key, None)
        wanted = offered if options.categories is None else options.categories
        for key in wanted:
            if key not in offered:
                why = say("The chosen packs have no category {key}. Try: {known}.", key=quoted(key))
                raise Refusal(filled(why, known=", ".join(offered)))
        if not wanted:
            raise Refusal(say("Keep at least one pack and one category."))
        decks = {key: offered[key] for key in wanted}
        if for_any:
            decks[cards.ANY.key] = for_any
        return decks | self._brought_decks(options.audience)

    def usual_and_own(self, options: Options) -> tuple[dict[str, Deck], dict[str, Deck]]:
        """The cards of `decks` in two halves: the built-in ones, and people's own.

        With no built-in cards, the packs are the usual half, and only what was brought is own.
        """
        wanted, chosen = self.decks(options), self.chosen_packs(options)

        def decks_of(packs: Iterable[str]) -> dict[str, Deck]:
            mixed = self._mixed(replace(options, packs=tuple(packs)))
            return {key: deck for key, deck in mixed.items() if key in wanted}

        packs = decks_of(name for name in chosen if name != BUILT_IN)
        built_in = decks_of(name for name in chosen if name == BUILT_IN)
        brought = self._brought_decks(options.audience)
        return (built_in, packs | brought) if built_in else (packs, brought)

    def without_what_is_missing(self, options: Options) -> Options:
        """A saved game may name a pack that this server was started without."""
        packs = tuple(name for name in self.chosen_packs(options) if name in self.pack_names)
        offered = self.offered(options := replace(options, packs=packs or (BUILT_IN,)))
        categories = tuple(key for key in options.categories or () if key in offered)
        return replace(options, categories=categories or None)

    def _mixed(self, options: Options) -> dict[str, Deck]:
        """The chosen packs' cards by category, with what the box lends them."""
        mixed: dict[str, Deck] = {}
        for name in dict.fromkeys(self.chosen_packs(options)):
            for deck in self._pack(name, options.audience).decks:
                key = deck.category.key
                if deck.asks_about_any_photos:
                    questions = self._cards_for_any_photos(deck.category, options.audience)
                    deck = replace(deck, questions=questions)
                mixed[key] = _mix(mixed[key], deck) if key in mixed else deck
        for key, spare in self._built_in_decks(options.audience).items():
            if key in mixed:
                mixed[key] = _complete(mixed[key], spare)
            elif cards.ANY.key in mixed:
                mixed[key] = replace(spare, questions=())
        return mixed

    def _built_in_decks(self, audience: Audience) -> dict[str, Deck]:
        return {deck.category.key: deck for deck in self._built_in(audience).decks}

    def _brought_decks(self, audience: Audience) -> dict[str, Deck]:
        """A table's own cards, if it has any, with what the box lends them."""
        if self._brought is None:
            return {}
        ours, own = cards.BROUGHT, self._brought
        spare = self._built_in_decks(audience)[cards.LENT_TO_BROUGHT.key]
        questions = own.questions or self._cards_for_any_photos(ours, audience)
        return {ours.key: Deck(ours, questions, own.pictures + spare.pictures)}

    def _cards_for_any_photos(
        self, category: Category, audience: Audience
    ) -> tuple[cards.QuestionCard, ...]:
        return cards.deck(category, self._any_photos(category, audience), ()).questions

    def _pack(self, name: str, audience: Audience) -> Pack:
        if name == BUILT_IN:
            return self._built_in(audience)
        if name not in self._own:
            why = say("The pack {name} is not here. Start gamenight with its --pack.")
            raise Refusal(filled(why, name=quoted(name)))
        return self._own[name]


def _mix(one: Deck, other: Deck) -> Deck:
    return Deck(one.category, one.questions + other.questions, one.pictures + other.pictures)


def _complete(deck: Deck, spare: Deck) -> Deck:
    """Lend the built-in cards to a pack that has only half of a built-in category."""
    enough = len(deck.pictures) >= cards.DEALT
    pictures = deck.pictures if enough else deck.pictures + spare.pictures
    return Deck(deck.category, deck.questions or spare.questions, pictures)
