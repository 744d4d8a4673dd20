"""The dialogs about a group. They open over its screen, and over its tables."""

from gamenight.engine.game.controls import Confirmation, Control, Open, Submenu
from gamenight.engine.game.for_groups import TakesContent
from gamenight.engine.group.record import Upload
from gamenight.engine.session import commands as c
from gamenight.engine.session import group_menus as menus
from gamenight.engine.session import group_results
from gamenight.engine.session.group_menus import GroupMenus
from gamenight.engine.session.in_group import InGroup
from gamenight.engine.session.screen import Facts, Screen
from gamenight.engine.session.session import Session
from gamenight.engine.table.player import LOCAL
from gamenight.engine.words.message import Verbatim, Words, joined, say
from gamenight.engine.words.refusal import Refusal

NAMES = ("standings", "knowing", "dilemmas", "content", "results", "members", "member")


def dialog(opened: Open, session: Session, in_group: InGroup) -> Screen:
    """Raises `Refusal` if it is not for them, or no longer."""
    name, leaf, group = opened.name, opened.leaf or 0, in_group.group
    in_group.check_is_a_member()
    match name:
        case "standings":
            chart, other = (
                group_results.standings(group, all_time=x) for x in (bool(leaf), not leaf)
            )
            switch = _turning_to(other.title, Open(name, 1 - bool(leaf)), "right", "left")
            return Screen(
                name=name, title=menus.STANDINGS.label, parts=(chart,), controls=(switch,)
            )
        case "knowing":
            topics = list(group_results.topics(group).items())
            parts = group_results.knowing(group, topics[leaf % len(topics)][0], session.player.id)
            turns = tuple(
                _turning_to(topics[to := (leaf + by) % len(topics)][1], Open(name, to), key)
                for by, key in ((-1, "left"), (1, "right"))
            )
            return Screen(
                name=name,
                title=menus.KNOWING.label,
                parts=tuple(parts),
                controls=turns[-(len(topics) - 1) :],
            )
        case "dilemmas":
            named = bool(leaf) and in_group.is_leader
            label = say("Hide the names") if named else say("Show the names")
            switches = (_turning_to(label, Open(name, int(not named)), "d"),) * in_group.is_leader
            charts = tuple(group_results.dilemmas(group, with_names=named))
            return Screen(name=name, title=menus.DILEMMAS.label, parts=charts, controls=switches)
        case "members" if in_group.is_leader:
            return Screen(
                name=name, title=menus.MEMBERS.label, menu=tuple(GroupMenus(session).members())
            )
        case "members":
            names = joined(", ", sorted((x.name for x in group.record.members), key=str.casefold))
            leaders = joined(", ", (each.name for each in group.record.members if each.is_leader))
            return Screen(
                name=name,
                title=menus.MEMBERS.label,
                parts=(say("Led by {names}", names=leaders), names),
            )
    in_group.check_is_a_leader()
    if name == "member":
        return _member(session, in_group, leaf)
    return _content(session, in_group) if name == "content" else _results(session, in_group)


def _turning_to(label: Words, leaf: Open, *keys: str) -> Control:
    return Control(label, leaf, keys=keys, verb=label)


def _member(session: Session, in_group: InGroup, number: int) -> Screen:
    group, offers = in_group.group, GroupMenus(session)
    for member in (each for each in group.record.members if each.number == number):
        name = Verbatim(member.name)
        standing = joined(": ", (name, offers.standing(member, here=member in group.here)))
        return Screen(name="member", title=name, prompt=standing, menu=tuple(offers.about(member)))
    raise Refusal(say("They are no longer in the group."))


def _content(session: Session, in_group: InGroup) -> Screen:
    record, way_in = in_group.group.record, session.invitation
    kinds = (x.what_leaders_add for x in session.games.values() if isinstance(x, TakesContent))
    parts: list[Words | Facts] = [
        say("You can add:"),
        *(joined("", ("- ", each)) for each in kinds),
    ]
    if way_in and session.player != LOCAL and not session.player.rejoin_code:
        command = f"{way_in.command()} {record.invitation} add cards.csv < cards.csv"
        parts.append(joined(": ", (say("In a terminal"), command)))
    uploads = tuple(map(_upload, reversed(record.uploads)))
    return Screen(name="content", title=menus.CONTENT.label, parts=tuple(parts), menu=uploads)


def _upload(upload: Upload) -> Submenu:
    question = say("Remove it from the group, and from every game that it was dealt in?")
    confirmation = Confirmation(question, say("Yes, remove it"))
    removal = Control(
        say("Remove it"), c.RemoveContent(upload.id), keys=("x",), confirmation=confirmation
    )
    name = Verbatim(upload.name)
    return Submenu(
        name, name, (removal,), intro=joined("\n", upload.report), once=True, id=upload.id
    )


def _results(session: Session, in_group: InGroup) -> Screen:
    facts: dict[Words, str] = {}
    if way_in := session.invitation:
        record = in_group.group.record
        path = way_in.results_path(record.invitation, session.player.id)
        facts[say("A link for leaders alone")] = path and way_in.link(path)
        if session.player == LOCAL:
            facts[say("As one file")] = (
                f"{session.services.groups_command} {record.id} --results > results.csv"
            )
        elif not session.player.rejoin_code:
            facts[say("As one file")] = (
                f"{way_in.command()} {record.invitation} results > results.csv"
            )
    return Screen(name="results", title=menus.RESULTS.label, parts=(Facts.of(facts),))
