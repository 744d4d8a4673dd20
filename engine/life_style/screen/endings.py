"""The part that shows the end of a game: the standings, and who knows whom."""

from statistics import fmean

from gamenight.engine.game.parts import Winners
from gamenight.engine.life_style.rules import view as v
from gamenight.engine.life_style.screen import crowd, parts
from gamenight.engine.life_style.screen.revealing import card
from gamenight.engine.life_style.story import insight


def ending(view: v.View, winners: Winners) -> parts.Ending:
    ranked, read = insight.ranking(view), insight.readings(view)

    def reading(guesser: int, candidate: int) -> parts.Reading | None:
        matches = read.get((guesser, candidate))
        return parts.Reading(insight.average(matches), round(fmean(matches))) if matches else None

    standings = tuple(
        parts.Finisher(
            seat,
            view.figures[seat],
            seat in winners.seats,
            () if view.is_crowded else tuple(reading(seat, x) for x in ranked),
            crowd.rank_of(view.figures, seat),
            seat == view.seat,
        )
        for seat in ranked
    )
    firsts = tuple((each.answer.seat, card(each.ranked[0], "1")) for each in view.results)
    readers = crowd.best_readers(view) if view.is_crowded else None
    return parts.Ending(winners, standings, tuple(insight.findings(view)), firsts, readers)
