"""A view and its actions in sentences, for play without the full screen and for the recap."""

from gamenight.engine.life_style import model as m
from gamenight.engine.life_style import view as v
from gamenight.engine.life_style.insight import findings
from gamenight.engine.life_style.narration import caption_of, lettered, moved, told
from gamenight.engine.story import Chapter, Line, counted


def situation(view: v.View) -> list[Line]:
    lines: list[Line] = [(f"Round {view.round}. The candidate is ", view.candidate, ".")]
    if isinstance(view.phase, v.Spread):
        lines.append((f"{view.phase.question.category.name}: {view.phase.question.text}",))
        if not isinstance(view.phase, v.Keeping):
            lines.append((f"Pictures: {lettered(view.phase.pictures)}.",))
    lines += [(view.candidate, f" says of the pictures: {view.meaning}")] * bool(view.meaning)
    return [*lines, *standings(view), (f"The finish is field {view.finish}.",)]


def standings(view: v.View) -> list[Line]:
    ranked = sorted(enumerate(view.figures), key=lambda figure: -figure[1])
    return [(seat, f" is on field {field}.") for seat, field in ranked]


def describe(view: v.View, action: m.Action) -> tuple[Line, ...]:
    pictures = view.phase.pictures if isinstance(view.phase, v.Spread) else ()
    match action:
        case m.PickPile(pile):
            steps = [f"Draw from pile {pile}"]
        case m.PutBack(number):
            steps = [f"Put back {pictures[number - 1].caption or f'photo {number}'}"]
        case m.TurnOver(letter):
            steps = [f"Turn over {caption_of(letter, pictures)}"]
        case m.Ready():
            steps = ["Play with these four"]
        case m.Reveal():
            steps = ["Reveal your markers"]
        case m.Place(order, favourite, joker):
            steps = [f"Place {n}: {caption_of(x, pictures)}" for n, x in enumerate(order, 1)]
            if favourite:
                steps.append(f"Your own favourite: {caption_of(favourite, pictures)}")
                steps.append(f"Joker on place {joker}" if joker else "No joker")
    return tuple((step,) for step in steps)


def recap(view: v.View) -> list[Chapter]:
    chapters = [Chapter((f"After {counted(len(view.results), 'round')}",), tuple(standings(view)))]
    if found := findings(view):
        chapters.append(Chapter(("Who knows whom",), tuple(found)))
    return chapters + look_back(view)


def look_back(view: v.View) -> list[Chapter]:
    return [_round(result) for result in view.results]


def _round(result: m.Result) -> Chapter:
    candidate = result.answer.seat
    lines = [
        line
        for shown in (result.answer, *result.guesses)
        for line in told(shown, result.pictures, candidate)
    ]
    lines[:0] = [(candidate, f" says of the pictures: {result.meaning}")] * bool(result.meaning)
    lines += [moved(score) for score in result.scores if score.seat != candidate or score.points]
    return Chapter(
        (f"Round {result.round}, ", candidate, f": {result.question.text}"),
        tuple(lines),
        tuple(
            (each.art, f"{place}. {each.caption}") for place, each in enumerate(result.ranked, 1)
        ),
        retold=True,
    )
