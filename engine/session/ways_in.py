"""The commands, links and codes that lead to a table, or back to a seat."""

from gamenight.engine.game.abilities import HasPictures
from gamenight.engine.session.screen import Facts
from gamenight.engine.session.session import Session
from gamenight.engine.session.view import TableView
from gamenight.engine.table.invitation import Invitation
from gamenight.engine.table.player import LOCAL
from gamenight.engine.words.message import (
    Words,
    say,
)

REJOIN_CODE = say("Your rejoin code (private)")
PASSWORD = say("The password")


def way_back(session: Session) -> list[Words]:
    """It holds a secret, so it is shown only when asked for, and by itself."""
    use = say("If you are cut off, connect again and give it.")
    if not session.player.rejoin_code:
        use = say("Your key brings you back by itself. The code is for another device.")
    return [
        say("Your private rejoin code is {code}", code=session.rejoin_code),
        use,
        say("Whoever has it can take your seat, so do not show it to the room."),
    ]


def invitation(session: Session, table: TableView) -> Facts:
    """How others get to this table. The whole room may see it."""
    if not (way_in := session.invitation):
        return Facts(())
    if session.in_group:
        return to_the_group(session)
    invites = table.hosting and way_in.has_a_far_link
    facts: dict[Words, str] = {
        say("On a phone"): way_in.link(table.code, table.id if invites else ""),
        say("On the room's TV"): way_in.link(f"{table.code}/tv"),
        say("Friends type"): way_in.command(table.code),
        say("To watch in a terminal"): way_in.command(f"watch {table.code}"),
        PASSWORD: password_to_show(session),
        say("This server's key"): way_in.fingerprint,
    }
    return Facts.of(facts)


def to_the_group(session: Session) -> Facts:
    """They are the same every week."""
    if not (session.invitation and session.in_group):
        return Facts(())
    way_in, word = session.invitation, session.in_group.group.record.invitation
    facts: dict[Words, str] = {
        say("On a phone"): group_link(session),
        say("On the room's TV"): way_in.link(f"g/{word}/tv"),
        say("Friends type"): way_in.command(word),
        PASSWORD: password_to_show(session),
        say("This server's key"): way_in.fingerprint,
    }
    return Facts.of(facts)


def group_link(session: Session) -> str:
    way_in, in_group = session.invitation, session.in_group
    return way_in.link(f"g/{in_group.group.record.invitation}") if way_in and in_group else ""


def word_for(session: Session, table: TableView) -> str:
    """What leads here on an `ssh` line. For a group's members, that is its invitation."""
    return session.in_group.group.record.invitation if session.in_group else table.code


def link_to(session: Session, table: TableView) -> str:
    return group_link(session) or (
        session.invitation.link(table.code) if session.invitation else ""
    )


def password_to_show(session: Session) -> str:
    """One that the server made, and only on the server's own terminal."""
    way_in = session.invitation
    return way_in.made_password if way_in and session.player == LOCAL else ""


def reaches_far(session: Session) -> bool:
    way_in = session.invitation
    return bool(way_in and (way_in.relay or way_in.tunnel_url))


def from_far_away(way_in: Invitation, table: TableView | None = None) -> Facts:
    """What the server's owner sends to friends outside. It leads to the table, or to the lobby."""
    facts: dict[Words, str] = {}
    if way_in.has_a_far_link:
        link = way_in.link(table.code, table.id) if table else way_in.lobby_link
        facts[say("In a browser, with no password")] = link
    if way_in.relay:
        facts[say("In a terminal")] = way_in.command(table.code if table else "")
    if way_in.made_password:
        facts[PASSWORD] = way_in.made_password
    if way_in.relay:
        facts[say("This server's key")] = way_in.fingerprint
    return Facts.of(facts)


def qr_link(session: Session, table: TableView) -> str:
    """The host's, and the TV's, lets people in the room in without the password."""
    if not (way_in := session.invitation):
        return ""
    invites = table.hosting or table.seat is None
    return group_link(session) or way_in.link(table.code, table.id if invites else "")


def pictures_link(session: Session) -> str:
    """For a phone beside a terminal. It shows what a watcher sees, while this player is there."""
    way_in, at_table = session.invitation, session.at_table
    if not (way_in and at_table and isinstance(at_table.table.game, HasPictures)):
        return ""
    path = way_in.pictures_path(at_table.table.record.id, at_table.visit.player)
    return path and way_in.link(path)
