"""Where a reveal puts the guesses."""

import re

import pytest

from gamenight.engine.life_style.rules import model as m
from tests.support.evening import in_phase, play_until, seen
from tests.support.screen import open_screen


async def scored(evening, players, size, **options):
    """Ann ranks DCBA, and everyone guesses DCAB. It returns the lines of Ben's screen."""
    people = evening.table(players=players, first=0)
    play_until(people, in_phase("Placing"))
    for each in people:
        each.act(m.Place("DCBA" if each is people[0] else "DCAB"))
    play_until(people, lambda table: table.match.view.results)
    assert seen(people[1]).match.view.figures[1] == 2
    return (await (await open_screen(people[1], size, **options)).text()).split("\n")


def places_in(lines):
    """The columns of the candidate's cards or, where those are a list, of their markers."""
    cards = r" (D +1st) +(C +2nd) +(B +3rd) +(A +4th)"
    found = next(filter(None, (re.search(f"Ann +(D) +(C) +(B) +(A)|{cards}", x) for x in lines)))
    return [found.span(n) for n in range(1, 9) if found[n]]


@pytest.mark.parametrize("size", [(40, 18), (44, 30), (80, 24), (150, 45)], ids=str)
@pytest.mark.parametrize("players", [3, 6, 30])
async def test_each_guess_is_ticked_or_crossed_under_its_place(evening, players, size):
    lines = await scored(evening, players, size, depth="none")
    places = places_in(lines)
    guesses = [x for line in lines if (x := re.search("(D)✓.*(C)✓.*(A)✗.*(B)✗", line))]
    assert len(guesses) == players - 1 if players < 30 else guesses
    for guess in guesses:
        for number, (left, right) in enumerate(places, 1):
            margin = (places[1][0] - places[0][1]) // 2
            assert left - margin <= guess.start(number) < right + margin


async def test_the_rooms_votes_are_counted_under_each_place(evening):
    lines = await scored(evening, 30, (80, 24))
    votes = {x[0]: x.start() // 20 for line in lines for x in re.finditer("[A-D].29", line)}
    assert votes == {"D✓29": 0, "C✓29": 1, "A 29": 2, "B 29": 3}


async def test_a_large_screen_has_each_guess_with_its_caption(evening):
    lines = await scored(evening, 3, (150, 45))
    captions = [re.split(" {2,}", x.strip()) for x in lines]
    first, second, third, fourth = next(x for x in captions if len(x) == 4 and len(x[0]) > 3)
    guessed = [n + 1 for n, line in enumerate(lines) if "D✓" in line]
    assert len(guessed) == 2
    for line in guessed:
        starts = [x.split()[0] for x in captions[line]]
        assert starts == [x.split()[0] for x in (first, second, fourth, third)]
