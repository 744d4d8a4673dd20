"""A view and its actions in words."""

from gamenight.engine.game.story import Chapter
from gamenight.engine.life_style.rules import model as m
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.story import narration
from gamenight.engine.life_style.story.insight import findings, ranking
from gamenight.engine.life_style.story.narration import caption_of
from gamenight.engine.words.message import NameOf, Words, filled, joined, say, say_count

ORDINALS = (say("1st"), say("2nd"), say("3rd"), say("4th"))


def situation(view: v.View, *, private: bool) -> list[Words]:
    """With `private`, nobody else sees this screen."""
    who, phase = NameOf(view.candidate), view.phase
    lines: list[Words] = [say("Round {round}. The candidate is {who}.", round=view.round, who=who)]
    if isinstance(phase, v.Spread):
        lines.append(joined(": ", (phase.question.category.words, phase.question.words)))
        if not isinstance(phase, v.Keeping):
            lines.append(say("Pictures: {pictures}.", pictures=narration.lettered(phase.pictures)))
    if private and isinstance(phase, v.Revealing) and phase.mine:
        own = narration.in_order(phase.mine.order, phase.pictures)
        lines.append(say("Your order: {order}.", order=own))
    if view.meaning:
        lines.append(narration.described(view.candidate, view.meaning))
    return [*lines, *standings(view), say("The finish is field {field}.", field=view.finish)]


def standings(view: v.View) -> list[Words]:
    words = say("{who} is on field {field}.")
    return [filled(words, who=NameOf(seat), field=view.figures[seat]) for seat in ranking(view)]


def describe(view: v.View, action: m.Action) -> tuple[Words, ...]:
    pictures = view.phase.pictures if isinstance(view.phase, v.Spread) else ()
    match action:
        case m.PickPile(pile):
            return (say("Draw from pile {pile}", pile=pile),)
        case m.PutBack(number):
            picture = pictures[number - 1]
            caption = picture.words if picture.caption else say("photo {label}", label=number)
            return (say("Put back {picture}", picture=caption),)
        case m.TurnOver(letter):
            return (say("Turn over {picture}", picture=caption_of(letter, pictures)),)
        case m.Ready():
            return (say("Play with these four"),)
        case m.Reveal():
            return (say("Reveal your markers"),)
        case m.PassQuestion():
            return (say("Pass on this question"),)
        case m.CallOn(seat):
            return say("Call on someone to explain"), NameOf(seat)
        case m.Explain():
            return (say("Explain your guess"),)
        case m.Place(order, favourite, joker):
            steps = [
                say("Place {place}: {picture}", place=place, picture=caption_of(letter, pictures))
                for place, letter in enumerate(order, 1)
            ]
            if not favourite:
                return tuple(steps)
            return (
                *steps,
                say("Your own favourite: {picture}", picture=caption_of(favourite, pictures)),
                say("Joker on place {place}", place=joker) if joker else say("No joker"),
            )


def recap(view: v.View) -> list[Chapter]:
    title = say_count("After {count} round", "After {count} rounds", len(view.results))
    chapters = [Chapter(title, tuple(standings(view)))]
    if found := findings(view):
        chapters.append(Chapter(say("Who knows whom"), tuple(found)))
    return chapters + [account_of(result) for result in view.results]


def account_of(result: m.Result) -> Chapter:
    candidate = result.answer.seat
    lines = [narration.described(candidate, result.meaning)] if result.meaning else []
    for shown in (result.answer, *result.guesses):
        lines += narration.revealed(shown, result.pictures, candidate)
    lines += map(narration.moved, result.moves)
    title = say("Round {round}, {who}: {question}", round=result.round, who=NameOf(candidate))
    return Chapter(filled(title, question=result.question.words), tuple(lines), retold=True)
