"""What every front end says about a table. A game's own words come from its `Game`."""

from datetime import datetime
from math import ceil

from gamenight.engine.game import Action, View
from gamenight.engine.play.connection import Connection
from gamenight.engine.play.view import MatchView, TableView
from gamenight.engine.story import Line, counted, listed, sentence, spell, victory
from gamenight.engine.table.record import Attendance

REJOIN_CODE = "Your rejoin code (private)"
SEAT_IS_KEPT = "Your seat is kept until the game ends."


def prompt(table: TableView) -> Line:
    """Whose move it is, and what to do."""
    if table.claiming:
        return (_while_claiming(table),)
    if table.match is None:
        return _in_the_waiting_room(table)
    if table.status == "over":
        again = "Another game?" if table.hosting else "The host can start a rematch."
        return (*victory(table.match.winners), " ", again)
    if table.paused:
        return ("The host has paused the game.",)
    return in_play(table.match)


def in_play(match: MatchView[View, Action]) -> Line:
    if match.is_moving_by_itself:
        return ("You are ready. Off you go.",)
    line = match.game.prompt(match.turn)
    if match.fell_through:
        return ("Your readied move is no longer possible. ", *line)
    return line if match.readied is None or match.actions else (*line, " You are ready.")


def role(table: TableView) -> str:
    """A word or two for someone who has no seat."""
    if table.latecomer:
        return "table full" if table.is_left_standing else "next game"
    return "watching" if table.seat is None else ""


def full_table(table: TableView) -> str:
    """How a seat can be freed: for whoever lacks one, and for the host once they can free it."""
    if table.is_left_standing:
        return "All seats are taken. You get one when someone leaves, or the host frees one."
    if table.left_standing and table.hosting and table.status != "playing":
        first, *more = table.left_standing
        who = f"{first} and {len(more)} more have" if more else f"{first} has"
        return f"{who} no seat. Remove a bot or a player to free one."
    return ""


def evening_score(table: TableView) -> Line:
    """From the second game on, who has won how many. Then the watchers who guessed along."""
    lines: list[Line] = []
    if table.games > 1 and any(table.wins):
        seats = sorted((s for s, won in enumerate(table.wins) if won), key=lambda s: -table.wins[s])
        wins = listed((seat, f" {table.wins[seat]}") for seat in seats)
        lines.append(sentence("Wins tonight: {wins}.", wins=wins))
    if table.bystanders:
        best = listed(f"{name} {points}" for name, points in table.bystanders[:3])
        lines.append(sentence("Guessing along: {best}.", best=best))
    return tuple(part for line in lines for part in (*line, " "))[:-1]


def recap(connection: Connection, match: str) -> dict[str, str]:
    """How to get a finished game's page, under headings."""
    if not (way_in := connection.invitation):
        command = f"{connection.services.replay_command} {match} --html recap.html"
        return {"To save it as one file": command} if connection.is_saved else {}
    # A guest's next login is a stranger's, and their rejoin code is not for a screen like this.
    signature = way_in.recap_signature(match) if connection.identity.rejoin_code else ""
    words = " ".join(filter(None, ("recap", match, signature)))
    facts = {
        "A link to send round": way_in.recap_link(match),
        "As one file": f"{way_in.command()} {words} > recap.html",
    }
    return {heading: fact for heading, fact in facts.items() if fact}


def hint(connection: Connection, table: TableView) -> Line:
    """A line that teaches the step at hand, for those who are learning."""
    wanted = connection.visit and connection.visit.hints and table.status == "playing"
    return table.game.hint(table.match.turn) if wanted and table.match else ()


def _while_claiming(table: TableView) -> str:
    if any(each.host and not each.away and each.name != table.claiming for each in table.members):
        return f"Waiting for the host to give you the seat of {table.claiming}."
    return "Nobody can answer until a player stands in as host. Your rejoin code works now."


def _in_the_waiting_room(table: TableView) -> Line:
    if (short := table.game.seats[0] - len(table.members)) > 0:
        return (f"{table.game.title} needs {counted(short, 'more player')}. A bot will do.",)
    if table.hosting:
        return ("Start when everyone is here.",)
    for seat, member in enumerate(table.members):
        if member.host and member.away:
            return sentence("{host} is away. Someone will stand in within a minute.", host=seat)
        if member.host:
            return sentence("Waiting for {host} to start the game.", host=seat)
    return ("Waiting for a host to start the game.",)


def before_quitting(connection: Connection) -> str:
    """What to ask someone who quits now, if anything."""
    if not (table := connection.view()) or table.status != "playing":
        return ""
    if connection.is_saved:
        return "Leave in the middle of the game? Your seat is kept."
    return "Leave in the middle of the game? It is not saved, and will be lost."


def standing(table: TableView, seat: int) -> str:
    member = table.members[seat]
    marks = {"host": member.host, "you": seat == table.seat, "away": member.away, "bot": member.bot}
    marks[counted(table.wins[seat], "win")] = bool(table.wins[seat])
    return ", ".join(mark for mark, holds in marks.items() if holds)


def way_back(connection: Connection) -> list[str]:
    """It holds a secret, so it is shown only when asked for, and by itself."""
    use = "If you are cut off, connect again and give it."
    if not connection.identity.rejoin_code:
        use = "Your key brings you back by itself. The code is for another device."
    return [
        f"Your private rejoin code is {connection.rejoin_code}",
        use,
        "Whoever has it can take your seat, so do not show it to the room.",
    ]


def invitation(connection: Connection, table: TableView) -> dict[str, str]:
    """How others get to this table, under headings. The whole room may see it."""
    if not (way_in := connection.invitation):
        return {}
    facts = {
        "On a phone": way_in.link(table.code),
        "On the room's TV": way_in.link(f"{table.code}/tv"),
        "Friends type": way_in.command(table.code),
        "To watch in a terminal": way_in.command(f"watch {table.code}"),
        "This server's key": way_in.fingerprint,
    }
    return {heading: fact for heading, fact in facts.items() if fact}


def qr_link(connection: Connection, table: TableView) -> str:
    """The host's, and the TV's, lets people in the room in without the password."""
    invites = table.hosting or table.seat is None
    way_in = connection.invitation
    return way_in.link(table.code, table.id * invites) if way_in else ""


def timer_step(left: float) -> int:
    """How many seconds at a time a countdown goes by."""
    return 1 if left <= 10 else 5


def time_left(left: float) -> str:
    return f"{ceil(left / timer_step(left)) * timer_step(left)}s left"


def record_so_far(history: list[Attendance]) -> str:
    if not history:
        return "No finished games yet."
    played = [each for each in history if each.seats]
    wins = sum(bool(set(each.seats) & set(each.summary.winners)) for each in played)
    return f"{counted(len(played), 'game')} played, {wins} won. Choose one to replay it."


def last_game(seen: Attendance) -> str:
    return f"Last game: {spell(victory(seen.summary.winners), seen.summary.names)}"


def finished_game(connection: Connection, seen: Attendance) -> tuple[str, str]:
    """When and what it was, and who won."""
    summary, game = seen.summary, connection.games.get(seen.summary.game)
    label = f"{datetime.fromtimestamp(summary.ended):%d %b} {game.title if game else '?'}"
    return label, spell(victory(summary.winners), summary.names)
