"""What everyone is told when something happens. Nothing here may name a hidden marker."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gamenight.engine.game.story import victory
from gamenight.engine.life_style.rules import marks
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules.cards import BROUGHT, Picture, Trait
from gamenight.engine.words.language import ENGLISH
from gamenight.engine.words.message import (
    Message,
    NameOf,
    Verbatim,
    Words,
    filled,
    joined,
    listed,
    say,
    say_count,
    say_in,
    sentences,
)


def narrate(before: m.State | None, event: m.Event, after: m.State) -> list[Words]:
    candidate, who = after.candidate, NameOf(after.candidate)
    match event, after.phase:
        case ((m.Started() | m.RoundBegan()), _):
            return [say("Round {round}: {who} is the candidate.", round=after.round, who=who)]
        case m.Dealt(question=question), _ if question.category == BROUGHT:
            words = say("{who} draws a question from this table: {question}", who=who)
            return [filled(words, question=question.words)]
        case m.Dealt(question=question), _:
            words = say("{who} draws from {category}: {question}", who=who)
            return [filled(words, category=question.category.words, question=question.words)]
        case m.Kept(), m.Turning(cards=cards):
            pictures = lettered([card.front for card in cards])
            return [say("{who} keeps {pictures}.", who=who, pictures=pictures)]
        case m.Turned(letter), m.Turning(cards=cards):
            words = say("{who} turns {letter} over: {picture}.", who=who, letter=letter)
            return [filled(words, picture=_caption(cards[m.LETTERS.index(letter)].front))]
        case m.PlacingBegan(), _:
            return [say("{who} ranks the pictures, and everyone else guesses the order.", who=who)]
        case m.Placed(seat), _ if not _had_locked_in(before, seat):
            return [say("{who} has locked in.", who=NameOf(seat))]
        case m.Skipped(seat), _:
            return [say("{who} is skipped this round.", who=NameOf(seat))]
        case m.RevealingBegan(), _:
            return [say("All markers are down. The reveal begins.")]
        case m.Revealed(), m.Revealing(pictures=pictures, shown=shown):
            return revealed(shown[-1], pictures, candidate)
        case m.QuestionPassed(), _:
            return [say("{who} passes on that question.", who=who)]
        case m.RevealedTogether(), m.Revealing(pictures=pictures, shown=shown):
            opening = say("All markers are down. The guessers reveal together.")
            return [opening, *votes(shown, pictures)]
        case m.CalledOn(seat), m.Revealing(pictures=pictures, shown=shown):
            guess = next(each for each in shown if each.seat == seat)
            call = say("{who} calls on {guesser} to explain.", who=who, guesser=NameOf(seat))
            return [call, *revealed(guess, pictures, candidate)]
        case m.ReasonGiven(seat, text), _ if text:
            return [say("{who} says: {text}", who=NameOf(seat), text=text)]
        case m.CandidatePicked(seat), _ if seat == candidate:
            return [say("The host picks {who} as this round's candidate.", who=who)]
        case m.CandidatePicked(seat), _:
            return [say("The host picks {who} as the next candidate.", who=NameOf(seat))]
        case m.Scored(), _ if after.results[-1].together or after.is_crowded:
            return _moved_together(after.results[-1].moves)
        case m.Scored(), _:
            return list(map(moved, after.results[-1].moves))
        case m.Voided(), _:
            return [say("{who} is skipped, so the round is void.", who=who)]
        case m.TimeRanOut(), _:
            return [say("Time is up: this round is the last.")]
        case m.LastRoundCalled(), _:
            return [say("The host has called the last round.")]
        case m.Described(meaning), _:
            return [described(candidate, meaning)]
        case m.Admitted(), _:
            newcomer = NameOf(len(after.figures) - 1)
            return [say("{who} joins the game, level with the last figure.", who=newcomer)]
        case m.Ended(winners), _ if not after.is_closed:
            return [say("Time is up before the next question is drawn."), victory(winners)]
        case m.Ended(winners), _:
            return [victory(winners)]
    return []


def _had_locked_in(state: m.State | None, seat: int) -> bool:
    """A change of mind is as secret as the order itself."""
    phase = state.phase if state else None
    return isinstance(phase, m.Placing) and seat in phase.placements


def described(candidate: int, meaning: str) -> Words:
    return say("{who} says of the pictures: {meaning}", who=NameOf(candidate), meaning=meaning)


def lettered(pictures: Sequence[Picture]) -> Words:
    named = zip(m.LETTERS, pictures, strict=True)
    return joined("; ", (marked(letter, _caption(picture)) for letter, picture in named))


def marked(mark: str | int, caption: Words) -> Words:
    return say_in(
        "a letter or a place, and its picture", "{mark}, {picture}", mark=mark, picture=caption
    )


def _caption(picture: Picture) -> Words:
    return picture.words if picture.caption else say("a photo")


def caption_of(letter: str, pictures: Sequence[Picture]) -> Words:
    picture = pictures[m.LETTERS.index(letter)]
    return picture.words if picture.caption else say("photo {label}", label=letter)


def in_order(order: str, pictures: Sequence[Picture]) -> Words:
    places = (marked(n, caption_of(x, pictures)) for n, x in enumerate(order, 1))
    return joined("; ", places)


def revealed(shown: m.Shown, pictures: Sequence[Picture], candidate: int) -> list[Words]:
    placed, who = shown.placement, NameOf(shown.seat)
    words = (
        say("{who} ranked: {order}.") if shown.seat == candidate else say("{who} guessed: {order}.")
    )
    told = [filled(words, who=who, order=in_order(placed.order, pictures))]
    if placed.favourite:
        favourite = caption_of(placed.favourite, pictures)
        told.append(say("Own favourite: {picture}.", picture=favourite))
    if placed.joker:
        told.append(say("Joker on place {place}.", place=placed.joker))
    if shown.reason:
        return [sentences(*told), say("{who} says: {text}", who=who, text=shown.reason)]
    return [sentences(*told)]


def votes(guesses: Sequence[m.Shown], pictures: Sequence[Picture]) -> list[Words]:
    """For each place, how many guessers put each picture there."""
    lines: list[Words] = []
    for place, letters in enumerate(zip(*(x.placement.order for x in guesses), strict=True), 1):
        counts = (
            say("{number} for {picture}", number=number, picture=caption_of(letter, pictures))
            for letter, number in Counter(sorted(letters)).most_common()
        )
        lines.append(say("Place {place}: {votes}.", place=place, votes=joined("; ", counts)))
    return lines


def _moved_together(scores: Sequence[m.Score]) -> list[Words]:
    """A line for each distance, the furthest first."""
    lines: list[Words] = []
    for steps in sorted({each.end - each.start for each in scores}, reverse=True):
        words = say("No move: {players}.")
        if steps > 0:
            words = say_count(
                "{count} field on: {players}.", "{count} fields on: {players}.", steps
            )
        elif steps < 0:
            words = say_count(
                "{count} field back: {players}.", "{count} fields back: {players}.", -steps
            )
        players = listed(NameOf(each.seat) for each in scores if each.end - each.start == steps)
        lines.append(filled(words, players=players))
    return lines


def points_for(score: m.Score) -> Words:
    found = []
    if len(score.matches) == len(m.LETTERS):
        found.append(say("all four"))
    elif score.matches:
        places = say_count("place {places}", "places {places}", len(score.matches))
        found.append(filled(places, places=listed(score.matches)))
    if score.joker:
        found.append(say("joker") if score.joker > 0 else say("wrong joker"))
    if score.shared_favourite:
        found.append(say("shared favourite"))
    return joined(", ", found) if found else say("no match")


def moved(score: m.Score) -> Words:
    steps = score.end - score.start
    words = say("{who} stays on {field} ({reasons}).")
    if steps > 0:
        words = say_count(
            "{who} moves {count} field to {field} ({reasons}).",
            "{who} moves {count} fields to {field} ({reasons}).",
            steps,
        )
    elif steps < 0:
        words = say_count(
            "{who} moves back {count} field to {field} ({reasons}).",
            "{who} moves back {count} fields to {field} ({reasons}).",
            -steps,
        )
    return filled(words, who=NameOf(score.seat), field=score.end, reasons=points_for(score))


# A bot's reason is part of an action, and so is plain text. It is known again by its English.


class Reasons(Struct, frozen=True, forbid_unknown_fields=True):
    liking: Mapping[Trait, tuple[str, ...]]
    disliking: Mapping[Trait, tuple[str, ...]]

    @property
    def all(self) -> list[str]:
        return [x for some in (*self.liking.values(), *self.disliking.values()) for x in some]


def opening_for(picture: Picture, *, first: bool) -> Message:
    """What a bot says before its reason."""
    caption = picture.words if picture.caption else say("That photo")
    if first:
        return say("“{picture}” comes first.", picture=caption)
    return say("“{picture}” comes last.", picture=caption)


def stored_opening_for(picture: Picture, *, first: bool) -> str:
    """It holds no caption from a leader's file, since a reason stays when that is removed."""
    named = replace(picture, caption="") if marks.of_a_card(picture.id) else picture
    return ENGLISH.text(opening_for(named, first=first))


def words_of(why: str, first: Picture, last: Picture, known: Container[str]) -> Words:
    """Whatever no bot would say is somebody's own text."""
    for picture, is_first in ((first, True), (last, False)):
        english = f"{stored_opening_for(picture, first=is_first)} "
        if why.startswith(english) and (reason := why.removeprefix(english)) in known:
            return sentences(opening_for(picture, first=is_first), Message(reason))
    return Verbatim(why)
