"""What every front end says about a table. A game's own words come from its presenter."""

from collections.abc import Sequence
from math import ceil

from gamenight.engine.game.story import victory
from gamenight.engine.session.session import Session
from gamenight.engine.session.view import TableView
from gamenight.engine.words.message import (
    NameOf,
    Words,
    joined,
    listed,
    say,
    say_count,
    sentences,
)

SEAT_IS_KEPT = say("Your seat is kept until the game ends.")
MAY_BE_LET_IN = say("The host can let you in now. If not, you wait for the next game.")
ENDED_BY_THE_HOST = say("The host ended the game. Nobody wins it.")


def prompt(table: TableView) -> Words | None:
    """Whose move it is, and what to do, for someone who is shown how things stand now."""
    if table.claiming:
        return _while_claiming(table, table.claiming)
    if table.match is None:
        return _in_the_waiting_room(table)
    if table.status == "over":
        again = say("Another game?") if table.hosting else say("The host can start a rematch.")
        return sentences(victory(table.match.winners), again)
    if table.paused:
        return say("The host has paused the game.")
    return table.game.presenter(table.match).prompt()


def role(table: TableView) -> Words | None:
    """A word or two for someone who has no seat."""
    if table.latecomer:
        return say("table full") if table.is_left_standing else say("next game")
    if table.seat is not None:
        return None
    return say("hosting") if table.hosting else say("watching")


def full_table(table: TableView) -> Words | None:
    """How a seat can be freed: for whoever lacks one, and for the host once they can free it."""
    if table.is_left_standing:
        return say("All seats are taken. You get one when someone leaves, or the host frees one.")
    if not (table.left_standing and table.hosting and table.status != "playing"):
        return None
    first, *more = table.left_standing
    who = say("{who} has no seat.", who=first)
    if more:
        who = say("{who} and {more} more have no seat.", who=first, more=len(more))
    return sentences(who, say("Remove a bot or a player to free one."))


def evening_score(table: TableView) -> Words | None:
    """From the second game on, who has won how many. Then the watchers who have points."""
    lines = list[Words]()
    if table.games > 1 and any(table.wins):
        seats = sorted((s for s, won in enumerate(table.wins) if won), key=lambda s: -table.wins[s])
        wins = listed(joined(" ", (NameOf(seat), table.wins[seat])) for seat in seats)
        lines.append(say("Wins tonight: {wins}.", wins=wins))
    if table.watchers_points:
        best = listed(joined(" ", each) for each in table.watchers_points[:3])
        lines.append(table.game.watchers_standing(best))
    return sentences(*lines) if lines else None


def watching(table: TableView) -> Words | None:
    """Everyone who sees this table without a seat at it."""
    names = _names_of_watchers(table, table.watchers)
    return say("Watching: {names}", names=names) if table.watchers else None


def now_watching(table: TableView, new: Sequence[str]) -> Words:
    return say("Now watching: {names}", names=_names_of_watchers(table, new))


def _names_of_watchers(table: TableView, labels: Sequence[str]) -> Words:
    asking = {x: say("someone who says they are {name}", name=x) for x in table.claimants}
    return joined(", ", (asking.get(label, label) for label in labels))


def _while_claiming(table: TableView, name: str) -> Words:
    owner = None if table.owner is None else table.seats[table.owner]
    if owner and owner.name == name:
        return say("Nobody can give the host's seat away. Your rejoin code gets it back.")
    if owner and owner.away:
        return say("Waiting for the host, who is away. Your rejoin code works now.")
    return say("Waiting for the host to give you the seat of {name}.", name=name)


def _in_the_waiting_room(table: TableView) -> Words:
    if table.number and not table.hosting:
        return say("You are at table {number}. A leader will start the game.", number=table.number)
    if (short := table.game.seats[0] - len(table.seats)) > 0:
        return say_count(
            "{game} needs {count} more player. A bot will do.",
            "{game} needs {count} more players. A bot will do.",
            short,
            game=table.game.name,
        )
    if table.hosting:
        return say("Start when everyone is here.")
    for seat, holder in enumerate(table.seats):
        if holder.host and holder.away and table.has_a_stand_in:
            return say("{host} is away. Someone will stand in within a minute.", host=NameOf(seat))
        if holder.host:
            return say("Waiting for {host} to start the game.", host=NameOf(seat))
    return say("Waiting for a host to start the game.")


def before_quitting(session: Session) -> Words | None:
    """What to ask someone who quits now, if anything."""
    if not (table := session.view()) or table.status != "playing":
        return None
    if table.seat is None:
        return say("Leave in the middle of the game?")
    return say("Leave in the middle of the game? Your seat is kept.")


def players(table: TableView) -> Words:
    return say("Players, {seated} of {most}", seated=len(table.seats), most=table.game.seats[-1])


def standing(table: TableView, seat: int) -> Words | None:
    holder, wins = table.seats[seat], table.wins[seat]
    marks = {
        say("host"): holder.host and seat == table.owner,
        say("standing in"): holder.host and seat != table.owner,
        say("you"): seat == table.seat,
        say("away"): holder.away,
        say("bot"): holder.bot,
        say_count("{count} win", "{count} wins", wins): wins,
    }
    holding = [mark for mark, holds in marks.items() if holds]
    return joined(", ", holding) if holding else None


def timer_step(left: float) -> int:
    """How many seconds at a time a countdown goes by."""
    return 1 if left <= 10 else 5


def time_left(left: float) -> Words:
    return say("{seconds}s left", seconds=ceil(left / timer_step(left)) * timer_step(left))


def game_time_left(table: TableView) -> Words | None:
    if table.seconds_to_play is None:
        return None
    if not (minutes := ceil(table.seconds_to_play / 60)):
        return say("Time is up")
    return say_count("{count} minute left", "{count} minutes left", minutes)
