"""What is shown of a group's games: its standings, who knows whom, and how it chose."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from gamenight.engine.game.match_view import letters_for
from gamenight.engine.group.facts import Person
from gamenight.engine.group.group import Group
from gamenight.engine.group.results import ALL_TIME, Tally
from gamenight.engine.session.charts import Bar, Chart, Grid, percent
from gamenight.engine.words.message import Verbatim, Words, joined, say, say_count

MOST_IN_THE_GRID = 16
_MYSTERY = 0.35
"""Luck alone puts one marker in four right."""
_MOST_MYSTERIES, _MOST_DILEMMAS = 5, 40

Pairs = Mapping[tuple[Person, Person], Tally]


def standings(group: Group, *, all_time: bool = False, most: int | None = None) -> Chart:
    season = ALL_TIME if all_time else group.record.season
    bars = tuple(
        Bar(
            Verbatim(group.name_of(person)),
            form.rating / 100,
            Verbatim(str(form.rating)),
            say_count(
                "{count} game, {won} won", "{count} games, {won} won", form.games, won=form.wins
            ),
        )
        for person, form in group.results.standings(season)[:most]
    )
    title = say("All time") if all_time else say("Season {number}", number=season)
    note = say("Of 100 others, how many each finishes ahead of. A missed week costs nothing.")
    return Chart(title, bars, note if bars else say("No finished games yet."))


def topics(group: Group) -> dict[str, Words]:
    """Those in which it has guessed, after "" for all of them."""
    every = {k: x for game in group.services.games.values() for k, x in game.topics.items()}
    return {"": say("All topics")} | {k: x for k, x in every.items() if k in group.results.knows}


def knowing(group: Group, topic: str, viewer: str) -> Iterator[Grid | Chart]:
    knows, names = group.results.knows, topics(group)
    if not (pairs := knows.get(topic)):
        return
    yield _grid(group, pairs, names[topic], Person(viewer))
    best = {names[key]: _ranked(_by_person(knows[key], 0))[0] for key in names if key}
    if topic:
        readers = _ranked(_by_person(pairs, 0))[:MOST_IN_THE_GRID]
        bars = tuple(_bar(Verbatim(group.name_of(who)), tally) for who, tally in readers)
    else:
        bars = tuple(
            _bar(label, x, Verbatim(group.name_of(who))) for label, (who, x) in best.items()
        )
    yield Chart(say("Who knows the others best"), bars)
    read = sorted(_by_person(pairs, 1).items(), key=lambda each: each[1].share)
    hard = [_bar(Verbatim(group.name_of(who)), x) for who, x in read if x.share < _MYSTERY]
    unread = (who for who in _by_person(pairs, 0) if who not in dict(read))
    hard += (Bar(Verbatim(group.name_of(who)), 0, say("not guessed yet")) for who in unread)
    if hard:
        yield Chart(say("Still a mystery"), tuple(hard[:_MOST_MYSTERIES]))


def _by_person(pairs: Pairs, side: int) -> dict[Person, Tally]:
    """Summed for each guesser, who is side 0, or for each who was guessed about."""
    sums: dict[Person, Tally] = defaultdict(Tally)
    for pair, tally in pairs.items():
        sums[pair[side]].right += tally.right
        sums[pair[side]].out_of += tally.out_of
    return sums


def _ranked(tallies: Mapping[Person, Tally]) -> list[tuple[Person, Tally]]:
    return sorted(tallies.items(), key=lambda each: -each[1].weighed)


def _bar(label: Words, tally: Tally, detail: Words | None = None) -> Bar:
    return Bar(label, tally.share, percent(100 * tally.share), detail)


def _grid(group: Group, pairs: Pairs, title: Words, viewer: Person) -> Grid:
    """In a large group it has the viewer, whom they have met, and then who has guessed most."""
    guesses = Counter[Person]()
    for pair, tally in pairs.items():
        guesses.update(dict.fromkeys(pair, tally.out_of))
    met = {person for pair in pairs if viewer in pair for person in pair}
    people = sorted(guesses, key=lambda x: (x != viewer, x not in met, -guesses[x]))
    people = sorted(people[:MOST_IN_THE_GRID], key=lambda each: group.name_of(each).casefold())
    names = tuple(map(group.name_of, people))
    percents = tuple(
        tuple(round(100 * x.share) if (x := pairs.get((one, other))) else None for other in people)
        for one in people
    )
    note = say("Each row: how often they guess each column right, in percent. Luck gives 25.")
    return Grid(title, names, letters_for(names, ""), percents, note)


def dilemmas(group: Group, *, with_names: bool) -> Iterator[Chart]:
    """Those of its latest sitting."""

    def named(people: Iterable[Person]) -> Words | None:
        names = sorted(map(group.name_of, people), key=str.casefold)
        return joined(", ", names) if with_names and names else None

    for dilemma, answers in group.results.dilemmas(group.record.started_all)[:_MOST_DILEMMAS]:
        total, bars = sum(map(len, answers.values())), []
        for number, answer in enumerate(dilemma.answers):
            people = answers.get(number, [])
            count = say("{some} of {all}", some=len(people), all=total)
            bars.append(Bar(answer.words, len(people) / total, count, named(people)))
        telling = dilemma.telling.words if dilemma.telling else None
        yield Chart(dilemma.title.words, tuple(bars), telling)
