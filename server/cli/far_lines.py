"""A relay's and a tunnel's news as printed lines, for `serve` and for plain play."""

from gamenight.engine.play import ways_in
from gamenight.engine.words.message import Words, joined, say
from gamenight.server.running import Running
from gamenight.tui.frame.local_controls import RouteStatus


def print_news(server: Running) -> None:
    """Print how things stand now, and each change from now on."""

    def tell(status: RouteStatus) -> None:
        text = server.ssh.lobby.services.language.text
        print("\n".join(map(text, _lines(server, status))), flush=True)

    server.far_away.subscribers.append(tell)
    for status in server.far_away.statuses.values():
        tell(status)


def _lines(server: Running, status: RouteStatus) -> list[Words]:
    if status.stage != "open":
        return [status.words]
    way_in = server.ssh.invitation
    lines = [status.words, *(joined(": ", each) for each in ways_in.from_far_away(way_in).items())]
    if way_in.tunnel_url:
        lines += [
            say("Only for {name}, back to table {code}: {link}", name=name, code=code, link=link)
            for code, name, link in server.far_away.seat_links()
        ]
    return lines
