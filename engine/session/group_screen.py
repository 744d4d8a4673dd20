"""The screen of a session that is in a group, and at none of its tables. It holds no secret."""

from collections.abc import Iterator

from gamenight.engine.game.controls import Control
from gamenight.engine.game.match_view import names_of
from gamenight.engine.game.scene import Medium
from gamenight.engine.game.story import victory
from gamenight.engine.group.group import SMALL_GROUP, Group
from gamenight.engine.session import classroom, group_results, ways_in
from gamenight.engine.session import commands as c
from gamenight.engine.session.charts import Bar, Chart, Grid, percent
from gamenight.engine.session.group_menus import GroupMenus, name_of
from gamenight.engine.session.screen import Facts, GroupScreen, QrCode
from gamenight.engine.session.session import Session
from gamenight.engine.session.view import watchers_view
from gamenight.engine.table.table import Table
from gamenight.engine.words.message import Verbatim, Words, joined, say, say_count, say_in

_BEST_SHOWN, _MOST_AWAITED = 8, 4
TO_THE_LOBBY = Control(
    say("Go to the lobby"), c.CloseGroup(), keys=("escape",), verb=say_in("key", "lobby")
)


def group_screen(session: Session, medium: Medium) -> GroupScreen:
    in_group = session.in_group
    assert in_group
    group, is_a_tv, menus = in_group.group, in_group.visit.tv, GroupMenus(session)
    is_shown_each_change = in_group.member and len(group.present) <= SMALL_GROUP
    sees_all = in_group.is_leader or is_a_tv or is_shown_each_change
    on_show = tuple(_on_the_tv(group)) if is_a_tv else ()
    invites = (in_group.is_leader or is_a_tv or not group.is_led) and not in_group.visit.claims
    link = ways_in.group_link(session) if invites and not (group.class_tables or on_show) else ""
    return GroupScreen(
        name="group",
        id=in_group,
        title=Verbatim(group.record.name),
        prompt=None if on_show else _prompt(session, group),
        parts=on_show or (tuple(_overview(group)) if sees_all else ()),
        controls=() if is_a_tv else tuple(menus.next_steps()),
        menu=() if is_a_tv else tuple(menus.menu(medium)),
        shortcuts=() if is_a_tv else (TO_THE_LOBBY,),
        game=group.game,
        ways_in=ways_in.to_the_group(session) if invites else Facts(()),
        qr_code=QrCode(link) if link else None,
        knock=None if is_a_tv else next(iter(menus.knocks()), None),
    )


def _prompt(session: Session, group: Group) -> Words:
    in_group = session.in_group
    assert in_group
    if name := in_group.visit.claims:
        return say("Waiting for a leader to let you back as {name}.", name=name)
    if in_group.member and group.table_of(session.player.id):
        return say("Your seat is kept.")
    if group.is_led and not (in_group.is_leader or in_group.visit.tv):
        return say("You are in. Wait here, and a leader will give you a table.")
    if tables := group.class_tables:
        playing = [each for each in tables if each.status == "playing"]
        if playing and all(each.record.paused for each in playing):
            return say("All games are paused.")
        return say(
            "{playing} of {tables} tables are playing.", playing=len(playing), tables=len(tables)
        )
    return say("This link and this code work every week.")


def _on_the_tv(group: Group) -> Iterator[Chart | Grid]:
    match group.on_the_tv:
        case "standings":
            yield group_results.standings(group)
            if group.record.season > 1:
                yield group_results.standings(group, all_time=True)
        case "knowing":
            yield from group_results.knowing(group, "", "")
        case "dilemmas" | "dilemmas-with-names" as what:
            yield from group_results.dilemmas(group, with_names=what != "dilemmas")


def _overview(group: Group) -> Iterator[Words | Chart]:
    tables = group.class_tables or group.tables
    if tables:
        yield Chart(say("Tables"), tuple(map(progress_of, tables)))
    if late := classroom.without_a_table(group):
        yield say("With no table: {names}", names=joined(", ", (each.name for each in late)))
    if not group.class_tables and (here := group.here):
        names = joined(", ", (each.name for each in here))
        yield say_count("{count} here: {names}", "{count} here: {names}", len(here), names=names)
    if not tables and group.results.standings(group.record.season):
        yield group_results.standings(group, most=_BEST_SHOWN)


def progress_of(table: Table) -> Bar:
    """From a watcher's view alone."""
    shown, label = watchers_view(table), name_of(table)
    names = names_of(shown.seats)

    def named(seats: tuple[int, ...] | range, most: int = 30) -> Words:
        each = (
            say("{who} (away)", who=names[n]) if shown.seats[n].missing else names[n]
            for n in seats[:most]
        )
        return joined(", ", (*each, f"+{len(seats) - most}" if seats[most:] else None))

    if not (match := shown.match):
        state = say_in("a table", "finished") if shown.ended_by_the_host else None
        return Bar(label, 0, state or say_in("a table", "ready"), named(range(len(names))))
    if not match.waiting:
        return Bar(
            label,
            1,
            say_in("a table", "finished"),
            victory(match.winners, names) if match.winners else None,
        )
    share = table.progress
    if shown.paused:
        return Bar(label, share or 0, say_in("a table", "paused"), named(range(len(names))))
    value = say_in("a table", "playing") if share is None else percent(100 * share)
    awaited = say("Waiting for {awaited}.", awaited=named(match.waiting, _MOST_AWAITED))
    return Bar(label, share or 0, value, awaited)
