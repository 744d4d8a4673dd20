"""A player's best on each road."""

from collections.abc import Sequence
from datetime import datetime

from gamenight.engine.game.abilities import Outing
from gamenight.engine.life_choice.rules import model as m
from gamenight.engine.life_choice.rules.road import place_name
from gamenight.engine.life_choice.story.wording import life_points
from gamenight.engine.words.message import Day, Words, joined, say, say_count

HARD_CHOICES = say("Hard choices")


def course(state: m.State) -> dict[str, str]:
    road, encounters = state.road, "hard-choices" if state.hard_choices else "printed"
    day = {"day": road.day.isoformat()} if road.day else {}
    return {"road": road.name, "encounters": encounters, **day}


def bests(outings: Sequence[Outing]) -> list[Words]:
    """Each day's road is one of its own, and only the latest is listed."""
    latest = max((each.course.get("day", "") for each in outings), default="")
    by_name: dict[Words, list[Outing]] = {}
    for each in outings:
        if each.course.get("day", latest) == latest:
            by_name.setdefault(_name_of(each), []).append(each)
    return [
        say_count(
            "{road}: best {life}, won {won} of {count}",
            "{road}: best {life}, won {won} of {count}",
            len(games),
            road=name,
            life=life_points(max(each.score for each in games)),
            won=sum(each.won for each in games),
        )
        for name, games in by_name.items()
    ]


def _name_of(outing: Outing) -> Words:
    road: Words = place_name(outing.course["road"])
    if day := outing.course.get("day"):
        road = say("The road of {day}", day=Day(datetime.fromisoformat(day).timestamp()))
    return joined(", ", (road, None if outing.course["encounters"] == "printed" else HARD_CHOICES))
