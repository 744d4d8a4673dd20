"""What every front end says about finished games: results, records and recaps."""

from gamenight.engine.game.abilities import Outing
from gamenight.engine.game.controls import Confirmation, Control, Open, Submenu
from gamenight.engine.game.story import victory
from gamenight.engine.session import commands as c
from gamenight.engine.session.screen import Facts, OpenReplay, Screen
from gamenight.engine.session.session import Session
from gamenight.engine.table.record import Attendance, Summary
from gamenight.engine.words.message import (
    DayAndTime,
    Words,
    joined,
    say,
    say_count,
    say_in,
)

HISTORY = Control(
    say("Your finished games"), Open("history"), keys=("l",), verb=say_in("key", "history")
)
_ERASE = Control(
    say("Erase my history"),
    c.EraseHistory(),
    keys=("x",),
    confirmation=Confirmation(
        say(
            "Erase your finished games, and the photos and questions that you brought? "
            "The others keep their games, with blank cards in place of yours."
        ),
        say("Yes, erase it"),
    ),
)
_MOST_BESTS = 8


def history_screen(session: Session) -> Screen:
    history = session.history()
    games = (
        Control(
            finished_game(session, seen),
            OpenReplay(seen.summary.id),
            detail=result_of(seen.summary),
            help=joined(", ", seen.summary.names),
        )
        for seen in history
    )
    return Screen(
        name="history",
        title=HISTORY.label,
        parts=tuple(bests(session, history)[:_MOST_BESTS]),
        prompt=_record_so_far(history),
        menu=(*games, *_erasing_one(session, history), _ERASE),
    )


def recap(session: Session, match: str) -> Facts:
    """How to get a finished game's page."""
    if not (way_in := session.invitation):
        replay = session.services.replay_command
        command = replay and f"{replay} {match} --html recap.html"
        return Facts.of({say("To save it as one file"): command})
    # It is signed, so that it works with any user name and any key, or none.
    words = " ".join(filter(None, ("recap", match, way_in.recap_signature(match))))
    facts: dict[Words, str] = {
        say("A link to send round"): way_in.recap_link(match),
        say("As one file"): f"{way_in.command()} {words} > recap.html",
    }
    return Facts.of(facts)


def _record_so_far(history: list[Attendance]) -> Words:
    if not history:
        return say("No finished games yet.")
    played = [each for each in history if each.seats]
    return say_count(
        "{count} game played, {won} won. Choose one to replay it.",
        "{count} games played, {won} won. Choose one to replay it.",
        len(played),
        won=sum(bool(set(each.seats) & set(each.summary.winners)) for each in played),
    )


def bests(session: Session, history: list[Attendance]) -> list[Words]:
    """With several seats in a game, the best of them counts."""
    lines = []
    for key, game in session.games.items():
        own = (x for x in history if x.seats and x.summary.game == key and x.summary.scores)
        lines += game.bests(list(map(_outing, own)))
    return lines


def _outing(seen: Attendance) -> Outing:
    score = max(seen.summary.scores[seat] for seat in seen.seats)
    return Outing(seen.summary.course, score, bool(set(seen.seats) & set(seen.summary.winners)))


def last_game(seen: Attendance) -> Words:
    return say("Last game: {result}", result=result_of(seen.summary))


def finished_game(session: Session, seen: Attendance) -> Words:
    game = session.games.get(seen.summary.game)
    return joined(" ", (DayAndTime(seen.summary.ended), game.name if game else "?"))


def _erasing_one(session: Session, history: list[Attendance]) -> list[Submenu]:
    question = say("Erase this game from your history, and all that you brought to its table?")
    controls = tuple(
        Control(
            finished_game(session, seen),
            c.EraseGame(seen.summary.id),
            detail=result_of(seen.summary),
            confirmation=Confirmation(question, say("Yes, erase it")),
        )
        for seen in history
    )
    label = say("Erase one game")
    return [Submenu(label, label, controls, once=True)] if controls else []


def result_of(summary: Summary) -> Words:
    return victory(summary.winners, summary.names)
