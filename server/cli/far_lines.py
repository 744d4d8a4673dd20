"""News of a relay, a tunnel or a new address as printed lines, for `serve` and for plain play."""

from gamenight.engine.session import ways_in
from gamenight.engine.table.invitation import Invitation
from gamenight.engine.words.message import Words, joined, say
from gamenight.server.running import Running
from gamenight.tui.frame.local_controls import RouteStatus


def print_news(server: Running) -> None:
    """Print how things stand now, and each change from now on."""

    def show(lines: list[Words]) -> None:
        print("\n".join(map(server.ssh.lobby.services.language.text, lines)), flush=True)

    def tell(status: RouteStatus) -> None:
        show(_lines(server, status))

    server.when_moved.append(lambda: show(_new_address(server.ssh.invitation)))
    server.far_away.subscribers.append(tell)
    for status in server.far_away.statuses.values():
        tell(status)


def _new_address(way_in: Invitation) -> list[Words]:
    lines: list[Words] = [
        say("This machine's address is now {address}.", address=way_in.address),
        say("Friends type: {command}", command=way_in.command()),
    ]
    if link := way_in.link():
        lines.append(joined(": ", (say("On a phone"), link)))
    return lines


def _lines(server: Running, status: RouteStatus) -> list[Words]:
    if status.stage != "open":
        return [status.words]
    way_in = server.ssh.invitation
    lines = [status.words, *(joined(": ", each) for each in ways_in.from_far_away(way_in).each)]
    if way_in.tunnel_url:
        lines += [
            say("Only for {name}, back to table {code}: {link}", name=name, code=code, link=link)
            for code, name, link in server.far_away.seat_links()
        ]
    return lines
