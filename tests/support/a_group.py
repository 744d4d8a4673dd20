"""A group in an evening's lobby, and what its sessions are shown."""

from pkgutil import resolve_name

from gamenight.engine.game.controls import Control, Open
from gamenight.engine.game.scene import Medium
from gamenight.engine.group import content
from gamenight.engine.session import commands as c
from gamenight.engine.words.message import Verbatim, Words
from tests.support.evening import NAMES, seen
from tests.support.offers import screens_of
from tests.support.words import spell

LESSON = """title,telling,answer,food,life,everyone
The new kid,She has walked alone for days.,Share your lunch,-1,2,yes
,,Walk on,,,
The broken gate,The farmer asks who broke it.,Tell the truth,,1,yes
,,Say nothing,1,,
"""


def a_group(evening, people=3, name="Tuesdays", **settings):
    """The first founds it. They are all on its own screen."""
    names = NAMES[:people] if isinstance(people, int) else people
    leader, *others = sessions = list(map(evening.session, names))
    leader.do(c.NewGroup(name))
    leader.do(c.SetGroup(**settings))
    for each in others:
        each.do(c.JoinGroup(invitation_of(leader)))
    return sessions


def group_of(session):
    return session.in_group.group


def invitation_of(session):
    return group_of(session).record.invitation


def sit_down(people, *, start=True):
    people[0].do(c.OpenGroupTable())
    for each in people[1:]:
        each.do(c.JoinGroup(invitation_of(people[0])))
    if start:
        people[0].do(c.Start())


def at_each_table(people):
    tables = {}
    for each in (each for each in people if each.at_table):
        tables.setdefault(seen(each).number, []).append(each)
    return [tables[number] for number in sorted(tables)]


def add_file(leader, path, text, game):
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    read = resolve_name(leader.games[game].content_reader)(path)
    return content.add(group_of(leader), leader.player.id, game, read)


def dialog(session, name, leaf=None, medium=Medium.PAGE):
    """None if it does not open."""
    (screens := screens_of(session, medium)).press(Control(Verbatim(name), Open(name, leaf)))
    screens.catch_up()
    return screens.shown[-1] if screens.shown[1:] else None


def told(screen):
    lines = (
        x for part in screen.parts for x in ([part] if isinstance(part, Words) else part.lines)
    )
    return "\n".join(map(spell, lines))


def standings(session, season=None):
    group = group_of(session)
    ranked = group.results.standings(group.record.season if season is None else season)
    return {group.name_of(person): form for person, form in ranked}
