"""The parts of a scene of Life Style. Every front end draws these, and decides nothing."""

from msgspec import Struct

from gamenight.engine.art.art import Art
from gamenight.engine.game.controls import Control
from gamenight.engine.game.parts import Card, Cards, Standings, Winners
from gamenight.engine.words.message import Words


class Asked(Struct, frozen=True):
    """The question, under its category."""

    symbol: str
    category: Words
    question: Words
    note: Words | None
    """Whose round it is."""
    meaning: tuple[int, str] | None = None
    """The candidate, and what they have said of the pictures."""


class Pile(Struct, frozen=True):
    number: int
    left: int
    face_up: Words | None
    """The question that was last drawn from it."""
    control: Control | None


class Piles(Struct, frozen=True):
    each: tuple[Pile, ...]


class Slots(Struct, frozen=True):
    """A placement in the making."""

    order: str
    favourite: str | None
    joker: int | None
    jokers: tuple[Control, ...]
    """One for each place, under advanced rules."""
    step: Words | None
    """Under advanced rules, which of the three is being placed."""
    unsaved: Words | None
    """A warning, if this differs from what was locked in."""


class Marker(Struct, frozen=True):
    letter: str
    caption: Words
    art: Art
    hit: bool | None = None
    """None until it has been judged."""


class Row(Struct, frozen=True):
    """One player's markers in a reveal."""

    seat: int
    is_candidate: bool
    sat_out: bool = False
    due: bool = False
    markers: tuple[Marker, ...] = ()
    """Those that are face up, down to the last place. A candidate's are turned from there."""
    joker: int | None = None
    favourite: str | None = None
    favourite_is_alone: bool = False
    why: Words | None = None
    own_markers: tuple[Marker, ...] = ()
    """The viewer's own while they are face down, if they are safe to show."""
    points: int | None = None
    points_for: Words | None = None
    is_own: bool = False
    """Among a few rows that were chosen from many, whether this is the viewer's."""
    is_among_the_best: bool = False
    """Whether its points are why it was chosen. It then waits for the candidate's markers."""


class Votes(Struct, frozen=True):
    """What the guessers made of one picture."""

    marker: Marker
    places: tuple[int, ...]
    """How many put it in each place."""
    right: int | None
    """Where the candidate put it, once that marker is face up."""
    favourites: int | None


MOST_POLLED_ROWS = 4
"""Of guessers, beside a poll. The candidate's comes after them."""


class Poll(Struct, frozen=True):
    """How the room guessed, in place of a row for everyone."""

    each: tuple[Votes, ...]
    guessers: int
    best: Words | None = None


class Featured(Struct, frozen=True):
    """The order that everyone is looking at: the latest guess, and then the candidate's."""

    seat: int
    title: Words
    cards: Cards
    """Those that are face up, down to the last place."""
    why: Words | None


class Reveal(Struct, frozen=True):
    round: int
    advanced: bool
    cards: Cards
    rows: tuple[Row, ...]
    """In the order of revealing, so the candidate's is the last. With a poll, only a few."""
    poll: Poll | None = None
    every_guess: tuple[Row, ...] = ()
    """With a poll, for looking back."""
    featured: Featured | None = None


class Guesser(Struct, frozen=True):
    seat: int
    order: str
    control: Control


class Guessers(Struct, frozen=True):
    """Those whom the candidate may call on."""

    each: tuple[Guesser, ...]


class Scoring(Struct, frozen=True):
    """A reveal that has reached the candidate."""

    reveal: Reveal
    ranked: Cards
    """In the candidate's order."""
    meaning: str
    candidates_move: Words | None
    fresh: bool
    """Whether its markers are being turned now."""
    cheer: Words | None = None
    """For whoever got all four right, once all four are turned."""


class Stack(Struct, frozen=True):
    """The figures on one field."""

    field: int
    seats: tuple[int, ...]
    """The viewer's comes first."""
    stands_out: bool
    """Whether it has the viewer's figure, or leads."""


class Crowd(Struct, frozen=True):
    """A track's players, where they are too many to list."""

    stacks: tuple[Stack, ...]
    named: tuple[tuple[int, int], ...]
    """The rank and the seat of the leaders, and last of the viewer if they are not among them."""
    own: int | None
    locking_in: Words | None


class Track(Struct, frozen=True):
    figures: tuple[int, ...]
    finish: int
    length: int
    """How many of its fields are drawn."""
    standings: Standings
    moving: bool
    crowd: Crowd | None = None


class Watchers(Struct, frozen=True):
    """The best of the watchers who guess along, and their points."""

    each: tuple[tuple[str, int], ...]


class Reading(Struct, frozen=True):
    """How many markers one player gets right about another, in an average round."""

    average: str
    rounded: int


class Finisher(Struct, frozen=True):
    seat: int
    field: int
    won: bool
    readings: tuple[Reading | None, ...]
    """Of each player, in the order of the standings. A crowd has none."""
    rank: int
    is_own: bool


class Ending(Struct, frozen=True):
    winners: Winners
    standings: tuple[Finisher, ...]
    findings: tuple[Words, ...]
    firsts: tuple[tuple[int, Card], ...]
    """Each round's candidate, and what they put first."""
    best_readers: tuple[tuple[int, Words], ...] | None = None
    """For a crowd, in place of everyone's readings: each candidate, and who knew them best."""


class BestLines(Struct, frozen=True):
    each: tuple[tuple[int, str, Words], ...]
    """Who said it, what they said, and what was asked."""


class EarlierRound(Struct, frozen=True):
    title: Words
    asked: Asked
    scoring: Scoring
    lines: tuple[Words, ...]


class Parts(Struct, frozen=True):
    asked: Asked | None
    table: Piles | Cards | Reveal | Guessers | Scoring | Ending
    slots: Slots | None
    track: Track
    watchers: Watchers | None
    rounds_played: int

    @property
    def reveal(self) -> Reveal | None:
        table = self.table.reveal if isinstance(self.table, Scoring) else self.table
        return table if isinstance(table, Reveal) else None

    @property
    def cards(self) -> Cards | None:
        """The pictures that lie on the table, whatever else does."""
        table = self.reveal.cards if self.reveal else self.table
        return table if isinstance(table, Cards) and table.each else None
